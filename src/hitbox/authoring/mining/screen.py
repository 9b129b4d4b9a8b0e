"""Works out what is in view in a scene, what can be named, and how far apart things are.

Axis 0 runs across the screen, and axis 1 down it.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from hitbox.core.geometry import Box, area, centre, grow, height, intersection, width
from hitbox.datasets.scene import CONTROLS, Element, Scene

CONTAINERS = frozenset({"panel", "list", "popup"})
QUOTABLE = re.compile(r"\w[\w .,:&/+'…-]{1,27}")  # a name, not a sentence or a line of code
SMALLEST_TARGET = 10  # points, on either side

# A "Print" button is not the only one while a printer icon is in view.
MEANT_BY_ICON = {
    "bell": ("alerts", "notifications"),
    "clipboard": ("paste", "copy"),
    "download": ("export", "import", "save"),
    "eye": ("view", "preview", "hide"),
    "floppy disk": ("save",),
    "funnel": ("filter",),
    "gear": ("settings",),
    "house": ("home",),
    "magnifying glass": ("search", "find"),
    "padlock": ("lock",),
    "paperclip": ("attach",),
    "pencil": ("edit", "rename"),
    "plus": ("add", "new", "create"),
    "printer": ("print",),
    "pushpin": ("pin",),
    "question mark": ("help",),
    "refresh": ("reload", "sync", "retry", "reset", "update"),
    "scissors": ("cut", "trim"),
    "trash can": ("delete", "remove", "discard", "clear"),
}


class Screen:
    def __init__(self, scene: Scene) -> None:
        self.point = scene.scale
        self.by_id = {element.id: element for element in scene.elements}
        self.shown = [element for element in scene.elements if element.visible]
        self.leaves = [element for element in self.shown if element.role not in CONTAINERS]
        self.controls = [element for element in self.shown if element.role in CONTROLS]
        self._by_word: dict[str, list[Element]] = defaultdict(list)
        self._by_icon: dict[str, list[Element]] = defaultdict(list)
        for element in self.shown:
            for word in set(words_of(element.label).split()):
                self._by_word[word].append(element)
            if element.icon:
                self._by_icon[element.icon].append(element)
        unique = [element for element in self.shown if self._is_unique(element)]
        self.titled = [element for element in unique if element.role in CONTAINERS]
        self.anchors = [e for e in unique if e.role not in CONTAINERS and self.is_whole(e)]
        self.groups = list(self._groups())

    def is_whole(self, element: Element) -> bool:
        return not element.unclear and within(element.box, seen(element), self.point)

    def is_target(self, element: Element) -> bool:
        side = min(width(element.box), height(element.box))
        return self.is_whole(element) and side >= SMALLEST_TARGET * self.point

    def is_legible(self, element: Element) -> bool:
        words = element.label_box or element.box
        return not element.unclear and within(words, seen(element), self.point)

    def ancestors(self, element: Element) -> Iterator[int]:
        while element.parent in self.by_id:
            element = self.by_id[element.parent]
            yield element.id

    def panel_of(self, element: Element) -> int | None:
        panels = (id for id in self.ancestors(element) if self.by_id[id].role in ("panel", "popup"))
        return next(panels, None)

    def _namesakes(self, element: Element) -> list[Element]:
        """Returns all that its name might mean, itself included, or nothing if it has no name."""
        if not self.is_legible(element):
            return []
        if not element.label:
            # "The search icon" could also mean a button that reads "Search".
            name = element.icon or ""
            return self._by_icon[name] + self._labelled(name) if name else []
        label = element.label
        if not QUOTABLE.fullmatch(label) or not any(map(str.isalpha, label)):
            return []
        word = label.casefold()
        icons = [word, *(icon for icon, words in MEANT_BY_ICON.items() if word in words)]
        return self._labelled(label) + [
            other for icon in icons for other in self._by_icon[icon] if not other.label
        ]

    def _labelled(self, name: str) -> list[Element]:
        phrase = words_of(name)
        first = phrase.split()[0] if phrase.strip() else ""
        return [other for other in self._by_word[first] if phrase in words_of(other.label)]

    def _is_unique(self, element: Element) -> bool:
        # A panel and the list in it may share one drawn title.
        place = element.label_box or element.box
        return {other.label_box or other.box for other in self._namesakes(element)} == {place}

    def _groups(self) -> Iterator[list[Element]]:
        """Yields the controls that share a name which nothing else on the screen bears."""
        by_name = defaultdict(list)
        for control in self.controls:
            icon = None if control.label else control.icon
            by_name[control.role, control.label, icon].append(control)
        for group in by_name.values():
            ids = {member.id for member in group}
            if len(group) > 1 and {other.id for other in self._namesakes(group[0])} == ids:
                yield group


def seen(element: Element) -> Box:
    assert element.visible, "only what is in view is mined"
    return element.visible


def within(inner: Box, outer: Box, slack: float = 0) -> bool:
    return intersection(inner, grow(outer, slack)) == inner


def touching(elements: Iterable[Element], box: Box) -> list[Element]:
    """Returns those with a visible part in the box. It is quick, so it goes before finer tests."""
    left, top, right, bottom = box
    return [
        element
        for element in elements
        if (part := element.visible) and part[0] <= right and part[2] >= left
        if part[1] <= bottom and part[3] >= top
    ]


def alike(a: Element, b: Element) -> bool:
    small, large = sorted((area(a.box), area(b.box)))
    return a.role == b.role and bool(a.label) == bool(b.label) and large <= 2 * small


def words_of(label: str | None) -> str:
    """Returns the label's words, padded so that `in` matches whole words only."""
    return " " + " ".join(re.findall(r"\w+", (label or "").casefold())) + " "


def overlap(a: Box, b: Box, axis: int) -> float:
    """Returns the length that they share along an axis, which is negative for a gap."""
    return min(a[axis + 2], b[axis + 2]) - max(a[axis], b[axis])


def offset(start: Box, end: Box, axis: int) -> float:
    return centre(end)[axis] - centre(start)[axis]


def lines_up(a: Box, b: Box, axis: int) -> bool:
    """Tells whether the shorter lies almost wholly beside the longer."""
    return overlap(a, b, axis) >= 0.8 * min(a[axis + 2] - a[axis], b[axis + 2] - b[axis])


def centre_distance(a: Box, b: Box) -> float:
    return math.dist(centre(a), centre(b))


def edge_distance(a: Box, b: Box) -> float:
    return math.hypot(min(overlap(a, b, 0), 0), min(overlap(a, b, 1), 0))
