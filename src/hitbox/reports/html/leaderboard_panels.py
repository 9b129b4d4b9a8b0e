"""The panels that set models side by side."""

from collections.abc import Iterator

from hitbox.analysis.leaderboard import Board, Leaderboard, Link
from hitbox.analysis.statistics.logit import Term
from hitbox.analysis.wording import p_equals, qualified
from hitbox.reports.html.panels import Chart, Panel, Section, Series, accuracies, bare, clicks_link
from hitbox.reports.tables import Table
from hitbox.reports.tables import leaderboard as tables


def leaderboard_sections(leaderboard: Leaderboard) -> Iterator[Section]:
    for board in leaderboard.boards:
        yield Section(board.dataset, [*_ranking(board), *_heatmaps(board)])
    for link in leaderboard.links:
        yield Section(f"From {link.primitives} to {link.downstream}", list(_link(link)))


def _ranking(board: Board) -> Iterator[Panel]:
    if not board.ranked:
        yield from bare(tables.unranked(board))
        return
    labels = [f"{each.rank}. {each.model}" for each in board.ranked]
    tied = [
        place
        for place, each in enumerate(board.ranked)
        if each.over_next and not each.over_next.significant
    ]
    yield Panel(
        title="Leaderboard",
        note="A dotted line joins neighbours that a paired test cannot tell apart." * bool(tied),
        chart=Chart(
            kind="dots",
            labels=labels,
            series=[accuracies("", [each.score for each in board.ranked])],
            x_title=qualified("accuracy, with its 95% interval", board.caveats),
            joined=tied,
        ),
        tables=[*tables.ranking(board), *tables.unranked(board)],
        links={
            label: clicks_link(model=each.model, dataset=board.dataset)
            for label, each in zip(labels, board.ranked, strict=True)
        },
        wide=True,
    )


def _heatmaps(board: Board) -> Iterator[Panel]:
    sources = {f", {each.label} items": each.name for each in board.labels("source")}
    for suffix in sources or [""]:
        within, title = sources.get(suffix), f"Accuracy by model and primitive{suffix}"
        models = [each.model for each in board.ranked]
        series = [
            Series(each.label, [*map(board.accuracies(each.name).get, models)])
            for each in board.labels("primitive", within)
        ]
        if series:
            yield Panel(
                title=title,
                chart=Chart(kind="heatmap", labels=models, series=series, x_title=board.caveats),
                tables=list(tables.by_primitive(board, within, title)),
            )


def _link(link: Link) -> Iterator[Panel]:
    correlations = list(tables.correlations(link))
    if not link.regression:
        yield from bare(correlations)
        return
    found = link.correlations["overall"]
    across, up = zip(*link.scores.values(), strict=True)
    yield Panel(
        title="Accuracy on both",
        note=f"Spearman's rho is {found.rho:+.2f}, {p_equals(found.p)}." if found else "",
        chart=Chart(
            kind="scatter",
            labels=[*link.scores],
            series=[Series("", up, across=across)],
            x_title=qualified(link.primitives, link.caveats),
            y_title=link.downstream,
        ),
        tables=[*correlations, *tables.scores(link)],
        wide=True,
    )
    fit = link.regression
    yield from _forest(link, fit.item_level, tables.item_level(link, fit))
    yield from _forest(link, fit.model_level, tables.model_level(link, fit))


def _forest(link: Link, terms: list[Term], shown: Iterator[Table]) -> Iterator[Panel]:
    known = [term for term in terms if not term.unidentified]
    chart = Chart(
        kind="dots",
        labels=[term.name for term in known],
        series=[Series("", [t.coefficient for t in known], [t.interval for t in known])],
        x_title=qualified("change in log-odds, with its 95% interval", link.caveats),
        percent=False,
        reference=0,
    )
    for table in shown:
        yield Panel(title=table.title, chart=chart if known else None, tables=[table], wide=True)
