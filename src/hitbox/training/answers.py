"""Writes the reply that a model should give, and checks it as a run would."""

import math
import re
from collections.abc import Iterable, Iterator

from hitbox.core.geometry import Box, Point, box_round, centre, height, outline_of, width
from hitbox.models.frames.spaces import Frame
from hitbox.models.replies.forms import filled, form_of, placeholders
from hitbox.training.polygons import deepest_point
from hitbox.training.truth import GroundTruth

_MORE_DECIMALS = 4  # for a tiny target
_LOCATION_TOKEN = re.compile(r"<loc\{")  # as PaliGemma's, of four digits each


def right_answer(truth: GroundTruth) -> str | None:
    """Returns the assistant's whole turn, or None if no reply in the card's form is a hit."""
    drafts: Iterable[str] = [truth.refusal]
    if truth.target:
        drafts = _drags(truth) if truth.to else _clicks(truth, _aim(truth, truth.target))
    replies = (_after(truth.prefill, draft) for draft in drafts)
    return next((reply for reply in replies if truth.judged(reply)[0] == "hit"), None)


def _aim(truth: GroundTruth, box: Box) -> Box:
    """Returns a box whose centre is in the target. A concave outline may not hold its own."""
    if not (truth.polygon or truth.waypoints or truth.banned):
        return box
    point, depth = _inside(truth, 0)
    whole_box_will_do = _gives_a_box(truth) and truth.wanted.holds(centre(box))
    return box if whole_box_will_do else box_round(point, 2 * depth, 2 * depth)


def _inside(truth: GroundTruth, end: int) -> tuple[Point, float]:
    """Returns a point well inside the first or the last region, and how far inside it is."""
    box = (truth.target, truth.to)[end]
    assert box
    outline = (truth.polygon, None)[end] or outline_of(box)
    regions = truth.waypoints[end] if truth.waypoints else [outline]
    if regions == [outline_of(box)] and not truth.banned:
        return centre(box), min(width(box), height(box)) / 2
    return max((deepest_point(each, truth.banned) for each in regions), key=lambda each: each[1])


def _clicks(truth: GroundTruth, aim: Box) -> Iterator[str]:
    """Yields the click with ever more decimals."""
    frame = truth.frame
    box = (*frame.from_screen(aim[:2]), *frame.from_screen(aim[2:]))
    numbers = _as_written(truth, box)
    for step, spelling in _spellings(truth.answer, frame):
        if not _gives_a_box(truth) or min(width(box), height(box)) > step:
            yield filled(truth.answer, [format(number, spelling) for number in numbers])


def _drags(truth: GroundTruth) -> Iterator[str]:
    """Yields the drag with ever more decimals, and with x and y as the reader takes them."""
    form, ends = truth.drag_answer, [_inside(truth, end)[0] for end in (0, -1)]
    assert form
    (x, y), (x2, y2) = map(truth.frame.from_screen, ends)
    orders = ({"x": x, "y": y, "x2": x2, "y2": y2}, {"x": y, "y": x, "x2": y2, "y2": x2})

    def written(numbers: dict[str, float], spelling: str) -> str:
        return filled(form, [format(numbers[name], spelling) for name in placeholders(form)])

    def error(draft: str) -> float:
        read = truth.judged(_after(truth.prefill, draft))[1].action
        return sum(map(math.dist, read.path, ends)) if read else math.inf

    for _, spelling in _spellings(form, truth.frame):
        yield min((written(numbers, spelling) for numbers in orders), key=error)


def _spellings(form: str, frame: Frame) -> list[tuple[float, str]]:
    """Lists ever finer formats for a number, each after the size that a box must exceed."""
    if _LOCATION_TOKEN.search(form):
        return [(-1, "04.0f")]
    least = _least_decimals(frame)
    return [(10**-places, f"z.{places}f") for places in range(least, least + _MORE_DECIMALS + 1)]


def _gives_a_box(truth: GroundTruth) -> bool:
    return form_of(truth.answer).pattern.groups == 4


def _as_written(truth: GroundTruth, box: Box) -> list[float]:
    """Orders the numbers as the reader takes them: by the form's own names, or else by position."""
    x1, y1, x2, y2 = box
    x, y = centre(box)
    if not _gives_a_box(truth):
        orders = {"xy": [x, y], "yx": [y, x]}
    else:
        orders = {"xy": [x1, y1, x2, y2], "yx": [y1, x1, y2, x2]}
        orders |= {"xywh": [x1, y1, x2 - x1, y2 - y1], "cxcywh": [x, y, x2 - x1, y2 - y1]}
    if places := form_of(truth.answer).x_first:
        return [number for _, number in sorted(zip(places, orders["xy"], strict=True))]
    return orders.get(truth.order, orders["xy"])


def _least_decimals(frame: Frame) -> int:
    """Fractions and percentages get the decimals that make a thousand steps across the screen."""
    if str(frame.space).startswith("pixel"):
        return 0
    extent = round(max(frame.from_screen(frame.region[2:])))
    return 3 if extent < 10 else 1 if extent <= 100 else 0


def _after(prefill: str, answer: str) -> str:
    """A prefill may hold the start of the answer, as in `click(`, which is not written twice."""
    lengths = range(min(len(prefill), len(answer)) + 1)
    shared = max(n for n in lengths if prefill.endswith(answer[:n]))
    return prefill + answer[shared:]
