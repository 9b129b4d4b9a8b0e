"""Draws items on their screenshots, for a person to check."""

import math
import textwrap
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain, pairwise
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, ImageOps

from hitbox.authoring.audit import grouped
from hitbox.authoring.drawing.fonts import load_font
from hitbox.core import images
from hitbox.core.geometry import Box, Point, bounds, centre, grow
from hitbox.core.text import printable
from hitbox.datasets.item import Dataset, Item, ends_of

COLOURS = ("#e6194b", "#008a3e", "#2457e6", "#d96500", "#911eb4", "#00858f", "#d412b8", "#7a5c00")
INSTRUCTIONS = "instructions.txt"
_UNASSIGNED = "\U0010fffd"  # every font draws its sign for a missing letter in place of this


def draw_items(screenshot: Image.Image, items: Sequence[Item]) -> Image.Image:
    """Boxes and numbers the targets, draws drags as arrows, and lists the instructions."""
    size = max(14, screenshot.width // 150)
    font, line = load_font("Inter", size, 600), round(size * 1.4)
    pairs = list(dict.fromkeys(item.pair or item.id for item in items))
    colours = [COLOURS[pairs.index(item.pair or item.id) % len(COLOURS)] for item in items]
    captions = [
        (words, colour)
        for number, (item, colour) in enumerate(zip(items, colours, strict=True), start=1)
        for words in _caption(number, item, font, screenshot.width - 2 * size)
    ]
    sheet = ImageOps.expand(screenshot, (0, 0, 0, line * (len(captions) + 1)), "white")
    draw = ImageDraw.Draw(sheet, "RGBA")
    numbers: dict[Box, list[int]] = defaultdict(list)
    for number, (item, colour) in enumerate(zip(items, colours, strict=True), start=1):
        if item.anchor:
            draw.rectangle(grow(item.anchor, 1), outline=colour)
        if item.target:
            _draw_action(draw, item, colour, size)
            numbers[item.target].append(number)
    # Tags come last, so that no box crosses one out. Items that share a target share its tag.
    for target, own in numbers.items():
        corner, tag = (target[0], max(target[1] - size, 0)), ", ".join(map(str, own))
        draw.rectangle(grow(draw.textbbox(corner, tag, font, "lt"), 2), colours[own[-1] - 1])
        draw.text(corner, tag, "white", font, "lt")
    for row, (words, colour) in enumerate(captions, start=1):
        draw.text((size, screenshot.height + line * row), words, colour, font, "lm")
    return sheet


def _caption(number: int, item: Item, font: ImageFont.FreeTypeFont, room: float) -> list[str]:
    """Returns the item's line, or several where the screenshot is narrow, as a phone's is."""
    caption = _line(number, item, item.instruction if _can_draw(item) else f"(see {INSTRUCTIONS})")
    if (length := font.getlength(caption)) <= room:
        return [caption]
    return textwrap.wrap(caption, max(int(0.9 * len(caption) * room / length), 1))


def _can_draw(item: Item) -> bool:
    return _shape(_UNASSIGNED) not in map(_shape, printable(item.instruction))


@cache
def _shape(letter: str) -> bytes:
    return bytes(load_font("Inter", 14).getmask(letter))


def _line(number: int, item: Item, words: str) -> str:
    absent = "" if item.target else ": nothing fits"
    return printable(f"{number}.  {words}   [{item.id}{absent}]")


def _draw_action(draw: ImageDraw.ImageDraw, item: Item, colour: str, size: int) -> None:
    """A drag that may go either way has two heads, and a banned region is shaded."""
    for region in item.banned:
        draw.polygon(region, f"{colour}30")
    for region in chain(*item.waypoints):
        draw.line([*region, region[0]], colour, size // 5)
    for box in () if item.waypoints else ends_of(item):
        draw.rectangle(grow(box, 2), outline=colour, width=size // 5)
    stops = [bounds(waypoint[0]) for waypoint in item.waypoints] or ends_of(item)
    for start, end in pairwise(map(centre, stops)):
        draw.line((start, end), colour, size // 7)
        draw.polygon(_head(start, end, size), colour)
        if not item.ordered:
            draw.polygon(_head(end, start, size), colour)


def _head(start: Point, end: Point, size: int) -> list[Point]:
    back = math.atan2(start[1] - end[1], start[0] - end[0])
    length = min(size, math.dist(start, end) / 3)
    barbs = (back - 0.4, back + 0.4)
    return [end, *((end[0] + length * math.cos(a), end[1] + length * math.sin(a)) for a in barbs)]


def write_sheets(dataset: Dataset, folder: Path) -> None:
    """Writes a PNG for each screenshot, numbered since two may share a file name.

    The font lacks scripts such as Chinese and Arabic, so such instructions go to a text file.
    """
    lines = []
    by_screenshot = grouped(dataset.items, lambda item: item.screenshot)
    for number, (name, items) in enumerate(by_screenshot.items(), start=1):
        path = dataset.root / name
        sheet = draw_items(images.decode(images.read_image(path), str(path)), items)
        file = folder / f"{number:03}-{path.stem}.png"
        file.write_bytes(images.encode(sheet).data)
        if not all(map(_can_draw, items)):
            captions = (_line(n, item, item.instruction) for n, item in enumerate(items, start=1))
            lines += [printable(file.name), *captions, ""]
    if lines:
        (folder / INSTRUCTIONS).write_text("\n".join(lines), encoding="utf-8")
