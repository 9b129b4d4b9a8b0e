"""Shapes on a grid with rulers. An edge counts as on the grid line that is nearest to it."""

import itertools

from hitbox.authoring.actions.tasks import NUMBERS, Place, Question, Setting, Task, Widget, becomes
from hitbox.authoring.actions.words import words
from hitbox.authoring.chance import shuffled

EDGES = ("left", "top", "right", "bottom")
RULER = 34
Shape = list[int]  # the grid line of each edge


class Canvas(Widget):
    def lay_out(self, names: list[str], step: int) -> None:
        self.step, self.unit = step, self.rng.choice((10, 20, 50, 100))
        # The last lines that have room for their numbers, and for a drag that goes a little far.
        self.last = [(side - RULER - step // 2 - 2) // step for side in (self.width, self.height)]
        shares = [_shares(last) for last in self.last]
        plots = shuffled(self.rng, list(itertools.product(*shares)))
        labels, self.unused = self.deal(names, min(len(plots), 5))
        self.shapes: dict[str, Shape] = {}
        for label, (across, down) in zip(labels, plots, strict=False):
            (left, right), (top, bottom) = self._stretch(across, 2), self._stretch(down, 1)
            self.shapes[label] = [left, top, right, bottom]

    def _stretch(self, lines: range, shortest: int) -> tuple[int, int]:
        length = self.rng.randint(shortest, max(min(len(lines) - 1, shortest + 2), shortest))
        start = self.rng.choice(lines[:-length] or lines[:1])
        return start, start + length

    def reshape(
        self, instruction: str, label: str, lines: dict[int, int], places: tuple[Place, Place]
    ) -> Task | None:
        """Asks for some edges to go to other lines, if the shape stays whole and on the grid."""
        old = self.shapes[label]
        left, top, right, bottom = new = [lines.get(edge, old[edge]) for edge in range(4)]
        if new == old or not (
            0 < left < right <= self.last[0] and 0 < top < bottom <= self.last[1]
        ):
            return None
        return Task(instruction, *places, becomes(self.shapes | {label: new}))

    def ask(self, label: str, tasks: dict[str | None, Task | None]) -> Question | None:
        made = [task._replace(relation=relation) for relation, task in tasks.items() if task]
        return Question(made, {label: self.unused}) if len(made) == len(tasks) else None


class Frames(Canvas):
    """A frame is resized by any point of an edge, as in a design tool."""

    name = "frames"

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.lay_out(words().frames, self.rng.choice((40, 44, 48)))
        self.forms = {"resize": [self.to_mark, self.outwards]}

    def to_mark(self) -> Question | None:
        label, edge = self.rng.choice(list(self.shapes)), self.rng.randrange(4)
        line = self.rng.randint(1, self.last[edge % 2])
        say = self.wording(
            'Drag the {} edge of the "{}" frame to {} on the ruler.',
            'Resize the frame "{1}" so that its {0} edge is at the ruler\'s {2} mark.',
        )
        task = self._edge(say(EDGES[edge], label, line * self.unit), label, edge, line)
        return self.ask(label, {None: task})

    def outwards(self) -> Question | None:
        label, axis = self.rng.choice(list(self.shapes)), self.rng.randrange(2)
        number = self.rng.choice((1, 2, 3))
        say = self.wording(
            'Enlarge the "{}" frame by {}, by dragging its {} edge.',
            'Drag the {2} edge of the frame "{0}" outwards by {1}.',
        )
        twins: dict[str | None, Task | None] = {}
        for edge, by in ((axis, -number), (axis + 2, number)):
            instruction = say(label, _squares(number), EDGES[edge])
            twins[EDGES[edge]] = self._edge(instruction, label, edge, self.shapes[label][edge] + by)
        return self.ask(label, twins)

    def _edge(self, instruction: str, label: str, edge: int, line: int) -> Task | None:
        places = ("edge", label, EDGES[edge]), ("line", label, EDGES[edge], line)
        return self.reshape(instruction, label, {edge: line}, places)


class Notes(Canvas):
    """A note is resized by the grip that the browser puts in its corner."""

    name = "notes"

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.lay_out(words().notes, self.rng.choice((52, 56, 60)))
        self.forms = {"resize": [self.to_crossing, self.by_squares]}

    def to_crossing(self) -> Question | None:
        label = self.rng.choice(list(self.shapes))
        x, y = (line + self.rng.randint(-2, 3) for line in self.shapes[label][2:])
        say = self.wording(
            'Resize the "{}" box so that its corner grip is at {} across, {} down on the rulers.',
            'Drag the grip of the box "{}" to {} on the top ruler and {} on the side ruler.',
        )
        task = self._corner(say(label, x * self.unit, y * self.unit), label, x, y)
        return self.ask(label, {None: task})

    def by_squares(self) -> Question | None:
        label, number = self.rng.choice(list(self.shapes)), self.rng.choice((1, 1, 2))
        x, y = self.shapes[label][2:]
        say = self.wording(
            'Drag the corner grip of the "{}" box {} to the {}.',
            'Resize the box "{}" by moving its corner grip {} straight to the {}.',
        )
        twins: dict[str | None, Task | None] = {
            side: self._corner(say(label, _squares(number), side), label, x + by, y)
            for side, by in (("left", -number), ("right", number))
        }
        return self.ask(label, twins)

    def _corner(self, instruction: str, label: str, x: int, y: int) -> Task | None:
        return self.reshape(instruction, label, {2: x, 3: y}, (("grip", label), ("crossing", x, y)))


def _shares(last: int) -> list[range]:
    """Divides the grid lines from 1 to `last` into runs of three or more, one for each shape."""
    runs = max(last // 4, 2 if last >= 6 else 1)
    return [range(1 + last * run // runs, 1 + last * (run + 1) // runs) for run in range(runs)]


def _squares(number: int) -> str:
    return f"{NUMBERS[number]} grid squares" if number > 1 else "one grid square"
