"""report.html: one page that opens from disk, with no server and no network."""

from pathlib import Path

import msgspec

from hitbox.analysis.leaderboard import Contender, Leaderboard, rank
from hitbox.analysis.summary import Summary
from hitbox.reports.html.clicks import describe_clicks
from hitbox.reports.html.gate_panels import gate_sections, rows_before
from hitbox.reports.html.leaderboard_panels import leaderboard_sections
from hitbox.reports.html.page import write_page
from hitbox.reports.html.panels import Section, bare
from hitbox.reports.html.result_panels import result_section
from hitbox.reports.html.top import describe_top
from hitbox.reports.sentences import headline_results
from hitbox.reports.tables import results as tables
from hitbox.runs.folder import REPORT
from hitbox.runs.run import Run


def write_report(run: Run, summary: Summary, folder: Path) -> None:
    results = headline_results(summary)
    models = dict.fromkeys(result.model for result in results)
    datasets = dict.fromkeys(result.dataset for result in results)
    rivals: list[Section] = []
    if len(models) > 1:
        rivals += leaderboard_sections(rank([(run, summary)])[0])
        rivals.append(Section("Each pair of models", list(bare(tables.models(summary)))))
    write_page(
        folder / REPORT,
        describe_clicks(run.rows, rows_before(run, summary), run.info.conditions, folder),
        title=f"{', '.join(models)} on {', '.join(datasets)}",
        top=describe_top(summary),
        sections=[*gate_sections(summary), *(result_section(summary, each) for each in results)],
        leaderboard=[section for section in rivals if section.panels],
        runs={"This run": run.info} | ({"Baseline": run.baseline.info} if run.baseline else {}),
    )


def write_leaderboard(
    folder: Path, leaderboard: Leaderboard, ranked: list[Contender], runs: list[Run]
) -> None:
    """The page for several runs. Its viewer holds the ranked entries, which share their items."""
    rows = (
        msgspec.structs.replace(row, model=entry.name) for entry in ranked for row in entry.rows
    )
    write_page(
        folder / REPORT,
        describe_clicks(rows, {}, {}, folder),
        title=f"Leaderboard on {', '.join(board.dataset for board in leaderboard.boards)}",
        top=None,
        sections=[],
        leaderboard=list(leaderboard_sections(leaderboard)),
        runs={f"{n}. {run.name}": run.info for n, run in enumerate(runs, start=1)},
    )
