"""From a reply to an answer, and from an answer to an outcome."""

from typing import Literal, NamedTuple, Protocol

from hitbox.core.geometry import Box, Point, centre, contains, distance_to, polygon_contains
from hitbox.models.backends.base import Stop
from hitbox.models.cards.card import REFUSAL
from hitbox.models.frames.spaces import Frame
from hitbox.models.replies import find_spot, says_absent

Outcome = Literal["hit", "miss", "invalid", "error"]


CUT_OFF = "cut off by the token limit: raise max_tokens"
REFUSED = "the model refused"
EMPTY = "empty reply"
NO_CLICK = "no click in the reply"
SAYS_ABSENT = "the model says that nothing fits"


class Answer(NamedTuple):
    """A box in pixels of the screenshot, or the reason for having none. A point has no size."""

    box: Box | None = None
    reason: str | None = None

    @classmethod
    def at(cls, point: Point) -> "Answer":
        return cls((*point, *point))

    @property
    def point(self) -> Point | None:
        if self.box is None:
            return None
        # Rounded, so that a click on an edge is not lost to the last bit of a float.
        x, y = centre(self.box)
        return (round(x, 6), round(y, 6))


class Goal(Protocol):
    """An item, or a row."""

    @property
    def target(self) -> Box | None: ...
    @property
    def polygon(self) -> tuple[Point, ...] | None: ...
    @property
    def distractor(self) -> Box | None: ...


def read_answer(text: str, stop: Stop, frame: Frame, refusal: str = REFUSAL) -> Answer:
    # The stop reason comes first, since a number that was cut short still parses.
    if stop != "end":
        return Answer(reason=CUT_OFF if stop == "length" else REFUSED)
    if not text.strip():
        return Answer(reason=EMPTY)
    if says_absent(text, refusal):
        return Answer(reason=SAYS_ABSENT)
    spot = find_spot(text, frame.sent_size)
    if spot is None:
        return Answer(reason=NO_CLICK)
    if max(spot.numbers) < 0:  # OSWorld-G's way to say it: (-1, -1)
        return Answer(reason=SAYS_ABSENT)
    return Answer(frame.to_screen(spot))


def is_hit(goal: Goal, point: Point) -> bool:
    if goal.polygon:
        return polygon_contains(goal.polygon, point)
    return goal.target is not None and contains(goal.target, point)


def judge(goal: Goal, answer: Answer) -> tuple[Outcome, str | None]:
    point = answer.point
    if point is None:
        if goal.target is None and answer.reason == SAYS_ABSENT:
            return "hit", None
        return "invalid", answer.reason or NO_CLICK
    if is_hit(goal, point):
        return "hit", None
    clicked = f"clicked ({point[0]:.0f}, {point[1]:.0f})"
    if goal.target is None:
        return "miss", f"{clicked}, but nothing on the screen fits"
    if goal.distractor and contains(goal.distractor, point):
        return "miss", f"{clicked}, on the distractor"
    return "miss", f"{clicked}, {distance_to(goal.target, point):.0f} px from the target"
