"""The order of the models on one dataset, and which of them cannot be told apart."""

from itertools import combinations

from hitbox.analysis.statistics.figures import Difference, Figure, Score, Slice
from hitbox.analysis.statistics.paired import Paired, corrected
from hitbox.analysis.statistics.slices import whole
from hitbox.core.text import count
from hitbox.reports.leaderboard.entries import Entry
from hitbox.reports.sentences import WRONG_FRAME


class Standing(Figure, frozen=True, kw_only=True):
    model: str
    rank: int  # equal scores share one
    score: Score
    slices: list[Slice]  # by primitive and by source
    tied_with: list[str]  # the models from which it cannot be told
    over_next: Difference | None  # its lead over the model below


class Unranked(Figure, frozen=True, kw_only=True):
    model: str
    score: Score
    reason: str


class Board(Figure, frozen=True, kw_only=True):
    dataset: str
    ranked: list[Standing]
    unranked: list[Unranked]

    def labels(self, facet: str, within: str | None = None) -> list[Slice]:
        """All ranked models answered the same items, so the first one's slices stand for all."""
        slices = self.ranked[0].slices if self.ranked else []
        return [each for each in slices if (each.facet, each.within) == (facet, within)]

    def accuracies(self, name: str) -> dict[str, float]:
        """On the slice of that name, by model."""
        return {
            standing.model: each.score.accuracy
            for standing in self.ranked
            for each in standing.slices
            if each.name == name and each.score.accuracy is not None
        }


def comparable(entries: list[Entry]) -> list[Entry]:
    """Best first: the largest set of sound entries that answered the very same items."""
    sets: list[list[Entry]] = []
    for entry in (each for each in entries if not _doubt(each)):
        # An import has no image hashes, so it can match two runs that differ from each other.
        own = next((rivals for rivals in sets if all(map(entry.has_items_of, rivals))), None)
        if own is None:
            sets.append([entry])
        else:
            own.append(entry)
    largest = max(sets, key=lambda rivals: (len(rivals), len(rivals[0].rows)), default=[])
    return sorted(largest, key=lambda entry: (-entry.result.score.hits, entry.name))


def board_of(dataset: str, entries: list[Entry], ranked: list[Entry]) -> Board:
    pairs = list(combinations(ranked, 2))
    joined = (Paired(lower.rows, higher.rows) for higher, lower in pairs)
    differences = corrected([paired.difference(whole(paired.after)) for paired in joined])
    tests = {
        frozenset((higher.name, lower.name)): difference
        for (higher, lower), difference in zip(pairs, differences, strict=True)
    }
    names = [entry.name for entry in ranked]
    hits = [entry.result.score.hits for entry in ranked]
    standings = [
        Standing(
            model=entry.name,
            rank=hits.index(hits[place]) + 1,
            score=entry.result.score,
            slices=[each for each in entry.result.slices if each.loose],
            tied_with=[
                other
                for other in names
                if other != entry.name and not tests[frozenset((entry.name, other))].significant
            ],
            over_next=tests.get(frozenset(names[place : place + 2])),
        )
        for place, entry in enumerate(ranked)
    ]
    unranked = [
        Unranked(model=e.name, score=e.result.score, reason=_doubt(e) or _other_items(e, ranked[0]))
        for e in entries
        if e.name not in names
    ]
    return Board(dataset=dataset, ranked=standings, unranked=unranked)


def _doubt(entry: Entry) -> str | None:
    if not entry.result.score.complete:
        return "incomplete"
    return WRONG_FRAME if entry.result.audit_failed else None


def _other_items(entry: Entry, leader: Entry) -> str:
    if len(entry.rows) == len(leader.rows):
        return "its items or their pixels differ from those of the ranked runs"
    return f"it has {count(len(entry.rows), 'item')}, and the ranked runs {len(leader.rows):,}"
