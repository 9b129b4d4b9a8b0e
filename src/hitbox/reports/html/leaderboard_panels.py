"""These panels set models side by side."""

from collections.abc import Iterator

from msgspec.structs import replace

from hitbox.analysis.gate.criteria import OVERALL
from hitbox.analysis.leaderboard import Board, Leaderboard, Link
from hitbox.analysis.wording import p_equals, qualified
from hitbox.reports.html.panels import Chart, Panel, Section, Series, accuracies, bare, clicks_link
from hitbox.reports.tables import leaderboard as tables


def leaderboard_sections(leaderboard: Leaderboard) -> Iterator[Section]:
    for board in leaderboard.boards:
        if board.curves:
            yield Section(f"Training, scored on {board.dataset}", list(_curves(board)))
        yield Section(board.dataset, [*_ranking(board), *_heatmaps(board)])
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
        note = " ".join(map(tables.best_checkpoint, board.curves)) if overall else ""
        shown = [table._replace(note="") for table in tables.by_step(board, name)]
        drawn = any(each.scores for each in checkpoints)
        title = "Accuracy by step" if overall else name
        yield Panel(title, shown, chart if drawn else None, note, wide=overall)


def _ranking(board: Board) -> Iterator[Panel]:
    if not board.ranked:
        yield from bare(tables.unranked(board))
        return
    links = {
        f"{each.rank}. {each.model}": clicks_link(model=each.model, dataset=board.dataset)
        for each in board.ranked
    }
    series = accuracies("", [each.score for each in board.ranked])
    axis = qualified("accuracy, with its 95% interval", board.caveats)
    chart = Chart("dots", [*links], [series], axis, reference=series.values[0])
    shown = tables.ranking(board) + tables.unranked(board)
    yield Panel("Leaderboard", shown, chart, links=links, wide=True)


def _heatmaps(board: Board) -> Iterator[Panel]:
    models = [each.model for each in board.ranked]
    for title, grid in tables.grids(board).items():
        series = [Series(label, [*map(own.get, models)]) for label, own in grid.items()]
        chart = Chart("heatmap", models, series, board.caveats)
        yield Panel(title, tables.by_model(board, title, grid), chart, wide=len(grid) > 8)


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
    chart = Chart("scatter", [*link.scores], [Series("", up, across=across)], axis, link.downstream)
    shown = tables.correlations(link) + tables.scores(link)
    yield Panel("Accuracy on both", shown, chart, note, wide=True)

    axis = qualified("change in log-odds, with its 95% interval", link.caveats)
    for terms, shown in tables.regression(link):
        known = [term for term in terms if not term.unidentified]
        series = Series("", [term.coefficient for term in known], [term.interval for term in known])
        chart = Chart("dots", [t.name for t in known], [series], axis, percent=False, reference=0)
        yield Panel(shown[0].title, shown, chart if known else None, wide=True)
