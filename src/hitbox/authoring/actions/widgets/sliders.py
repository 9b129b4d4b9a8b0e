"""The browser's own sliders, with a numbered tick at every value."""

from typing import NamedTuple

from hitbox.authoring.actions.tasks import NUMBERS, Question, Setting, Task, Widget, becomes
from hitbox.authoring.actions.words import words

SCALES = (
    range(0, 101, 10),
    range(0, 101, 20),
    range(11),
    range(1, 10),
    range(0, 41, 5),
    range(0, 201, 25),
    range(2, 17, 2),
    range(10, 81, 10),
    range(0, 61, 5),
    range(21),
)
HEIGHT = 74  # of one, with its label and ticks
LEAST_STEP = 26


class Slider(NamedTuple):
    label: str
    ticks: range
    value: int


class Sliders(Widget):
    name = "sliders"

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        names = words().workspaces[self.app.kind].sliders
        labels, self.unused = self.deal(names, min((self.height - 12) / HEIGHT, 5))
        fitting = [ticks for ticks in SCALES if len(ticks) * LEAST_STEP <= self.width - 24]
        scales = self.rng.choices(fitting, k=len(labels))
        values = [ticks[round(self.rng.triangular(0, len(ticks) - 1))] for ticks in scales]
        self.sliders = list(map(Slider, labels, scales, values))
        self.thumb = self.rng.choice((12, 16, 18))
        self.forms = {"slider": [self.to_value, self.by_ticks]}

    def to_value(self) -> Question:
        slider = self.rng.choice(self.sliders)
        goal = self.rng.choice([tick for tick in slider.ticks[1:-1] if tick != slider.value])
        say = self.wording(
            'Drag the handle of the "{}" slider to {}.',
            'Set "{}" to {} by dragging its handle.',
            'Grab the handle of "{}" and slide it to the {} mark.',
        )
        task = self._task(say(slider.label, goal), slider, slider.ticks.index(goal), goal)
        return Question([task], {slider.label: self.unused})

    def by_ticks(self) -> Question | None:
        label, ticks, value = slider = self.rng.choice(self.sliders)
        number, now = self.rng.choice((2, 3)), ticks.index(value)
        if not number < now < len(ticks) - 1 - number:
            return None
        say = self.wording(
            'Drag the handle of the "{}" slider {} ticks to the {}.',
            'Grab the handle of "{}" and move it {} marks to the {}.',
        )
        twins = [
            self._task(
                say(label, NUMBERS[number], side), slider, now + by, value + by * ticks.step
            )._replace(relation=side)
            for side, by in (("left", -number), ("right", number))
        ]
        return Question(twins, {label: self.unused})

    def _task(self, instruction: str, slider: Slider, tick: int, goal: int) -> Task:
        values = {each.label: each.value for each in self.sliders} | {slider.label: goal}
        is_done = becomes({"values": values, "jumped": False})
        return Task(instruction, ("thumb", slider.label), ("tick", slider.label, tick), is_done)
