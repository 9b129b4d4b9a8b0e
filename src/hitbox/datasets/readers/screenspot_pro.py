"""Reads ScreenSpot-Pro, and what MAI-UI recast in its layout. Boxes are pixel corners."""

from collections.abc import Sequence

import msgspec

from hitbox.core.errors import UsageError
from hitbox.core.geometry import Box, Point
from hitbox.datasets.boxes import as_declared, outline
from hitbox.datasets.item import Item, tags_of
from hitbox.datasets.reading import HubDataset, Reader, ReaderInput, ReaderOutput, StatedSize


class TagFields(msgspec.Struct, kw_only=True):
    group: str | None = None
    application: str | None = None
    platform: str | None = None
    ui_type: str | list[str] | None = None

    @property
    def tags(self) -> tuple[str, ...]:
        return tags_of(**{facet: getattr(self, facet) for facet in TagFields.__struct_fields__})


class Annotation(TagFields, kw_only=True):
    id: str | int | None = None
    img_filename: str
    img_size: StatedSize
    bbox: list[float]
    instruction: str
    instruction_cn: str | None = None


def shape(bbox: Sequence[float], where: str) -> tuple[Box | None, tuple[Point, ...] | None]:
    """Four zeros stand for a target that is absent."""
    return (None, None) if list(bbox) == [0, 0, 0, 0] else outline(bbox, where)


def read(given: ReaderInput) -> ReaderOutput:
    chinese = "cn" in given.variants
    drafts = []
    for where, each in given.annotations(Annotation):
        instruction = each.instruction_cn if chinese else each.instruction
        if chinese and not instruction:
            raise UsageError(f"{where} has no instruction_cn: add it, or drop ':cn'.")
        target, polygon = shape(each.bbox, where)
        item = Item(
            id=given.new_id(each.img_filename, each.instruction)
            if each.id is None
            else str(each.id),
            screenshot=each.img_filename,
            size=each.img_size,
            instruction=instruction or "",
            target=target,
            polygon=polygon,
            source="real",
            tags=each.tags,
        )
        drafts.append(as_declared(where, item, given.manifest))
    return ReaderOutput(drafts, given.folder_of_images(), ":cn" if chinese else "")


READER = Reader(
    read,
    keys=("img_filename", "img_size"),
    patterns=("annotations/*.json",),
    subfolders=("annotations",),
    variants=("cn",),
    published={
        "screenspot-pro": HubDataset(
            "professional software at high resolution",
            1581,
            "likaixin/ScreenSpot-Pro",
            ("annotations/*.json",),
            ("images/*",),
            ("cn",),
        )
    },
    obeys_manifest=True,
)
