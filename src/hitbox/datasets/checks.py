"""Finds faults of the data in its annotations and image headers, before any request."""

import math
import os
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from hitbox.core.errors import UsageError
from hitbox.core.files import check_file
from hitbox.core.geometry import Box, Size
from hitbox.core.images import read_size
from hitbox.core.limits import MAX_IMAGE_BYTES, MAX_IMAGE_PIXELS
from hitbox.core.text import size_name
from hitbox.datasets import flaws, units
from hitbox.datasets.boxes import places_of, scaled, shown
from hitbox.datasets.item import Item, ends_of
from hitbox.datasets.manifest import MANIFEST_FILE
from hitbox.datasets.paths import ConfinedFolder, check_relative, portable, similar_name
from hitbox.datasets.reading import NO_SIZE, Draft, Reader, ReaderInput
from hitbox.datasets.records import plain_key
from hitbox.datasets.sizes import stated_sizes


def checked(
    drafts: list[Draft], images: ConfinedFolder, reader: Reader, given: ReaderInput
) -> tuple[list[Item], list[str]]:
    """Returns the items, with their sizes and with boxes in pixels, and notes. Faults raise."""
    drafts, inverted = flaws.with_inverted_unhittable(drafts, reader)
    checker = _DraftChecker(images, reader, given)
    items = []
    faults: dict[str, None] = {}  # in order, and each once
    for draft in drafts:
        try:
            items.append(checker.check(draft))
        except UsageError as fault:
            faults[str(fault)] = None
    # Wrong units come first, since they explain other faults.
    settled = given.manifest.settles_units or any(draft.grid for draft in drafts)
    advice = "" if settled else _check_units(items, given)
    flaws.refuse([*faults, *_stray_translations(drafts)])

    published = bool(reader.published)
    flaws.check_instructions(drafts, published)
    items, mends = flaws.mended(items) if published else (items, [])
    drafts = [draft._replace(item=item) for draft, item in zip(drafts, items, strict=True)]
    items, left_out = flaws.on_image(drafts, published, advice)
    return items, [*inverted, *mends, *left_out, *flaws.oddities(items)]


def check_geometry(
    item: Item, where: str, declarable: Callable[[], Collection[str]] = tuple
) -> None:
    """Refuses what is no box. The advice offers only the `declarable` keys of dataset.json."""
    if item.size != NO_SIZE and not all(1 <= side <= MAX_IMAGE_PIXELS for side in item.size):
        raise UsageError(f"{where} gives the size {size_name(item.size)}: correct it.")
    corners = chain(item.polygon or (), *item.banned, *chain(*item.waypoints))
    if not all(math.isfinite(x + y) for x, y in corners):
        raise UsageError(f"{where}: a corner of the polygon is not two numbers: correct it.")
    for role, box in places_of(item):
        if fault := _fault_of(box, declarable):
            raise UsageError(f"{where}: the {role} {shown(box)} {fault}.")


def _check_ends(item: Item, where: str) -> None:
    """Refuses an item that is part click and part drag."""
    if item.target is None and (item.to or item.waypoints):
        raise UsageError(
            f"{where} says where a drag ends, but that nothing fits its start: "
            "give its target, or leave out `to` as well."
        )
    if item.action == "click" and (item.to or len(item.waypoints) > 1):
        raise UsageError(
            f"{where} is a click, but says where a drag ends: make its action drag, "
            "or leave out `to` and any further waypoints."
        )
    if item.action == "drag" and item.target and not item.to:
        raise UsageError(
            f"{where} is a drag with no end: give that box as `to` (in a spreadsheet, as to_x1, "
            "to_y1, to_x2 and to_y2). If nothing on the screen fits, make the target null."
        )


def _stray_translations(drafts: list[Draft]) -> Iterator[str]:
    ids = {draft.item.id for draft in drafts}
    for where, item, _ in drafts:
        if item.translates and (item.translates == item.id or item.translates not in ids):
            yield (
                f"{where} translates {item.translates!r}, which is no other item of the dataset: "
                "give the id of the original, or leave out `translates`."
            )


def _check_units(items: list[Item], given: ReaderInput) -> str:
    """Refuses boxes that seem to be on a grid, or gives advice for any that are off the image."""
    file, manifest = given.records[0].file, given.folder / MANIFEST_FILE
    label_studio = {"x", "width", "original_width"} <= {*map(plain_key, given.records[0].fields)}
    if likely := units.likely_grid(items, label_studio):
        grid, evidence = likely
        raise UsageError(
            f"the boxes in {file} look like {units.GRID_NAMES[grid]} of the image, since "
            f'{evidence}: declare {{"grid": {grid}}} in {manifest}, '
            'or {"pixels": true} if they are pixels.'
        )
    for grid, name in units.GRID_NAMES.items():
        if all(units.fits(box, grid) for item in items for box in ends_of(item)):
            return (
                f'If the boxes are {name} of the image, declare {{"grid": {grid}}} in {manifest}.'
            )
    return ""


class _DraftChecker:
    """Checks each draft against the earlier ones and its image, whose header it reads once."""

    def __init__(self, images: ConfinedFolder, reader: Reader, given: ReaderInput) -> None:
        self._images = images
        self._need_images = given.need_images
        self._manifest = given.manifest
        self._obeys_manifest = reader.obeys_manifest
        self._published = bool(reader.published)
        self._fields = {record.where: record.fields for record in given.records}
        self._places: dict[str, tuple[str, Path]] = {}  # by the screenshot as it was written
        self._sizes: dict[Path, Size] = {}
        self._missing: dict[Path, str] = {}  # one fault for each, however many items name it
        self._ids: dict[str, str] = {}  # the place of each
        self._pairs: Counter[str | None] = Counter()

    def check(self, draft: Draft) -> Item:
        where, item, grid = draft
        if first := self._ids.get(item.id):
            raise UsageError(f"{where} repeats the id {item.id!r} of {first}: rename one.")
        self._ids[item.id] = where
        self._pairs[item.pair] += 1
        if item.pair and self._pairs[item.pair] == 3:
            raise UsageError(
                f"{where} is a third item of the pair {item.pair!r}: "
                "give each pair a name of its own."
            )
        _check_ends(item, where)
        item = self._with_image(item, where)
        if grid := self._manifest.grid or grid:
            item = scaled(item, item.size[0] / grid, item.size[1] / grid)
        if not (self._published and flaws.is_first_pixel(item)):
            check_geometry(item, where, lambda: self._declarable(where))
        return item

    def _with_image(self, item: Item, where: str) -> Item:
        if item.screenshot not in self._places:
            self._places[item.screenshot] = self._place(portable(item.screenshot), where)
        name, path = self._places[item.screenshot]
        size = self._size(path, where) if self._need_images or item.size == NO_SIZE else item.size
        self._check_size(item, path, size, where)
        return replace(item, screenshot=name, size=size)

    def _place(self, name: str, where: str) -> tuple[str, Path]:
        """Returns the name as the file system spells it, and the file."""
        if not name:
            raise UsageError(f"{where} names no screenshot: give the path of its image.")
        check_relative(name, where)
        path = self._images.image(name)
        return name if name.isascii() else path.relative_to(self._images.folder).as_posix(), path

    def _size(self, path: Path, where: str) -> Size:
        if path not in self._sizes:
            if not os.path.exists(path):  # noqa: PTH110 (pathlib's raises for a name too long)
                listed = path not in self._missing and len(self._missing) < flaws.FAULTS_SHOWN
                meant = listed and similar_name(path)
                fix = f"did you mean {meant!r}?" if meant else "restore it, or correct its path."
                fault = f"{where}: {path} is missing: {fix}"
                raise UsageError(self._missing.setdefault(path, fault))
            check_file(path, MAX_IMAGE_BYTES)
            self._sizes[path] = read_size(path)
        return self._sizes[path]

    def _declarable(self, where: str) -> set[str]:
        """Returns the keys that would help in dataset.json. A record's own outrank those."""
        own = {plain_key(key) for key, value in self._fields.get(where, {}).items() if value}
        keys = {"scale", "box_format"} if self._obeys_manifest else set()
        if self._manifest.box_format == "xywh":
            keys.discard("box_format")
        return {"grid", *keys - own}

    def _check_size(self, item: Item, path: Path, size: Size, where: str) -> None:
        """Compares the image with every size that the record states."""

        def mismatch(said: tuple[float, float], scaled_by: float) -> str:
            way_out = "restore the image, or correct the annotation"
            ratio = size[0] / said[0] if said[0] > 0 else 0
            if "scale" in self._declarable(where) and round(said[1] * ratio) == size[1]:
                scale = f'"scale": {ratio * scaled_by:g}'
                way_out += f" (for a HiDPI screen, declare {scale} in {MANIFEST_FILE})"
            stated = "x".join(f"{side:g}" for side in said)
            return f"{path} is {size_name(size)}, but {where} says {stated}: {way_out}."

        if item.size not in (size, NO_SIZE):
            raise UsageError(mismatch(item.size, self._manifest.scale))
        for each in stated_sizes(self._fields.get(where, {}), self._manifest.scale):
            if not each.agrees(size, item.target):
                other = f"If that is not the image's size, rename {each.keys}."
                raise UsageError(f"{mismatch(each.size, 1)} {other}")


def _fault_of(box: Box, declarable: Callable[[], Collection[str]]) -> str | None:
    def declare(key: str, value: str) -> str:
        return f', or declare "{key}": {value} in {MANIFEST_FILE}' if key in declarable() else ""

    left, top, right, bottom = box
    if not math.isfinite(sum(box)):
        return "is not four numbers: correct it"
    if right < left or bottom < top:
        as_size = declare("box_format", '"xywh"')
        return f"ends before it starts: write left, top, right, bottom{as_size}"
    if 0 < max(box) < 1.5:
        return "looks like fractions of the image: write pixels" + declare("grid", "1")
    return None
