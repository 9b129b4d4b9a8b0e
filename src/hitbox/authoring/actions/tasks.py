"""A task says three things apart: its words, where the mouse goes, and what must come of it."""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from hitbox.authoring.chance import shuffled
from hitbox.authoring.drawing.themes import Theme
from hitbox.authoring.drawing.vocabulary import Application
from hitbox.core.geometry import Size

KINDS = ("select_text", "caret", "slider", "reorder", "move", "resize", "cells")
UNORDERED = ("select_text", "cells")
NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five"}

Place = tuple[str | float, ...]  # a function of page/regions.js, and its arguments


class Task(NamedTuple):
    instruction: str  # it quotes every name that it takes from the screen
    start: Place
    end: Place | None  # None for a click
    is_done: Callable[[Any], bool]  # judges the widget's state, and knows nothing of the places
    relation: str | None = None


class Question(NamedTuple):
    tasks: Sequence[Task]  # one, or twins
    spares: Mapping[str, Sequence[str]]  # for a quoted name, others of its kind that are not drawn
    suits: Callable[[str], bool] = bool  # whether the instruction makes sense with a spare


Form = Callable[[], Question | None]  # None: this draw of chance made no fair question


class Setting(NamedTuple):
    """A setting is what a widget is made from. Its size is that of the pane below the title."""

    rng: random.Random
    app: Application
    theme: Theme
    size: Size


class Widget:
    name: str
    forms: dict[str, list[Form]]  # by kind of task

    def __init__(self, setting: Setting) -> None:
        self.rng, self.app, self.theme, (self.width, self.height) = setting

    def deal(self, names: Sequence[str], most: float) -> tuple[list[str], list[str]]:
        """Returns some names to draw, and the rest, of which there is at least one."""
        names, drawn = shuffled(self.rng, names), min(int(most), len(names) - 1)
        return names[:drawn], names[drawn:]

    def wording(self, *templates: str) -> Callable[..., str]:
        """Picks one wording, for both twins."""
        return self.rng.choice(templates).format


def becomes(expected: object) -> Callable[[Any], bool]:
    return lambda state: bool(state == expected)
