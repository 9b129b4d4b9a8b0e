import re

import pytest
from msgspec.structs import replace

from hitbox.datasets.item import PRIMITIVES
from hitbox.models.cards.loading import bundled_cards, load_card
from hitbox.running.conditions.base import Model
from support.trials import ITEM, attempt, model


def prompt_of(condition="cot", item=ITEM, card=None, **card_keys):
    prompts = []
    recorder = model(lambda _, prompt: prompts.append(prompt) or "", **card_keys)
    attempt(condition, Model(card or recorder.card, recorder.ask), item=item)
    return prompts[0]


def test_each_primitive_has_its_own_steps_and_so_has_an_item_with_none():
    texts = [prompt_of(item=replace(ITEM, primitive=name)).text for name in (*PRIMITIVES, None)]
    assert len(set(texts)) == 8
    assert prompt_of(item=replace(ITEM, primitive="my own")).text == texts[-1]


@pytest.mark.parametrize("name", bundled_cards())
def test_no_card_still_demands_a_bare_answer(name):
    prompt = prompt_of(card=load_card(name))
    assert not re.search(r"nothing (else|but)|\bonly\b", prompt.text)
    assert prompt.max_tokens >= 1024


@pytest.mark.parametrize(
    ("asked", "relaxed"),
    [
        ("Answer as click(x, y), and nothing else.", "Answer as click(x, y)."),
        ("Respond with ONLY [x, y]. Do not explain.", "Respond with [x, y]."),
        ("Only output JSON. Don't add any other text.", "output JSON."),
    ],
)
def test_the_format_and_the_instruction_stay(asked, relaxed):
    item = replace(ITEM, instruction='"Reply only to sender", and nothing else')
    prompt = prompt_of(item=item, prompt=f"{{instruction}}{{image}}{asked}", system=asked)
    assert (prompt.system, prompt.before_image) == (relaxed, item.instruction)
    assert prompt.after_image.startswith(f"{relaxed}\n\nReason in words")


def test_a_prefill_becomes_the_form_of_the_last_line():
    prompt = prompt_of(prefill='{"point": [')
    assert prompt.prefill is None
    assert prompt.after_image.endswith('That line begins: {"point": [')


def test_a_larger_budget_is_kept():
    assert prompt_of(max_tokens=8000).max_tokens == 8000
    assert prompt_of("cot:tokens=300").max_tokens == 300


def test_the_click_after_the_reasoning_is_the_answer():
    reply = "1. Export is at (300, 40).\n2. Left: (250, 40). Right: (350, 40).\n\n(250, 40)"
    assert attempt("cot", model([reply]))[0].point == (250, 40)
