"""Reads OSWorld-G, which has boxes, polygons, and instructions that nothing on the screen fits."""

from collections import defaultdict
from pathlib import Path
from typing import Literal

import msgspec

from hitbox.core.errors import UsageError
from hitbox.core.geometry import Size
from hitbox.datasets.boxes import corners, outline
from hitbox.datasets.item import Item, tags_of
from hitbox.datasets.paths import ConfinedFolder, portable
from hitbox.datasets.reading import Draft, GitHubDataset, Reader, ReaderInput, ReaderOutput
from hitbox.datasets.records import json_records

_PLAIN = "OSWorld-G.json"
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


class GroupMember(msgspec.Struct):
    id: str


class Classification(msgspec.Struct):
    classified: dict[str, list[GroupMember]] = {}


def read(given: ReaderInput) -> ReaderOutput:
    beside = ConfinedFolder(given.records[0].file.parent)
    if "refined" in given.variants:
        file = beside.admit(beside.folder / _REFINED)
        given.records = list(json_records(file))
        if not given.records:
            raise UsageError(f"{file} holds no items: restore it, or drop ':refined'.")
    classified = beside.optional_json(beside.folder / _GROUPS, Classification).classified
    groups = defaultdict(list)  # of each id, since they overlap
    for group, members in classified.items():
        for member in members:
            groups[member.id].append(group)
    drafts = []
    for where, each in given.annotations(Annotation):
        absent = each.box_type == "refusal"
        target, polygon = (None, None) if absent else outline(each.box_coordinates or [], where)
        if target and not polygon and each.box_type == "bbox":
            target = corners(target)  # but the Hub's copy keeps two corners of each polygon
        item = Item(
            id=each.id,
            screenshot=each.image_path,
            size=each.image_size,
            instruction=each.instruction,
            target=target,
            polygon=polygon,
            source="real",
            tags=tags_of(group=groups.get(each.id), shape=each.box_type, element=each.GUI_types),
        )
        drafts.append(Draft(where, item))
    notes = [] if groups else [f"OSWorld-G's groups are unknown without {_GROUPS}."]
    if all(draft.item.target for draft in drafts):
        notes.append("This copy of OSWorld-G has no refusals: do not compare with scores on 564.")
    suffix = ":refined" if given.records[0].file.name == _REFINED else ""
    return ReaderOutput(drafts, given.folder_of_images(), suffix, notes)


def _images(folder: Path) -> list[str]:
    files = (folder / "benchmark" / name for name in (_PLAIN, _REFINED))
    names = {record.fields["image_path"] for file in files for record in json_records(file)}
    return [f"benchmark/images/{portable(name)}" for name in sorted(names)]


READER = Reader(
    read,
    keys=("image_path", "box_coordinates"),
    patterns=(_PLAIN, f"benchmark/{_PLAIN}"),
    subfolders=("benchmark", "data"),
    variants=("refined",),
    published={
        "osworld-g": GitHubDataset(
            "desktop tasks, with polygons and refusals",
            564,
            "xlang-ai/OSWorld-G",
            "daa6bd8e0e629f0917ad2984df930bf0bd967540",
            tuple(f"benchmark/{name}" for name in (_PLAIN, _REFINED, _GROUPS)),
            _images,
            image_bytes=128_000_000,
            variants=("refined",),
        )
    },
)
