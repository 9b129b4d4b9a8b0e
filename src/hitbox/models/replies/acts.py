"""Takes out of a reply the acts that are no click, such as a scroll."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator
from typing import NamedTuple

GAP = "\0"  # stands where an act was, in a reply that clicks nowhere

_REACH = 200  # characters of an act that are looked at, on each side of its name

# Where a word may as well be a label or prose, only a gesture makes it an act.
_GESTURE = r"(?:[hv]?scroll|swipe|drag|zoom|pinch|slide|crop|type|write|fling|magnify)"
_CHORE = r"(?:(?:hot)?key|input|fill|paste|wait|sleep|flick|pan|rotate|shake)"
_OTHER_ACT = re.compile(
    rf"drag|^(?!.*(?:click|tap))(?:{_CHORE}|(?:.*[_ ])?{_GESTURE}(?:to|rel)?)(?![a-z])"
)
_POINTING = re.compile(
    r"click|tap|press|move|locat|select|choose|pick|mark|option|answer"  # in its name
    r"|point|coord|pos|box|rect\b|\bx(?:1|_?min)?\b"  # or in a key
)
_NUMBER = re.compile(r"(?<![a-z_\d.])[\d.]*\d")

_NAME = r"(?:(?:double|long|right|left) )?[a-z_]{2,40}+"
_WAY = r"(?: (?:up|down|left|right|in|out))?"
_FIELD = r"""action(?:_type)?["']? ?(?:[:=>]|</arg_key>\s*+<arg_value>)"""
_TAG = r"function=|invoke name=|tool_call>(?:call:)?"
_END_OF_VALUE = r"""["'>,]| ?\t|\s*+<| ?[\[{]|\r?\n\w++:|\Z"""
_ARGUMENTS = r"""[^{}]{0,4}\{[^{}]*+\}["']?"""
_TO_PLACE = rf"{_WAY} (?:at|on|from|to|into)|(?<=drag|wipe|roll)"
_FAR_END = r'to(?=": ?(?:\[|"(?:up|down|left|right)"))|to_x|coordinate2|end_(?:box|point)'
_WAYS_TO_ACT = (
    r"(?P<call>\w{2,60}+)\((?![\d,]++\), ?\(|s\))",  # but not a label, as "type(1,2),(3,4)" is
    rf"""(?:{_FIELD}|{_TAG})\s*+["']?(?P<field>{_NAME})(?={_WAY}(?:{_END_OF_VALUE}))""",
    rf"""name["']: ?["'](?P<tool>{_NAME})(?=["'],\s*+["'](?:arg|input|param))""",
    rf"""arguments["']:(?={_ARGUMENTS},\s*+["']name["']: ?["'](?P<tool_after>{_NAME}))""",
    rf"""type["']: ?["'](?P<typed>{_GESTURE})(?=["'_])""",
    rf"""(?P<far_end>{_FAR_END})["']?[:=]""",
    rf"(?P<prose>{_GESTURE})(?:{_TO_PLACE}|(?<=drag|wipe)(?: [a-z]++){{1,4}}? (?:from|to))"
    r" (?=(?:<\w++>)?[(\[]*+[\d.]++,? ?\d)(?:(?!click|\.\s).)*+",
)
_ACT = re.compile(rf"\b(?=[a-z]{{2}})(?:{'|'.join(_WAYS_TO_ACT)})")
_STARTS_STATEMENT = re.compile(r"(?:^|[\n;.>]|(?:action|operation):)\s*+$")
_BRACKET = re.compile(
    r"(?P<opens>[({]|<(?:invoke |function=|tool_call>))|[)}]|</(?:invoke|function|tool_call)>"
)


class Act(NamedTuple):
    name: str
    start: int
    end: int
    words: str | None  # its name and arguments; None if it only wraps another act
    in_prose: bool


def without_other_acts(text: str, accepted: Collection[str] = ()) -> tuple[str, bool]:
    """Returns the rest of the text, and whether it held such an act. `accepted` are clicks too.

    A name that says nothing, such as `interact`, is a click if it is given a point. With more
    numbers it is not known to be a click or another act, so it is dropped, and does not count.
    """
    cuts: list[Act] = []
    clicks = other = pressed = False
    for act in find_acts(text):
        if act.name in accepted or (cuts and act.end <= cuts[-1].end):
            continue
        numbers = len(_NUMBER.findall(act.words or ""))
        if ("drag" in act.name and numbers < 4) or (pressed and "move" in act.name):
            # The calls before it only put the pointer at the start of the drag.
            cuts, clicks, other = [act._replace(start=0)], False, True
        elif is_other_act(act.name):
            cuts.append(act)
            other = True
        elif act.words and (_POINTING.search(act.words) or numbers in (2, 3)):
            clicks = clicks or numbers > 1
        elif act.words:
            cuts.append(act)
            other = other or numbers < 2
        pressed = act.name.endswith("down")
    kept, reached = [], 0
    for act in cuts:
        kept += [text[reached : act.start], " " if clicks or act.in_prose else GAP]
        reached = act.end
    return "".join([*kept, text[reached:]]), other


def is_other_act(name: str) -> bool:
    return _OTHER_ACT.search(name) is not None


def find_acts(text: str, only_calls: bool = False) -> Iterator[Act]:
    """An act fills the brackets round it, or its line of fields, or the text up to the next act."""
    matches = [match for match in _ACT.finditer(text) if not _is_label(match)]
    if only_calls:
        matches = [match for match in matches if not (match["far_end"] or match["prose"])]
    edges, innermost = _brackets(text) if matches else ([], [])
    followers = [*(match.start() for match in matches[1:]), len(text)]
    for match, follower in zip(matches, followers, strict=False):
        start, end = match.span()
        name = "swipe" if match["far_end"] else match[match.lastgroup or 0]
        if not match["prose"]:
            fields = text.rfind("\n", 0, start) + 1 if text.endswith("\t", 0, start) else start
            opening, end = innermost[bisect_right(edges, end) - 1] or (fields, follower)
            start = min(start, opening)
        words = text[max(start, match.start() - _REACH) : min(end, match.end() + _REACH)]
        yield Act(name, start, end, words if follower >= end else None, bool(match["prose"]))


def _is_label(match: re.Match[str]) -> bool:
    """Tells a call from a word before a bracket, as in "the cart(640,360)"."""
    name, start = match["call"], match.start()
    if not name or "click" in name or is_other_act(name):
        return False
    before = match.string[max(start - 16, 0) : start]
    return not (name.isascii() and _STARTS_STATEMENT.search(before))


def _brackets(text: str) -> tuple[list[int], list[list[int]]]:
    """Returns where each bracket ends, and the span of the innermost pair that is open there."""
    opened: list[list[int]] = []
    edges = [0]
    innermost: list[list[int]] = [[]]
    for bracket in _BRACKET.finditer(text):
        if bracket["opens"]:
            opened.append([bracket.start(), len(text)])
        elif opened:
            opened.pop()[1] = bracket.end()
        edges.append(bracket.end())
        innermost.append(opened[-1] if opened else [])
    return edges, innermost
