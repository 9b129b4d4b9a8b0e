"""Telling which layout a path has: first by its files' names, then by a record's keys."""

import importlib
from pathlib import Path
from typing import NamedTuple

from hitbox.core.errors import UsageError
from hitbox.datasets.keys import plain_key
from hitbox.datasets.manifest import ITEMS_FILE, MANIFEST_FILE
from hitbox.datasets.paths import Fence
from hitbox.datasets.reading import Reading, Record, Source, json_records
from hitbox.datasets.scene import SCENES_FILE
from hitbox.datasets.tables import table_records


class Layout(NamedTuple):
    reader: str  # a module of `readers`
    keys: tuple[str, ...] = ()  # that its records have, and those of no later layout
    nests: tuple[str, ...] = ()  # where its annotations may lie, below the dataset's folder
    variants: tuple[str, ...] = ()
    declarable: bool = False  # whether dataset.json may say how its boxes are written

    def read(self, source: Source) -> Reading:
        if source.manifest.declares_boxes and not self.declarable:
            raise UsageError(
                f"{source.top / MANIFEST_FILE} declares a box_format, scale or grid, but this "
                "published layout has its own: remove that, and correct the annotations instead."
            )
        module = importlib.import_module(f"hitbox.datasets.readers.{self.reader}")
        reading: Reading = module.read(source)
        return reading

    def top_of(self, file: Path) -> Path:
        """The dataset's folder."""
        for nest in map(Path, self.nests):
            if file.parent.parts[-len(nest.parts) :] == nest.parts:
                return file.parents[len(nest.parts)]
        return file.parent


OWN = Layout("own", declarable=True)
SPREADSHEET = Layout("spreadsheet", declarable=True)
PUBLIC = (
    Layout(
        "gui_primitives",
        ("item_id", "target_bbox"),
        ("data/benchmark", "data"),
        ("core", "clean", "synthetic"),
    ),
    Layout(
        "ui_vision",
        ("image_path", "prompt_to_evaluate"),
        ("annotations/element_grounding", "annotations"),
        ("basic", "functional", "spatial", "pairs"),
    ),
    Layout(
        "screenspot_pro", ("img_filename", "img_size"), ("annotations",), ("cn",), declarable=True
    ),
    Layout("osworld_g", ("image_path", "box_coordinates"), ("benchmark", "data"), ("refined",)),
    Layout("screenspot", ("img_filename", "data_source"), ("annotations", "data")),
)
VARIANTS = frozenset(variant for layout in PUBLIC for variant in layout.variants)

_TABLES = (".csv", ".tsv")
_SUFFIXES = (".json", ".jsonl", ".ndjson", ".parquet", *_TABLES)
# In a folder, the first pattern that matches gives the annotations. Those of the second kind
# have no agreed name, so that two matches may well be two datasets.
_ALL_OF = (
    ITEMS_FILE,
    f"data/{ITEMS_FILE}",
    f"data/benchmark/{ITEMS_FILE}",
    "annotations/element_grounding/*.json",
    "element_grounding/*.json",
    "annotations/*.json",
    "OSWorld-G.json",
    "benchmark/OSWorld-G.json",
    "screenspot_*.json",
    "data/*.parquet",
    "*.parquet",
)
_ONE_OF = ("*.[cCtT][sS][vV]", "*.jsonl")


def recognise(path: Path) -> tuple[Layout, list[Record], Path | None]:
    """With the records, and the folder of any images that were embedded in them."""
    files = _annotation_files(path) if path.is_dir() else [path]
    suffix = files[0].suffix.lower()
    if suffix not in _SUFFIXES:
        raise UsageError(
            f"{path} is no kind of dataset that hitbox reads: name a folder, or a file that "
            "ends in .jsonl, .json, .csv or .parquet (save a spreadsheet as CSV UTF-8)."
        )
    if suffix == ".parquet":
        from hitbox.datasets.packed import unpack_parquet

        records, unpacked = unpack_parquet(files)
    else:
        read = table_records if suffix in _TABLES else json_records
        records, unpacked = [record for file in files for record in read(file)], None
    if not records:
        raise UsageError(f"{files[0]} holds no items: add some, or name another dataset.")
    return (SPREADSHEET if suffix in _TABLES else _layout_of(records[0])), records, unpacked


def _layout_of(record: Record) -> Layout:
    keys = set(map(plain_key, record.fields))
    public = (layout for layout in PUBLIC if keys.issuperset(layout.keys))
    return OWN if "screenshot" in keys else next(public, OWN)


def _annotation_files(folder: Path) -> list[Path]:
    for pattern in (*_ALL_OF, *_ONE_OF, "*.json"):
        files = sorted(filter(_may_hold_items, folder.glob(pattern)))
        if len(files) > 1 and pattern in _ONE_OF:
            raise UsageError(
                f"{folder} holds both {files[0].name} and {files[1].name}: name the file to use."
            )
        if files:
            return list(map(Fence(folder).admit, files))
    raise UsageError(
        f"{folder} holds no {ITEMS_FILE}, CSV file or known annotations: "
        "name the dataset's folder or its annotation file."
    )


def _may_hold_items(file: Path) -> bool:
    return file.name not in (MANIFEST_FILE, SCENES_FILE) and not file.name.startswith(".")
