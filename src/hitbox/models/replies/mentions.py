"""Finds each place that a reply mentions, and how firmly the words around it put it forward."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from hitbox.core.geometry import Size
from hitbox.models.replies.numbers import NOTATION, Spot, read_fields, read_row, spot_of

_REACH = 48  # characters before the numbers that can bear on them

_WORDS = re.compile(r"[a-z]+|2d|点击|答案|坐标|位置|尺寸|原点|范围|[\d.!?+*/]|[^\x00-\x7f]")
_FILLER = r"a|at|on|of|to|is|are|the|2d|x|y|start|absolute|px|pixels?|here|位置|为|是"
_ACT = r"(?:double|right|left)?click|tap|press|answer|boxed|target|点击|答案"
_KEY = r"""points?|coord(?:inate)?s?|pos(?:ition)?|location|cent(?:er|re)|xy|b?box(?:es)?|rect|det
    |action|arguments|input|output|result|final|坐标"""
_OTHER = r"""sized?|resolution|dimensions|shape|origin|range|scale|normali[sz]ed|interval|offset
    |rgba?|colou?r|steps|rows|columns|尺寸|原点|范围"""
_KIND_OF_WORD = re.compile(
    rf"(?P<filler>{_FILLER})|(?P<act>{_ACT})|(?P<key>{_KEY})|(?P<other>{_OTHER})", re.VERBOSE
)

_KEY_SYNTAX = re.compile(r"""["'=>]|[a-z]\(""")
_SUPPOSED = re.compile(r"(?:could|would|might|not|n't|if (?:i|we|you)) \w+[ (\[at]*$")
_OF_THE_IMAGE = re.compile(
    r"""(?:(?:image|screen|screenshot)[ _](?:size|dimensions)|resolution|分辨率)"""
    r"""(?:(?:["']?[:=]| is| are| of)? |[为是:])[(\[]?$"""
)
_OF_A_RANGE = re.compile(r"\b(?:range|interval|scale|in|to)(?: is| of|:)? \[$")
_AFTER = re.compile(
    r"""["']?\s*+,?\s*+(?:(?P<cut>(?:\),)?\Z)|(?P<closed>[)\]}<>]))|(?P<more>,\s*+[a-z"'{])"""
)
_LINE_END = re.compile(r"""["')\]}>. \t\r]*+(?:\n|\Z|<)""")
_CLAUSE_END = re.compile(r"""["']|[ \t\r]*+(?:[\n(]|\Z|\.(?!\d))""")


class Firmness(IntEnum):
    ECHO = 0  # the image's own size, or an axis's range: never a click
    ASIDE = 1  # after a word such as "size" or "colour", which may yet be the target's label
    PASSING = 2  # in a sentence
    STATED = 3  # in an answer's form: a call, a key, a tag or a line of its own


class Mention(NamedTuple):
    start: int
    end: int
    spot: Spot | None  # None: begun, but cut short or unreadable
    firmness: Firmness


class _Cue(NamedTuple):
    """A cue is the word that introduces some numbers."""

    kind: str | None
    lead: str  # the text from that word to the numbers
    states: bool


def find_mentions(text: str, size: Size) -> Iterator[Mention]:
    for match in NOTATION.finditer(text):
        start, end = match.span()
        if match.lastgroup == "tokens":
            numbers = read_row(match[0])[:4]
            spot = spot_of(numbers) if len(numbers) == 4 else None
            yield Mention(start, end, spot, Firmness.STATED)
            continue
        if match.lastgroup == "margins":
            yield Mention(start, end, spot_of(read_row(match[0]), named=True), Firmness.PASSING)
            continue
        # The line break stands for the start of the text.
        before = text[start - _REACH : start] if start >= _REACH else f"\n{text[:start]}"
        read = _row if match.lastgroup == "row" else _fields
        if mention := read(match, before, size):
            yield mention


def _fields(match: re.Match[str], before: str, size: Size) -> Mention | None:
    cue = _cue(before)
    in_syntax = before.endswith(('"', "'", "<", "=", "<point ", "<points "))
    firmness = Firmness.STATED if in_syntax and cue.kind != "other" else _firmness(match, cue)
    if match.end() == len(match.string) and (in_syntax or "(" in cue.lead or "{" in cue.lead):
        return Mention(*match.span(), None, firmness)
    spot = read_fields(match[0], size, several_points=before.endswith("<points "))
    return Mention(*match.span(), spot, firmness) if spot else None


def _row(match: re.Match[str], before: str, size: Size) -> Mention | None:
    text, (start, end) = match.string, match.span()
    numbers = read_row(match[0])
    bracketed = before.rstrip().rstrip("\"'").endswith(("(", "[", "{", "<"))
    if len(numbers) < 2 and not bracketed and end < len(text):
        return None
    cue = _cue(before)
    firmness = _firmness(match, cue)
    if before.endswith('coords="') and "<point" in before:
        numbers = numbers[2:4]  # Molmo 2 counts the image, then each point
    elif cue.states and bracketed and len(numbers) in (3, 5):
        numbers.pop()  # a count of clicks, or a confidence

    after = _AFTER.match(text, end)
    ending = after.lastgroup if after else None
    opened = bracketed or (cue.states and before.rstrip().endswith((">", '"', "'")))
    if ending == "cut" and opened and text[-1] not in "\"'":
        return Mention(start, end, None, firmness)
    if bracketed:
        whole = ending == "closed" or (ending == "more" and not before.endswith(" ("))
    else:
        expected = firmness is Firmness.STATED or cue.kind == "key" or before.endswith(" at ")
        whole = expected and (ending == "closed" or _CLAUSE_END.match(text, end) is not None)
    spot = spot_of(numbers) if whole else None
    if spot is None:
        return Mention(start, end, None, Firmness.PASSING) if cue.states and bracketed else None

    if firmness is not Firmness.STATED:
        a_range = len(numbers) == 2 and numbers[0] == 0 and _OF_A_RANGE.search(before)
        if a_range or tuple(numbers) == size or _OF_THE_IMAGE.search(before):
            firmness = Firmness.ECHO
        elif not any(numbers):  # more often the origin than a click
            firmness = Firmness.ASIDE
    return Mention(start, end, spot, firmness)


def _cue(before: str) -> _Cue:
    if before.endswith(('"x": ', '"x": [')):  # Qwen3-VL can put both numbers under x
        return _Cue("key", "", states=True)
    for word in reversed(_WORDS.findall(before)):
        known = _KIND_OF_WORD.fullmatch(word)
        kind = known.lastgroup if known else None
        if kind == "filler":
            continue
        lead = before[before.rindex(word) :]
        if kind == "act":
            return _Cue(kind, lead, states=" " not in lead or not _SUPPOSED.search(before))
        return _Cue(kind, lead, states=kind == "key" and _KEY_SYNTAX.search(lead) is not None)
    return _Cue(None, before, states=False)


def _firmness(match: re.Match[str], cue: _Cue) -> Firmness:
    starts_line = cue.lead.rstrip("\"'([{< \t").endswith("\n")
    if cue.states or (starts_line and _LINE_END.match(match.string, match.end())):
        return Firmness.STATED
    return Firmness.ASIDE if cue.kind == "other" and " at " not in cue.lead else Firmness.PASSING
