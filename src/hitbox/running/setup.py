"""Loads and checks everything that a run will use, before any work."""

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar

from hitbox.core.errors import UsageError
from hitbox.core.files import digest_of
from hitbox.core.text import count
from hitbox.datasets.catalog import load_datasets
from hitbox.datasets.item import Dataset, Item, first_screenshots
from hitbox.models.backends.base import Backend
from hitbox.models.cards.card import Card
from hitbox.models.cards.loading import load_card
from hitbox.models.cards.prices import prices_of
from hitbox.running.conditions import Combination
from hitbox.running.options import Options
from hitbox.runs.row import Key
from hitbox.runs.run import PLAIN, Part, Plan

Named = TypeVar("Named", Card, Dataset)


class Case(NamedTuple):
    """A case is one item, put to one model under one condition."""

    model: str
    dataset: str
    condition: str
    item: Item

    @property
    def key(self) -> Key:
        return Key(self.model, self.dataset, self.condition, self.item.id)

    @property
    def screen(self) -> tuple[str, str]:
        return (self.dataset, self.item.screenshot)


@dataclass
class Setup:
    cards: dict[str, Card]
    datasets: dict[str, Dataset]
    conditions: dict[str, Combination]
    planner: Card | None = None
    limit: int | None = None
    shuffled: bool = False
    backends: dict[str, Backend] = field(default_factory=dict)  # of the models that are in memory
    notes: list[str] = field(default_factory=list)

    @property
    def every_card(self) -> dict[str, Card]:
        return {**self.cards, **({self.planner.name: self.planner} if self.planner else {})}

    @cached_property
    def items(self) -> dict[str, list[Item]]:
        """Gives each dataset's items within --limit."""
        return {
            name: first_screenshots(dataset.items, self.limit) if self.limit else dataset.items
            for name, dataset in self.datasets.items()
        }

    @cached_property
    def cases(self) -> list[Case]:
        """Lists cases by model and then screenshot, so that weights load once and caches hit."""
        return [
            Case(model, dataset.name, name, item)
            for model in self.cards
            for dataset in self.datasets.values()
            for questions in _by_screenshot(self.items[dataset.name])
            for name, condition in self.conditions.items()
            for item in questions
            if not condition.lacks(item, dataset)
        ]

    @cached_property
    def queue(self) -> list[Case]:
        """Lists the cases as they are asked. Shuffled, any beginning is a fair sample."""
        controls = any(each.traits.purpose == "control" for each in self.conditions.values())
        if not (self.shuffled or controls):
            return self.cases
        screens = sorted({case.screen for case in self.cases})
        if self.shuffled:
            random.Random(0).shuffle(screens)
        else:  # in the order of `Dataset.stand_in`, so that a borrowed screenshot is still at hand
            screens.sort(key=lambda screen: (screen[0], digest_of(screen[1])))
        places = {screen: place for place, screen in enumerate(screens)}
        models = list(self.cards)
        return sorted(self.cases, key=lambda case: (models.index(case.model), places[case.screen]))

    def backend(self, name: str) -> Backend:
        return self.backends.get(name) or self.every_card[name].create_backend()

    def plan_for(self, selected: Iterable[Case]) -> Plan:
        """Lists the rows that are owed in the order of `cases`, whatever order they run in."""
        keys = {case.key for case in selected}
        parts: dict[tuple[str, str, str], list[str]] = {}
        for case in self.cases:
            if case.key in keys:
                parts.setdefault(case[:3], []).append(case.item.id)
        return tuple(Part(*name, tuple(items)) for name, items in parts.items())

    def cases_in(self, plan: Plan) -> list[Case]:
        keys = {key for part in plan for key in part.row_keys()}
        return [case for case in self.queue if case.key in keys]

    def offered_by(self, dataset: Dataset) -> tuple[str, ...]:
        """Names the models to whose prompts a dataset adds the offer of a refusal."""
        actions = {item.action for item in dataset.items} if dataset.offer_refusal else ()
        return tuple(
            name
            for name, card in self.cards.items()
            if not card.offer_refusal
            if any(card.asking(action, offer_refusal=True).offer_refusal for action in actions)
        )

    def check_drags(self, plan: Plan) -> None:
        """Refuses to ask a model for what it cannot do, which would score as if it had tried."""
        has_drags = any(item.action == "drag" for items in self.items.values() for item in items)
        for name, card in self.cards.items():
            cases = self.cases_in(plan) if has_drags and not card.can_drag else ()
            own = (case for case in cases if case.model == name and case.item.action == "drag")
            if drags := {(case.dataset, case.item.id) for case in own}:
                raise UsageError(
                    f"{name} cannot drag, and the selection has {count(len(drags), 'drag item')}, "
                    f'such as {min(drags)[1]!r}: leave them out with -m "not drag" (in Python, '
                    'select=lambda item: item.action == "click"). '
                    "If the model can drag, give its card a drag_prompt."
                )


def share_of(cases: list[Case], shard: tuple[int, int] | None) -> list[Case]:
    """Screenshots are dealt out in turn, so that each is read by one shard."""
    if shard is None:
        return cases
    index, shards = shard
    screens = set(sorted({case.screen for case in cases})[index - 1 :: shards])
    return [case for case in cases if case.screen in screens]


def prepare(options: Options) -> Setup:
    cards = [_card(model, options.base_url, options.prompt) for model in options.models]
    datasets = load_datasets(options.datasets)
    given = (each for each in (*options.models, options.planner) if isinstance(each, Backend))
    setup = Setup(
        cards=_by_name(cards, "give one another `name`, as in --model=CARD,name=NEW"),
        conditions={name: Combination(name) for name in [PLAIN, *options.conditions]},
        planner=_card(options.planner) if options.planner else None,
        datasets=_by_name(datasets, "drop one, or rename its folder"),
        limit=options.limit,
        shuffled=options.stop_early,
        backends={backend.card.name: backend for backend in given},
    )
    _check_needs(setup, options)
    setup.notes = [*_card_notes(setup), *_dataset_notes(setup)]
    return setup


def _card(model: str | Backend, base_url: str | None = None, prompt: str | None = None) -> Card:
    if isinstance(model, str):
        return load_card(model, base_url, prompt)
    if base_url or prompt:
        raise UsageError(f"{model.card.name} is in memory: drop base_url and prompt.")
    return model.card


def _by_name(things: Iterable[Named], way_out: str) -> dict[str, Named]:
    named: dict[str, Named] = {}
    for thing in things:
        if thing.name in named:
            kind = "models" if isinstance(thing, Card) else "datasets"
            raise UsageError(f"two {kind} are named {thing.name!r}: {way_out}.")
        named[thing.name] = thing
    return named


def _by_screenshot(items: list[Item]) -> Iterable[list[Item]]:
    screens: dict[str, list[Item]] = {}
    for item in items:
        screens.setdefault(item.screenshot, []).append(item)
    return screens.values()


def _check_needs(setup: Setup, options: Options) -> None:
    planner = setup.planner
    if planner and setup.cards.get(planner.name, planner) != planner:
        raise UsageError(f"a model is also named {planner.name!r}: add ,name=NEW to --planner.")
    for name, condition in setup.conditions.items():
        if condition.needs_planner and not planner:
            raise UsageError(f"{name} needs a planner: name any card with --planner.")
        if condition.fitted:
            for card in setup.cards.values():
                if not card.has_hidden_states:
                    raise UsageError(
                        f"{name} needs hidden states, which {card.name}'s {card.backend} backend "
                        "does not give: use a transformers card."
                    )
            if not options.steer_from:
                raise UsageError(f"{name} needs a finished run to fit on: add --steer-from=DIR.")
    for card in setup.every_card.values():
        if options.max_cost is not None and card.served and not prices_of(card):
            raise UsageError(
                f"--max-cost needs the prices of {card.name}, and none are known for this model at "
                "this server: add prices.input=USD,prices.output=USD (for a million tokens) to its "
                "card, or priced_by=VENDOR if a gateway bills it as that vendor does."
            )


def _card_notes(setup: Setup) -> Iterable[str]:
    asked = Counter(
        (item.action, setup.datasets[name].offer_refusal)
        for name, items in setup.items.items()
        for item in items
        if item.target is None
    )
    for card in setup.cards.values():
        yield from card.warnings()
        absent = sum(number for how, number in asked.items() if not card.asking(*how).can_refuse)
        if absent and not card.declines_unasked:
            yield (
                f"{count(absent, 'item')} can only be answered by declining, and the prompt of "
                f"{card.name} offers no way to: add offer_refusal=true to its card."
            )


def _dataset_notes(setup: Setup) -> Iterable[str]:
    """Refuses a condition that fits no item. A control only says so, as --controls is a habit."""
    for dataset in setup.datasets.values():
        yield from dataset.notes
    total = sum(map(len, setup.items.values()))
    for name, condition in setup.conditions.items():
        lacking = Counter(
            (dataset.name, need)
            for dataset in setup.datasets.values()
            for item in setup.items[dataset.name]
            if (need := condition.lacks(item, dataset))
        )
        for (source, need), number in lacking.items():
            if lacking.total() == total and condition.traits.purpose != "control":
                raise UsageError(
                    f"{name} needs {need}, which {source} lacks: drop it, or use another dataset."
                )
            yield f"{name} cannot be built for {count(number, 'item')} of {source} without {need}."
