"""Faults of the data, found from annotations and image headers before any request."""

import math
import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from hitbox.core.errors import UsageError
from hitbox.core.files import check_file
from hitbox.core.geometry import Box, Size, area
from hitbox.core.images import read_size
from hitbox.core.limits import MAX_IMAGE_BYTES, MAX_IMAGE_PIXELS
from hitbox.core.text import count
from hitbox.datasets.boxes import boxes_of, scaled
from hitbox.datasets.item import Item
from hitbox.datasets.paths import Fence, check_relative, portable
from hitbox.datasets.reading import NO_SIZE, Draft

_FAULTS_SHOWN = 3


def checked(drafts: list[Draft], images: Fence, need_images: bool) -> list[Item]:
    """The items, each with its size and with boxes in pixels. Raises with the faults found."""
    sizes = _Sizes(images, need_images)
    items = []
    faults: dict[str, None] = {}  # many items may share one missing image
    places: dict[str, str] = {}
    twins: Counter[str | None] = Counter()
    for draft in drafts:
        try:
            _check_unique(draft, places, twins)
            items.append(_check_item(sizes.fill(draft)))
        except UsageError as fault:
            faults[str(fault)] = None
    if faults:
        more = len(faults) - _FAULTS_SHOWN
        rest = [f"The data has {count(more, 'more fault')}."] if more > 0 else []
        raise UsageError(" ".join([*list(faults)[:_FAULTS_SHOWN], *rest]))
    return items


def _check_item(draft: Draft) -> Item:
    """A draft whose size is known."""
    where, item, grid = draft
    if not item.instruction.strip():
        raise UsageError(f"{where} has no instruction: say what to click.")
    if grid:
        item = scaled(item, item.size[0] / grid, item.size[1] / grid)
    check_geometry(item, where)
    return item


def check_geometry(item: Item, where: str) -> None:
    if item.size != NO_SIZE and not all(1 <= side <= MAX_IMAGE_PIXELS for side in item.size):
        raise UsageError(f"{where} gives the size {_by(item.size)}: correct it.")
    if not all(math.isfinite(x + y) for x, y in item.polygon or ()):
        raise UsageError(f"{where}: a corner of the polygon is not two numbers: correct it.")
    for role, box in boxes_of(item):
        if fault := _fault_of(box, item.size):
            shown = ", ".join(f"{number:g}" for number in box)
            raise UsageError(f"{where}: the {role} [{shown}] {fault}.")


def oddities(items: list[Item]) -> Iterator[str]:
    """What official datasets hold too. Such items stay in the total."""
    over = {item.id: past for item in items if (past := _overhang(item)) > 0}
    if over:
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


class _Sizes:
    """Reads each header once."""

    def __init__(self, images: Fence, need_images: bool) -> None:
        self._images = images
        self._need_images = need_images
        self._paths: dict[str, Path] = {}
        self._sizes: dict[Path, Size] = {}
        self._first_named: dict[Path, str] = {}

    def fill(self, draft: Draft) -> Draft:
        where, item, grid = draft
        name = portable(item.screenshot)
        if not name:
            raise UsageError(f"{where} names no screenshot: give the path of its image.")
        check_relative(name, where)
        if name not in self._paths:
            self._paths[name] = self._images.image(name)
        path = self._paths[name]
        size = self._size(path, where) if self._need_images or item.size == NO_SIZE else item.size
        if item.size not in (size, NO_SIZE):
            raise UsageError(_mismatch(path, size, draft))
        if not name.isascii():
            name = path.relative_to(self._images.folder).as_posix()
        return Draft(where, replace(item, screenshot=name, size=size), grid)

    def _size(self, path: Path, where: str) -> Size:
        if path not in self._sizes:
            if not os.path.exists(path):  # noqa: PTH110 (pathlib's raises for a name too long)
                raise UsageError(self._missing(path, where))
            check_file(path, MAX_IMAGE_BYTES)
            self._sizes[path] = read_size(path)
        return self._sizes[path]

    def _missing(self, path: Path, where: str) -> str:
        where = self._first_named.setdefault(path, where)  # so that it counts as one fault
        meant = self._images.meant_by(path)
        way_out = f"did you mean {meant!r}?" if meant else "restore it, or correct its path."
        return f"{where}: {path} is missing: {way_out}"


def _check_unique(draft: Draft, places: dict[str, str], twins: Counter[str | None]) -> None:
    where, item, _ = draft
    if item.id in places:
        raise UsageError(f"{where} repeats the id {item.id!r} of {places[item.id]}: rename one.")
    places[item.id] = where
    twins[item.pair] += 1
    if item.pair and twins[item.pair] == 3:
        raise UsageError(
            f"{where} is a third item of the pair {item.pair!r}: give each pair a name of its own."
        )


def _mismatch(file: Path, size: Size, draft: Draft) -> str:
    said = draft.item.size
    way_out = "restore the image, or correct the annotation"
    if min(said) > 0 and math.isclose(size[0] / said[0], size[1] / said[1], rel_tol=0.005):
        way_out += f' (for a HiDPI screen, declare "scale": {size[0] / said[0]:g} in dataset.json)'
    return f"{file} is {_by(size)}, but {draft.where} says {_by(said)}: {way_out}."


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
        return f"lies wholly off the {_by(size)} image: correct it, or remove the item"
    return None


def _overhang(item: Item) -> float:
    if item.target is None:
        return 0
    left, top, right, bottom = item.target
    return round(max(-left, -top, right - item.size[0], bottom - item.size[1]), 6)


def _by(size: Size) -> str:
    return f"{size[0]}x{size[1]}"
