"""Writes a dataset as training data, in the prompt, pixels and frame by which a run scores it."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import msgspec
import yaml
from msgspec.structs import replace

from hitbox.core.cores import usable_cores
from hitbox.core.errors import UsageError
from hitbox.core.files import digest, make_new_folder, write_json
from hitbox.core.images import read_image
from hitbox.datasets.exported import EXPORT_MANIFEST, ExportManifest
from hitbox.datasets.item import Dataset, Item, self_contained
from hitbox.datasets.manifest import write_dataset
from hitbox.models.cards.card import Card
from hitbox.models.frames.view import View
from hitbox.training.examples import LeftOut, card_for, examples_of
from hitbox.training.formats import Example, Format, Record
from hitbox.training.held_out import load_for_training
from hitbox.training.split import kept_back

TRAIN, VALIDATION, IMAGES, CARD = "train", "validation", "images", "card.yaml"
_GROUP_BYTES = 32 * 2**20  # of images in one row group of a parquet file
_MOST_THREADS = 8  # each takes 130 MiB for a 4K screenshot, and the decoder holds the GIL

Track = Callable[..., Iterable["Copy"]]  # as rich's `track`: it is given the work and its `total`


class Copy(NamedTuple):
    """A copy is a screenshot as the model is shown it."""

    path: str
    file_hash: str
    pixel_hash: str  # only for a split, since it takes another decode


class Export(NamedTuple):
    card: Card  # as the trainer follows it
    splits: dict[str, list[Example]]
    left_out: LeftOut
    notes: list[str]


def export(
    spec: str, card: Card, form: Format, out: Path, validation: float, seed: int, track: Track
) -> Export:
    """`validation` is the share of the items to keep back, which may be 0."""
    if form.suffix == ".parquet" and not find_spec("pyarrow"):
        raise UsageError("parquet needs pyarrow: run pip install '.[parquet]' in hitbox's clone.")
    given, card = card, card_for(card, form)
    dataset, hashes = load_for_training(spec)
    examples, left_out = examples_of(dataset, card, form)
    if not examples:
        raise UsageError(f"no item of {spec} can be exported, since {next(iter(left_out))}.")
    items = [example.item for example in examples]
    with _whole_or_nothing(out) as draft:
        copies = _render(dataset.root, items, card, draft, track, split=bool(validation))
        pixels = {screenshot: copy.pixel_hash for screenshot, copy in copies.items()}
        held = kept_back(items, pixels, validation, seed) if validation else set()
        splits = {TRAIN: [each for each in examples if each.item.screenshot not in held]}
        if held:
            splits[VALIDATION] = [each for each in examples if each.item.screenshot in held]
            _write_validation(draft / VALIDATION, dataset, splits[VALIDATION])
        _write_splits(draft, splits, copies, card, form)
        if card != given:
            _write_card(draft / CARD, card)
        listed = {name: _hashes(each, hashes, copies) for name, each in splits.items()}
        manifest = ExportManifest(export_format=1, model=card.name, dataset=dataset.name, **listed)
        write_json(draft / EXPORT_MANIFEST, manifest)
    return Export(card, splits, left_out, dataset.notes)


@contextmanager
def _whole_or_nothing(out: Path) -> Iterator[Path]:
    """Gives a hidden folder to write in, whose files take their places only when all are whole."""
    existed = os.path.exists(out)  # noqa: PTH110 (pathlib's raises for a name too long)
    make_new_folder(out)
    (draft := out / ".unfinished").mkdir()
    try:
        yield draft
        for path in sorted(draft.iterdir(), key=lambda path: path.stem == TRAIN):
            path.rename(out / path.name)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        if not existed and not any(out.iterdir()):
            out.rmdir()


def _render(
    root: Path, items: list[Item], card: Card, out: Path, track: Track, split: bool
) -> dict[str, Copy]:
    sizes = {item.screenshot: item.size for item in items}
    (out / IMAGES).mkdir()

    def copy(screenshot: str) -> Copy:
        file, size = root / screenshot, sizes[screenshot]
        picture = View.of(file, size).render(read_image(file), card.sent_size(size))
        path = f"{IMAGES}/{picture.digest}.{picture.media_type.removeprefix('image/')}"
        (out / path).write_bytes(picture.data)
        return Copy(path, picture.digest, digest(picture.open().tobytes()) if split else "")

    threads = ThreadPoolExecutor(min(usable_cores(), _MOST_THREADS))
    try:
        return dict(zip(sizes, track(threads.map(copy, sizes), total=len(sizes)), strict=True))
    finally:
        threads.shutdown(cancel_futures=True)


def _write_splits(
    out: Path, splits: dict[str, list[Example]], copies: dict[str, Copy], card: Card, form: Format
) -> None:
    for name, examples in splits.items():
        file = out / f"{name}{form.suffix}"
        rows = [(example, copies[example.item.screenshot].path) for example in examples]
        if form.suffix == ".parquet":
            _write_parquet(file, _row_groups(out, rows, card, form))
            continue
        with file.open("wb") as lines:
            lines.writelines(msgspec.json.encode(form.record(*row, card)) + b"\n" for row in rows)
    for name, text in form.files([out / f"{name}{form.suffix}" for name in splits]).items():
        (out / name).write_text(text, "utf-8")


def _row_groups(
    out: Path, rows: list[tuple[Example, str]], card: Card, form: Format
) -> Iterator[list[Record]]:
    group: list[Record] = []
    size = 0
    for example, path in rows:
        if size > _GROUP_BYTES:
            yield group
            group, size = [], 0
        image = (out / path).read_bytes()
        group.append(form.record(example, image, card))
        size += len(image)
    yield group


def _write_parquet(file: Path, groups: Iterator[list[Record]]) -> None:
    import pyarrow
    from pyarrow.parquet import ParquetWriter

    first = pyarrow.Table.from_pylist(next(groups))
    # With room in the dictionary, the items of a screenshot share one copy of its bytes.
    with ParquetWriter(file, first.schema, dictionary_pagesize_limit=2 * _GROUP_BYTES) as writer:
        writer.write_table(first)
        for group in groups:
            writer.write_table(pyarrow.Table.from_pylist(group, first.schema))


def _write_validation(root: Path, dataset: Dataset, examples: list[Example]) -> None:
    """Keeps the original screenshots, which a run resizes for itself."""
    (root / IMAGES).mkdir(parents=True)
    names = {}
    for number, old in enumerate(dict.fromkeys(each.item.screenshot for each in examples), start=1):
        names[old] = f"{IMAGES}/{number:03}{PurePosixPath(old).suffix}"
        shutil.copyfile(dataset.root / old, root / names[old])
    items = [replace(each.item, screenshot=names[each.item.screenshot]) for each in examples]
    version = digest(msgspec.json.encode([each.item for each in examples]))[:8]
    name = f"{dataset.name}-{VALIDATION}"
    write_dataset(root, name, version, self_contained(items), offer_refusal=dataset.offer_refusal)


def _write_card(file: Path, card: Card) -> None:
    """Writes the card as a run folder records it, so with any secret struck out."""
    keys = {key: value for key, value in card.public().items() if key in card.takes()}
    file.write_text(yaml.safe_dump(keys, sort_keys=False, allow_unicode=True), "utf-8")


def _hashes(
    examples: list[Example], originals: Mapping[str, str], copies: Mapping[str, Copy]
) -> tuple[str, ...]:
    shown = {example.item.screenshot for example in examples}
    return tuple(sorted({h for each in shown for h in (originals[each], copies[each].file_hash)}))
