"""Reads the GUI-Primitives release, as GitHub or the Hub holds it."""

import msgspec

from hitbox.core.errors import UsageError
from hitbox.core.geometry import Box, Size
from hitbox.datasets.item import Item, tags_of
from hitbox.datasets.paths import ConfinedFolder, portable
from hitbox.datasets.reading import NO_SIZE, Draft, HubDataset, Reader, ReaderInput, ReaderOutput

_SPLITS = {"core": "human_verified", "clean": "human_verified_clean"}
_VARIANTS = (*_SPLITS, "synthetic")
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
    """The release's results keep only the first three fields of a request that failed."""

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


def read(given: ReaderInput) -> ReaderOutput:
    folder, splits_file = given.folder, given.records[0].file.with_name("splits.json")
    listed = ConfinedFolder(folder).optional_json(splits_file, dict[str, set[str]])
    places = ("images/", "data/ui_vision/images/", "")
    real_images = next((each for each in places if (folder / each / _REAL).is_dir()), places[0])
    drafts = []
    for where, each in given.annotations(Annotation):
        own = {"core": each.split == _SPLITS["core"], "clean": each.human_verified_clean}
        splits = [key for key in own if own[key] or each.item_id in listed.get(_SPLITS[key], ())]
        item = each.item(splits, real_images)
        if {*splits, item.source}.issuperset(given.variants):
            drafts.append(Draft(where, item))
    real = [folder / draft.item.screenshot for draft in drafts if draft.item.source == "real"]
    if given.need_images and real and not real[0].parent.is_dir():
        raise UsageError(
            f"{real[0].parent} is missing: copy UI-Vision's screenshots there, "
            "or add ':synthetic' to the dataset to leave its real items out."
        )
    notes = [f"Only the {' '.join(given.variants)} items are used."] if given.variants else []
    return ReaderOutput(drafts, folder, notes=notes)


READER = Reader(
    read,
    keys=("item_id", "target_bbox"),
    patterns=("data/items.jsonl", "data/benchmark/items.jsonl"),
    subfolders=("data/benchmark", "data"),
    variants=_VARIANTS,
    published={
        "gui-primitives": HubDataset(
            "the GUI-Primitives paper's own release",
            994,
            "kagnlp/gui-primitives",
            ("data/*.json*",),
            ("images/*",),
            _VARIANTS,
        )
    },
)
