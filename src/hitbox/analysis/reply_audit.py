"""Tests whether the replies are the model's own, or show a fault of the server or the reader."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import Literal, NamedTuple

from hitbox.analysis.wording import percent
from hitbox.core.actions import NO_CLICK, SAYS_ABSENT
from hitbox.core.geometry import Size, whole
from hitbox.core.text import count
from hitbox.models.backends import BACKENDS
from hitbox.models.cards.card import Card
from hitbox.models.frames.resize import patches, rule_of
from hitbox.models.replies import answers, without_reasoning
from hitbox.models.replies.failures import (
    has_error_words,
    is_error_text,
    saw_no_image,
    speaks_of_the_screen,
)
from hitbox.runs.row import Row

SIGHTED = 0.2  # a model that hits this share saw the image, whatever its server counted
_BLIND_LUCK = 0.05  # a model that guesses hits less than this share
_FEWEST_FALSE_REFUSALS = 3
_ANY_SIZE = (1000, 1000)  # for an import that has none
_END_TOKENS = 2  # a model that says nothing still ends its turn
_CHARACTERS_PER_TOKEN = 4
_FEWEST_IMAGE_TOKENS = 56  # the thriftiest models spend 64, and a chat template takes fewer
_MOST_SHRINKING = 12  # a server's own cap on an image leaves at least a twelfth of its tokens
_PLACEHOLDER_COUNT = 20  # tokens; no chat template and prompt fit in so few
_QUOTED = 80  # characters


class Sign(NamedTuple):
    """A sign is what a fault outside the model leaves in a reply."""

    what: str  # follows a number of replies
    cure: str


CUT_OFF = Sign(
    "cut off by the token limit",
    "Raise max_tokens in the card, or the server's context length, or turn thinking off. "
    "With a computer tool, the limit may be max_turns",
)
ONLY_REASONING = Sign(
    "with reasoning and no answer",
    "The server's reasoning parser probably took the answer for reasoning: start the server "
    "without it, or with the right one for this model",
)
STRIPPED = Sign(
    "with the coordinates stripped",
    "The server probably removes special tokens: add "
    "`extra_body: {skip_special_tokens: false}` to the card, or start llama.cpp with --special",
)
EMPTY = Sign("empty", "Check the server's log, its chat template and its stop strings")
FILTERED = Sign("blocked by a content filter", "Relax the service's filter for this deployment")
ERROR_TEXT = Sign(
    "with an error text or a web page in place of an answer",
    "The server or a gateway reports its errors as replies: check its log, and the base_url",
)
GARBLED = Sign("garbled", "Check the server's tokenizer and its dtype, since float16 can overflow")
UNREAD = Sign(
    "with a place that hitbox cannot read",
    "State the reply's form as `answer` in the card, or ask for another form in its prompt",
)
NOT_READ_THERE = Sign(
    "with a click that the other harness did not read", "Import it again with --space"
)
NO_IMAGE = Sign(
    "from a model that saw no image",
    "The server probably dropped the image: check that it has loaded the model's vision part, "
    "such as an mmproj file, and that no gateway removes images",
)
FINDS_NOTHING = Sign(
    "that say nothing fits, from a model that finds almost nothing that is there",
    f"{NO_IMAGE.cure}. If the model does see it, add offer_refusal=false to its card, "
    "or accept the score with --max-invalid=100%",
)
_SIGNS = {
    answers.CUT_OFF: CUT_OFF,
    answers.ONLY_REASONING: ONLY_REASONING,
    answers.STRIPPED: STRIPPED,
}
_MODELS_OWN = (NO_CLICK, SAYS_ABSENT, answers.OTHER_ACT, answers.REFUSED, answers.HALF_A_DRAG)

_ONLY_MARKUP = re.compile(r"(?:\s|<[^\s<>]{1,40}(?<!/)>|```[a-z]{0,12})*+")
_GARBLE = re.compile(r"[\ufffd\x00-\x08\x0e-\x1f]|\A(\W)\1{7,}+\Z")


class ReplyAudit(NamedTuple):
    verdict: Literal["pass", "fail", "skipped"]
    message: str
    details: tuple[str, ...] = ()
    signs: Sequence[Sign] = ()  # those that were found, the commonest first


def audit_replies(
    rows: Sequence[Row], planned: int, card: Card, most: float, rescued: Collection[str] = ()
) -> ReplyAudit:
    """Fails if more than the share `most` of the `planned` replies show a sign.

    `rescued` names the items that hit when read in another frame, so that their image was seen.
    """
    rows = [row for row in rows if row.outcome != "error"]
    blind = _without_an_image(rows, card, rescued)
    doubted = _doubted_refusals(rows, card, rescued)
    shown_false = sum(row.target is not None for row in doubted.values()) >= _FEWEST_FALSE_REFUSALS
    found: dict[Sign, list[Row]] = {}
    kinds = Counter[str]()
    for row in rows:
        sign = _sign_in(row, card) if row.outcome != "hit" and row.reply is not None else None
        if row.item in blind and sign is not ERROR_TEXT:
            sign = NO_IMAGE
        elif shown_false and row.item in doubted:
            sign = sign or FINDS_NOTHING
        if sign:
            found.setdefault(sign, []).append(row)
        elif row.outcome == "invalid":
            kinds["unrecorded" if row.reply is None else "own"] += 1
    signs = sorted(found, key=lambda sign: -len(found[sign]))
    faulty, allowed = sum(map(len, found.values())), most * planned + 1e-9
    lines = [_explained(sign, found[sign]) for sign in signs]
    replies = count(len(rows), "reply", "replies")
    if faulty > allowed:
        headline = (
            f"{faulty:,} of {replies} show a fault outside the model, and --max-invalid "
            f"allows {100 * most:g}%: {lines[0]}"
        )
        return ReplyAudit("fail", headline, tuple(lines[1:]), signs)
    if faulty + kinds["unrecorded"] > allowed:
        unknown = f"{kinds['unrecorded']:,} of {replies} gave no click"
        return ReplyAudit("skipped", f"{unknown}, and the imported file does not have their text")
    if not shown_false and len(doubted) > allowed:
        unknown = f"{len(doubted):,} of {replies} say that nothing fits"
        return ReplyAudit("skipped", f"{unknown}, and no hit shows that the model saw the image")
    message = f"{faulty or 'none'} of {replies} show a fault outside the model"
    if own := kinds["own"]:
        message += (
            f"; {own:,} ({percent(own / len(rows), 0)}) are normal text with no click, "
            "which counts as a wrong answer"
        )
    return ReplyAudit("pass", message, tuple(lines), signs)


def _sign_in(row: Row, card: Card) -> Sign | None:
    """Returns None only for a click, or for what is known to be the model's own answer."""
    text = without_reasoning(row.reply or "").strip()
    if is_error_text(text):
        return ERROR_TEXT
    if row.outcome == "miss":
        return None
    # The stored reason may be that of an older parser, or of another harness.
    shown = (whole(_ANY_SIZE), row.sent_size or _ANY_SIZE, None, row.action or "click")
    reason = answers.read_reply(card, row.reply or "", row.stop, *shown).reason
    if reason is None:  # an imported search may have clicked once, and then failed
        return NOT_READ_THERE if row.image_hash is None and row.calls == 1 else None
    if reason in _SIGNS:
        return _SIGNS[reason]
    if not text or (reason == NO_CLICK and _ONLY_MARKUP.fullmatch(text)):
        if row.stop == "refusal":
            return FILTERED
        return STRIPPED if (row.output_tokens or 0) > _END_TOKENS else EMPTY

    def says(words: Callable[[str], bool]) -> bool:  # and does not just repeat the instruction
        return words(text) and not words(row.instruction)

    if says(saw_no_image):
        return NO_IMAGE
    is_an_act = reason in (answers.OTHER_ACT, answers.HALF_A_DRAG, SAYS_ABSENT)
    if not is_an_act and says(has_error_words) and not speaks_of_the_screen(text):
        return ERROR_TEXT
    if _GARBLE.search(text):
        return GARBLED
    return None if reason in _MODELS_OWN else UNREAD


def _doubted_refusals(rows: Sequence[Row], card: Card, rescued: Collection[str]) -> dict[str, Row]:
    """Returns every refusal, right or wrong, of a model that answers as it would with no image.

    It declines at least half of what is there, and hits no more than luck would.
    """
    present = [row for row in rows if row.target]
    declined = sum(row.reason == SAYS_ABSENT for row in present)
    sighted = _hit_share(present, rescued) >= _BLIND_LUCK or 2 * declined < len(present)
    if sighted or _in_process(card):
        return {}
    right = (row for row in rows if row.target is None and row.outcome == "hit")
    return {row.item: row for row in (*(r for r in present if r.reason == SAYS_ABSENT), *right)}


def _in_process(card: Card) -> bool:
    """No server stands between hitbox and such a model, so none can drop the image."""
    return card.backend in BACKENDS.built_in and not BACKENDS[card.backend].served


def _hit_share(rows: Sequence[Row], rescued: Collection[str]) -> float:
    present = [row for row in rows if row.target]
    return sum(row.outcome == "hit" or row.item in rescued for row in present) / (len(present) or 1)


def _without_an_image(rows: Sequence[Row], card: Card, rescued: Collection[str]) -> set[str]:
    """Returns the items whose count of input tokens leaves no room for the image.

    Some servers never count the image, and some leave out what they had cached. So a low count is
    a sign only if those replies are as poor as blind ones would be.
    """
    if _in_process(card):
        return set()
    counts = {row.input_tokens or 0 for row in rows}
    if len(counts) == 1 and max(counts) <= _PLACEHOLDER_COUNT:  # the server does not count
        return set()

    @cache
    def image(size: Size) -> float:
        expected = card.image_tokens or rule_of(card.resize).tokens(size) or 0
        return max(min(patches(size, 32), _FEWEST_IMAGE_TOKENS), expected / _MOST_SHRINKING)

    low: list[Row] = []
    full: list[Row] = []
    for row in rows:
        if row.input_tokens and row.sent_size:
            fewest = len(f"{row.prompt}{card.tools}") / _CHARACTERS_PER_TOKEN + image(row.sent_size)
            (low if row.input_tokens < fewest else full).append(row)

    share = _hit_share(low, rescued)
    if share >= SIGHTED:
        return set()
    cached = {row.screenshot for row in full} if share >= _hit_share(full, rescued) / 2 else ()
    return {row.item for row in low if row.screenshot not in cached}


def _explained(sign: Sign, rows: list[Row]) -> str:
    example = rows[0]
    text = " ".join((example.reply or "").split())
    if len(text) > _QUOTED:
        text = f"...{text[-_QUOTED:]}" if sign is CUT_OFF else f"{text[:_QUOTED]}..."
    shown = f"{text!r}" if text else ""
    if sign is NO_IMAGE and example.input_tokens:
        shown = f"{example.input_tokens:,} input tokens"
    elif sign is STRIPPED and not text:
        shown = f"no text from {example.output_tokens} output tokens"
    such_as = f" ({example.item}: {shown})" if shown else ""
    return f"{count(len(rows), 'reply', 'replies')} {sign.what}{such_as}. {sign.cure}."
