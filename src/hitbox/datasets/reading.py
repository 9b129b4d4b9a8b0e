"""Defines what a reader declares, is given and returns. Other packages' readers import it."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple, TypeVar

import msgspec

from hitbox.core.errors import UsageError as UsageError  # for readers to raise
from hitbox.core.files import convert, digest
from hitbox.core.limits import MAX_IMAGE_PIXELS
from hitbox.datasets.item import Item
from hitbox.datasets.manifest import Manifest
from hitbox.datasets.paths import file_name
from hitbox.datasets.records import Record as Record

T = TypeVar("T")

NO_SIZE = (0, 0)  # until the image's header is read

_Side = Annotated[int, msgspec.Meta(ge=1, le=MAX_IMAGE_PIXELS)]
StatedSize = tuple[_Side, _Side]


class Draft(NamedTuple):
    """A draft is an item that has not been checked."""

    where: str
    item: Item
    grid: float | None = None  # its boxes are not yet pixels, but run from 0 to this


class IdMaker:
    """Makes ids for records that have none. Adding or sorting records changes no other's id."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def __call__(self, screenshot: str, instruction: str) -> str:
        stem = file_name(screenshot).rsplit(".", 1)[0]
        stem, words = (unicodedata.normalize("NFC", text) for text in (stem, instruction.strip()))
        name = f"{stem}-{digest(words.encode())[:6]}"
        self._seen[name] += 1
        return name if self._seen[name] == 1 else f"{name}-{self._seen[name]}"


class ReaderInput(msgspec.Struct):
    folder: Path  # the dataset's own
    records: list[Record]
    manifest: Manifest
    variants: list[str]  # ["cn"] for PATH:cn
    need_images: bool
    unpacked: Path | None  # where the images are, if the annotation files embed them
    new_id: IdMaker = msgspec.field(default_factory=IdMaker)

    def annotations(self, kind: type[T]) -> Iterator[tuple[str, T]]:
        """Yields the place of each record, and its fields checked against a type."""
        return ((where, convert(fields, kind, where)) for _, where, fields in self.records)

    def folder_of_images(self, *other_names: str) -> Path:
        """Looks beside the annotations, then in the dataset's folder, or says where it belongs."""
        beside = self.records[0].file.parent
        folders = (up / name for up in (beside, self.folder) for name in (*other_names, "images"))
        expected = beside if beside == self.folder else self.folder / "images"
        return self.unpacked or next(filter(Path.is_dir, folders), expected)


class ReaderOutput(NamedTuple):
    drafts: list[Draft]
    root: Path  # what the screenshots' paths start from
    suffix: str = ""  # of the name, where a variant asks other questions
    notes: Sequence[str] = ()
    offer_refusal: bool = False  # the benchmark's own prompts say how to answer that nothing fits


class HubDataset(NamedTuple):
    """A published dataset is downloaded by name from the Hugging Face Hub."""

    about: str
    items: int
    repository: str
    annotations: tuple[str, ...]  # patterns of the files that even an import needs
    images: tuple[str, ...] = ()
    variants: tuple[str, ...] = ()
    short_for: str | None = None  # another name with its variants, as NAME:VARIANT
    revision: str | None = None  # a commit; without one, the newest

    @property
    def source(self) -> str:
        return f"{self.repository} on the Hugging Face Hub"


class GitHubDataset(NamedTuple):
    """A dataset that the Hub does not hold whole is downloaded from its owner's repository."""

    about: str
    items: int
    repository: str
    revision: str
    annotations: tuple[str, ...]  # paths
    images: Callable[[Path], Iterable[str]]  # finds their paths in the folder of the annotations
    image_bytes: int  # roughly, since GitHub rations its listings
    variants: tuple[str, ...] = ()
    short_for: str | None = None

    @property
    def source(self) -> str:
        return f"{self.repository} on GitHub"


Published = HubDataset | GitHubDataset


class Reader(msgspec.Struct, frozen=True):
    """A reader turns the records of one layout into items, and says how to recognise it."""

    read: Callable[[ReaderInput], ReaderOutput]
    keys: tuple[str, ...] = ()  # that its records have
    patterns: tuple[str, ...] = ()  # the first that matches in a folder gives the annotations
    one_file: bool = False  # whether two matches would be two datasets
    subfolders: tuple[str, ...] = ()  # of the dataset's folder, where annotations may lie
    variants: tuple[str, ...] = ()
    copies: Mapping[str, str] = {}  # by the name of its owner's folder, a published dataset's
    published: Mapping[str, Published] = {}
    parsers: Mapping[str, Callable[[Path], Iterable[Record]]] = {}  # by the file's suffix
    obeys_manifest: bool = False  # whether dataset.json may give its box_format and scale
    accepts: Callable[[Record], bool] | None = None  # a test of the first record, beyond its keys
    file_per_image: bool = False  # whether to take every JSON file at or below a named folder
    bulky_keys: tuple[str, ...] = ()  # of such files: a record says only whether each has a value
