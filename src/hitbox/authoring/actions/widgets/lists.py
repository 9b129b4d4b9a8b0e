"""Lists and tabs that are reordered by the browser's drag and drop."""

from hitbox.authoring.actions.tasks import Question, Setting, Task, Widget, becomes


class Entries(Widget):
    """An entry lands in the gap that is nearest to the pointer."""

    name = "entries"
    noun, whole = "entry", "list"
    sides, ends = ("above", "below"), ("top", "bottom")

    def __init__(self, setting: Setting, names: list[str], icon: str = "") -> None:
        super().__init__(setting)
        self.icon = icon
        self.entries, self.unused = self.deal(names, self._room())
        self.forms = {"reorder": [self.beside, self.beside, self.between, self.to_end]}

    def beside(self) -> Question | None:
        moved, anchor = self.rng.sample(self.entries, 2)
        at = self.entries.index(anchor)
        if abs(self.entries.index(moved) - at) < 2:
            return None
        say = self.wording(
            'Drag the {0} "{1}" so that it sits directly {2} "{3}".',
            'Move the "{1}" {0} to just {2} "{3}".',
            'Reorder the {4}: put "{1}" immediately {2} "{3}".',
        )
        twins = []
        for behind, side in enumerate(self.sides):
            order = self._with(moved, self._without(moved).index(anchor) + behind)
            instruction = say(self.noun, moved, side, anchor, self.whole)
            twins.append(self._task(instruction, moved, at + behind, order, side))
        return Question(twins, dict.fromkeys((moved, anchor), self.unused))

    def between(self) -> Question | None:
        moved, gap = self.rng.choice(self.entries), self.rng.randrange(1, len(self.entries))
        first, second = self.entries[gap - 1 : gap + 1]
        if moved in (first, second):
            return None
        say = self.wording(
            'Drag the {} "{}" in between "{}" and "{}".',
            'Move the {} "{}" so that it lies between "{}" and "{}".',
        )
        order = self._with(moved, self._without(moved).index(second))
        task = self._task(say(self.noun, moved, first, second), moved, gap, order)
        return Question([task], {moved: self.unused})

    def to_end(self) -> Question:
        moved = self.rng.choice(self.entries[1:-1])
        say = self.wording(
            'Drag the {} "{}" to the {} of its {}.', 'Move the {} "{}" to the very {} of its {}.'
        )
        rest, (head, tail) = self._without(moved), self.ends
        goals = ((head, 0, [moved, *rest]), (tail, len(self.entries), [*rest, moved]))
        twins = [
            self._task(say(self.noun, moved, end, self.whole), moved, gap, order, end)
            for end, gap, order in goals
        ]
        return Question(twins, {moved: self.unused})

    def _room(self) -> float:
        return min((self.height - 12) / self.theme.row, self.rng.choice((6, 7)))

    def _without(self, moved: str) -> list[str]:
        return [entry for entry in self.entries if entry != moved]

    def _with(self, moved: str, index: int) -> list[str]:
        rest = self._without(moved)
        return [*rest[:index], moved, *rest[index:]]

    def _task(
        self, instruction: str, moved: str, gap: int, order: list[str], relation: str | None = None
    ) -> Task:
        return Task(instruction, ("named", moved), ("gap", gap), becomes(order), relation)


class Tabs(Entries):
    name = "tabs"
    noun, whole = "tab", "tab bar"
    sides, ends = ("before", "after"), ("start", "end")

    def _room(self) -> float:
        return 5
