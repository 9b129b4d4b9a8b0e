"""Turns what follows `--dataset` into checked datasets."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hitbox.core.errors import UsageError, unknown
from hitbox.core.files import bundled
from hitbox.datasets.checks import checked
from hitbox.datasets.downloads import announce, download
from hitbox.datasets.item import Dataset
from hitbox.datasets.layouts import added_readers, built_in_readers, recognise
from hitbox.datasets.manifest import (
    ITEMS_FILE,
    check_frozen,
    read_manifest,
)
from hitbox.datasets.paths import ConfinedFolder
from hitbox.datasets.reading import Published, Reader, ReaderInput
from hitbox.datasets.scene import SCENES_FILE

BUNDLED = {
    "primitives": "seven spatial primitives in minimal pairs, on drawn screens",
    "apps": "the same primitives, on real open-source applications",
    "desktop": "goals to reach in professional programs, on large screens, in four languages",
    "actions": "drags, text selection and carets, each proved in a browser",
}
STANDARD = "standard"
STANDARD_NAMES = ("screenspot-pro", "screenspot-v2", "osworld-g", "mmbench-gui", "ui-vision")


class _Source(NamedTuple):
    place: str  # a name or a path
    variants: list[str]
    published: Published | None = None


def expand(specs: Iterable[str]) -> list[str]:
    """Lists one dataset to an entry, for `a,b` and `standard`. A path that exists stays whole."""
    return [each for spec in specs for each in _listed(spec)]


def load_dataset(spec: str, need_images: bool = True) -> Dataset:
    """Loads a name or a path, perhaps with variants, as in `screenspot-pro:cn`.

    Without `need_images`, an image is opened only for a size that its annotation lacks.
    """
    return next(load_datasets([spec], need_images))


def load_datasets(specs: Sequence[str | Dataset], need_images: bool = True) -> Iterator[Dataset]:
    """Checks every name, and says the size of all downloads, before the first one starts."""
    sources = {spec: _find(spec) for spec in specs if isinstance(spec, str)}
    announce(
        {each.place: each.published for each in sources.values() if each.published}, need_images
    )
    for spec in specs:
        yield _open(sources[spec], need_images) if isinstance(spec, str) else spec


def _listed(spec: str) -> Iterator[str]:
    parts = spec.split(",")
    while parts:
        end = next((n for n in range(len(parts), 1, -1) if _is_one_path(parts[:n])), 1)
        one, parts = ",".join(parts[:end]), parts[end:]
        one = one if _exists(one) else one.strip()
        if not one:  # an unset variable in a script must not drop a dataset
            raise UsageError(f"--dataset={spec} has an empty name: fill it in, or remove it.")
        yield from STANDARD_NAMES if one == STANDARD and not _exists(one) else [one]


def _is_one_path(parts: list[str]) -> bool:
    place, variants = _split(os.path.expanduser(",".join(parts).lstrip()))  # noqa: PTH111
    return _exists(place) and "," not in "".join(variants)


def _exists(place: str) -> bool:
    return os.path.exists(place)  # noqa: PTH110 (pathlib's raises for a name too long)


def _find(spec: str) -> _Source:
    place, variants = _split(os.path.expanduser(spec))  # noqa: PTH111 (pathlib's may raise)
    if place in BUNDLED or _exists(place):
        return _Source(place, variants)
    names = _published_by(built_in_readers())
    names, notes = (names, []) if place in names else published_datasets()
    if published := names.get(place):
        _check_variants(place, published.variants, variants)
        name, *implied = (published.short_for or place).split(":")
        return _Source(name, variants + implied, published)
    if place == STANDARD:
        raise UsageError(f"{spec} is not one dataset: name one of {', '.join(STANDARD_NAMES)}.")
    if Path(spec).suffix or len(Path(spec).parts) > 1 or spec.startswith("."):
        raise UsageError(f"the dataset {spec} is not there: check its path.")
    raise UsageError(" ".join([unknown("dataset", spec, [*BUNDLED, STANDARD, *names]), *notes]))


def _open(source: _Source, need_images: bool) -> Dataset:
    place, variants, published = source
    if published:
        return _load(download(place, published, need_images), variants, need_images, place)
    if place not in BUNDLED:
        return _load(Path(place), variants, need_images)
    dataset = _load(bundled("fixtures") / place / ITEMS_FILE, variants, need_images)
    if Path(place, ITEMS_FILE).exists() and not dataset.root.samefile(place):
        dataset.notes.append(f"This is the bundled {place}: for the folder, write ./{place}.")
    return dataset


def published_datasets() -> tuple[dict[str, Published], list[str]]:
    """Returns those of every reader by name, and notes on any that are left out."""
    readers, notes = added_readers()
    added = _published_by(readers.values())
    for name in list(added):
        if len(rivals := [each for each in readers if name in readers[each].published]) > 1:
            notes.append(f"Note: the readers {' and '.join(rivals)} each add {name}: keep one.")
            del added[name]
    return added | _published_by(built_in_readers()), notes


def _published_by(readers: Iterable[Reader]) -> dict[str, Published]:
    return {name: dataset for reader in readers for name, dataset in reader.published.items()}


def _split(spec: str) -> tuple[str, list[str]]:
    """Takes the variants off the end. A colon may also be part of a path."""
    place, _, last = spec.rpartition(":")
    if not place or _exists(spec):
        return spec, []
    place, variants = _split(place)
    return place, [*variants, last.lower()]


def _load(path: Path, variants: list[str], need_images: bool, name: str | None = None) -> Dataset:
    path = Path(os.path.abspath(path))  # noqa: PTH100 (to resolve would leave a Hub snapshot)
    reader, records, unpacked = recognise(path)
    _check_variants(str(path), reader.variants, variants)
    file = records[0].file
    named = reader.file_per_image and path.is_dir()
    folder = _folder_of(path if named else file.parent, reader)
    manifest, notes = read_manifest(folder, file, reader.obeys_manifest)
    given = ReaderInput(folder, records, manifest, variants, need_images, unpacked)
    drafts, root, suffix, reader_notes, offered = reader.read(given)

    images = ConfinedFolder(folder, root)
    images.admit(root / SCENES_FILE)
    items, item_notes = checked(drafts, images, reader, given)
    if not items:
        way_out = f"drop ':{':'.join(variants)}'" if variants else "name another dataset"
        raise UsageError(f"{path} has no items that its reader takes: {way_out}.")
    check_frozen(folder, manifest, need_images)
    return Dataset(
        name=(name or manifest.name or _name_of(folder, reader)) + suffix,
        root=root,
        items=items,
        version=None if manifest.version is None else str(manifest.version),
        notes=[*notes, *reader_notes, *item_notes],
        offer_refusal=offered if manifest.offer_refusal is None else manifest.offer_refusal,
    )


def _folder_of(holder: Path, reader: Reader) -> Path:
    for parts in (Path(subfolder).parts for subfolder in reader.subfolders):
        if holder.parts[-len(parts) :] == parts:
            return holder.parents[len(parts) - 1]
    return holder


def _check_variants(dataset: str, known: tuple[str, ...], variants: list[str]) -> None:
    for variant in variants:
        if not known:
            raise UsageError(f"{dataset} has no variants: drop ':{variant}'.")
        if variant not in known:
            raise UsageError(unknown("variant", variant, known))


def _name_of(folder: Path, reader: Reader) -> str:
    """A copy of a published dataset takes its name, so that runs on the two compare."""
    in_cache = folder.parent.name == "snapshots"
    name = folder.parents[1].name.rpartition("--")[2] if in_cache else folder.name
    plain = name.lower().replace("_", "-")
    if plain in _published_by([*built_in_readers(), reader]):
        return plain
    clones = {each.repository.rpartition("/")[2].lower(): n for n, each in reader.published.items()}
    return {**clones, **reader.copies}.get(plain, name)
