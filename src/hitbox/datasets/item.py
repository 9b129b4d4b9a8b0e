"""Every dataset is read onto one kind of item, of which `--limit` keeps a fair sample."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from hitbox.core.actions import ActionName, Outline, Waypoint
from hitbox.core.files import convert, digest, digest_of, read_json_lines
from hitbox.core.geometry import Box, Point, Size
from hitbox.datasets.scene import SCENES_FILE, Scene

PRIMITIVES = (
    "rel_pos_horizontal",
    "rel_pos_vertical",
    "containment",
    "alignment",
    "proximity",
    "list_ordinal",
    "occlusion",
)
_FACETS = ("application:", "group:", "platform:", "ui_type:")


class Item(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An item is one question. Its boxes are in pixels of the upright screenshot."""

    id: str
    screenshot: str  # below the dataset's root, with forward slashes
    size: Size
    instruction: str
    target: Box | None  # None: nothing fits, and the right answer says so
    polygon: tuple[Point, ...] | None = None  # the target's outline; `target` then bounds it
    primitive: str | None = None
    relation: str | None = None  # left, right, above, below, inside, outside, row, column, ...
    pair: str | None = None
    distractor: Box | None = None
    anchor: Box | None = None
    source: str | None = None  # "synthetic" or "real"
    tags: tuple[str, ...] = ()  # "facet:value", such as "group:Dev", or a bare word
    action: ActionName = "click"
    to: Box | None = None  # where a drag ends; it starts in `target`
    ordered: bool = True  # False: the two ends, or the waypoints, may come in any order
    waypoints: tuple[Waypoint, ...] = ()  # a path; `target` and `to` then bound its two ends
    banned: tuple[Outline, ...] = ()  # no point of the action may lie in one
    translates: str | None = None  # the id of the item that this one repeats in another language


@dataclass
class Dataset:
    name: str
    root: Path
    items: list[Item]
    version: str | None = None
    notes: list[str] = field(default_factory=list)  # oddities that do not stop a run
    offer_refusal: bool = False  # whether every prompt says how to answer that nothing fits

    @cached_property
    def digest(self) -> str:
        """Hashes the annotations. Each row carries the hash of its own screenshot."""
        return digest_of(self.items)

    @cached_property
    def sizes(self) -> dict[str, Size]:
        return {item.screenshot: item.size for item in self.items}

    @cached_property
    def scenes(self) -> dict[str, Scene]:
        """Maps each screenshot to its scene, if the dataset was generated or captured."""
        path = self.root / SCENES_FILE
        lines = read_json_lines(path) if path.exists() else ()
        scenes = (convert(record, Scene, where) for where, record in lines)
        return {scene.screenshot: scene for scene in scenes}

    def path_of(self, screenshot: str) -> Path:
        return _joined(self.root, screenshot)

    def stand_in(self, item: Item) -> str | None:
        """Returns another screenshot with the item's primitive, whichever items are selected."""
        return self._stand_ins.get((item.primitive, item.screenshot))

    @cached_property
    def _stand_ins(self) -> dict[tuple[str | None, str], str]:
        rings: dict[str | None, set[str]] = defaultdict(set)
        for item in self.items:
            rings[item.primitive].add(item.screenshot)
        stand_ins: dict[tuple[str | None, str], str] = {}
        for primitive, screenshots in rings.items():
            # One order serves all primitives, so a screenshot's questions mostly move together.
            if len(ring := sorted(screenshots, key=digest_of)) > 1:
                stand_ins |= {(primitive, name): ring[i - 1] for i, name in enumerate(ring)}
        return stand_ins


@lru_cache(maxsize=256)  # a screenshot's questions come together, and a new Path is slow to hash
def _joined(root: Path, name: str) -> Path:
    return root / name


def ends_of(item: Item) -> list[Box]:
    """Returns the target and, for a drag, the box that it ends in."""
    return [box for box in (item.target, item.to) if box]


def tags_of(**facets: str | Sequence[str] | None) -> tuple[str, ...]:
    return tuple(
        f"{facet}:{value.strip()}"
        for facet, values in facets.items()
        for value in ([values] if isinstance(values, str) else values or ())
        if value.strip()
    )


def self_contained(items: Sequence[Item]) -> list[Item]:
    """Makes some of a dataset's items fit to be written alone: none translates one that is gone."""
    ids = {None, *(item.id for item in items)}
    return [item if item.translates in ids else replace(item, translates=None) for item in items]


def first_screenshots(items: Sequence[Item], limit: int | None) -> list[Item]:
    """Returns the items of the first `limit` screenshots, their twins and their translations.

    A translation is kept only with its original, so that every item has the same chance.
    """
    if limit is None:
        return list(items)
    originals = {item.id for item in items if not item.translates}
    drawn = [item for item in items if item.translates not in originals]
    chosen = set(_stratified_order(drawn)[:limit])
    pairs = {item.pair for item in drawn if item.pair and item.screenshot in chosen}
    kept = {item.id for item in drawn if item.screenshot in chosen or item.pair in pairs}
    return [item for item in items if item.id in kept or item.translates in kept]


def _stratified_order(items: Sequence[Item]) -> list[str]:
    """Spreads each kind of screenshot evenly, so that any beginning is a fair sample."""
    traits: dict[str, set[str]] = defaultdict(set)
    for item in items:
        traits[item.screenshot].update(
            [f"{item.source} {item.primitive}" + " drag" * (item.action == "drag")],
            (tag for tag in item.tags if tag.startswith(_FACETS)),
        )
    strata: dict[str, list[str]] = defaultdict(list)
    for screenshot in sorted(traits, key=_chance):
        strata[" ".join(sorted(traits[screenshot]))].append(screenshot)
    places = {
        screenshot: (rank + _chance(stratum)) / len(members)
        for stratum, members in strata.items()
        for rank, screenshot in enumerate(members)
    }
    return sorted(places, key=places.__getitem__)


def _chance(name: str) -> float:
    """Returns a number from 0 to 1 that is the same in every process."""
    return int(digest(name.encode())[:12], 16) / 16**12
