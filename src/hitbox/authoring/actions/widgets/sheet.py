"""A spreadsheet, in which a drag selects the cells between its two ends."""

import itertools
from collections.abc import Iterable
from string import ascii_uppercase

from hitbox.authoring.actions.tasks import NUMBERS, Question, Setting, Task, Widget

Cell = tuple[int, int]  # its column and row, from 0
GUTTER = 36  # for the row numbers
DIRECTIONS = (
    {"above": ("above", 0, -1), "below": ("below", 0, 1)},
    {"left": ("to the left of", -1, 0), "right": ("to the right of", 1, 0)},
)


class Sheet(Widget):
    name = "sheet"

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        rng, matrix = self.rng, self.app.matrix
        self.cell = (rng.randrange(82, 112), self.theme.text + rng.choice((9, 11, 13)))
        self.across = min((self.width - GUTTER) // self.cell[0], len(ascii_uppercase))
        self.down = self.height // self.cell[1] - 1
        self.headings = matrix.columns[: self.across - 1]
        self.names, self.unused = self.deal(matrix.cells, min(self.down - 1, 13))
        numbers = (f"{number:,}" for number in rng.sample(range(1001, 9999), 100))
        table = [["Name", *self.headings]]
        table += [[name, *itertools.islice(numbers, len(self.headings))] for name in self.names]
        self.unused_numbers = list(numbers)
        left = rng.randint(0, min(self.across - len(table[0]), 2))
        self.top = top = rng.randint(0, min(self.down - len(table), 2))
        self.values = {
            (left + x, top + y): value for y, row in enumerate(table) for x, value in enumerate(row)
        }
        self.where = {value: cell for cell, value in self.values.items()}
        self.figures = [value for row in table[1:] for value in row[1:]]
        self.forms = {
            "cells": [self.by_address, self.by_values, self.of_name, self.beside, self.beside]
        }

    def address(self, column: int, row: int) -> str:
        return f"{ascii_uppercase[column]}{row + 1}"

    def by_address(self) -> Question:
        corners = self.rng.sample(list(self.values), 2)
        first, last = zip(*map(sorted, zip(*corners, strict=True)), strict=True)
        # The other two corners would select the same cells, so the words rule them out.
        say = self.wording(
            "Select the range {0}:{1} by dragging between those two cells.",
            "Drag between cells {0} and {1} to select that range.",
        )
        instruction = say(self.address(*first), self.address(*last))
        return Question([self._task(instruction, first, last, _block(*corners))], {})

    def by_values(self) -> Question:
        one, other = self.rng.sample(self.figures, 2)
        say = self.wording(
            'Select a range by dragging between the cells that hold "{}" and "{}".',
            'Drag between the cell with "{}" and the cell with "{}" to select that block.',
        )
        ends = self.where[one], self.where[other]
        task = self._task(say(one, other), *ends, _block(*ends))
        return Question([task], dict.fromkeys((one, other), self.unused_numbers))

    def of_name(self) -> Question:
        name = self.rng.choice(self.names)
        x, y = self.where[name]
        say = self.wording(
            'Select the cells with the figures for "{}", without the name itself.',
            'Highlight all the figures to the right of "{}", and no other cell.',
        )
        wanted = [cell for cell in map(self.where.__getitem__, self.figures) if cell[1] == y]
        task = self._task(say(name), (x + 1, y), (x + len(self.headings), y), wanted)
        return Question([task], {name: self.unused})

    def beside(self) -> Question | None:
        value, number = self.rng.choice(self.figures), self.rng.choice((2, 3, 4))
        x, y = self.where[value]
        say = self.wording(
            'Select the {} cells directly {} the one that holds "{}".',
            'Highlight just the {} cells immediately {} "{}".',
        )
        twins = []
        for side, (where, across, down) in self.rng.choice(DIRECTIONS).items():
            cells = [(x + across * step, y + down * step) for step in range(1, number + 1)]
            if cells[-1] not in self.values:
                return None
            task = self._task(say(NUMBERS[number], where, value), cells[0], cells[-1], cells)
            twins.append(task._replace(relation=side))
        return Question(twins, {value: self.unused_numbers})

    def _task(
        self, instruction: str, first: Iterable[int], last: Iterable[int], wanted: Iterable[Cell]
    ) -> Task:
        addresses = {self.address(*cell) for cell in wanted}
        start, end = (("named", self.address(*cell)) for cell in (first, last))
        return Task(instruction, start, end, lambda selected: set(selected) == addresses)


def _block(one: Cell, other: Cell) -> list[Cell]:
    columns, rows = (range(min(ends), max(ends) + 1) for ends in zip(one, other, strict=True))
    return list(itertools.product(columns, rows))
