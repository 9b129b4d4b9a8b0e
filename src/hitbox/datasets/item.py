"""The one item model that every dataset is read onto."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import msgspec

from hitbox.core.files import digest_of
from hitbox.core.geometry import Box, Point, Size
from hitbox.datasets.scene import Scene, read_scenes

PRIMITIVES = (
    "rel_pos_horizontal",
    "rel_pos_vertical",
    "containment",
    "alignment",
    "proximity",
    "list_ordinal",
    "occlusion",
)


class Item(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One question. Boxes are in pixels of the upright screenshot."""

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


@dataclass
class Dataset:
    name: str
    root: Path
    items: list[Item]
    version: str | None = None
    notes: list[str] = field(default_factory=list)  # oddities that do not stop a run

    @cached_property
    def digest(self) -> str:
        """Covers the annotations. Each row carries the hash of its own screenshot."""
        return digest_of(self.items)

    @cached_property
    def sizes(self) -> dict[str, Size]:
        return {item.screenshot: item.size for item in self.items}

    @cached_property
    def scenes(self) -> dict[str, Scene]:
        """By screenshot. Empty unless the dataset was generated or captured."""
        return read_scenes(self.root)

    def stand_in(self, item: Item) -> str | None:
        """Another screenshot with the item's primitive. No selection of items changes it."""
        return self._stand_ins.get((item.primitive, item.screenshot))

    @cached_property
    def _stand_ins(self) -> dict[tuple[str | None, str], str]:
        # One order serves all primitives, so a screenshot's questions mostly move together.
        place = {screenshot: digest_of(screenshot) for screenshot in self.sizes}
        rings: dict[str | None, set[str]] = {}
        for item in self.items:
            rings.setdefault(item.primitive, set()).add(item.screenshot)
        stand_ins: dict[tuple[str | None, str], str] = {}
        for primitive, screenshots in rings.items():
            ring = sorted(screenshots, key=place.__getitem__)
            if len(ring) > 1:
                stand_ins |= {(primitive, name): ring[i - 1] for i, name in enumerate(ring)}
        return stand_ins
