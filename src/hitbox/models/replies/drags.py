"""Finds the drag in a reply: in the card's own form, in calls, or else in keys and sentences."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from hitbox.core.geometry import Point
from hitbox.core.text import has_open_bracket
from hitbox.models.frames.spaces import Order
from hitbox.models.replies.acts import Act, find_acts, is_other_act
from hitbox.models.replies.choosing import choose, declines
from hitbox.models.replies.cleaning import answer_of, without_asides
from hitbox.models.replies.forms import filled, form_of, placeholders
from hitbox.models.replies.mentions import Firmness, Mention, is_put_forward
from hitbox.models.replies.numbers import Spot
from hitbox.models.replies.stops import End, Stop, find_stops, points_of

_MARKUP = re.compile(r"(?P<box><\|box_start\|>)|<\|\w++\|>|</(?:point|b?box)>")
_TYPE = re.compile(r"""\btype(?=["']:)""")

# These are about the name of a call.
_DRAG = re.compile(r"drag|swipe|slide")
_PRESS = re.compile(r"(?:^|mouse_?|button_?|pointer_?|touch_?)down$|hold$")
_RELEASE = re.compile(r"(?:^|mouse_?|button_?|pointer_?|touch_?)up$|^release$")
_MOVE = re.compile(r"move|hover|click|tap")

# These are about the text that leads up to a place.
_GESTURE = re.compile(
    r"drag|swip[ei]|\bslid(?:e|ing)\b|\bpath\b|points\b|\b(?:draw|trace|select|highlight|release)"
    r"|->|→|拖|滑动|选中"
)
_GIVEN_A_ROW = re.compile(r"(?:drag|swipe|slide|path)\W*+$")
_ONWARD = re.compile(
    r"""(?:(?<!next\ )(?<!close\ )\b(?:(?:on|in)?to|until|through|via|then|release|drop|let\ go
        |end(?:s|ing)?|destination)\b|->|→|到|至|经过|终点|松开)
    (?:(?!drag|grab|press|click|\btap|select|\bnot\b|[.;]\s).){0,60}+$|"coordinate":\W*+$""",
    re.VERBOSE,
)
_EXTENT = re.compile(r"\b(?:spans?|extends?|box|bounds|corner|top.left)\b")
_PUNCTUATION = re.compile(r"""[\s,;"'()\[\]{}]*+""")


class Gesture(NamedTuple):
    """A gesture is an attempt at a drag. Its path has under two points if an end is not given."""

    path: list[Point] | None  # in the reply's own numbers, x first; None: it cannot be read
    start: int = 0
    end: int = 0
    firmness: Firmness = Firmness.STATED

    @property
    def is_whole(self) -> bool:
        return len(self.path or ()) > 1


def find_gesture(answer: str, order: Order, template: str | None = None) -> Gesture | None:
    """Reads what `answer_of` leaves of a reply. Returns None if that makes no attempt at a drag."""
    text = without_asides(answer)
    if template and _is_unusual(template) and (own := _in_form(text, order, template)):
        return own
    text = _TYPE.sub("action", _MARKUP.sub(lambda mark: " box " if mark["box"] else " ", text))
    calls = list(find_acts(text, only_calls=True))
    found = list(_in_calls(text, calls, order))
    acts_otherwise = any(is_other_act(call.name) and not _DRAG.search(call.name) for call in calls)
    if not acts_otherwise and all(each.path == [] for each in found):
        found += _in_words(text, order)
    whole = {_mention(each): each for each in found if each.is_whole}
    if not whole or found[-1].path is None:  # no earlier drag stands in for one that breaks off
        return found[-1] if found else _only_a_move(text, calls, order)
    chosen = choose(text, whole)
    if chosen is None or (chosen.firmness < Firmness.STATED and declines(text, chosen)):
        return None
    return whole[chosen]


def _only_a_move(text: str, calls: list[Act], order: Order) -> Gesture | None:
    """A move with nothing after it is the first of a drag's two calls, and no click."""
    names = " ".join(call.name for call in calls)
    if not calls or "move" not in calls[-1].name or re.search("click|tap", names):
        return None
    points = points_of(find_stops(text, calls[-1].start, calls[-1].end), order)
    return Gesture(points) if points and len(points) == 1 else None


def _mention(gesture: Gesture) -> Mention:
    assert gesture.path
    ends = Spot((*gesture.path[0], *gesture.path[-1]))
    return Mention(gesture.start, gesture.end, ends, gesture.firmness)


@lru_cache(maxsize=64)
def _is_unusual(template: str) -> bool:
    """Tells whether the general rules would misread a form. They read more than a form can."""
    numbers = ["22" if name.endswith("2") else "11" for name in placeholders(template)]
    gesture = find_gesture(answer_of(filled(template, numbers)), "xy")
    return not gesture or gesture.path != [(11, 11), (22, 22)]


def _in_form(text: str, order: Order, template: str) -> Gesture | None:
    form = form_of(template)
    match = form.pattern.fullmatch(text.strip()) if form.bare else form.pattern.search(text)
    if match is None:
        return None
    numbers = list(map(float, match.groups()))
    path = points_of([Stop(0, 0, numbers, False, "", End.UNSAID)], order)
    ends_first = placeholders(template)[0].endswith("2")
    return Gesture(path[::-1] if path and ends_first else path)


def _in_calls(text: str, calls: list[Act], order: Order) -> Iterator[Gesture]:
    """Follows the pointer from call to call. Until a call places it, it is nowhere."""
    trail: list[Point] = []  # the pointer's place, after those that it was dragged through
    held, start, reached = False, 0, 0
    for call in calls:
        drags, presses, releases, moves = (
            kind.search(call.name) for kind in (_DRAG, _PRESS, _RELEASE, _MOVE)
        )
        if call.start < reached or not (drags or presses or releases or moves):
            continue
        stops = find_stops(text, call.start, call.end)
        points = _points_in(text, call, stops, trail, order)
        start_only = any(stop.role is End.START for stop in stops) or "drag" not in call.name
        goes_on = drags and trail and len(points or ()) == 1 and not start_only
        if len(trail) > 1 and not (held or goes_on):
            yield Gesture(trail, start, reached)
            trail = trail[-1:]
        start, reached = start if len(trail) > 1 or held else call.start, call.end
        if points is None:
            trail, held = [], False
            yield Gesture(None)
        elif drags and not goes_on:
            trail, held = [], False
            stated = not stops or is_put_forward(text, stops[0].start)
            yield Gesture(points, start, reached, Firmness.STATED if stated else Firmness.PASSING)
        elif goes_on or held:
            trail += [point for point in points if trail and point != trail[-1]]
            held = held and not releases
        else:
            trail, held = points[-1:] or trail, bool(presses)
            if presses and not trail:
                yield Gesture([(0, 0)])  # a press at no known place is half of a drag
    if held or len(trail) > 1:
        yield Gesture(trail[:1] if held else trail, start, reached)


def _points_in(
    text: str, call: Act, stops: list[Stop], trail: list[Point], order: Order
) -> list[Point] | None:
    if has_open_bracket(text[call.start : call.end]):
        return None
    in_pyautogui = text.endswith("pyautogui.", 0, call.start)
    if in_pyautogui and len(stops) == 1 and len(stops[0].numbers) == 3:  # the third is a duration
        stops = [stops[0]._replace(numbers=stops[0].numbers[:2])]
    points = points_of(stops, order)
    relative = call.name.endswith("rel") or (in_pyautogui and call.name in ("drag", "move"))
    if relative and points and len(points) == 1:
        return [(x + points[0][0], y + points[0][1]) for x, y in trail[-1:]]
    return points


def _in_words(text: str, order: Order) -> Iterator[Gesture]:
    for chain in filter(_is_a_drag, _chains(text)):
        first, last = chain[0], chain[-1]
        cut = len(text) - last.end < 8 and has_open_bracket(text[first.start - len(first.lead) :])
        points = None if cut else points_of(chain, order)
        path = points and [point for point, _ in groupby(points)]
        yield Gesture(path, first.start, last.end, Firmness.PASSING)


def _is_a_drag(chain: list[Stop]) -> bool:
    """Two places may as well be the corners of a box, or an element and its neighbour."""
    first, leads = chain[0], " ".join(stop.lead for stop in chain)
    if len(chain) == 1:
        only_the_end = len(first.numbers) == 2 and "drag" in leads and _ONWARD.search(leads)
        return bool(only_the_end or _GIVEN_A_ROW.search(leads))
    starts = first.role is End.START and not _EXTENT.search(first.lead)
    finishes = any(stop.role is End.FINISH for stop in chain)
    listed = _PUNCTUATION.fullmatch(leads) and re.search(r"[)\]}]", chain[-1].lead)
    return bool(starts or finishes or listed or _GESTURE.search(leads))


def _chains(text: str) -> list[list[Stop]]:
    """Groups the places that lead on to each other, leaving out numbers such as "rows 3, 4"."""
    chains: list[list[Stop]] = []
    for stop in find_stops(text, 0, len(text)):
        bare = not stop.named and re.search(r"(?<!from)(?<!to)(?<!at)(?<=[a-z]) $", stop.lead)
        if not stop.numbers or (bare and not _GIVEN_A_ROW.search(stop.lead)):
            continue
        if chains and _belongs(stop, chains[-1]):
            chains[-1].append(stop)
        else:
            chains.append([stop])
    return chains


def _belongs(stop: Stop, chain: list[Stop]) -> bool:
    if stop.role is End.UNSAID:
        return bool(_PUNCTUATION.fullmatch(stop.lead) or _ONWARD.search(stop.lead))
    if stop.role is End.FINISH:
        return True
    # A start may be named last, as in "to (3, 4) from (1, 2)".
    after_its_end = chain[0].role is End.FINISH or stop.lead.strip(")] ([") == "from"
    return len(chain) == 1 and chain[0].role is not End.START and after_its_end
