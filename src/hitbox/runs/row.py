"""These are the lines of results.jsonl and calls.jsonl."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import UNSET, UnsetType

from hitbox.core.actions import ActionName, Answer, Drag, Outcome, Outline, Target, Waypoint, judge
from hitbox.core.geometry import Box, Point, Region, Size, whole
from hitbox.core.limits import MAX_IMAGE_PIXELS
from hitbox.datasets.item import Item
from hitbox.models.backends.base import Reply, Stop

# Fields that someone else added to a stored record. They are written back as they were read.
Added = dict[str, Any] | UnsetType
StepRole = Literal["ground", "plan", "check"]
Number = TypeVar("Number", int, float)
_Side = Annotated[int, msgspec.Meta(ge=0, le=MAX_IMAGE_PIXELS)]
_Tokens = Annotated[int, msgspec.Meta(ge=-(2**53), le=2**53)]  # what a float holds


class Key(NamedTuple):
    """A run has one row for each."""

    model: str
    dataset: str
    condition: str
    item: str


class Step(msgspec.Struct, kw_only=True):
    """A step is one call in a row's trace."""

    role: StepRole
    region: Region  # the part of the screenshot that the view stands for
    sent_size: Size
    prompt: str
    reply: str
    stop: Stop = "end"
    point: Point | None = None
    note: str | None = None  # what the method made of the reply


class Row(msgspec.Struct, frozen=True, kw_only=True, gc=False, forbid_unknown_fields=True):
    """Points and boxes are in pixels of the original screenshot."""

    item: str
    model: str
    dataset: str
    condition: str

    primitive: str | None = None
    relation: str | None = None
    pair: str | None = None
    screenshot: str
    size: tuple[_Side, _Side]  # zeros in an import whose file has no sizes
    instruction: str
    target: Box | None
    polygon: tuple[Point, ...] | None = None
    distractor: Box | None = None
    anchor: Box | None = None
    source: str | None = None
    tags: tuple[str, ...] = ()
    # These are unset, and so not written, where the item has the usual value.
    action: ActionName | UnsetType = UNSET
    to: Box | UnsetType = UNSET
    ordered: bool | UnsetType = UNSET
    waypoints: tuple[Waypoint, ...] | UnsetType = UNSET
    banned: tuple[Outline, ...] | UnsetType = UNSET
    translates: str | UnsetType = UNSET
    image_hash: str | None = None  # of the screenshot's file; None in an import

    # The call that gave the answer.
    prompt: str | None = None
    region: Region | None = None
    sent_size: Size | None = None
    reply: str | None = None
    stop: Stop = "end"

    point: Point | None = None  # of a click, or where a drag starts
    path: tuple[Point, ...] | UnsetType = UNSET  # every point of a drag
    passed_over: tuple[Point, ...] | None = None  # the reply's other places, if it had to choose
    outcome: Outcome
    reason: str | None = None
    error_types: str | None = None  # letters from A to F, set when the run is saved
    marks: dict[str, Box] | None = None
    trace: tuple[Step, ...] | None = None  # every call, where there was more than one

    # Over all the row's calls, those shared with another row included.
    calls: int = 1
    input_tokens: _Tokens | None = None
    output_tokens: _Tokens | None = None
    seconds: float | None = None
    cost: float | None = None

    added: Added = msgspec.field(default=UNSET, name="hitbox_added")

    @property
    def key(self) -> Key:
        return Key(self.model, self.dataset, self.condition, self.item)

    @property
    def wants_drag(self) -> bool:
        return self.action == "drag"

    @property
    def seen_size(self) -> Size:
        """Gives the size that was sent or, where an import does not say, the screenshot's own."""
        return self.sent_size or self.size

    @property
    def seen_region(self) -> Region:
        return self.region or whole(self.size)

    def as_item(self) -> Item:
        labels = {name: getattr(self, name) for name in Item.__struct_fields__ if name != "id"}
        return Item(
            id=self.item, **{key: each for key, each in labels.items() if each is not UNSET}
        )

    def judged(self, answer: Answer) -> "Row":
        outcome, reason = judge(Target.of(self), answer)
        path = answer.action.path if isinstance(answer.action, Drag) else UNSET
        places = {"point": answer.point, "path": path, "passed_over": answer.passed_over or None}
        return msgspec.structs.replace(self, **places, outcome=outcome, reason=reason)

    def failed(self, reason: str) -> "Row":
        places = {"point": None, "path": UNSET, "passed_over": None}
        return msgspec.structs.replace(self, **places, outcome="error", reason=reason)


_USUAL = {
    field.name: field.default
    for field in msgspec.structs.fields(Item)
    if field.name in ("action", "to", "ordered", "waypoints", "banned", "translates")
}


def row_for(item: Item, model: str, dataset: str, condition: str, **fields: Any) -> Row:
    """Returns an item's row, to be `judged` or `failed`."""
    about = msgspec.structs.asdict(item)
    about |= {key: UNSET for key, usual in _USUAL.items() if about[key] == usual}
    about["item"] = about.pop("id")
    about |= {"model": model, "dataset": dataset, "condition": condition}
    return Row(outcome="error", **about, **fields)


class Call(msgspec.Struct, frozen=True, omit_defaults=True):
    """A call is logged as its reply arrives, so that a resumed run need not pay for it again.

    An attempt that failed is logged too, if it may be billed. Its reply holds only what it took.
    """

    request: str  # a hash of the model's name, the pixels and the prompt
    model: str
    reply: Reply
    estimate: float | None = None  # the most that it can have cost, if the server did not say
    failure: str | None = None


def total(values: Iterable[Number | None]) -> Number | None:
    """Adds up tokens, seconds or dollars. It is None if none was reported."""
    known = sorted(value for value in values if value is not None)  # so that order cannot matter
    return sum(known) if known else None
