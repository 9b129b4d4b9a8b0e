"""Things that the browser's drag and drop moves into bins: columns, folders and playlists."""

from hitbox.authoring.actions.tasks import Question, Setting, Task, Widget, becomes
from hitbox.authoring.actions.words import words
from hitbox.authoring.drawing.vocabulary import vocabulary

TILE = (104, 92)


class Bins(Widget):
    thing_noun: str
    bin_noun: str
    sides = {"left": "to the left of", "right": "to the right of"}

    def fill(self, things: tuple[list[str], list[str]], bins: tuple[list[str], list[str]]) -> None:
        (self.things, self.unused_things), (self.bins, self.unused_bins) = things, bins
        self.homes: dict[str, str | None] = dict.fromkeys(self.things)
        self.forms = {"move": [self.into, self.into_neighbour]}

    def into(self) -> Question | None:
        thing, goal = self.rng.choice(self.things), self.rng.choice(self.bins)
        if self.homes[thing] == goal:
            return None
        say = self.wording(
            'Drag the {0} "{1}" into the "{3}" {2}.',
            'Move the "{1}" {0} to the {2} "{3}".',
            'Pick up the {0} "{1}" and drop it on the "{3}" {2}.',
        )
        task = self._task(say(self.thing_noun, thing, self.bin_noun, goal), thing, goal)
        return Question([task], {thing: self.unused_things, goal: self.unused_bins})

    def into_neighbour(self) -> Question | None:
        thing, at = self.rng.choice(self.things), self.rng.randrange(1, len(self.bins) - 1)
        anchor, goals = self.bins[at], (self.bins[at - 1], self.bins[at + 1])
        if self.homes[thing] in goals:
            return None
        say = self.wording(
            'Drag the {} "{}" into the {} directly {} "{}".',
            'Move the {} "{}" into the {} that is immediately {} "{}".',
        )
        twins = [
            self._task(say(self.thing_noun, thing, self.bin_noun, where, anchor), thing, goal, side)
            for (side, where), goal in zip(self.sides.items(), goals, strict=True)
        ]
        return Question(twins, {thing: self.unused_things, anchor: self.unused_bins})

    def _task(self, instruction: str, thing: str, goal: str, relation: str | None = None) -> Task:
        is_done = becomes(self.homes | {thing: goal})
        return Task(instruction, ("named", thing), ("named", goal), is_done, relation)


class Board(Bins):
    name, thing_noun, bin_noun = "board", "card", "column"

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        stages, unused = self.deal(words().stages, min(max(self.width / 165, 3), 6))
        stages.sort(key=words().stages.index)
        most = min(max((self.height - 60) // 62, 1), 4)
        homes = [stage for stage in stages for _ in range(self.rng.randint(1, most))]
        self.fill(self.deal(words().cards, len(homes)), (stages, unused))
        self.homes = dict(zip(self.things, homes, strict=False))
        self.people = {thing: self.rng.choice(vocabulary().people) for thing in self.things}


class Files(Bins):
    """The folders fill the first row, so that each has its neighbours beside it."""

    name, thing_noun, bin_noun = "files", "file", "folder"

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        across, down = (self.width - 16) // TILE[0], (self.height - 16) // TILE[1]
        files = [name for name in self.app.things if "." in name]
        folders = [name for name in self.app.things if "." not in name]
        self.fill(
            self.deal(files, min(across * (down - 1), 10)), self.deal(folders, min(across, 8))
        )


class Shelf(Bins):
    """Rows of mail or albums lie beside the application's first list."""

    name = "shelf"
    sides = {"above": "above", "below": "below"}

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        is_mail = self.app.kind == "mail"
        self.thing_noun, self.bin_noun = ("message", "folder") if is_mail else ("album", "playlist")
        self.icons = ("email_outline", "folder_outline") if is_mail else ("album", "playlist_play")
        things = self.deal(self.app.things, min((self.height - 8) / 48, 9))
        bins = next(iter(self.app.lists.values()))
        self.fill(things, self.deal(bins, (self.height - 12) / self.theme.row))
        self.people = {thing: self.rng.choice(vocabulary().people) for thing in self.things}
