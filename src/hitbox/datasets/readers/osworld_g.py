"""OSWorld-G: boxes, polygons, and instructions that nothing on the screen fits."""

from collections import defaultdict
from pathlib import Path
from typing import Literal

import msgspec

from hitbox.core.files import convert, read_json
from hitbox.core.geometry import Box, Point, Size
from hitbox.datasets.item import Item
from hitbox.datasets.paths import Fence
from hitbox.datasets.reading import Draft, Reading, Source, corners, json_records, outline, tags_of

_REFINED = "OSWorld-G_refined.json"
_GROUPS = "classification_result.json"


class Annotation(msgspec.Struct):
    id: str
    image_path: str
    image_size: Size
    instruction: str
    box_type: Literal["bbox", "polygon", "refusal"]
    box_coordinates: list[float] | None
    GUI_types: list[str] | None = None

    def shape(self, where: str) -> tuple[Box | None, tuple[Point, ...] | None]:
        if self.box_type == "refusal":
            return None, None
        box, polygon = outline(self.box_coordinates or [], where)
        # The Hub's copy keeps two corners of each polygon.
        return (corners(box) if self.box_type == "bbox" and not polygon else box), polygon


class Member(msgspec.Struct):
    id: str


class Classification(msgspec.Struct):
    classified: dict[str, list[Member]]


def read(source: Source) -> Reading:
    records = source.records
    fence = Fence(records[0].file.parent)
    if "refined" in source.variants:
        records = list(json_records(fence.admit(fence.folder / _REFINED)))
    groups = _groups(fence.admit(fence.folder / _GROUPS))
    drafts = []
    for _, where, fields in records:
        annotation = convert(fields, Annotation, where)
        target, polygon = annotation.shape(where)
        item = Item(
            id=annotation.id,
            screenshot=annotation.image_path,
            size=annotation.image_size,
            instruction=annotation.instruction,
            target=target,
            polygon=polygon,
            source="real",
            tags=tags_of(
                group=groups.get(annotation.id),
                shape=annotation.box_type,
                element=annotation.GUI_types,
            ),
        )
        drafts.append(Draft(where, item))
    notes = [] if groups else [f"OSWorld-G's groups are unknown without {_GROUPS}."]
    if all(draft.item.target for draft in drafts):
        notes.append("This copy of OSWorld-G has no refusals: do not compare with scores on 564.")
    suffix = ":refined" if records[0].file.name == _REFINED else ""
    return Reading(drafts, source.folder_of_images(), suffix, notes)


def _groups(path: Path) -> dict[str, list[str]]:
    """By id. They overlap."""
    groups = defaultdict(list)
    if path.exists():
        classification = convert(read_json(path), Classification, str(path))
        for group, members in classification.classified.items():
            for member in members:
                groups[member.id].append(group)
    return groups
