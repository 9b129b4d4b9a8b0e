"""The prediction files of the GUI-Primitives release, plain or with marks."""

import msgspec

from hitbox.core.files import convert
from hitbox.core.geometry import Point, Size
from hitbox.datasets.readers.gui_primitives import Annotation
from hitbox.datasets.reading import NO_SIZE
from hitbox.datasets.records import Record
from hitbox.runs.importers.imported import Imported


class Meta(msgspec.Struct, frozen=True):
    image_wh: Size = NO_SIZE


class Line(Annotation, kw_only=True):
    pred_xy: Point | None
    raw_text: str | None = None
    error: str | None = None
    meta: Meta | None = None


def read(record: Record) -> Imported:
    line = convert(record.fields, Line, record.where)
    line.instruction, _, added = line.instruction.partition("\n")
    line.image_size = (line.meta or Meta()).image_wh
    unanswered = line.error is not None or (line.raw_text is None and line.pred_xy is None)
    return Imported(
        where=record.where,
        dataset="gui-primitives",
        item=line.item(splits=[]),
        reply=line.raw_text,
        point=line.pred_xy,
        failure=(line.error or "the request failed") if unanswered else None,
        marked="mark" in added,
        folder_names_model=True,
    )
