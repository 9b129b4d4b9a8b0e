"""Parses an instruction into a question about a scene."""

import re
from typing import NamedTuple

from hitbox.datasets.scene import Element, Scene

COUNTING = "first second third fourth fifth sixth seventh eighth ninth tenth"
PLACES = {word: place for place, word in enumerate(COUNTING.split(), start=1)}

MEANINGS = {
    "left": ("rel_pos_horizontal", "left"),
    "right": ("rel_pos_horizontal", "right"),
    "above": ("rel_pos_vertical", "above"),
    "below": ("rel_pos_vertical", "below"),
    "inside": ("containment", "inside"),
    "outside": ("containment", "outside"),
    "row": ("alignment", "row"),
    "column": ("alignment", "column"),
    "nearest": ("proximity", "nearest"),
    "closest": ("proximity", "nearest"),
    "farthest": ("proximity", "farthest"),
    "furthest": ("proximity", "farthest"),
    "visible": ("occlusion", "visible"),
    "covered": ("occlusion", "covered"),
    "hidden": ("occlusion", "covered"),
    **{word: ("list_ordinal", word) for word in PLACES},
}


class UnsoundError(Exception):
    """An instruction has no one fair answer, and the message says why."""


class Name(NamedTuple):
    text: str
    is_icon: bool

    def __str__(self) -> str:
        return f"the {self.text} icon" if self.is_icon else f'"{self.text}"'

    def is_borne_by(self, element: Element) -> bool:
        if self.is_icon:
            return element.icon == self.text
        return (element.label or "").casefold() == self.text.casefold()

    def might_mean(self, element: Element) -> bool:
        """Tells whether the element bears this name, even as only a part of its words."""
        as_words = rf"(?<!\w){re.escape(self.text.casefold())}(?!\w)"
        label = (element.label or "").casefold()
        return self.is_borne_by(element) or bool(re.search(as_words, label))


class Question(NamedTuple):
    primitive: str
    relation: str
    names: list[Name]  # in the order spoken
    words: set[str]  # the rest


def parse(instruction: str, scene: Scene) -> Question:
    icons = sorted({e.icon for e in scene.elements if e.icon}, key=len, reverse=True)
    known = "".join(f"{re.escape(icon)}|" for icon in icons)
    pattern = re.compile(rf'"([^"]+)"|\b({known}\w+) icon\b')
    names = [Name(label or icon, bool(icon)) for label, icon in pattern.findall(instruction)]
    words = re.findall(r"[\w-]+", pattern.sub(" ", instruction).lower())
    meanings = [MEANINGS[word] for word in words if word in MEANINGS]
    if len(meanings) != 1:
        raise UnsoundError(f"its instruction states {len(meanings)} relations, not one")
    return Question(*meanings[0], names, set(words))
