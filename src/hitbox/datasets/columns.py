"""Reads any layout that differs from the others only in its keys and in how it writes a box."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from hitbox.core.errors import UsageError
from hitbox.core.files import convert
from hitbox.datasets.boxes import Shape, as_corners
from hitbox.datasets.item import Item, tags_of
from hitbox.datasets.packed import unzip_images
from hitbox.datasets.paths import ConfinedFolder, portable
from hitbox.datasets.reading import NO_SIZE, Draft, ReaderInput, ReaderOutput, StatedSize
from hitbox.datasets.records import Record

CHINESE = "cn"  # the variant

Words = str | list[str] | None


@dataclass(frozen=True, kw_only=True)
class Columns:
    """Names the key that holds each part of an item. Its `read` serves as a reader's."""

    screenshot: str
    instruction: str = "instruction"
    chinese: str | None = None
    box: str = "bbox"
    size: str | None = None  # None: only the image has it
    id: str | None = None  # where a record has none, one is made
    tags: Mapping[str, str | Callable[[Record], Words]] = field(default_factory=dict)  # by facet

    shape: Callable[[Sequence[float], str], Shape] = as_corners
    grid: float | None = None
    absent: Callable[[Record], bool] | None = None  # says that nothing fits, whatever the box
    amend: Callable[[Draft, Record], Draft] | None = None  # for what no key can say

    offer_refusal: bool = False

    folders: tuple[str, ...] = ()  # of the images, if not `images`
    archive: str | None = None  # a zip of the images, for when there is no such folder

    def read(self, given: ReaderInput) -> ReaderOutput:
        drafts = list(self.drafts(given))
        suffix = f":{CHINESE}" if CHINESE in given.variants else ""
        return ReaderOutput(drafts, self._root(given, drafts), suffix, (), self.offer_refusal)

    def drafts(self, given: ReaderInput) -> Iterator[Draft]:
        for record in given.records:
            draft = Draft(record.where, self._item(record, given), self.grid)
            yield self.amend(draft, record) if self.amend else draft

    def _item(self, record: Record, given: ReaderInput) -> Item:
        where = record.where
        each = convert(record.fields, self._annotation, where)
        instruction = each.instruction
        if CHINESE in given.variants and not (instruction := each.chinese):
            raise UsageError(f"{where} has no {self.chinese}: add it, or drop ':{CHINESE}'.")
        absent = self.absent and self.absent(record)
        if each.box is None and not absent:
            raise UsageError(f"{where} has no {self.box}: restore it, or remove the record.")
        target, polygon = (None, None) if absent else self.shape(each.box, where)
        tags = {
            facet: key(record) if callable(key) else getattr(each, facet)
            for facet, key in self.tags.items()
        }
        return Item(
            id=given.new_id(each.screenshot, each.instruction) if each.id is None else str(each.id),
            screenshot=each.screenshot,
            size=each.size,
            instruction=instruction,
            target=target,
            polygon=polygon,
            source="real",
            tags=tags_of(**tags),
        )

    @cached_property
    def _annotation(self) -> Any:
        """Makes the type of a record, so that an error names the key as the file does."""
        facets = {facet: key for facet, key in self.tags.items() if isinstance(key, str)}
        fields: list[Any] = [
            ("screenshot", str),
            ("instruction", str),
            ("size", StatedSize) if self.size else ("size", Any, NO_SIZE),
            ("box", list[float] | None, None),
            ("chinese", str | None, None),
            ("id", str | int | None, None),
            *((facet, Words, None) for facet in facets),
        ]
        keys = {
            name: facets.get(name) or getattr(self, name) or f"no {name}" for name, *_ in fields
        }
        return msgspec.defstruct("Annotation", fields, rename=keys)

    def _root(self, given: ReaderInput, drafts: list[Draft]) -> Path:
        folder = given.folder_of_images(*self.folders)
        wanted = self.archive and (given.need_images or not self.size)
        if wanted and folder == given.folder and (archive := folder / f"{self.archive}").exists():
            names = {portable(draft.item.screenshot) for draft in drafts}
            return unzip_images(ConfinedFolder(folder).admit(archive), names)
        return folder


def text_at(record: Record, key: str) -> str:
    """Returns a record's word in lower case, or nothing."""
    value = record.fields.get(key)
    return "" if value is None else str(value).strip().lower()
