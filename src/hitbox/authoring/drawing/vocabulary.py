"""Reads the made-up applications' words from vocabulary.yaml."""

import itertools
import random
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import msgspec

from hitbox.authoring.chance import shuffled
from hitbox.authoring.drawing.icons import ACTIONS, TOOLS
from hitbox.core.files import convert
from hitbox.core.yaml_files import read_yaml

# A setting's value picks its control: words a drop-down, true a switch, a number a slider.
Form = dict[str, str | bool | int]


class Matrix(msgspec.Struct):
    """A matrix is a table with gaps, in each of which stands a button."""

    title: str
    actions: list[str]
    columns: list[str]
    rows: list[str]
    cells: list[str]


class Application(msgspec.Struct):
    kind: str
    view: str
    names: list[str]
    tabs: list[str]
    tools: list[str]
    commands: list[str]
    lists: dict[str, list[str]]  # by "title" or "title/icon"
    forms: dict[str, Form]
    matrix: Matrix
    things: list[str] = []  # what its main view shows
    lines: list[str] = []


class Vocabulary(msgspec.Struct):
    applications: list[Application]
    people: list[str]
    menus: list[str]
    repeated: list[str]
    single: list[str]
    menu_entries: list[str]
    notices: dict[str, str]
    statuses: list[str]
    options: dict[str, list[str]]
    palettes: list[str]


@cache
def vocabulary() -> Vocabulary:
    path = Path(__file__).with_suffix(".yaml")
    return convert(read_yaml(path), Vocabulary, str(path))


class Decks:
    """Deals names across one screen, so that none comes twice until its deck runs out."""

    def __init__(self, rng: random.Random) -> None:
        def deck(names: Sequence[str]) -> Iterator[str]:
            return itertools.cycle(shuffled(rng, names))

        self.repeated = deck(vocabulary().repeated)
        self.single = deck(vocabulary().single)
        self.action_icons = deck(list(ACTIONS))
        self.tool_icons = deck(list(TOOLS))
        self.options = deck(list(vocabulary().options))
        self.palettes = deck(vocabulary().palettes)
