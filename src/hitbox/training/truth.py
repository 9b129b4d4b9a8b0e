"""A ground truth is all that is needed to judge a reply, in the one string that trainers pass."""

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Literal, Self

import msgspec

from hitbox.core.actions import ActionName, Answer, Outcome, Target, judge
from hitbox.core.errors import UsageError
from hitbox.core.geometry import Box, Point, whole
from hitbox.core.limits import MAX_REPLY_CHARACTERS
from hitbox.core.text import first_line
from hitbox.datasets.item import Item
from hitbox.datasets.reading import StatedSize
from hitbox.models.backends.base import Stop
from hitbox.models.cards.card import REFUSAL, Card, Text, TokenLimit
from hitbox.models.frames.spaces import SPACES, Frame, Order, Space
from hitbox.models.replies import form_fault
from hitbox.models.replies.answers import read_answer
from hitbox.models.replies.forms import drag_form_fault

_Outline = Annotated[tuple[Point, ...], msgspec.Meta(min_length=3)]
_Waypoint = Annotated[tuple[_Outline, ...], msgspec.Meta(min_length=1)]


class GroundTruth(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """The target is in pixels of the screenshot. Other keys are named as in a card."""

    hitbox: Literal[1]  # the version of this format
    size: StatedSize
    sent_size: StatedSize
    target: Box | None
    polygon: _Outline | None = None
    action: ActionName = "click"
    to: Box | None = None
    ordered: bool = True
    waypoints: tuple[_Waypoint, ...] = ()
    banned: tuple[_Outline, ...] = ()
    space: Space = "pixel"
    order: Order = "xy"
    answer: str
    drag_answer: str | None = None
    refusal: Text = REFUSAL
    prefill: str = ""
    max_tokens: TokenLimit

    def __post_init__(self) -> None:
        if not (self.space in SPACES if isinstance(self.space, str) else self.space > 0):
            raise ValueError(f"its space is {self.space!r}")
        if not _is_form(self.answer, form_fault):
            raise ValueError(f"its form of answer is {self.answer!r}")
        if self.drag_answer is not None and not _is_form(self.drag_answer, drag_form_fault):
            raise ValueError(f"its form of a drag is {self.drag_answer!r}")

    @classmethod
    def of(cls, card: Card, item: Item) -> Self:
        assert card.answer
        return cls(
            hitbox=1,
            size=item.size,
            sent_size=card.sent_size(item.size),
            target=item.target,
            polygon=item.polygon,
            action=item.action,
            to=item.to,
            ordered=item.ordered,
            waypoints=item.waypoints,
            banned=item.banned,
            space=card.space,
            order=card.order,
            answer=card.answer,
            drag_answer=card.drag_answer if item.action == "drag" else None,
            refusal=card.refusal,
            prefill=card.prefill or "",
            max_tokens=card.max_tokens,
        )

    @property
    def text(self) -> str:
        return msgspec.json.encode(self).decode()

    @property
    def frame(self) -> Frame:
        return Frame(whole(self.size), self.sent_size, self.space, self.order)

    @property
    def wanted(self) -> Target:
        drag = (self.to, self.ordered, self.waypoints, self.banned)
        return Target(self.target, self.polygon, None, *drag)

    def judged(self, reply: str, cut_off: bool = False) -> tuple[Outcome, Answer]:
        """Reads and judges a reply as a run does. The reply includes any prefill."""
        stop: Stop = "length" if cut_off or len(reply) > MAX_REPLY_CHARACTERS else "end"
        forms = (self.answer, self.action, self.drag_answer)
        answer = read_answer(reply, stop, self.frame, self.refusal, *forms)
        return judge(self.wanted, answer)[0], answer


_DECODER = msgspec.json.Decoder(GroundTruth)


def read_truth(text: str) -> GroundTruth:
    try:
        return _DECODER.decode(text)
    except (msgspec.MsgspecError, TypeError, ValueError, RecursionError) as error:
        raise UsageError(
            f"this is no ground truth that hitbox reads ({first_line(error)}): "
            "pass the string that `hitbox export` wrote, unchanged."
        ) from None


@lru_cache(maxsize=64)
def _is_form(answer: str, fault_of: Callable[[str], str | None]) -> bool:
    return fault_of(answer) is None
