"""Chooses a page's items: the kinds in equal shares, and only those that the browser proves."""

import random
import re
from collections import Counter
from dataclasses import dataclass, field

from msgspec.structs import replace

from hitbox.authoring.actions.pages import Page
from hitbox.authoring.actions.stage import Claim, Stage
from hitbox.authoring.actions.tasks import KINDS, UNORDERED, Form, Question
from hitbox.authoring.chance import shuffled
from hitbox.core.geometry import Box, height, width
from hitbox.datasets.item import Item, tags_of

ABSENT_SHARE = 0.1
MOST_OF_A_KIND = 4  # on one page
ATTEMPTS = 20  # to find a fair question of one form
LEAST_SIDE = 6  # of a region, in CSS pixels


@dataclass
class Tally:
    """A tally counts, by kind, over the whole set."""

    items: Counter[str] = field(default_factory=Counter)
    absent: Counter[str] = field(default_factory=Counter)
    dropped: Counter[str] = field(default_factory=Counter)  # answers that failed in the browser


class Chooser:
    def __init__(
        self, page: Page, stage: Stage, screenshot: str, tally: Tally, rng: random.Random
    ) -> None:
        self._page, self._stage, self._screenshot = page, stage, screenshot
        self._tally, self._rng = tally, rng
        self._text = stage.text.casefold()
        self._asked: set[object] = set()
        self.claims: list[Claim] = []

    def choose(self, most: float) -> list[Item]:
        """Takes the kind that lags most, again and again. A last pair may pass `most` by one."""
        kinds = [kind for kind in KINDS if any(kind in p.widget.forms for p in self._page.panes)]
        items: list[Item] = []
        here: Counter[str] = Counter()
        while kinds and len(items) < most:
            kind = min(kinds, key=self._tally.items.__getitem__)
            made = self._take(kind)
            items += made
            here[kind] += len(made)
            if not made or here[kind] >= MOST_OF_A_KIND:
                kinds.remove(kind)
        return items

    def _take(self, kind: str) -> list[Item]:
        """Keeps to one form for a while, or those that are easily asked would crowd it out."""
        forms = [
            (number, form)
            for number, pane in enumerate(self._page.panes)
            for form in pane.widget.forms.get(kind, ())
        ]
        for pane, form in shuffled(self._rng, forms):
            for _ in range(ATTEMPTS):
                if items := self._try(kind, pane, form):
                    return items
        return []

    def _try(self, kind: str, pane: int, form: Form) -> list[Item]:
        if not (question := form()) or not self._is_clear_and_new(question, pane):
            return []
        tasks, absent = shuffled(self._rng, question.tasks), None
        # Every form of words gets its turn here, so none gives away that a target is absent.
        if self._tally.absent[kind] + 0.5 < ABSENT_SHARE * self._tally.items[kind]:
            tasks = tasks[:1]
            if not (absent := self._with_spare(tasks[0].instruction, question)):
                return []
        measured = (self._stage.measure(task, pane, kind not in UNORDERED) for task in tasks)
        claims = [each for each in measured if each and all(map(_is_roomy, each.regions))]
        if len(claims) < len(tasks):
            return []
        self._asked |= {(pane, task.start) for task in tasks} | _names(tasks[0].instruction)
        if failed := sum(not self._stage.proves(claim) for claim in claims):
            self._tally.dropped[kind] += failed
            return []
        self.claims += claims
        return self._items(kind, claims, absent)

    def _is_clear_and_new(self, question: Question, pane: int) -> bool:
        """Each name is on the page once, and no earlier question has used it, or its start."""
        names = _names(question.tasks[0].instruction)
        found = (re.findall(rf"(?<!\w){re.escape(name.casefold())}", self._text) for name in names)
        used = {*names, *((pane, task.start) for task in question.tasks)}
        return all(len(each) == 1 for each in found) and not used & self._asked

    def _with_spare(self, instruction: str, question: Question) -> str | None:
        """Swaps one name for another of its kind, of which not even the stem is on the page."""
        swaps = [
            (name, spare)
            for name, spares in question.spares.items()
            for spare in spares
            if spare.casefold()[: max(len(spare) - 3, 4)] not in self._text
        ]
        if not swaps:
            return None
        first = self._rng.randrange(len(swaps))
        for name, spare in swaps[first:] + swaps[:first]:
            if question.suits(spare):
                return instruction.replace(f'"{name}"', f'"{spare}"')
        return None

    def _items(self, kind: str, claims: list[Claim], absent: str | None) -> list[Item]:
        items = [self._item(kind, claim) for claim in claims]
        if absent:
            self._tally.absent[kind] += 1
            missing = replace(items[0], instruction=absent, target=None, to=None)
            items = [replace(items[0], relation="present"), replace(missing, relation="absent")]
        first = self._tally.items[kind] + 1
        self._tally.items[kind] += len(items)
        pair = f"{kind}-pair-{first:03}" if len(items) > 1 else None
        numbered = enumerate(shuffled(self._rng, items), start=first)
        return [replace(item, id=f"{kind}-{number:03}", pair=pair) for number, item in numbered]

    def _item(self, kind: str, claim: Claim) -> Item:
        page = self._page
        target, *ends = (_scaled(box, page.ratio) for box in claim.regions)
        theme = "dark" if page.theme.dark else "light"
        return Item(
            id="",
            screenshot=self._screenshot,
            size=(round(page.viewport[0] * page.ratio), round(page.viewport[1] * page.ratio)),
            instruction=claim.task.instruction,
            target=target,
            relation=claim.task.relation,
            source="synthetic",
            tags=tags_of(task=kind, application=page.app.kind, theme=theme),
            action="drag" if ends else "click",
            to=ends[0] if ends else None,
            ordered=claim.ordered,
        )


def _names(instruction: str) -> set[str]:
    return set(re.findall(r'"([^"]+)"', instruction))


def _is_roomy(box: Box) -> bool:
    return min(width(box), height(box)) >= LEAST_SIDE


def _scaled(box: Box, ratio: float) -> Box:
    left, top, right, bottom = (round(edge * ratio, 2) for edge in box)
    return (left, top, right, bottom)
