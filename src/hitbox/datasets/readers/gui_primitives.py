"""The GUI-Primitives release, as GitHub or the Hub holds it."""

from pathlib import Path

import msgspec

from hitbox.core.errors import UsageError
from hitbox.core.files import convert, read_json
from hitbox.core.geometry import Box, Size
from hitbox.datasets.item import Item
from hitbox.datasets.paths import Fence, portable
from hitbox.datasets.reading import NO_SIZE, Draft, Reading, Source, tags_of

_SPLITS = {"core": "human_verified", "clean": "human_verified_clean"}
_REAL = "element_grounding/"  # UI-Vision's folder; the release's paths to it are absolute
_RELATIONS = {
    "to the left of": "left",
    "to the right of": "right",
    "in the same row as": "row",
    "in the same column as": "column",
    "nearest to": "nearest",
    "farthest from": "farthest",
    "fully visible": "visible",
    "partly hidden": "covered",
}


class Annotation(msgspec.Struct, kw_only=True):
    """Of a request that failed, the release's results keep only the first three."""

    item_id: str
    primitive: str
    target_bbox: Box
    pair_id: int | str | None = None
    relation: str = ""
    image_path: str = ""
    image_size: Size = NO_SIZE
    instruction: str = ""
    distractor_bbox: Box | None = None
    split: str | None = None
    human_verified_clean: bool = False

    def item(self, splits: list[str], real_images: str = "images/") -> Item:
        _, real, name = portable(self.image_path).partition(_REAL)
        return Item(
            id=self.item_id,
            screenshot=f"{real_images}{real}{name}" if real else self.image_path,
            size=self.image_size,
            instruction=self.instruction,
            target=self.target_bbox,
            primitive=self.primitive,
            relation=_RELATIONS.get(self.relation, self.relation) or None,
            pair=None if self.pair_id is None else str(self.pair_id),
            distractor=self.distractor_bbox,
            source="synthetic" if self.item_id.startswith("synthetic") else "real",
            tags=tags_of(split=splits),
        )


def read(source: Source) -> Reading:
    members = _listed_splits(source)
    places = ("images/", "data/ui_vision/images/", "")
    real_images = next((each for each in places if (source.top / each / _REAL).is_dir()), places[0])
    drafts = []
    for _, where, fields in source.records:
        annotation = convert(fields, Annotation, where)
        own = {
            "core": annotation.split == _SPLITS["core"],
            "clean": annotation.human_verified_clean,
        }
        splits = [split for split in _SPLITS if own[split] or annotation.item_id in members[split]]
        item = annotation.item(splits, real_images)
        if {*splits, item.source}.issuperset(source.variants):
            drafts.append(Draft(where, item))
    if source.need_images:
        _check_real_images(source.top, drafts)
    notes = [f"Only the {' '.join(source.variants)} items are used."] if source.variants else []
    return Reading(drafts, source.top, notes=notes)


def _listed_splits(source: Source) -> dict[str, set[str]]:
    path = source.records[0].file.with_name("splits.json")
    stored = read_json(Fence(source.top).admit(path)) if path.exists() else {}
    lists = convert(stored, dict[str, list[str]], str(path))
    return {split: set(lists.get(key, ())) for split, key in _SPLITS.items()}


def _check_real_images(top: Path, drafts: list[Draft]) -> None:
    real = [top / draft.item.screenshot for draft in drafts if draft.item.source == "real"]
    if real and not real[0].parent.is_dir():
        raise UsageError(
            f"{real[0].parent} is missing: copy UI-Vision's screenshots there, "
            "or add ':synthetic' to the dataset to leave its real items out."
        )
