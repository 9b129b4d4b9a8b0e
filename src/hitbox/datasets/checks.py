"""Finds faults of the data in its annotations and image headers, before any request."""

import math
import os
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from hitbox.core.errors import UsageError
from hitbox.core.files import check_file
from hitbox.core.geometry import Box, Size, area
from hitbox.core.images import read_size
from hitbox.core.limits import MAX_IMAGE_BYTES, MAX_IMAGE_PIXELS
from hitbox.core.text import count, size_name
from hitbox.datasets.boxes import boxes_of, scaled
from hitbox.datasets.item import Item
from hitbox.datasets.paths import ConfinedFolder, check_relative, portable, similar_name
from hitbox.datasets.reading import NO_SIZE, Draft

_FAULTS_SHOWN = 3


def checked(drafts: list[Draft], images: ConfinedFolder, need_images: bool) -> list[Item]:
    """Returns the items with their sizes and with boxes in pixels, or raises with the faults."""
    checker = _DraftChecker(images, need_images)
    items = []
    faults: dict[str, None] = {}  # in order, and each once
    for draft in drafts:
        try:
            items.append(checker.check(draft))
        except UsageError as fault:
            faults[str(fault)] = None
    if faults:
        more = len(faults) - _FAULTS_SHOWN
        rest = [f"The data has {count(more, 'more fault')}."] if more > 0 else []
        raise UsageError(" ".join([*list(faults)[:_FAULTS_SHOWN], *rest]))
    return items


def check_geometry(item: Item, where: str) -> None:
    if item.size != NO_SIZE and not all(1 <= side <= MAX_IMAGE_PIXELS for side in item.size):
        raise UsageError(f"{where} gives the size {size_name(item.size)}: correct it.")
    if not all(math.isfinite(x + y) for x, y in item.polygon or ()):
        raise UsageError(f"{where}: a corner of the polygon is not two numbers: correct it.")
    for role, box in boxes_of(item):
        if fault := _fault_of(box, item.size):
            shown = ", ".join(f"{number:g}" for number in box)
            raise UsageError(f"{where}: the {role} [{shown}] {fault}.")


def oddities(items: list[Item]) -> Iterator[str]:
    """Notes the flaws that official datasets have too. Such items stay in the total."""
    past = {item.id: _overhang(item.target, item.size) for item in items if item.target}
    if over := {name: pixels for name, pixels in past.items() if pixels}:
        worst = max(over, key=over.__getitem__)
        yield (
            f"{count(len(over), 'target overhangs', 'targets overhang')} the image, by up to "
            f"{over[worst]:.3g} px ({worst}): scored as usual."
        )
    if flat := [item.id for item in items if item.target and area(item.target) == 0]:
        yield (
            f"{count(len(flat), 'target has', 'targets have')} no area "
            f"({', '.join(flat[:_FAULTS_SHOWN])}): scored as usual."
        )


class _DraftChecker:
    """Checks each draft against the earlier ones and its image, whose header it reads once."""

    def __init__(self, images: ConfinedFolder, need_images: bool) -> None:
        self._images = images
        self._need_images = need_images
        self._path_of = cache(images.image)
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
        item = self._with_image(item, where)
        if not item.instruction.strip():
            raise UsageError(f"{where} has no instruction: say what to click.")
        if grid:
            item = scaled(item, item.size[0] / grid, item.size[1] / grid)
        check_geometry(item, where)
        return item

    def _with_image(self, item: Item, where: str) -> Item:
        name = portable(item.screenshot)
        if not name:
            raise UsageError(f"{where} names no screenshot: give the path of its image.")
        check_relative(name, where)
        path = self._path_of(name)
        size = self._size(path, where) if self._need_images or item.size == NO_SIZE else item.size
        if item.size not in (size, NO_SIZE):
            raise UsageError(_mismatch(path, size, item.size, where))
        if not name.isascii():
            name = path.relative_to(self._images.folder).as_posix()
        return replace(item, screenshot=name, size=size)

    def _size(self, path: Path, where: str) -> Size:
        if path not in self._sizes:
            if not os.path.exists(path):  # noqa: PTH110 (pathlib's raises for a name too long)
                shown = path not in self._missing and len(self._missing) < _FAULTS_SHOWN
                meant = shown and similar_name(path)
                fix = f"did you mean {meant!r}?" if meant else "restore it, or correct its path."
                fault = f"{where}: {path} is missing: {fix}"
                raise UsageError(self._missing.setdefault(path, fault))
            check_file(path, MAX_IMAGE_BYTES)
            self._sizes[path] = read_size(path)
        return self._sizes[path]


def _mismatch(file: Path, size: Size, said: Size, where: str) -> str:
    way_out = "restore the image, or correct the annotation"
    if min(said) > 0 and math.isclose(size[0] / said[0], size[1] / said[1], rel_tol=0.005):
        way_out += f' (for a HiDPI screen, declare "scale": {size[0] / said[0]:g} in dataset.json)'
    return f"{file} is {size_name(size)}, but {where} says {size_name(said)}: {way_out}."


def _fault_of(box: Box, size: Size) -> str | None:
    left, top, right, bottom = box
    if not math.isfinite(sum(box)):
        return "is not four numbers: correct it"
    if right < left or bottom < top:
        return (
            "ends before it starts: write left, top, right, bottom, "
            'or declare "box_format": "xywh" in dataset.json'
        )
    if 0 < max(box) < 1.5:
        return (
            'looks like fractions of the image: write pixels, or declare "grid": 1 in dataset.json'
        )
    if size != NO_SIZE and (left >= size[0] or top >= size[1] or min(right, bottom) < 0):
        return f"lies wholly off the {size_name(size)} image: correct it, or remove the item"
    return None


def _overhang(box: Box, size: Size) -> float:
    return round(max(0, -box[0], -box[1], box[2] - size[0], box[3] - size[1]), 6)
