"""Models side by side: a ranking for each dataset, and how the primitives bear on the others."""

from itertools import combinations

from hitbox.analysis.statistics.across_models import FEWEST_MODELS, Correlation, correlate
from hitbox.analysis.statistics.figures import Figure
from hitbox.analysis.statistics.regression import Regression, regress
from hitbox.analysis.summary import Summary
from hitbox.reports.leaderboard.entries import Entry, entries_of
from hitbox.reports.leaderboard.ranking import Board, board_of, comparable
from hitbox.runs.run import Run


class Link(Figure, frozen=True, kw_only=True):
    """From a dataset of primitives to a downstream one, over the models ranked on both."""

    primitives: str
    downstream: str
    scores: dict[str, tuple[float, float]]  # by model: on the primitives, then downstream
    correlations: dict[str, Correlation | None]  # for all the primitives' items, and by source
    regression: Regression | None  # None: too few models


class Leaderboard(Figure, frozen=True, kw_only=True):
    """leaderboard.json."""

    boards: list[Board]
    links: list[Link]


def rank(runs: list[tuple[Run, Summary]]) -> tuple[Leaderboard, list[Entry]]:
    """The leaderboard, and the entries that it ranks."""
    by_dataset: dict[str, list[Entry]] = {}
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


def _link(primitives: Board, downstream: Board, entries: list[Entry]) -> Link:
    before, after = primitives.accuracies("overall"), downstream.accuracies("overall")
    models = [model for model in after if model in before]

    def correlation(name: str) -> Correlation | None:
        scores = primitives.accuracies(name)
        both = [model for model in models if model in scores]
        return correlate([scores[model] for model in both], [after[model] for model in both])

    competence = {"all primitives": before} | {
        each.label: primitives.accuracies(each.name) for each in primitives.labels("primitive")
    }
    rows = {entry.name: entry.rows for entry in entries if entry.name in before}
    scopes = [*primitives.labels("overall"), *primitives.labels("source")]
    return Link(
        primitives=primitives.dataset,
        downstream=downstream.dataset,
        scores={model: (before[model], after[model]) for model in models},
        correlations={scope.label: correlation(scope.name) for scope in scopes},
        regression=regress(rows, competence) if len(models) >= FEWEST_MODELS else None,
    )
