"""Writes the reports of one run, or the leaderboard of several, into a folder."""

from pathlib import Path

import msgspec

from hitbox.analysis.analyse import analyse
from hitbox.analysis.leaderboard import Leaderboard, rank
from hitbox.analysis.summary import Summary
from hitbox.core.errors import UsageError
from hitbox.core.files import write_atomically, write_json
from hitbox.reports.html.page import write_leaderboard, write_report
from hitbox.reports.markdown import markdown
from hitbox.reports.metrics import metrics_csv
from hitbox.runs.folder import INFO, MARKDOWN, METRICS, REPORT, SUMMARY, hold
from hitbox.runs.run import Run
from hitbox.runs.screenshots import SCREENSHOTS, keep_screenshots, kept_screenshots, stem_of

LEADERBOARD = "leaderboard.json"


def write_reports(run: Run, summary: Summary, folder: Path) -> None:
    write_json(folder / SUMMARY, msgspec.structs.replace(summary, report=REPORT))
    write_atomically(folder / MARKDOWN, markdown(summary))
    write_atomically(folder / METRICS, metrics_csv(summary))
    write_report(run, summary, folder)


def publish_leaderboard(runs: list[Run], folder: Path) -> Leaderboard:
    """Replaces an earlier leaderboard in `folder`, and nothing else. The runs are only read."""
    taken = any((folder / name).exists() for name in (REPORT, SCREENSHOTS))
    if (folder / INFO).exists() or (taken and not (folder / LEADERBOARD).exists()):
        raise UsageError(f"{folder} holds a run or another report: pick a new --report-dir.")
    for run in runs:
        if not run.info.plain_parts:
            raise UsageError(f"{run.folder} has no plain rows to rank: leave it out.")
    with hold(folder, new=True):
        leaderboard, ranked = rank([(run, summary) for summary, run in map(analyse, runs)])
        write_json(folder / LEADERBOARD, leaderboard)
        for stale in kept_screenshots(folder).values():
            stale.unlink()
        kept = {run.folder: kept_screenshots(run.folder) for run in runs if run.folder}
        files = {
            (entry.result.dataset, name): path
            for entry in ranked
            if entry.run.folder
            for name in {row.screenshot for row in entry.rows}
            if (path := kept[entry.run.folder].get(stem_of(entry.result.dataset, name)))
        }
        keep_screenshots(folder, files)
        write_leaderboard(folder, leaderboard, ranked, runs)
    return leaderboard
