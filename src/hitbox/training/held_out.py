"""Keeps the built-in datasets and the public benchmarks out of training data."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import NoReturn

from hitbox.core.errors import UsageError
from hitbox.core.files import bundled, digest, read_json
from hitbox.core.images import file_hash
from hitbox.datasets.catalog import BUNDLED, STANDARD, load_dataset, published_datasets
from hitbox.datasets.item import Dataset
from hitbox.datasets.manifest import ITEMS_FILE, read_manifest
from hitbox.datasets.official import ABSENT, BENCHMARKS

# By benchmark, the `name_hash` of each screenshot. Their names are UUIDs, hashes or timestamps.
KNOWN_NAMES = Path(__file__).with_name("benchmark_screenshots.json")
_WAY_OUT = "export the folder of `hitbox generate`, or data of your own"


def load_for_training(spec: str) -> tuple[Dataset, dict[str, str]]:
    """Returns the dataset and the hash of each screenshot's file, unless it is a test set."""
    public = {*BENCHMARKS, *published_datasets()[0]}
    name = spec.partition(":")[0]
    if name in BUNDLED or (
        name in {*public, STANDARD} and not Path(name).exists()
    ):  # before any download
        _refuse(f"{name} is a test set")
    dataset = load_dataset(spec)
    if (name := dataset.name.partition(":")[0]) in public:
        _refuse(f"{spec} is named as the test set {name}", "rename it, if it is your own data")
    _refuse_public(spec, dataset)
    hashes = {each: file_hash(dataset.root / each) for each in dataset.sizes}
    _refuse_built_in(dataset.root, hashes)
    return dataset, hashes


def name_hash(screenshot: str) -> str:
    return digest(PurePosixPath(screenshot).stem.lower().encode())[:10]


def _refuse_public(spec: str, dataset: Dataset) -> None:
    """Knows a copy, or a part of one, by a screenshot's name. A whole one has the counts too."""
    own = {name_hash(screenshot): screenshot for screenshot in dataset.sizes}
    for title, hashes in read_json(KNOWN_NAMES).items():
        if shared := own.keys() & hashes.split():
            _refuse(f"{spec} holds {own[min(shared)]}, a screenshot of the test set {title}")
    tags = Counter(tag.lower() for item in dataset.items for tag in item.tags)
    tags[ABSENT] = sum(item.target is None for item in dataset.items)
    for benchmark in BENCHMARKS.values():
        columns = {tag for column in benchmark.columns for tag in column.tags}
        by_counts = all(tags[tag] == number for tag, number in benchmark.counts.items())
        by_tags = bool(benchmark.counts) or (columns and all(tags[tag] for tag in columns))
        if len(dataset.items) == benchmark.items and by_counts and by_tags:
            _refuse(f"{spec} has the size and the tags of the test set {benchmark.title}")


def _refuse_built_in(root: Path, hashes: Mapping[str, str]) -> None:
    own = {each: screenshot for screenshot, each in hashes.items()}
    for name in BUNDLED:
        folder = bundled("fixtures") / name
        manifest, _ = read_manifest(folder, folder / ITEMS_FILE, obeyed=True)
        for frozen in manifest.files.values():
            if copy := own.get(frozen):
                _refuse(f"{root / copy} is a screenshot of the test set {name}")


def _refuse(cause: str, way_out: str = _WAY_OUT) -> NoReturn:
    raise UsageError(f"{cause}, and training on that would spoil its scores: {way_out}.")
