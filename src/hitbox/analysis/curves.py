"""Follows a model's accuracy through the steps of its training, and finds its best checkpoint."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from hitbox.analysis.figures import Figure, Score
from hitbox.analysis.gate.decision import SLICED_FACETS
from hitbox.analysis.summary import PartResult

_FACETS = ("overall", "primitive", "source", *SLICED_FACETS)
TiesOfFirst = Callable[[list[str]], list[str]]  # those of the names that tie with the first


class Checkpoint(Figure, frozen=True, kw_only=True):
    step: int
    model: str  # as the leaderboard names it
    scores: dict[str, Score]  # by slice; empty if the checkpoint is not ranked
    unranked: str | None  # why not


class Curve(Figure, frozen=True, kw_only=True):
    """A curve holds the checkpoints of one training, on one dataset."""

    training: str  # the name that its checkpoints share; empty if each has its own
    checkpoints: list[Checkpoint]  # by step
    best: int | None  # the step of the highest accuracy, and of equals the earliest
    tied_with_best: list[int]  # the steps that a paired test cannot tell from it


class Taken(NamedTuple):
    """This is one entry of a leaderboard whose run has a step."""

    step: int
    created: str
    name: str
    result: PartResult
    unranked: str | None


def curves_of(entries: list[Taken], ties: TiesOfFirst) -> Iterator[Curve]:
    """Checkpoints that share a model's name are one training, and so are all that share none."""
    times = Counter(entry.result.model for entry in entries)
    trainings: dict[str, dict[int, Taken]] = defaultdict(dict)
    # A training that was resumed reached some steps twice, and went on from the later.
    for entry in sorted(entries, key=lambda entry: (entry.step, entry.created)):
        model = entry.result.model
        trainings[model if times[model] > 1 else ""][entry.step] = entry
    for training, by_step in trainings.items():
        if len(by_step) > 1:
            yield _curve(training, list(by_step.values()), ties)


def _curve(training: str, entries: list[Taken], ties: TiesOfFirst) -> Curve:
    ranked = [entry for entry in entries if not entry.unranked]
    best_first = sorted(ranked, key=lambda entry: -entry.result.score.hits)
    tied = ties([entry.name for entry in best_first])
    return Curve(
        training=training,
        checkpoints=list(map(_checkpoint, entries)),
        best=best_first[0].step if ranked else None,
        tied_with_best=[entry.step for entry in ranked if entry.name in tied],
    )


def _checkpoint(entry: Taken) -> Checkpoint:
    slices = () if entry.unranked else entry.result.slices
    scores = {s.name: s.score for s in slices if s.facet in _FACETS and not s.within}
    return Checkpoint(step=entry.step, model=entry.name, scores=scores, unranked=entry.unranked)
