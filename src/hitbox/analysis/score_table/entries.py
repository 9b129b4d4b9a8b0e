"""Takes from a run the little that a table needs, so that only one run is in memory at a time."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec
import numpy as np

from hitbox.analysis.figures import Official, Score, Sound
from hitbox.analysis.official import TagIndex, official_of
from hitbox.analysis.rivals import ItemSet, ItemSets
from hitbox.analysis.statistics.intervals import Flags, Numbers
from hitbox.analysis.statistics.slices import MOST_GROUPS, by_task
from hitbox.analysis.trust import ScoredPart, scored_parts
from hitbox.core.actions import ActionName
from hitbox.core.files import digest_of
from hitbox.datasets.official import Column, benchmark_of
from hitbox.models.cards.card import Card
from hitbox.runs.run import SEARCHED, Run

AVERAGE = Column("Avg.")
IMPORTED_SEARCH = "search"  # an import stands as plain, and its file does not name the method


class Setup(NamedTuple):
    """Says how a score was come by. An import has none."""

    weights: str  # the card's `model`, and the training step
    prompt: str
    resize: str
    version: str


class Rate(NamedTuple):
    accuracy: float
    low: float
    high: float
    members: Numbers  # the places of its items, in the order of their ids


class Entry(NamedTuple):
    """An entry is one model of one run, on one dataset, with one look or one search."""

    model: str
    dataset: str
    method: str
    origin: str
    setup: Setup | None
    score: Score
    official: Official | None
    marked: bool  # the model chose between marks
    unoffered: int  # items on which the model had to decline, and was not told how
    rates: dict[Column, Rate]  # empty where the score is withheld
    items: ItemSet
    hit: Flags  # in the order of the items' ids, as `screenshot` is
    screenshot: Numbers

    @property
    def planned(self) -> int:
        return self.score.n + self.score.errors + self.score.not_run

    @property
    def is_official(self) -> bool:
        return self.official is not None and not self.official.unofficial


def entries_of(run: Run, origin: str, sets: ItemSets, only: str | None) -> Iterator[Entry]:
    """Yields an entry for each dataset, or for `only` that one and with its columns."""
    for scored in scored_parts(run):
        part, info = scored.part, run.info
        if only not in (None, part.dataset) or not info.is_reported(part.condition):
            continue
        columns, official = scored.columns, official_of(scored)
        score = columns.score(columns.everything)
        order = np.argsort([row.item for row in scored.rows])
        places, rates = np.argsort(order), {}
        if isinstance(score, Sound):
            for column, index in _columns(scored) if only else ():
                if isinstance(own := columns.score(index), Sound):
                    rates[column] = _rate(own, places[index])
            rates[AVERAGE] = _rate(official or score, places)
        yield Entry(
            model=part.model,
            dataset=part.dataset,
            method=IMPORTED_SEARCH if scored.aid == SEARCHED else part.condition,
            origin=origin,
            setup=None if info.imported else _setup(scored),
            score=score,
            official=official,
            marked=any(row.marks for row in scored.rows),
            unoffered=_unoffered(scored),
            rates=rates,
            items=sets.of(scored.rows if rates else []),
            hit=columns.hit[order],
            screenshot=columns.screenshot[order],
        )


def _unoffered(scored: ScoredPart) -> int:
    absent = [row for row in scored.rows if row.target is None]
    if scored.run.info.imported or any(row.outcome == "hit" for row in absent):
        return 0
    return sum(not _card(scored, row.action or "click").can_refuse for row in absent)


def _card(scored: ScoredPart, action: ActionName) -> Card:
    """Returns the card as it asked for that action on this dataset."""
    model, dataset = scored.part.model, scored.part.dataset
    return scored.run.cards[model].asking(action, scored.run.info.offered_refusal(model, dataset))


def _rate(score: Sound | Official, places: Numbers) -> Rate:
    return Rate(score.accuracy, score.low, score.high, np.sort(places))


def _columns(scored: ScoredPart) -> list[tuple[Column, Numbers]]:
    """Returns a benchmark's own columns that hold items, or any other's primitives or groups."""
    if benchmark := benchmark_of(scored.part.dataset):
        index = TagIndex(scored.rows, benchmark)
        found = ((column, index.members(column)) for column in benchmark.columns)
        return [(column, members) for column, members in found if len(members)]
    groups = by_task(scored.rows)
    shown = groups if len(groups) <= MOST_GROUPS else []
    return [(Column(each.label, frozenset([each.name])), each.members) for each in shown]


def _setup(scored: ScoredPart) -> Setup:
    info, card = scored.run.info, _card(scored, "click")
    drags = [_card(scored, "drag")] if any(row.wants_drag for row in scored.rows) else []
    words = [
        part
        for it in (card, *drags)
        for part in (it.system, it.prompt, it.prefill, it.tools, it.can_refuse and it.refusal)
    ]
    stored = info.datasets.get(scored.part.dataset)
    of_dataset = f", dataset {stored.version}" if stored and stored.version else ""
    return Setup(
        weights=card.model if info.step is None else f"{card.model} at step {info.step}",
        prompt=f"{info.options.get('prompt') or 'card'} {digest_of(words)[:6]}",
        resize=_resize(card),
        version=f"hitbox {info.versions.get('hitbox', 'unknown')}{of_dataset}",
    )


def _resize(card: Card) -> str:
    if isinstance(card.resize, str):
        return card.resize
    keys = msgspec.to_builtins(card.resize) or {}
    return ", ".join(f"{key}={value}" for key, value in keys.items()) or "none"
