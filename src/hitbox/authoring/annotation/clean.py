"""The items that people found well formed, as a dataset of their own."""

from collections import Counter
from pathlib import Path

from msgspec.structs import replace

from hitbox.core.errors import UsageError
from hitbox.core.files import digest_of, make_new_folder
from hitbox.core.images import read_image
from hitbox.datasets.item import Dataset
from hitbox.datasets.manifest import write_dataset


def write_clean_subset(dataset: Dataset, kept: set[str], folder: Path) -> None:
    items = [item for item in dataset.items if item.id in kept]
    if not items:
        raise UsageError("no item is well formed for a majority, so there is no subset to write.")
    make_new_folder(folder)
    twins = Counter(item.pair for item in items)
    items = [item if twins[item.pair] > 1 else replace(item, pair=None) for item in items]
    screenshots = sorted({item.screenshot for item in items})
    for name in screenshots:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(read_image(dataset.root / name))
    scenes = [dataset.scenes[name] for name in screenshots if name in dataset.scenes]
    write_dataset(folder, f"{dataset.name}-clean", digest_of(items)[:8], items, scenes)
