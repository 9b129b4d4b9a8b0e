"""dataset.json names a dataset, says how its boxes are written, and may freeze it with hashes."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec.structs import replace

from hitbox.core.errors import UsageError
from hitbox.core.files import (
    convert,
    digest,
    digest_of_lines,
    read_bytes,
    write_json,
    write_json_lines,
)
from hitbox.datasets.item import Item
from hitbox.datasets.paths import ConfinedFolder, check_relative
from hitbox.datasets.records import KnownKeys, yes_or_no
from hitbox.datasets.scene import SCENES_FILE, Scene

ITEMS_FILE = "items.jsonl"
MANIFEST_FILE = "dataset.json"

BoxFormat = Literal["xyxy", "xywh"]
Factor = Annotated[float, msgspec.Meta(gt=0, le=1e6)]


class Manifest(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: Annotated[str, msgspec.Meta(min_length=1)] | None = None
    version: str | int | float | None = None
    box_format: BoxFormat = "xyxy"
    scale: Factor = 1.0  # pixels of the file to one unit of the boxes: 2 on a HiDPI screen
    grid: Factor | None = None  # boxes run from 0 to this across any image: 1 for fractions
    pixels: bool = False  # the boxes are pixels, however much they look like a grid
    offer_refusal: bool | None = None  # whether prompts say how to answer that nothing fits
    files: dict[str, str] = {}  # the hash of each, by its path

    @property
    def reshapes_boxes(self) -> bool:
        return (self.box_format, self.scale) != ("xyxy", 1)

    @property
    def settles_units(self) -> bool:
        """hitbox wrote the boxes of a frozen dataset itself."""
        return bool(self.grid or self.pixels or self.files)


def read_manifest(folder: Path, items_file: Path, obeyed: bool) -> tuple[Manifest, list[str]]:
    """Returns the manifest of these items, and notes on the keys that were not used."""
    path, keys = folder / MANIFEST_FILE, KnownKeys(Manifest.__struct_fields__)
    stored = ConfinedFolder(folder).optional_json(path, dict[str, Any])
    fields = keys.take(stored, str(path))
    fields["offer_refusal"] = yes_or_no(fields.get("offer_refusal"), "offer_refusal", str(path))
    manifest = convert(fields, Manifest, str(path))
    if manifest.files and (manifest.reshapes_boxes or manifest.grid):
        raise UsageError(
            f"{path} would move the boxes of a frozen dataset: remove its box_format, scale and "
            "grid, and give any other annotations a folder of their own."
        )
    if manifest.files and items_file != folder / ITEMS_FILE:  # they lie beside a frozen dataset
        manifest = replace(manifest, name=items_file.stem, version=None, files={})
    if manifest.grid and manifest.pixels:
        raise UsageError(f"{path} declares both a grid and pixels: keep the one that is true.")
    if manifest.reshapes_boxes and not obeyed:
        raise UsageError(
            f"{path} declares a box_format or scale, but this layout has its own: "
            "remove that, and correct the annotations instead."
        )
    return manifest, keys.notes(path.name)


def write_dataset(
    root: Path,
    name: str,
    version: str,
    items: Iterable[Item],
    scenes: Iterable[Scene] = (),
    offer_refusal: bool = False,
) -> None:
    """Writes and freezes the items. Their screenshots are below `root`, as their scenes may be."""
    items, written = list(items), [ITEMS_FILE]
    write_json_lines(root / ITEMS_FILE, items)
    if scenes := list(scenes):
        write_json_lines(root / SCENES_FILE, scenes)
    if (root / SCENES_FILE).exists():
        written.append(SCENES_FILE)
    screenshots = sorted({item.screenshot for item in items})
    files = {file: _hash(root / file) for file in [*written, *screenshots]}
    manifest = Manifest(
        name=name, version=version, offer_refusal=offer_refusal or None, files=files
    )
    write_json(root / MANIFEST_FILE, manifest)


def check_frozen(folder: Path, manifest: Manifest, with_images: bool) -> None:
    """Refuses a change: scores under one name and version are of the same items and pixels."""
    confined = ConfinedFolder(folder)
    for file, expected in manifest.files.items():
        check_relative(file, str(folder / MANIFEST_FILE))
        wanted = with_images or file == ITEMS_FILE
        if wanted and _hash(confined.image(file)) != expected:
            raise UsageError(
                f"{folder / file} has changed since {manifest.name} {manifest.version} was frozen: "
                f"restore it, or delete {MANIFEST_FILE} to use the folder as a dataset of your own."
            )


def _hash(path: Path) -> str:
    return digest_of_lines(path) if path.suffix == ".jsonl" else digest(read_bytes(path))
