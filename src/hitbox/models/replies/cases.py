"""Reads files of replies, each with the click or the drag that it must give."""

from pathlib import Path
from typing import Annotated

import msgspec

from hitbox.core.actions import ActionName
from hitbox.core.errors import UsageError
from hitbox.core.files import bundled, convert, read_json_lines
from hitbox.core.geometry import Point
from hitbox.models.frames.spaces import Order, Space, check_convention

_Side = Annotated[int, msgspec.Meta(gt=0)]


class ParsingCase(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    id: str
    reply: str
    # A point, or the points of a drag, in pixels of an image of `size`. None: the reply has none.
    expect: Annotated[tuple[float | Point, ...], msgspec.Meta(min_length=2)] | None
    action: ActionName = "click"  # which the reply was asked for
    size: tuple[_Side, _Side] = (1920, 1080)
    space: Space = "pixel"
    order: Order = "xy"
    why: str = ""

    def __post_init__(self) -> None:
        points = [isinstance(each, tuple) for each in self.expect or ()]
        if points and not (all(points) if self.action == "drag" else points == [False, False]):
            raise ValueError('`expect` must be [x, y], or with "action": "drag" a list of those')


def bundled_files() -> list[Path]:
    return [bundled("fixtures") / f"{kind}replies.jsonl" for kind in ("", "hard-", "drag-")]


def load_cases(path: Path) -> list[ParsingCase]:
    cases: dict[str, ParsingCase] = {}
    for number, (where, record) in enumerate(read_json_lines(path), start=1):
        fields = convert(record, dict[str, object], where)
        fields["id"] = str(fields.get("id", f"{path.stem}-{number}"))
        try:
            fields["space"], fields["order"] = check_convention(
                fields.get("space", "pixel"), fields.get("order", "xy")
            )
        except ValueError as error:
            raise UsageError(f"{where}: {error}") from None
        case = convert(fields, ParsingCase, where)
        if case.id in cases:
            raise UsageError(f"{where}: the id {case.id!r} is used twice. Rename one.")
        cases[case.id] = case
    if not cases:
        raise UsageError(f'{path} holds no case: add a line with "reply" and "expect".')
    return list(cases.values())
