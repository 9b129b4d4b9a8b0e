"""ScreenSpot-Pro, and the datasets that MAI-UI recast in its layout. Boxes are pixel corners."""

from collections.abc import Sequence

import msgspec

from hitbox.core.errors import UsageError
from hitbox.core.files import convert
from hitbox.core.geometry import Box, Point
from hitbox.datasets.boxes import as_declared
from hitbox.datasets.item import Item
from hitbox.datasets.reading import Namer, Reading, Source, StatedSize, outline, tags_of


class Groupings(msgspec.Struct, kw_only=True):
    group: str | None = None
    application: str | None = None
    platform: str | None = None
    ui_type: str | list[str] | None = None

    @property
    def tags(self) -> tuple[str, ...]:
        return tags_of(
            group=self.group,
            application=self.application,
            platform=self.platform,
            ui_type=self.ui_type,
        )


class Annotation(Groupings, kw_only=True):
    id: str | int | None = None
    img_filename: str
    img_size: StatedSize
    bbox: list[float]
    instruction: str
    instruction_cn: str | None = None

    def item(self, where: str, name: Namer, chinese: bool) -> Item:
        instruction = self.instruction_cn if chinese else self.instruction
        if chinese and not instruction:
            raise UsageError(f"{where} has no instruction_cn: add it, or drop ':cn'.")
        target, polygon = shape(self.bbox, where)
        return Item(
            id=name(self.img_filename, self.instruction) if self.id is None else str(self.id),
            screenshot=self.img_filename,
            size=self.img_size,
            instruction=instruction or "",
            target=target,
            polygon=polygon,
            source="real",
            tags=self.tags,
        )


def shape(bbox: Sequence[float], where: str) -> tuple[Box | None, tuple[Point, ...] | None]:
    """Four zeros stand for a target that is absent."""
    return (None, None) if list(bbox) == [0, 0, 0, 0] else outline(bbox, where)


def read(source: Source) -> Reading:
    chinese = "cn" in source.variants
    name = Namer()
    drafts = [
        as_declared(
            where, convert(fields, Annotation, where).item(where, name, chinese), source.manifest
        )
        for _, where, fields in source.records
    ]
    return Reading(drafts, source.folder_of_images(), ":cn" if chinese else "")
