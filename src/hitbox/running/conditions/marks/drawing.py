"""Drawing marks so that they cover neither labels nor each other."""

from collections.abc import Iterator

from PIL import Image, ImageDraw, ImageFilter, ImageStat

from hitbox.authoring.drawing.fonts import load_font
from hitbox.core.geometry import (
    Box,
    Region,
    area,
    box_round,
    centre,
    grow,
    height,
    intersection,
    last_pixels,
    nearest_within,
    rounded,
    whole,
    width,
)
from hitbox.datasets.scene import Scene

# Dark enough for a white letter. A colour goes with a letter, never with the target.
_COLOURS = ("#d81b46", "#00803a", "#2050dc", "#c85c00", "#8a1cac", "#007a84")
_RINGS = 6  # how many of its own widths a tag may stray from its box, on a line
_STRAYING = 0.04  # what a ring costs, against the share of a tag's pixels that are edges


def draw_marks(image: Image.Image, marks: dict[str, Box], scene: Scene | None) -> Image.Image:
    scale = max(max(image.size) / 1600, 1)
    side, stroke = round(20 * scale), round(2 * scale)
    labels = list(_labels(scene)) if scene else []
    frames = {letter: _frame(box, marks, stroke) for letter, box in marks.items()}
    tags = place_tags(image, frames, labels, side)

    marked = image.copy()
    draw = ImageDraw.Draw(marked)
    colours = {letter: _COLOURS[index % len(_COLOURS)] for index, letter in enumerate(marks)}
    for letter, frame in frames.items():
        middle = centre(tags[letter])
        if not intersection(frame, tags[letter]):
            draw.line([middle, nearest_within(frame, middle)], colours[letter], stroke)
        draw.rectangle(last_pixels(frame), outline=colours[letter], width=stroke)
    for label in map(rounded, labels):  # lines pass behind the words
        marked.paste(image.crop(label), label[:2])
    font = load_font("Inter", round(side * 0.8), 700)
    for letter, tag in tags.items():
        draw.rectangle(last_pixels(tag), colours[letter])
        draw.text(centre(tag), letter, "white", font, "mm")
    return marked


def place_tags(
    image: Image.Image, frames: dict[str, Region], labels: list[Box], side: int
) -> dict[str, Region]:
    """Each tag takes the emptiest place by its frame. Without a scene, only the pixels tell."""
    tags: dict[str, Region] = {}
    for letter, frame in frames.items():
        others = [other for name, other in frames.items() if name != letter]
        reach = grow(frame, side * (_RINGS + 1))
        taken = [box for box in (*labels, *others, *tags.values()) if intersection(box, reach)]
        best = (float("inf"), frame)
        for ring in range(_RINGS):
            if best[0] <= ring * _STRAYING:
                break
            for place in _places(frame, side, ring, whole(image.size)):
                covered = sum(area(part) for box in taken if (part := intersection(box, place)))
                cost = covered + ring * _STRAYING
                if cost < best[0] and (cost := cost + _ink(image, place)) < best[0]:
                    best = (cost, place)
        tags[letter] = best[1]
    return tags


def _places(frame: Region, side: int, ring: int, screen: Region) -> Iterator[Region]:
    """Round the frame, and in the first ring also in its corners, if it is as long as a row."""
    left, top, right, bottom = frame
    xs = (left, right - side, (left + right - side) // 2)
    ys = ((top + bottom - side) // 2, top, bottom - side)
    outer_xs = (left - side * (ring + 1), right + side * ring)
    outer_ys = (top - side * (ring + 1), bottom + side * ring)
    corners = [(x, y) for y in outer_ys for x in xs] + [(x, y) for x in outer_xs for y in ys]
    if ring:
        corners += [(x, y) for x in outer_xs for y in outer_ys]
    elif right - left >= 8 * side and bottom - top >= side:  # on a button, it would look covered
        corners = [(x, y) for x in xs[1::-1] for y in ys[1:]] + corners
    for corner in corners:
        x, y = nearest_within((0, 0, screen[2] - side, screen[3] - side), corner)
        yield rounded((x, y, x + side, y + side))


def _ink(image: Image.Image, place: Region) -> float:
    """The share of a place's pixels that lie on an edge."""
    around = image.crop(rounded(grow(place, 1))).convert("L")
    edges = around.filter(ImageFilter.FIND_EDGES).crop((1, 1, around.width - 1, around.height - 1))
    return ImageStat.Stat(edges.point([0] * 96 + [1] * 160)).mean[0]


def _frame(box: Box, marks: dict[str, Box], stroke: int) -> Region:
    """An outline goes round its box, or within it where it would meet another."""
    reach = grow(box, 2 * stroke)
    crowded = any(other != box and intersection(reach, other) for other in marks.values())
    return rounded(box if crowded else grow(box, stroke))


def _labels(scene: Scene) -> Iterator[Box]:
    """Words, and the icons that some controls show in their place."""
    for element in scene.elements:
        box = element.label_box
        if box is None and element.icon is not None:
            glyph = 0.7 * min(width(element.box), height(element.box))
            box = box_round(centre(element.box), glyph, glyph)
        if box and element.visible and (part := intersection(box, element.visible)):
            yield part
