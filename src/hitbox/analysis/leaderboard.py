"""Ranks models on each dataset, and says how the primitives bear on the other datasets."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from hitbox.analysis.figures import Difference, Figure, Score, Slice, Sound, Withheld
from hitbox.analysis.gate.pairing import IncomparableError, check_same_items
from hitbox.analysis.statistics.across_models import FEWEST_MODELS, Correlation, correlate
from hitbox.analysis.statistics.logit import Regression, regress
from hitbox.analysis.statistics.paired import Paired, corrected
from hitbox.analysis.statistics.slices import all_rows
from hitbox.analysis.summary import Result, Summary
from hitbox.analysis.wording import doubts, qualified
from hitbox.core.text import count
from hitbox.runs.row import Row
from hitbox.runs.run import PLAIN, Run


class Contender(NamedTuple):
    """One model of one run, on one dataset."""

    name: str
    run: Run
    result: Result
    rows: list[Row]

    def has_items_of(self, other: "Contender") -> bool:
        if len(self.rows) != len(other.rows):
            return False
        try:
            check_same_items(((row.item, row, row.image_hash) for row in self.rows), other.rows)
        except IncomparableError:
            return False
        return True


def entries_of(runs: list[tuple[Run, Summary]]) -> list[Contender]:
    """A model keeps its name, which joins its results on several datasets, unless it has rivals
    of that name: then each takes its run's as well."""
    parts = [(run, summary, part) for run, summary in runs for part in run.info.plain_parts]
    seen = Counter((part.model, part.dataset) for _, _, part in parts)
    shared = {model for (model, _), times in seen.items() if times > 1}
    folders = Counter(run.name for run, _ in runs)
    entries = []
    for run, summary, part in parts:
        folder = run.name
        origin = folder if folders[folder] == 1 else str(run.folder)
        name = f"{part.model} ({origin})" if part.model in shared else part.model
        if result := summary.result(part.model, part.dataset, PLAIN):
            entries.append(Contender(name, run, result, run.rows_of(part)))
    return entries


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

    @property
    def caveats(self) -> str:
        return _caveats(self.ranked)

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
            if each.name == name and isinstance(each.score, Sound)
        }


def comparable(entries: list[Contender]) -> list[Contender]:
    """Best first: the largest set of sound entries that answered the very same items."""
    sets: list[list[Contender]] = []
    for entry in (each for each in entries if isinstance(each.result.score, Sound)):
        # An import has no image hashes, so it can match two runs that differ from each other.
        own = next((rivals for rivals in sets if all(map(entry.has_items_of, rivals))), None)
        if own is None:
            sets.append([entry])
        else:
            own.append(entry)
    largest = max(sets, key=lambda rivals: (len(rivals), len(rivals[0].rows)), default=[])
    return sorted(largest, key=lambda entry: (-entry.result.score.hits, entry.name))


def board_of(dataset: str, entries: list[Contender], ranked: list[Contender]) -> Board:
    pairs = list(combinations(ranked, 2))
    joined = (Paired(lower.rows, higher.rows) for higher, lower in pairs)
    differences = corrected([paired.difference(all_rows(paired.after)) for paired in joined])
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
        Unranked(model=e.name, score=e.result.score, reason=_why_unranked(e, ranked))
        for e in entries
        if e.name not in names
    ]
    return Board(dataset=dataset, ranked=standings, unranked=unranked)


def _why_unranked(entry: Contender, ranked: list[Contender]) -> str:
    if isinstance(entry.result.score, Withheld):
        return entry.result.score.reason
    leader = ranked[0]
    if len(entry.rows) == len(leader.rows):
        why = "its items or their pixels differ from those of the ranked runs"
    else:
        why = f"it has {count(len(entry.rows), 'item')}, and the ranked runs {len(leader.rows):,}"
    return qualified(why, doubts(entry.result.score))


class Link(Figure, frozen=True, kw_only=True):
    """From a dataset of primitives to a downstream one, over the models ranked on both."""

    primitives: str
    downstream: str
    scores: dict[str, tuple[float, float]]  # by model: on the primitives, then downstream
    correlations: dict[str, Correlation | None]  # for all the primitives' items, and by source
    regression: Regression | None  # None: too few models
    caveats: str  # of the scores that went into it


class Leaderboard(Figure, frozen=True, kw_only=True):
    """leaderboard.json."""

    boards: list[Board]
    links: list[Link]


def rank(runs: list[tuple[Run, Summary]]) -> tuple[Leaderboard, list[Contender]]:
    """The leaderboard, and the entries that it ranks."""
    by_dataset: dict[str, list[Contender]] = {}
    for entry in entries_of(runs):
        by_dataset.setdefault(entry.result.dataset, []).append(entry)
    ranked = {dataset: comparable(entries) for dataset, entries in by_dataset.items()}
    boards = [board_of(name, entries, ranked[name]) for name, entries in by_dataset.items()]
    boards.sort(key=lambda board: (not board.labels("primitive"), board.dataset != "primitives"))
    links = [
        _link(first, second, ranked[second.dataset])
        for first, second in combinations(boards, 2)
        if first.labels("primitive")
    ]
    entries = [entry for board in boards for entry in ranked[board.dataset]]
    return Leaderboard(boards=boards, links=links), entries


def _link(primitives: Board, downstream: Board, entries: list[Contender]) -> Link:
    before, after = primitives.accuracies("overall"), downstream.accuracies("overall")
    models = [model for model in after if model in before]

    def correlation(name: str) -> Correlation | None:
        scores = primitives.accuracies(name)
        known = [model for model in models if model in scores]
        return correlate([scores[model] for model in known], [after[model] for model in known])

    competence = {"all primitives": before} | {
        each.label: primitives.accuracies(each.name) for each in primitives.labels("primitive")
    }
    rows = {entry.name: entry.rows for entry in entries if entry.name in before}
    both = [*primitives.ranked, *downstream.ranked]
    scopes = [*primitives.labels("overall"), *primitives.labels("source")]
    return Link(
        primitives=primitives.dataset,
        downstream=downstream.dataset,
        scores={model: (before[model], after[model]) for model in models},
        correlations={scope.label: correlation(scope.name) for scope in scopes},
        caveats=_caveats(each for each in both if each.model in models),
        regression=regress(rows, competence) if len(models) >= FEWEST_MODELS else None,
    )


def _caveats(standings: Iterable[Standing]) -> str:
    """Names each model whose score has a caveat, for a figure that draws on them all."""
    return "; ".join(
        dict.fromkeys(
            f"{each.model}: {doubts(each.score)}" for each in standings if doubts(each.score)
        )
    )
