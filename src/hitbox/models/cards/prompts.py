"""Writes the words of a request, and works out what the request costs."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

import msgspec

from hitbox.core.actions import ActionName
from hitbox.core.geometry import Size
from hitbox.core.text import size_name
from hitbox.models.cards.card import Card
from hitbox.models.cards.prices import prices_of
from hitbox.models.frames.resize import patches, rule_of

_PLACEHOLDER = re.compile(r"\{(instruction|width|height)\}")
_BYTES_PER_TOKEN = 3  # English has about four, so estimates err on the dear side
_TEMPLATE_TOKENS = 10
_MOST_UNSEEN_TOKENS = 1000  # an instruction, and what a server adds to a prompt
_UNLIMITED_TOKENS = 128_000  # as much as a hosted model writes when it is sent no limit
# What Anthropic says that its computer tools add to a request. OpenAI gives no figure.
_TOOLSET_TOKENS, _COMPUTER_TOKENS = 4600, 1300
MOST_IMAGES_IN_A_TURN = 3  # that a model gets back from its computer tool


class Steering(NamedTuple):
    vectors: bytes  # safetensors, one vector for each layer
    strength: float


class Prompt(msgspec.Struct, frozen=True, kw_only=True):
    """A prompt is all that a backend sends beside the image and the card's own fields."""

    system: str | None = None
    before_image: str = ""
    after_image: str = ""
    prefill: str | None = None
    max_tokens: int
    steering: Steering | None = None
    sample: int | msgspec.UnsetType = msgspec.UNSET  # numbers the repeats of a sampled request
    turns: int | msgspec.UnsetType = msgspec.UNSET  # the most; unset, no computer tool is offered
    drags: bool | msgspec.UnsetType = msgspec.UNSET  # unset for a click

    @property
    def text(self) -> str:
        parts = (self.system, f"{self.before_image}<image>{self.after_image}", self.prefill)
        return "\n\n".join(part for part in parts if part)


def computer_tool(tools: object) -> dict[str, Any] | None:
    """Returns the entry that declares a vendor's computer tool, in any version."""
    entries = (each for each in tools if isinstance(each, dict)) if isinstance(tools, list) else ()
    return next((each for each in entries if str(each.get("type")).startswith("computer")), None)


def write_prompt(
    card: Card, instruction: str, sent_size: Size, action: ActionName = "click"
) -> Prompt:
    card = card.asking(action)
    values = {"instruction": instruction, "width": sent_size[0], "height": sent_size[1]}

    def fill(template: str) -> str:
        # Not str.format: the braces of a tool schema, or of an instruction, stay as they are.
        return _PLACEHOLDER.sub(lambda match: str(values[match[1]]), template)

    before, _, after = card.prompt.rpartition("{image}")
    if card.offer_refusal:
        after += f"\nIf nothing on the screen fits, answer {card.refusal} instead."
    return Prompt(
        system=card.system and fill(card.system),
        before_image=fill(before),
        after_image=fill(after),
        prefill=card.prefill,
        max_tokens=card.max_tokens,
        turns=card.most_turns or msgspec.UNSET,
        drags=action == "drag" or msgspec.UNSET,
    )


def cost_of(
    card: Card,
    input_tokens: int | None,
    output_tokens: int | None,
    cached_tokens: int = 0,
    cache_write_tokens: int = 0,
) -> float | None:
    """Returns US dollars, or None without prices or counts. The input includes cached tokens."""
    if input_tokens is None or output_tokens is None:
        return None
    if (prices := prices_of(card, input_tokens)) is None:
        return None
    bill = (
        (max(input_tokens - cached_tokens - cache_write_tokens, 0), prices.input),
        (cached_tokens, prices.cached_input),
        (cache_write_tokens, prices.cache_write),
        (output_tokens, prices.output),
    )
    return sum(tokens * (prices.input if price is None else price) for tokens, price in bill) / 1e6


def estimate_input_tokens(card: Card, sent_size: Size, prompt: Prompt) -> int:
    """Returns the count for the first turn, which is the only one without a computer tool."""
    text = len(f"{prompt.text}{card.tools or ''}".encode()) / _BYTES_PER_TOKEN
    if prompt.turns and (tool := computer_tool(card.tools)):
        text += _TOOLSET_TOKENS if "toolset" in tool["type"] else _COMPUTER_TOKENS
    return math.ceil(image_tokens(card, sent_size) + text) + _TEMPLATE_TOKENS


def image_tokens(card: Card, sent_size: Size) -> float:
    """Where the card's rule gives no count, an image is taken to cost what Qwen's would."""
    image = card.image_tokens or rule_of(card.resize).tokens(sent_size) or patches(sent_size, 28)
    return image * card.image_token_factor


def most_it_costs(card: Card, sent_size: Size, prompt: Prompt) -> float:
    """Returns the cost of a request that takes every turn, and in each every token allowed."""
    first = estimate_input_tokens(card, sent_size, prompt)
    output = card.token_limit(prompt.max_tokens) or _UNLIMITED_TOKENS
    # Each turn sends all the earlier ones again, with the images that they asked for.
    growth = output + math.ceil(MOST_IMAGES_IN_A_TURN * image_tokens(card, sent_size))
    inputs = (first + turn * growth for turn in range(prompt.turns or 1))
    return sum(uncached_cost(card, tokens, output) for tokens in inputs)


def uncached_cost(card: Card, input_tokens: int, output_tokens: int) -> float:
    """Returns the cost of a turn that reads nothing from the cache, and writes all to it."""
    if (prices := prices_of(card, input_tokens)) is None:
        return 0.0
    dearest = max(prices.input, prices.cache_write or 0.0)
    return (input_tokens * dearest + output_tokens * prices.output) / 1e6


def token_mismatch(card: Card, calls: Iterable[tuple[Size, int]]) -> str | None:
    """Warns if the input tokens reported for each size sent show that it was resized again."""
    rule = rule_of(card.resize)
    reported = defaultdict(list)
    for size, tokens in calls:
        if tokens:
            reported[size].append(tokens)
    parts = (card.system, card.prompt, card.prefill, card.tools)
    words = sum(len(str(part)) for part in parts if part)
    # With a computer tool, a count is the sum of several turns, and so can only be too low.
    unseen = math.inf if computer_tool(card.tools) else words + _MOST_UNSEEN_TOKENS
    for size in sorted(reported, key=math.prod, reverse=True):
        expected = round((rule.tokens(size) or 0) * card.image_token_factor)
        # The highest count, since some servers leave out what they had cached.
        seen = max(reported[size])
        too_many = min(reported[size]) > expected + unseen
        if expected and (seen < expected or too_many):
            return (
                f"{card.name} reported {seen:,} input tokens for an image of "
                f"{size_name(size)}, which should take {expected:,}, so it was probably resized "
                "again: give the card's `resize` and the server the same pixel limits."
            )
    return None
