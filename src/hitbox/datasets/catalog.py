"""From what follows `--dataset` to a checked dataset."""

import os
from pathlib import Path

from hitbox.core.errors import UsageError, unknown
from hitbox.core.files import bundled
from hitbox.datasets.checks import checked, oddities
from hitbox.datasets.hub import PUBLISHED, download
from hitbox.datasets.item import Dataset
from hitbox.datasets.layouts import VARIANTS, recognise
from hitbox.datasets.manifest import ITEMS_FILE, Manifest, check_frozen, read_manifest
from hitbox.datasets.paths import Fence
from hitbox.datasets.reading import Source
from hitbox.datasets.scene import SCENES_FILE

BUNDLED = {
    "primitives": "seven spatial primitives in minimal pairs, on drawn screens",
    "apps": "the same primitives, on real open-source applications",
}


def load_dataset(spec: str, need_images: bool = True) -> Dataset:
    """`spec` is a name or a path, and perhaps variants: `screenspot-pro:cn`.

    Without `need_images`, an image is opened only for a size that its annotation lacks.
    """
    place, variants = _split(spec)
    if place in BUNDLED:
        dataset = _load(bundled("fixtures") / place / ITEMS_FILE, variants, need_images)
        if Path(place, ITEMS_FILE).exists() and not dataset.root.samefile(place):
            dataset.notes.append(f"This is the bundled {place}: for the folder, write ./{place}.")
        return dataset
    path = Path(os.path.expanduser(place))  # noqa: PTH111 (pathlib's raises for an unknown user)
    if place and os.path.exists(path):  # noqa: PTH110 (pathlib's raises for a name too long)
        return _load(path, variants, need_images)
    if place in PUBLISHED:
        _check_variants(place, PUBLISHED[place].variants, variants)  # before any download
        name = place.removesuffix("-pairs")
        variants += ["pairs"] * (name != place)
        return _load(download(name, need_images), variants, need_images, name)
    if path.suffix or len(path.parts) > 1 or place.startswith("."):
        raise UsageError(f"the dataset {spec} is not there: check its path.")
    raise UsageError(unknown("dataset", spec, [*BUNDLED, *PUBLISHED]))


def _split(spec: str) -> tuple[str, list[str]]:
    """A colon may also be part of a path."""
    place, _, last = spec.rpartition(":")
    if not place or os.path.exists(spec):  # noqa: PTH110
        return spec, []
    if last.lower() in VARIANTS or place in PUBLISHED or place in BUNDLED or Path(place).exists():
        place, variants = _split(place)
        return place, [*variants, last.lower()]
    return spec, []


def _load(path: Path, variants: list[str], need_images: bool, name: str | None = None) -> Dataset:
    path = Path(os.path.abspath(path))  # noqa: PTH100 (to resolve would leave a Hub snapshot)
    layout, records, unpacked = recognise(path)
    _check_variants(str(path), layout.variants, variants)
    file = records[0].file
    top = layout.top_of(file)
    manifest, notes = read_manifest(top)
    if manifest.files and file != top / ITEMS_FILE:  # other items, beside a frozen dataset
        manifest = Manifest(name=file.stem)
    reading = layout.read(Source(top, records, manifest, variants, need_images, unpacked))

    inside = reading.root.is_relative_to(top)  # or else hitbox unpacked the images itself
    fence = Fence(top, str(reading.root.relative_to(top))) if inside else Fence(reading.root)
    fence.admit(reading.root / SCENES_FILE)
    items = checked(reading.drafts, fence, need_images)
    if not items:
        raise UsageError(f"{path} has no items for :{':'.join(variants)}: drop that variant.")
    check_frozen(top, manifest, need_images)
    return Dataset(
        name=(name or manifest.name or _name_of(top)) + reading.suffix,
        root=reading.root,
        items=items,
        version=None if manifest.version is None else str(manifest.version),
        notes=[*notes, *reading.notes, *oddities(items)],
    )


def _check_variants(dataset: str, known: tuple[str, ...], variants: list[str]) -> None:
    for variant in variants:
        if not known:
            raise UsageError(f"{dataset} has no variants: drop ':{variant}'.")
        if variant not in known:
            raise UsageError(unknown("variant", variant, known))


def _name_of(folder: Path) -> str:
    """A copy of a published dataset takes its name, so that runs on the two compare."""
    in_cache = folder.parent.name == "snapshots"
    name = folder.parents[1].name.rpartition("--")[2] if in_cache else folder.name
    published = name.lower().replace("_", "-")
    return published if published in PUBLISHED else name
