"""What a reader is given, what it returns, and the pieces that readers share."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec

from hitbox.core.errors import UsageError
from hitbox.core.files import digest, read_json, read_json_lines
from hitbox.core.geometry import Box, Point, bounds
from hitbox.core.limits import MAX_IMAGE_PIXELS
from hitbox.datasets.item import Item
from hitbox.datasets.manifest import Manifest
from hitbox.datasets.paths import portable

NO_SIZE = (0, 0)  # until the image's header is read

_Side = Annotated[int, msgspec.Meta(ge=1, le=MAX_IMAGE_PIXELS)]
StatedSize = tuple[_Side, _Side]


class Record(NamedTuple):
    file: Path
    where: str  # its place, as a message should name it
    fields: dict[str, Any]


class Draft(NamedTuple):
    """An item that has not been checked."""

    where: str
    item: Item
    grid: float | None = None  # its boxes are not yet pixels, but run from 0 to this


@dataclass
class Source:
    top: Path  # the dataset's folder
    records: list[Record]
    manifest: Manifest
    variants: list[str]  # ["cn"] for PATH:cn
    need_images: bool
    unpacked: Path | None = None  # where the images are, if the annotation files embed them

    def folder_of_images(self, *other_names: str) -> Path:
        """Beside the annotations or in the dataset's folder. Failing that, where it should be."""
        beside = self.records[0].file.parent
        folders = (up / name for up in (beside, self.top) for name in (*other_names, "images"))
        expected = beside if beside == self.top else self.top / "images"
        return self.unpacked or next(filter(Path.is_dir, folders), expected)


@dataclass
class Reading:
    drafts: list[Draft]
    root: Path  # what the screenshots' paths start from
    suffix: str = ""  # of the name, where a variant asks other questions
    notes: list[str] = field(default_factory=list)


def json_records(file: Path) -> Iterator[Record]:
    """From JSON lines, or from one array."""
    values = read_json_lines(file) if _has_lines(file) else entries(read_json(file), file)
    return as_records(values, file)


def _has_lines(file: Path) -> bool:
    return file.suffix.lower() in (".jsonl", ".ndjson")


def entries(array: Any, file: Path) -> Iterator[tuple[str, Any]]:
    if not isinstance(array, list):
        raise UsageError(
            f"{file} holds no list of records: name another file or, if it has a record "
            "on each line, end its name in .jsonl."
        )
    return ((f"{file}, record {number}", value) for number, value in enumerate(array, start=1))


def as_records(values: Iterable[tuple[str, Any]], file: Path) -> Iterator[Record]:
    for where, value in values:
        if not isinstance(value, dict):
            raise UsageError(f"{where} is not a JSON object: give each record its own {{...}}.")
        yield Record(file, where, value)


def corners(box: Box) -> Box:
    """From left, top, width and height."""
    return (box[0], box[1], box[0] + box[2], box[1] + box[3])


def outline(numbers: Sequence[float], where: str) -> tuple[Box, tuple[Point, ...] | None]:
    """From x, y, x, y, ...: the box, and the polygon too if there are more than two corners."""
    if len(numbers) == 4:
        return (numbers[0], numbers[1], numbers[2], numbers[3]), None
    if len(numbers) < 6 or len(numbers) % 2:
        raise UsageError(
            f"{where} has {len(numbers)} coordinates: give 4 for a box, "
            "or x and y of each of a polygon's corners."
        )
    polygon = tuple(zip(numbers[::2], numbers[1::2], strict=True))
    return bounds(polygon), polygon


def tags_of(**facets: str | Sequence[str] | None) -> tuple[str, ...]:
    return tuple(
        f"{facet}:{value.strip()}"
        for facet, values in facets.items()
        for value in ([values] if isinstance(values, str) else values or ())
        if value.strip()
    )


def file_name(screenshot: str) -> str:
    return portable(screenshot).rpartition("/")[2]


class Namer:
    """Ids for records that have none. Adding or sorting records changes no other's id."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def __call__(self, screenshot: str, instruction: str) -> str:
        stem = file_name(screenshot).rsplit(".", 1)[0]
        stem, words = (unicodedata.normalize("NFC", text) for text in (stem, instruction.strip()))
        name = f"{stem}-{digest(words.encode())[:6]}"
        self._seen[name] += 1
        return name if self._seen[name] == 1 else f"{name}-{self._seen[name]}"
