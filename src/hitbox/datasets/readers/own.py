"""Reads hitbox's own items.jsonl, as `write_dataset` writes it or a person types it."""

from typing import Any

from msgspec.structs import replace

from hitbox.core.errors import UsageError
from hitbox.core.files import convert
from hitbox.core.geometry import Box, area, bounds
from hitbox.datasets.boxes import as_declared
from hitbox.datasets.item import PRIMITIVES, Item
from hitbox.datasets.manifest import ITEMS_FILE, BoxFormat, Factor
from hitbox.datasets.readers.drags import DragKeys, Polygon, is_idle, with_action
from hitbox.datasets.reading import NO_SIZE, Draft, Reader, ReaderInput, ReaderOutput, StatedSize
from hitbox.datasets.records import KnownKeys, lookalike, plain_key
from hitbox.datasets.sizes import states_size

FACETS = ("group", "application", "platform", "ui_type", "language", "split", "theme")
_UI_TYPES = ("ui_type:text", "ui_type:icon")

Scalar = str | int | float | bool


class Annotation(DragKeys, kw_only=True):
    id: str | int | None = None
    screenshot: str = ""  # the checks say that these two are needed
    instruction: str = ""
    target: Box | None = None
    size: StatedSize | None = None
    polygon: Polygon | None = None
    primitive: str | None = None
    relation: str | None = None
    pair: str | int | None = None
    distractor: Box | None = None
    anchor: Box | None = None
    source: str | None = None
    tags: str | list[Scalar] | dict[str, Scalar | list[Scalar] | None] | None = None
    translates: str | int | None = None
    box_format: BoxFormat | None = None
    scale: Factor | None = None


KEYS = (*Annotation.__struct_fields__, *FACETS)


def read(given: ReaderInput) -> ReaderOutput:
    keys = KnownKeys(KEYS, read_elsewhere=states_size, is_idle=is_idle)
    drafts = [draft_of(where, keys.take(each, where), given) for _, where, each in given.records]
    return ReaderOutput(drafts, given.folder, notes=keys.notes(given.records[0].file.name))


def draft_of(where: str, fields: dict[str, Any], given: ReaderInput) -> Draft:
    outlined = fields.get("polygon") or fields.get("waypoints")
    if fields.get("target", "") in ("", []) and not outlined:
        raise UsageError(
            f"{where} has no target: give [x1, y1, x2, y2], or null if nothing on the screen fits."
        )
    filled = {key: value for key, value in fields.items() if value not in ("", [])}
    annotation = convert(filled, Annotation, where)
    tags = _tags(annotation.tags) + _tags({facet: fields.get(facet) for facet in FACETS})
    item = Item(
        id=_word(annotation.id) or given.new_id(annotation.screenshot, annotation.instruction),
        screenshot=annotation.screenshot,
        size=annotation.size or NO_SIZE,
        instruction=annotation.instruction.strip(),
        target=bounds(annotation.polygon) if annotation.polygon else annotation.target,
        polygon=annotation.polygon,
        primitive=_primitive(annotation.primitive, where),
        relation=_word(annotation.relation and annotation.relation.lower()),
        pair=_word(annotation.pair),
        distractor=annotation.distractor,
        anchor=annotation.anchor,
        source=_word(annotation.source and annotation.source.lower()),
        tags=tuple(tag.lower() if tag.lower() in _UI_TYPES else tag for tag in tags),
        translates=_word(annotation.translates),
    )
    box_format = annotation.box_format or given.manifest.box_format
    scale = annotation.scale or given.manifest.scale
    item = with_action(item, annotation, where, box_format)
    draft = as_declared(where, item, replace(given.manifest, box_format=box_format, scale=scale))
    for role, box in (("target", draft.item.target), ("`to` box", draft.item.to)):
        if box and area(box) == 0:
            raise UsageError(f"{where}: the {role} has no area: give the whole box of the element.")
    return draft


def _word(value: object) -> str | None:
    return None if value is None else str(value).strip() or None


def _primitive(name: str | None, where: str) -> str | None:
    """Accepts one of the seven however it is capitalised, or a name of the user's own."""
    if not name or plain_key(name) in PRIMITIVES:
        return name and plain_key(name)
    if meant := lookalike(name, PRIMITIVES):
        raise UsageError(f"{where} has the unknown primitive {name!r}: did you mean {meant!r}?")
    return _word(name)


def _tags(tags: str | list[Scalar] | dict[str, Any] | None) -> tuple[str, ...]:
    if isinstance(tags, dict):
        return tuple(
            f"{facet}:{word}"
            for facet, values in tags.items()
            if values is not None
            for word in _tags(values if isinstance(values, list) else [values])
        )
    words = tags.replace(";", ",").split(",") if isinstance(tags, str) else tags or ()
    return tuple(word for word in map(_word, words) if word)


READER = Reader(read, keys=("screenshot",), patterns=(ITEMS_FILE,), obeys_manifest=True)
