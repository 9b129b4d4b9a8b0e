"""In Set-of-Mark, the candidates are outlined and lettered, and the model picks one."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, ClassVar

from msgspec import Meta
from PIL import Image, ImageDraw, ImageFilter, ImageStat

from hitbox.authoring.chance import seeded, shuffled
from hitbox.authoring.drawing.fonts import load_font
from hitbox.core import geometry
from hitbox.core.actions import Target
from hitbox.core.files import digest_of
from hitbox.core.geometry import Box, Region, area, centre, grow, intersection, rounded
from hitbox.datasets.item import Dataset, Item
from hitbox.datasets.scene import CONTROLS, Scene
from hitbox.running.conditions.base import Condition, Trial
from hitbox.runs.run import Traits

# Digits would collide with "the second item", and I and O look like digits.
LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"


class Marks(Condition, frozen=True):
    """The score is an upper bound: the target is always among the marks."""

    traits: ClassVar[Traits] = Traits(shows="a copy with marks drawn on it")
    takes_drags: ClassVar[bool] = False

    count: Annotated[int, Meta(ge=2, le=len(LETTERS))] = 2

    def lacks(self, item: Item, dataset: Dataset) -> str | None:
        # A letter is scored as a click on the centre of its box.
        if item.target is None or not Target.of(item).holds(centre(item.target)):
            return "a target with a centre to click"
        if item.distractor and geometry.contains(item.target, centre(item.distractor)):
            return "a distractor that is apart from the target"
        if self.count == 2:
            return None if item.distractor else "a distractor"
        scene = dataset.scenes.get(item.screenshot)
        if scene is None:
            return "a scene"
        return None if item.distractor or len(self.marks(item, scene)) > 1 else "a second control"

    def marks(self, item: Item, scene: Scene | None) -> dict[str, Box]:
        """Nothing here depends on which candidate is the target, so twins see one picture."""
        boxes = sorted(_in_floats(box) for box in (item.target, item.distractor) if box)
        rng = seeded(item.screenshot, boxes)
        elements = scene.elements if scene else ()
        others = [each.visible for each in elements if each.role in CONTROLS and each.visible]
        for other in shuffled(rng, others):
            if len(boxes) < self.count and not any(intersection(other, box) for box in boxes):
                boxes.append(other)
        rng.shuffle(boxes)
        return dict(zip(LETTERS, boxes, strict=False))

    def prepare(self, trial: Trial) -> None:
        scene = trial.dataset.scenes.get(trial.item.screenshot)
        marks = trial.marks = self.marks(trial.item, scene)
        draw = partial(draw_marks, marks=marks, scene=scene)
        trial.screen = trial.screen.painted(f"marks {digest_of(marks)}", draw)
        trial.guide(
            f"The candidates are outlined in colour, and lettered {', '.join(marks)}. One of them "
            "is meant. In place of a position, answer with the word mark and its letter. "
            "If you can only give a position, give that of the candidate itself."
        )


def _in_floats(box: Box) -> Box:
    """5 and 5.0 must seed alike."""
    return (float(box[0]), float(box[1]), float(box[2]), float(box[3]))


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
            draw.line([middle, geometry.nearest_within(frame, middle)], colours[letter], stroke)
        draw.rectangle(geometry.last_pixels(frame), outline=colours[letter], width=stroke)
    for label in map(rounded, labels):  # lines pass behind the words
        marked.paste(image.crop(label), label[:2])
    font = load_font("Inter", round(side * 0.8), 700)
    for letter, tag in tags.items():
        draw.rectangle(geometry.last_pixels(tag), colours[letter])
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
            for place in _places(frame, side, ring, geometry.whole(image.size)):
                covered = sum(area(part) for box in taken if (part := intersection(box, place)))
                cost = covered + ring * _STRAYING
                if cost < best[0] and (cost := cost + _ink(image, place)) < best[0]:
                    best = (cost, place)
        tags[letter] = best[1]
    return tags


def _places(frame: Region, side: int, ring: int, screen: Region) -> Iterator[Region]:
    """Yields places round the frame, and in the first ring also in a long row's corners."""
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
        x, y = geometry.nearest_within((0, 0, screen[2] - side, screen[3] - side), corner)
        yield rounded((x, y, x + side, y + side))


def _ink(image: Image.Image, place: Region) -> float:
    """Returns the share of a place's pixels that lie on an edge."""
    around = image.crop(rounded(grow(place, 1))).convert("L")
    edges = around.filter(ImageFilter.FIND_EDGES).crop((1, 1, around.width - 1, around.height - 1))
    return ImageStat.Stat(edges.point([0] * 96 + [1] * 160)).mean[0]


def _frame(box: Box, marks: dict[str, Box], stroke: int) -> Region:
    """An outline goes round its box, or within it where it would meet another."""
    reach = grow(box, 2 * stroke)
    crowded = any(other != box and intersection(reach, other) for other in marks.values())
    return rounded(box if crowded else grow(box, stroke))


def _labels(scene: Scene) -> Iterator[Box]:
    """Yields the words, and the icons that some controls show in their place."""
    for element in scene.elements:
        box = element.label_box
        if box is None and element.icon is not None:
            glyph = 0.7 * min(geometry.width(element.box), geometry.height(element.box))
            box = geometry.box_round(centre(element.box), glyph, glyph)
        if box and element.visible and (part := intersection(box, element.visible)):
            yield part
