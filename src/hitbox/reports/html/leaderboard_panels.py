"""These panels set models side by side."""

from collections.abc import Iterator

from msgspec.structs import replace

from hitbox.analysis.gate.criteria import OVERALL
from hitbox.analysis.leaderboard import Board, Leaderboard, Link
from hitbox.analysis.wording import p_equals, qualified
from hitbox.reports.html.panels import (
    Chart,
    Panel,
    Section,
    Series,
    accuracies,
    bare,
    clicks_link,
    filters_of,
)
from hitbox.reports.html.short_names import short_names
from hitbox.reports.tables import leaderboard as tables
from hitbox.runs.run import PLAIN

_COLUMNS_IN_HALF_A_PAGE = 8


def leaderboard_sections(leaderboard: Leaderboard) -> Iterator[Section]:
    for board in leaderboard.boards:
        about = {"dataset": board.dataset}
        if board.curves:
            trained = {"model": ", ".join(each.training for each in board.curves)} | about
            overall, *slices = _curves(board)
            title = f"Training, scored on {board.dataset}"
            yield Section(title, [overall], slices, "Each slice by step", trained)
        yield Section(board.dataset, [*_ranking(board), *_heatmaps(board)], about=about)
    for link in leaderboard.links:
        yield Section(f"From {link.primitives} to {link.downstream}", list(_link(link)))


def _curves(board: Board) -> Iterator[Panel]:
    checkpoints = [each for curve in board.curves for each in curve.checkpoints]
    steps = sorted({each.step for each in checkpoints})
    names = dict.fromkeys([OVERALL, *(name for each in checkpoints for name in each.scores)])
    for name in names:
        series = []
        for curve in board.curves:
            scores = [each.scores.get(name) for each in curve.checkpoints]
            across = [each.step for each in curve.checkpoints]
            series.append(replace(accuracies(curve.training, scores), across=across))
        overall = name == OVERALL
        best = board.curves[0].best if len(board.curves) == 1 else None
        axes = (qualified("step", board.caveats), "accuracy, with its 95% interval")
        chart = Chart("lines", [*map(str, steps)], series, *axes, reference=best)
        note = "" if best is None else "The dashed line is the best step over all items."
        note = " ".join(map(tables.best_checkpoint, board.curves)) if overall else note
        shown = [table._replace(note="") for table in tables.by_step(board, name)]
        drawn = any(each.scores for each in checkpoints)
        title = "Accuracy by step" if overall else name
        yield Panel(title, shown, chart if drawn else None, note, wide=overall)


def _ranking(board: Board) -> Iterator[Panel]:
    if not board.ranked:
        yield from bare(tables.unranked(board))
        return
    links = {f"{each.rank}. {each.model}": _link_to(board, each.model) for each in board.ranked}
    series = accuracies("", [each.score for each in board.ranked])
    axis = qualified("accuracy, with its 95% interval", board.caveats)
    names = short_names([each.model for each in board.ranked])
    ticks = [f"{each.rank}. {name}" for each, name in zip(board.ranked, names, strict=True)]
    chart = Chart("dots", [*links], [series], axis, reference=series.values[0], ticks=ticks)
    shown = tables.ranking(board) + tables.unranked(board)
    yield Panel("Leaderboard", shown, chart, links=links, wide=True)


def _heatmaps(board: Board) -> Iterator[Panel]:
    models = [each.model for each in board.ranked]
    for title, grid in tables.grids(board).items():
        series = [
            accuracies(column, [own[model].score if model in own else None for model in models])
            for column, own in grid.items()
        ]
        links = {
            (model, column): _link_to(board, model, **filters_of(each))
            for column, own in grid.items()
            for model, each in own.items()
        }
        chart = Chart("heatmap", models, series, board.caveats, ticks=short_names(models))
        shown = tables.by_model(board, title, grid)
        yield Panel(title, shown, chart, links=links, wide=len(grid) > _COLUMNS_IN_HALF_A_PAGE)


def _link_to(board: Board, model: str, **filters: list[str]) -> str:
    return clicks_link(model=model, dataset=board.dataset, condition=PLAIN, **filters)


def _link(link: Link) -> Iterator[Panel]:
    if not link.regression:
        yield from bare(tables.correlations(link))
        return
    found = link.correlations["overall"]
    note = (
        f"The rank correlation (Spearman) is {found.rho:+.2f}, {p_equals(found.p)}."
        if found
        else ""
    )
    across, up = zip(*link.scores.values(), strict=True)
    axis = qualified(link.primitives, link.caveats)
    models, points = [*link.scores], Series("", up, across=across)
    chart = Chart("scatter", models, [points], axis, link.downstream, ticks=short_names(models))
    shown = tables.correlations(link) + tables.scores(link)
    yield Panel("Accuracy on both", shown, chart, note, wide=True)

    axis = qualified("change in log-odds, with its 95% interval", link.caveats)
    for terms, shown in tables.regression(link):
        known = [term for term in terms if not term.unidentified]
        series = Series("", [term.coefficient for term in known], [term.interval for term in known])
        names = [term.name for term in known]
        ticks = short_names(names)
        chart = Chart("dots", names, [series], axis, percent=False, reference=0, ticks=ticks)
        yield Panel(shown[0].title, shown, chart if known else None, wide=True)
