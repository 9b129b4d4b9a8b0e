"""Turns a card and items into examples: what a model is asked, and what it should answer."""

from collections import defaultdict
from typing import get_args

from msgspec.structs import replace

from hitbox.core.actions import ActionName
from hitbox.core.errors import UsageError
from hitbox.datasets.item import Dataset, Item
from hitbox.models.cards.card import Card
from hitbox.models.cards.prompts import write_prompt
from hitbox.training.answers import right_answer
from hitbox.training.formats import Example, Format
from hitbox.training.truth import GroundTruth

LeftOut = dict[str, list[str]]  # the ids of items, by the reason

_CANNOT_REFUSE = (
    "nothing on the screen fits, and the card has no way to say so: "
    "add ,offer_refusal=true to --model, here and when you score"
)
_CANNOT_DRAG = (
    "the item is a drag, and the card does not say how to ask for one and write it: "
    "give it a drag_prompt and a drag_answer"
)
_LONG_PATH = "the item is a path of more than two points, and a card's drag_answer has two"
_NO_HIT = (
    "no reply in the card's form is read as a hit: "
    "check the target, and the card's answer, prefill and order"
)


def card_for(card: Card, form: Format) -> Card:
    """Returns the card that the trainer can follow, less any turn that it has no place for."""
    if card.tools and (card.served or form.only_samples):
        cause = "a server's call is no plain text" if card.served else "this trainer drops them"
        raise UsageError(
            f"the card {card.name} has tools, and {cause}: write their schema into its system "
            "text, and the call into its answer, as the card qwen25vl does."
        )
    if card.answer is None:
        raise UsageError(
            f"the card {card.name} does not state the form of its answer: give it the one that its "
            "prompt asks for, with a line such as `answer: click({x}, {y})`."
        )
    if not form.has_system:
        drag_prompt = _in_one_turn(card.asking("drag")) if card.can_drag else None
        prompts = {"prompt": _in_one_turn(card), "drag_prompt": drag_prompt}
        card = replace(card, system=None, drag_system=None, **prompts)
    return replace(card, prefill=None) if card.prefill and form.only_samples else card


def _in_one_turn(card: Card) -> str:
    prompt = card.prompt if "{image}" in card.prompt else "{image}" + card.prompt
    return f"{card.system}\n\n{prompt}" if card.system else card.prompt


def examples_of(dataset: Dataset, card: Card, form: Format) -> tuple[list[Example], LeftOut]:
    examples: list[Example] = []
    left_out: LeftOut = defaultdict(list)
    can_drag = card.can_drag and card.drag_answer
    cards = {action: card.asking(action, dataset.offer_refusal) for action in get_args(ActionName)}
    for item in dataset.items:
        able = can_drag or item.action == "click"
        example = _example(item, cards[item.action], form) if able else _CANNOT_DRAG
        if isinstance(example, str):
            left_out[example].append(item.id)
        else:
            examples.append(example)
    return examples, dict(left_out)


def _example(item: Item, card: Card, form: Format) -> Example | str:
    """Returns the example, or the reason for having none."""
    if item.target is None and not (card.can_refuse or card.declines_unasked):
        return _CANNOT_REFUSE
    if len(item.waypoints) > 2:
        return _LONG_PATH
    truth = GroundTruth.of(card, item)
    if (answer := right_answer(truth)) is None:
        return _NO_HIT
    prompt = write_prompt(card, item.instruction, truth.sent_size, item.action)
    words = f"{prompt.system}\n{prompt.before_image}\n{prompt.after_image}\n{answer}"
    if reserved := form.reserved and form.reserved.search(words):
        return f"the text holds {reserved[0]}, which is a placeholder to this trainer: reword it"
    return Example(item, prompt, answer, truth.text)
