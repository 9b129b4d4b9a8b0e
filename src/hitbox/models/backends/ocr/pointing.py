"""Picks a click for an instruction from labels alone: borders, fills and icons play no part."""

import math
import re
from collections.abc import Callable, Sequence
from functools import partial

from hitbox.core.geometry import Box, Point, centre, height
from hitbox.models.backends.ocr.labels import Label, described, named, words_of

Relation = Callable[[Box, Sequence[Box]], Box | None]  # picks one box, given the landmark's

X, Y = 0, 1
_ORDINALS = (
    "first|1st", "second|2nd", "third|3rd", "fourth|4th", "fifth|5th", "sixth|6th",
    "seventh|7th", "eighth|8th", "ninth|9th", "tenth|10th", "eleventh|11th", "twelfth|12th",
)  # fmt: skip
_QUOTED = re.compile(r"""["“「]([^"“”「」\n]+)["”」]|(?<!\w)['‘]([^'‘’\n]+)['’](?!\w)""")
_CLAUSE_END = re.compile(r"[,;:.] | and ")


def point_at(instruction: str, labels: Sequence[Label]) -> Point | None:
    """Returns the click, or None if the screen has none of the words that matter."""
    literal = _mentioned(instruction, labels)
    unquoted = _QUOTED.sub(lambda quote: "_" * len(quote[0]), instruction)
    found = _find_relation(unquoted)
    words = set(words_of(found[0][0])) if found else set()
    in_label = any(words <= set(words_of(each.text)) for each in literal)  # as "Insert Row Above"
    if found is None or (unquoted == instruction and in_label):
        return centre(literal[0].box) if literal else None

    phrase, relation = found
    clause = max([0, *(end.end() for end in _CLAUSE_END.finditer(unquoted, 0, phrase.start()))])
    subject, landmark = instruction[clause : phrase.start()], instruction[phrase.end() :]
    if clause and not _QUOTED.search(landmark):  # In "Recent", open the second entry.
        landmark = instruction[:clause]
    elif not _QUOTED.search(subject):  # Inside "Layers", click "Apply".
        subject = " ".join(quote[0] for quote in list(_QUOTED.finditer(landmark))[1:]) or subject

    # Where an instruction quotes its labels, the other words only say what kind of thing it is.
    is_named = _QUOTED.search(subject) or unquoted == instruction
    candidates = _mentioned(subject, labels) if is_named else []
    for anchor in _mentioned(landmark, labels):
        others = [label.box for label in candidates or labels if label != anchor]
        if box := relation(anchor.box, others):
            return centre(box)
    return centre(literal[0].box) if literal else None


def _mentioned(words: str, labels: Sequence[Label]) -> list[Label]:
    quote = _QUOTED.search(words)
    return named(quote[1] or quote[2], labels) if quote else described(words, labels)


def _find_relation(text: str) -> tuple[re.Match[str], Relation] | None:
    for pattern, relation in RELATIONS.items():
        if phrase := re.search(rf"\b(?:{pattern})\b", text, re.IGNORECASE):
            return phrase, relation
    return None


def _offset(anchor: Box, box: Box, axis: int) -> float:
    return centre(box)[axis] - centre(anchor)[axis]


def _gap(anchor: Box, box: Box, axis: int) -> float:
    return max(0.0, box[axis] - anchor[axis + 2], anchor[axis] - box[axis + 2])


def _beside(axis: int, sign: int, anchor: Box, boxes: Sequence[Box]) -> Box | None:
    gap = partial(_gap, anchor)
    ahead = [box for box in boxes if sign * _offset(anchor, box, axis) > 0 and gap(box, axis)]
    return min(ahead, key=lambda box: gap(box, axis) + 5 * gap(box, 1 - axis), default=None)


def _in_line(axis: int, anchor: Box, boxes: Sequence[Box]) -> Box | None:
    return min(boxes, key=lambda box: abs(_offset(anchor, box, 1 - axis)), default=None)


def _by_distance(sign: int, anchor: Box, boxes: Sequence[Box]) -> Box | None:
    return min(boxes, key=lambda box: sign * math.dist(centre(anchor), centre(box)), default=None)


def _inside(title: Box, boxes: Sequence[Box]) -> Box | None:
    """Picks a box in a panel, which is taken to reach down and to the right from its title."""
    under = [box for box in boxes if box[3] > title[1] and box[2] > title[0]]
    return _by_distance(1, title, under or boxes)


def _outside(title: Box, boxes: Sequence[Box]) -> Box | None:
    inside = _inside(title, boxes)
    return _by_distance(-1, title, [box for box in boxes if box != inside])


def _entry(index: int, title: Box, boxes: Sequence[Box]) -> Box | None:
    """Picks an entry of a list, which is taken to be the lines that start under its title."""
    indent = 4 * height(title)
    lines: list[Box] = []
    for box in sorted(boxes, key=lambda box: box[1]):
        if box[1] > (lines or [title])[-1][3] and abs(box[0] - title[0]) <= indent:
            lines.append(box)
    return lines[index] if index < len(lines) else None


# The first pattern that an instruction holds decides.
RELATIONS: dict[str, Relation] = {
    **{words: partial(_entry, index) for index, words in enumerate(_ORDINALS)},
    "farthest|furthest|most distant": partial(_by_distance, -1),
    "left": partial(_beside, X, -1),
    "above|over|on top of": partial(_beside, Y, -1),
    "below|under|beneath|underneath": partial(_beside, Y, 1),
    "nearest|closest|next to|near|beside": partial(_by_distance, 1),
    "right": partial(_beside, X, 1),
    "row|level with|horizontally": partial(_in_line, X),
    "column|vertically": partial(_in_line, Y),
    "outside|not in|not inside|not within": _outside,
    "inside|within": _inside,
}
