"""Reads ScreenSpot-Pro, and what MAI-UI recast in its layout. Boxes are pixel corners."""

from collections.abc import Sequence

import msgspec

from hitbox.datasets.boxes import Shape, as_declared, outline
from hitbox.datasets.columns import CHINESE, Columns, text_at
from hitbox.datasets.item import tags_of
from hitbox.datasets.reading import HubDataset, Reader, ReaderInput, ReaderOutput


class TagFields(msgspec.Struct, kw_only=True):
    group: str | None = None
    application: str | None = None
    platform: str | None = None
    ui_type: str | list[str] | None = None

    @property
    def tags(self) -> tuple[str, ...]:
        return tags_of(**{facet: getattr(self, facet) for facet in TagFields.__struct_fields__})


def shape(bbox: Sequence[float], where: str) -> Shape:
    """Four zeros stand for a target that is absent."""
    return (None, None) if list(bbox) == [0, 0, 0, 0] else outline(bbox, where)


_COLUMNS = Columns(
    screenshot="img_filename",
    chinese="instruction_cn",
    size="img_size",
    id="id",
    tags={facet: facet for facet in TagFields.__struct_fields__},
    shape=shape,
)


def read(given: ReaderInput) -> ReaderOutput:
    drafts, root, suffix, *_ = _COLUMNS.read(given)
    first = given.records[0]
    # Only the name of its file tells the recast OSWorld-G's two wordings apart.
    file = text_at(first, "dataset_source") or first.file.name.lower()
    if text_at(first, "application") == "osworld-g" and "refined" in file:
        suffix = ":refined"
    drafts = [as_declared(where, item, given.manifest) for where, item, _ in drafts]
    return ReaderOutput(drafts, root, suffix)


READER = Reader(
    read,
    keys=("img_filename", "img_size"),
    patterns=("annotations/*.json",),
    subfolders=("annotations",),
    variants=(CHINESE,),
    published={
        "screenspot-pro": HubDataset(
            "professional software at high resolution",
            1581,
            "likaixin/ScreenSpot-Pro",
            ("annotations/*.json",),
            ("images/*",),
            (CHINESE,),
            revision="210e78d3844251110bff86c95835ebd37a6930fa",
        )
    },
    obeys_manifest=True,
)
