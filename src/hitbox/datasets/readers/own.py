"""hitbox's own items.jsonl, as `write_dataset` writes it or a person types it."""

from collections.abc import Iterable
from typing import Annotated, Any

import msgspec

from hitbox.core.errors import UsageError
from hitbox.core.files import convert
from hitbox.core.geometry import Box, Point, area, bounds
from hitbox.datasets.boxes import as_declared
from hitbox.datasets.item import PRIMITIVES, Item
from hitbox.datasets.keys import Keys, lookalike, plain_key
from hitbox.datasets.manifest import BoxFormat, Factor, Manifest
from hitbox.datasets.reading import NO_SIZE, Draft, Namer, Reading, Source, StatedSize

FACETS = ("group", "application", "platform", "ui_type", "split", "theme")

Word = str | int | float | bool


class Entry(msgspec.Struct, kw_only=True):
    id: str | int | None = None
    screenshot: str = ""  # the checks say that these two are needed
    instruction: str = ""
    target: Box | None = None
    size: StatedSize | None = None
    polygon: Annotated[tuple[Point, ...], msgspec.Meta(min_length=3)] | None = None
    primitive: str | None = None
    relation: str | None = None
    pair: str | int | None = None
    distractor: Box | None = None
    anchor: Box | None = None
    source: str | None = None
    tags: str | list[Word] | dict[str, Word | list[Word] | None] | None = None
    box_format: BoxFormat | None = None
    scale: Factor | None = None


KEYS = (*Entry.__struct_fields__, *FACETS)


def read(source: Source) -> Reading:
    keys = Keys(KEYS)
    records = ((where, keys.take(fields, where)) for _, where, fields in source.records)
    drafts = drafts_of(records, source.manifest)
    return Reading(drafts, source.top, notes=keys.notes(source.records[0].file.name))


def drafts_of(records: Iterable[tuple[str, dict[str, Any]]], manifest: Manifest) -> list[Draft]:
    name = Namer()
    return [_draft(where, fields, manifest, name) for where, fields in records]


def _draft(where: str, fields: dict[str, Any], manifest: Manifest, name: Namer) -> Draft:
    entry = _entry(where, fields)
    facets = _tags({facet: fields.get(facet) for facet in FACETS})
    item = Item(
        id=_word(entry.id) or name(entry.screenshot, entry.instruction),
        screenshot=entry.screenshot,
        size=entry.size or NO_SIZE,
        instruction=entry.instruction.strip(),
        target=bounds(entry.polygon) if entry.polygon else entry.target,
        polygon=entry.polygon,
        primitive=_primitive(entry.primitive, where),
        relation=_word(entry.relation and entry.relation.lower()),
        pair=_word(entry.pair),
        distractor=entry.distractor,
        anchor=entry.anchor,
        source=_word(entry.source and entry.source.lower()),
        tags=tuple(map(_tidy, _tags(entry.tags) + facets)),
    )
    declared = msgspec.structs.replace(
        manifest,
        box_format=entry.box_format or manifest.box_format,
        scale=entry.scale or manifest.scale,
    )
    draft = as_declared(where, item, declared)
    if draft.item.target and area(draft.item.target) == 0:
        raise UsageError(f"{where}: the target has no area: give the whole box of the element.")
    return draft


def _entry(where: str, fields: dict[str, Any]) -> Entry:
    if fields.get("target", "") in ("", []) and not fields.get("polygon"):
        raise UsageError(
            f"{where} has no target: give [x1, y1, x2, y2], or null if nothing on the screen fits."
        )
    given = {key: value for key, value in fields.items() if value != ""}
    return convert(given, Entry, where)


def _word(value: object) -> str | None:
    return None if value is None else str(value).strip() or None


def _primitive(name: str | None, where: str) -> str | None:
    """One of the seven however it is capitalised, or a name of the user's own."""
    if not name or plain_key(name) in PRIMITIVES:
        return name and plain_key(name)
    if meant := lookalike(name, PRIMITIVES):
        raise UsageError(f"{where} has the unknown primitive {name!r}: did you mean {meant!r}?")
    return _word(name)


def _tidy(tag: str) -> str:
    return tag.lower() if tag.lower() in ("ui_type:text", "ui_type:icon") else tag


def _tags(tags: str | list[Word] | dict[str, Any] | None) -> tuple[str, ...]:
    if isinstance(tags, dict):
        return tuple(
            f"{facet}:{word}"
            for facet, values in tags.items()
            if values is not None
            for word in _tags(values if isinstance(values, list) else [values])
        )
    words = tags.replace(";", ",").split(",") if isinstance(tags, str) else tags or ()
    return tuple(word for word in map(_word, words) if word)
