"""dataset.json: a dataset's name, how its boxes are written and, if it is frozen, its hashes."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from hitbox.core.errors import UsageError
from hitbox.core.files import convert, digest, read_bytes, read_json, write_json, write_json_lines
from hitbox.datasets.item import Item
from hitbox.datasets.keys import Keys
from hitbox.datasets.paths import Fence, check_relative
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
    files: dict[str, str] = {}  # the hash of each, by its path

    @property
    def declares_boxes(self) -> bool:
        return (self.box_format, self.scale, self.grid) != ("xyxy", 1, None)


def read_manifest(top: Path) -> tuple[Manifest, list[str]]:
    """With notes on the keys that were not used."""
    path = top / MANIFEST_FILE
    if not path.exists():
        return Manifest(), []
    stored = convert(read_json(Fence(top).admit(path)), dict[str, Any], str(path))
    keys = Keys(Manifest.__struct_fields__)
    return convert(keys.take(stored, str(path)), Manifest, str(path)), keys.notes(path.name)


def write_dataset(
    root: Path, name: str, version: str, items: Iterable[Item], scenes: Iterable[Scene] = ()
) -> None:
    """Freeze the items. Their screenshots are already below `root`."""
    items, scenes = list(items), list(scenes)
    write_json_lines(root / ITEMS_FILE, items)
    written = [ITEMS_FILE]
    if scenes:
        write_json_lines(root / SCENES_FILE, scenes)
        written.append(SCENES_FILE)
    screenshots = sorted({item.screenshot for item in items})
    files = {file: _hash(root / file) for file in [*written, *screenshots]}
    write_json(root / MANIFEST_FILE, Manifest(name=name, version=version, files=files))


def check_frozen(top: Path, manifest: Manifest, with_images: bool) -> None:
    """Scores under one name and version must be of the same items and pixels."""
    if manifest.files and manifest.declares_boxes:
        raise UsageError(
            f"{top / MANIFEST_FILE} would move the boxes of a frozen dataset: "
            "remove its box_format, scale and grid."
        )
    fence = Fence(top)
    for file, expected in manifest.files.items():
        check_relative(file, str(top / MANIFEST_FILE))
        wanted = with_images or file == ITEMS_FILE
        if wanted and _hash(fence.image(file)) != expected:
            raise UsageError(
                f"{top / file} has changed since {manifest.name} {manifest.version} was frozen: "
                f"restore it, or delete {MANIFEST_FILE} to use the folder as a dataset of your own."
            )


def _hash(path: Path) -> str:
    data = read_bytes(path)
    # Git may check a text file out with Windows line ends.
    return digest(data.replace(b"\r\n", b"\n") if path.suffix == ".jsonl" else data)
