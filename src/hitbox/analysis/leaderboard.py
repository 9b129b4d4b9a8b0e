"""Ranks models on each dataset, and says how the primitives bear on the other datasets."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

import numpy as np

from hitbox.analysis.curves import Curve, Taken, curves_of
from hitbox.analysis.figures import DETAILED, Difference, Figure, Score, Slice, Sound, Withheld
from hitbox.analysis.rivals import ItemSet, ItemSets, comparable, origins, told_apart
from hitbox.analysis.statistics.across_models import (
    FEWEST_MODELS,
    Correlation,
    Regression,
    correlate,
    regress,
)
from hitbox.analysis.statistics.columns import codes
from hitbox.analysis.statistics.paired import against_first
from hitbox.analysis.summary import PartResult, Summary
from hitbox.analysis.wording import doubts, qualified
from hitbox.core.text import count
from hitbox.runs.row import Row
from hitbox.runs.run import PLAIN, Aid, Run

_FACETS = (*DETAILED, "group", "ui_type")


class Contender(NamedTuple):
    """A contender is one model of one run, on one dataset."""

    name: str
    run: Run
    result: PartResult
    rows: list[Row]
    items: ItemSet
    aid: Aid


def _entries_of(runs: list[tuple[Run, Summary]]) -> list[Contender]:
    parts = [(run, summary, part) for run, summary in runs for part in run.info.plain_parts]
    origin, sets = origins([run for run, _ in runs]), ItemSets()
    names = told_apart([(part.model, part.dataset, origin[run.folder]) for run, _, part in parts])
    entries = []
    for name, (run, summary, part) in zip(names, parts, strict=True):
        if result := summary.result(part.model, part.dataset, PLAIN):
            rows = run.rows_of(part)
            entries.append(Contender(name, run, result, rows, sets.of(rows), run.info.aid_in(rows)))
    return entries


class Standing(Figure, frozen=True, kw_only=True):
    model: str
    rank: int  # equal scores share one
    score: Score
    slices: list[Slice]  # by primitive, source, group, and text or icon
    against_best: Difference | None  # None for the best itself
    tied_with: list[str]  # the best, if not shown to be worse; for the best, all such models


class Unranked(Figure, frozen=True):
    model: str
    score: Score
    reason: str


class Board(Figure, frozen=True):
    dataset: str
    ranked: list[Standing]
    unranked: list[Unranked]
    curves: list[Curve]  # where runs have a --step

    @property
    def caveats(self) -> str:
        return _caveats(self.ranked)

    def slices(self, facet: str, within: str | None = None) -> dict[str, dict[str, Slice]]:
        """Returns each of the leader's slices of a facet, by label and then by model."""
        found: dict[str, dict[str, Slice]] = defaultdict(dict)
        for standing in self.ranked:
            for each in standing.slices:
                if (each.facet, each.within) == (facet, within):
                    found[each.label][standing.model] = each
        return {label: own for label, own in found.items() if self.ranked[0].model in own}

    def accuracies(self, facet: str) -> dict[str, dict[str, float]]:
        return {
            label: {
                model: s.score.accuracy for model, s in own.items() if isinstance(s.score, Sound)
            }
            for label, own in self.slices(facet).items()
        }


def _comparable(entries: list[Contender]) -> list[Contender]:
    """Returns the largest set of sound entries that answered the very same items, best first."""
    sound = [each for each in entries if isinstance(each.result.score, Sound)]
    least_aid = min((each.aid for each in sound), default="")
    alike = [each for each in sound if each.aid == least_aid]
    largest = comparable(alike, lambda entry: entry.items)
    return sorted(largest, key=lambda entry: (-entry.result.score.hits, entry.name))


def _against_best(ranked: list[Contender]) -> dict[str, Difference]:
    rows = [sorted(entry.rows, key=lambda row: row.item) for entry in ranked]
    hits = [np.array([row.outcome == "hit" for row in own]) for own in rows]
    tests = against_first(hits, codes(row.screenshot for own in rows[:1] for row in own))
    return {entry.name: test for entry, test in zip(ranked[1:], tests, strict=True)}


def _ties(tests: dict[str, Difference]) -> list[str]:
    return [name for name, test in tests.items() if not test.significant]


def _board_of(dataset: str, entries: list[Contender], ranked: list[Contender]) -> Board:
    by_name = {entry.name: entry for entry in ranked}
    tests = _against_best(ranked)
    ties, hits = _ties(tests), [entry.result.score.hits for entry in ranked]
    standings = [
        Standing(
            model=entry.name,
            rank=hits.index(hits[place]) + 1,
            score=entry.result.score,
            slices=[each for each in entry.result.slices if each.facet in _FACETS],
            against_best=tests.get(entry.name),
            tied_with=ties if place == 0 else [ranked[0].name] if entry.name in ties else [],
        )
        for place, entry in enumerate(ranked)
    ]
    others = (entry for entry in entries if entry.name not in by_name)
    unranked = [Unranked(e.name, e.result.score, _why_unranked(e, ranked)) for e in others]
    reasons = {each.model: each.reason for each in unranked}
    taken = [
        Taken(step, e.run.info.created, e.name, e.result, reasons.get(e.name))
        for e in entries
        if (step := e.run.info.step) is not None
    ]
    curves = curves_of(taken, lambda names: _ties(_against_best([by_name[n] for n in names])))
    return Board(dataset, standings, unranked, list(curves))


def _why_unranked(entry: Contender, ranked: list[Contender]) -> str:
    if isinstance(entry.result.score, Withheld):
        return entry.result.score.reason
    leader = ranked[0]
    if entry.aid != leader.aid:
        why = f"it {entry.aid}, unlike the ranked runs"
    elif len(entry.rows) == len(leader.rows):
        why = "its items or their pixels differ from those of the ranked runs"
    else:
        why = f"it has {count(len(entry.rows), 'item')}, and the ranked runs {len(leader.rows):,}"
    return qualified(why, doubts(entry.result.score))


class Link(Figure, frozen=True, kw_only=True):
    """Relates a dataset of primitives to a downstream one, over the models ranked on both."""

    primitives: str
    downstream: str
    scores: dict[str, tuple[float, float]]  # by model: on the primitives, then downstream
    correlations: dict[str, Correlation | None]  # for all the primitives' items, and by source
    regression: Regression | None  # None: too few models
    caveats: str  # of the scores that went into it


class Leaderboard(Figure, frozen=True):
    """This is the content of leaderboard.json."""

    boards: list[Board]
    links: list[Link]


def rank(runs: list[tuple[Run, Summary]]) -> tuple[Leaderboard, list[Contender]]:
    """Returns the leaderboard, and the entries that it ranks."""
    by_dataset: dict[str, list[Contender]] = {}
    for entry in _entries_of(runs):
        by_dataset.setdefault(entry.result.dataset, []).append(entry)
    ranked = {dataset: _comparable(entries) for dataset, entries in by_dataset.items()}
    boards = [_board_of(name, entries, ranked[name]) for name, entries in by_dataset.items()]
    boards.sort(key=lambda b: (not b.accuracies("primitive"), b.dataset != "primitives"))
    links = [
        _link(first, second, ranked[second.dataset])
        for first, second in combinations(boards, 2)
        if first.accuracies("primitive")
    ]
    entries = [entry for board in boards for entry in ranked[board.dataset]]
    return Leaderboard(boards, links), entries


def _link(primitives: Board, downstream: Board, entries: list[Contender]) -> Link:
    before, after = (b.accuracies("overall").get("overall", {}) for b in (primitives, downstream))
    scopes = {"overall": before} | primitives.accuracies("source")
    rows = {entry.name: entry.rows for entry in entries if entry.name in before}
    competence = {"all primitives": before} | primitives.accuracies("primitive")
    both = [*primitives.ranked, *downstream.ranked]
    return Link(
        primitives=primitives.dataset,
        downstream=downstream.dataset,
        scores={model: (before[model], after[model]) for model in rows},
        correlations={label: _correlation(scores, after) for label, scores in scopes.items()},
        caveats=_caveats(each for each in both if each.model in rows),
        regression=regress(rows, competence) if len(rows) >= FEWEST_MODELS else None,
    )


def _correlation(before: dict[str, float], after: dict[str, float]) -> Correlation | None:
    models = [model for model in after if model in before]
    return correlate([before[model] for model in models], [after[model] for model in models])


def _caveats(standings: Iterable[Standing]) -> str:
    """Names each model whose score has a caveat, for a figure that draws on them all."""
    named = (f"{each.model}: {doubts(each.score)}" for each in standings if doubts(each.score))
    return "; ".join(dict.fromkeys(named))
