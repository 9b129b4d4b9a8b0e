"""The transformers backend against a plain `generate` loop, on tiny random checkpoints."""

import numpy as np
import pytest
import torch
from PIL import Image

from hitbox.core import images
from hitbox.core.errors import FatalError, RequestError
from hitbox.models.backends.transformers import TransformersCard, batching, prefix
from hitbox.models.cards.prompts import Prompt
from hitbox.models.frames.resize import Resize
from support.local_models import PlainLoop, ask_together
from support.tiny_models import ARCHITECTURES, END

QWENS = ["qwen2_vl", "qwen2_5_vl", "qwen3_vl"]
INSTRUCTIONS = ["Save", "the second entry", "the button left of Export", "Sa", "点击“保存”", "x"]
PROMPTS = [Prompt(after_image=f"Find {words}", max_tokens=12) for words in INSTRUCTIONS]


def noise(size=(448, 224), seed=0):
    """The default size fits the grids of both 28 and 32 pixels."""
    coarse = np.random.default_rng(seed).integers(0, 256, (4, 8, 3), np.uint8)
    return images.encode(Image.fromarray(coarse).resize(size, Image.Resampling.NEAREST))


def loaded(folder, **keys):
    backend = TransformersCard(
        name="tiny", backend="transformers", model=str(folder), **keys
    ).create_backend()
    backend.ensure_loaded()
    return backend


def watch_passes(backend, react=lambda rows: None):
    """The number of rows in each pass of the decoder that reads more than one new token."""
    passes = []

    def note(module, arguments):
        rows, tokens, _ = arguments[0].shape
        if tokens > 1:
            passes.append(rows)
            react(rows)

    backend.checkpoint.model.get_decoder().layers[0].register_forward_pre_hook(note)
    return passes


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_a_batch_gives_the_tokens_of_a_plain_loop(tiny, architecture):
    backend, plain = loaded(tiny(architecture)), PlainLoop(tiny(architecture))
    passes = watch_passes(backend)
    texts = []
    for picture in noise(), noise((224, 672), seed=1):
        replies = ask_together(backend, picture, PROMPTS)
        assert replies == plain.replies(picture, PROMPTS)
        texts.append([reply.text for reply in replies])

    assert passes == ([1, 6, 1, 6] if architecture in prefix.PROVEN else [6, 6])
    # The comparison means something only if replies depend on both the words and the pixels.
    assert len(set(texts[0])) > 2
    assert texts[0] != texts[1]
    assert "\ufffd" not in str(texts)


def test_each_architecture_that_shares_a_prefix_is_compared():
    assert ARCHITECTURES.keys() >= prefix.PROVEN


@pytest.mark.parametrize("architecture", QWENS)
@pytest.mark.parametrize("fault", ["off by one", "padding counted", "image counted as text"])
def test_the_comparison_notices_wrong_rotary_positions(tiny, monkeypatch, architecture, fault):
    right = prefix.SharedPrefix.continued

    def wrong(self, texts):
        inputs = right(self, texts)
        positions, mask = inputs["position_ids"], inputs["attention_mask"]
        inputs["position_ids"] = {
            "off by one": positions + 1,
            "padding counted": positions + (1 - mask).cumsum(1),
            "image counted as text": mask.cumsum(1) - 1,
        }[fault]
        return inputs

    monkeypatch.setattr(prefix.SharedPrefix, "continued", wrong)
    replies = ask_together(loaded(tiny(architecture)), noise(), PROMPTS)
    assert all(reply.output_tokens for reply in replies)
    assert replies != PlainLoop(tiny(architecture)).replies(noise(), PROMPTS)


@pytest.mark.parametrize("architecture", [*QWENS, "idefics3", "gemma3"])
def test_prompts_of_every_shape_can_wait_together(tiny, architecture):
    prompts = [
        *PROMPTS[:2],
        PROMPTS[0],
        Prompt(after_image="Find Save", max_tokens=3),
        Prompt(after_image="", max_tokens=5),
        Prompt(system="You click.", after_image="Save", max_tokens=8),
        Prompt(system="You click.", after_image="Open", prefill="click(", max_tokens=8),
        Prompt(before_image="Save", after_image="Where?", max_tokens=8),
        Prompt(before_image="Save as", after_image="Where?", max_tokens=8),
    ]
    replies = ask_together(loaded(tiny(architecture)), noise(), prompts)
    assert replies == PlainLoop(tiny(architecture)).replies(noise(), prompts)
    assert replies[6].text.startswith("click(")


def test_questions_that_come_before_the_image_are_still_batched(tiny):
    backend = loaded(tiny("qwen3_vl"))
    passes = watch_passes(backend)
    prompts = [Prompt(before_image=words, max_tokens=8) for words in INSTRUCTIONS]
    replies = ask_together(backend, noise(), prompts)
    assert replies == PlainLoop(tiny("qwen3_vl")).replies(noise(), prompts)
    assert passes == [6]


def script(backend, *replies):
    """Make row N of a batch say the tokens of reply N."""
    tokenizer = backend.checkpoint.encoder.tokenizer
    steps = iter(zip(*map(tokenizer.convert_tokens_to_ids, replies), strict=True))

    def say(module, arguments, logits):
        if len(logits) == len(replies):
            logits[range(len(replies)), -1, next(steps)] = 1e6

    backend.checkpoint.model.lm_head.register_forward_hook(say)


def test_a_reply_ends_at_its_own_end_and_keeps_its_box_tokens(tiny):
    backend = loaded(tiny("qwen2_vl"))
    script(backend, ["<|box_start|>", "7", "<|box_end|>", END], ["1", END, "2", "3"], [*"4567"])
    prompts = [Prompt(after_image=letter, max_tokens=4) for letter in "abc"]
    replies = ask_together(backend, noise(), prompts)
    assert [(reply.text, reply.stop, reply.output_tokens) for reply in replies] == [
        ("<|box_start|>7<|box_end|>", "end", 4),
        ("1", "end", 2),
        ("4567", "length", 4),
    ]


def test_paligemma_keeps_its_location_tokens(tiny):
    backend = loaded(tiny("paligemma"))
    script(backend, ["<loc0225>", "<loc0420>", END])
    [reply] = ask_together(backend, noise(), PROMPTS[:1])
    assert reply.text == "<loc0225><loc0420>"


def test_tools_reach_the_model(tiny):
    tool = {"type": "function", "function": {"name": "left_click", "parameters": {}}}
    backend = loaded(tiny("qwen3_vl"), tools=[tool])
    [with_tools] = ask_together(backend, noise(), PROMPTS[:1])
    [without] = ask_together(loaded(tiny("qwen3_vl")), noise(), PROMPTS[:1])
    assert "left_click" in backend.checkpoint.encoder.render(PROMPTS[0])
    assert with_tools.input_tokens > without.input_tokens + len("left_click")


@pytest.mark.parametrize("token", ["<|image_pad|>", "<|video_pad|>"])
def test_a_placeholder_in_one_instruction_spoils_no_other(tiny, token):
    prompts = [Prompt(after_image=f"Find {token}", max_tokens=4), *PROMPTS[:2]]
    error, *replies = ask_together(loaded(tiny("qwen2_5_vl")), noise(), prompts)
    assert type(error) is RequestError
    assert token in str(error)
    assert replies == PlainLoop(tiny("qwen2_5_vl")).replies(noise(), PROMPTS[:2])


def test_the_cards_cap_replaces_the_processors(tiny):
    """The tiny processor has the default cap of 1,003,520 pixels, or 1,280 tokens."""
    backend = loaded(tiny("qwen2_5_vl"), resize=Resize(factor=28, max_pixels=12_845_056))
    prompt = Prompt(max_tokens=1)
    [small] = ask_together(backend, noise((56, 56)), [prompt])
    [large] = ask_together(backend, noise((1456, 812)), [prompt])
    assert large.input_tokens - small.input_tokens == 52 * 29 - 2 * 2


@pytest.mark.parametrize("resize", [None, Resize(factor=32), Resize(max_side=640)])
def test_pixels_of_an_image_that_the_processor_resized_are_never_scored(tiny, resize):
    [error] = ask_together(
        loaded(tiny("qwen2_5_vl"), resize=resize), noise((640, 384)), PROMPTS[:1]
    )
    assert isinstance(error, FatalError)
    assert "640x384 image at 644x392" in str(error)
    assert "resize: {factor: 28, max_pixels: 1003520}" in str(error)


def test_a_space_of_fractions_does_not_mind_the_processors_resizing(tiny):
    picture = noise((640, 384))
    replies = ask_together(loaded(tiny("qwen2_vl"), space="thousand"), picture, PROMPTS[:2])
    assert replies == PlainLoop(tiny("qwen2_vl")).replies(picture, PROMPTS[:2])


def run_out_above(most):
    def react(rows):
        if rows > most:
            raise torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2.00 GiB")

    return react


@pytest.mark.parametrize(
    ("architecture", "expected"),
    [("qwen2_5_vl", [1, 6, 3, *[1] * 6]), ("gemma3", [6, 3, *[1] * 6])],
)
def test_a_batch_that_runs_out_of_memory_is_halved(tiny, architecture, expected):
    backend = loaded(tiny(architecture))
    passes = watch_passes(backend, run_out_above(2))
    replies = ask_together(backend, noise(), PROMPTS)
    assert replies == PlainLoop(tiny(architecture)).replies(noise(), PROMPTS)
    assert passes == expected


def test_one_question_out_of_memory_is_an_error_that_names_the_size_and_cap(tiny):
    backend = loaded(tiny("qwen2_5_vl"), resize=Resize(factor=28, max_pixels=12_845_056))

    def allocate(module, arguments):
        if len(arguments[0]) > 40_000:  # patches
            torch.empty(2**60, dtype=torch.uint8)

    backend.checkpoint.model.model.visual.register_forward_pre_hook(allocate)
    errors = ask_together(backend, noise((3836, 2156)), PROMPTS[:2])
    assert [type(error) for error in errors] == [RequestError] * 2
    for part in "out of memory", "3836x2156", "12845056":
        assert part in str(errors[0])
    assert all(reply.output_tokens for reply in ask_together(backend, noise(), PROMPTS[:2]))


def test_another_failure_is_an_error_and_is_not_tried_again(tiny):
    def fail(rows):
        raise RuntimeError("shapes do not match\nand much more")

    backend = loaded(tiny("gemma3"))
    passes = watch_passes(backend, fail)
    errors = ask_together(backend, noise(), PROMPTS)
    assert [type(error) for error in errors] == [RequestError] * 6
    assert "(shapes do not match)" in str(errors[0])
    assert passes == [6]


@pytest.mark.parametrize(("batch_size", "expected"), [(4, [1, 4, 2]), (1, [1] * 6)])
def test_the_card_can_bound_the_batch(tiny, batch_size, expected):
    backend = loaded(tiny("qwen2_vl"), batch_size=batch_size)
    passes = watch_passes(backend)
    replies = ask_together(backend, noise(), PROMPTS)
    assert replies == PlainLoop(tiny("qwen2_vl")).replies(noise(), PROMPTS)
    assert passes == expected


def test_on_a_cpu_the_batch_fits_the_free_memory(tiny, monkeypatch):
    backend = loaded(tiny("qwen2_vl"))
    passes = watch_passes(backend)
    scarce = batching.psutil.virtual_memory()._replace(available=3 * 2**20)
    monkeypatch.setattr(batching.psutil, "virtual_memory", lambda: scarce)
    assert all(reply.output_tokens for reply in ask_together(backend, noise(), PROMPTS))
    assert passes == [1, 2, 2, 2]
