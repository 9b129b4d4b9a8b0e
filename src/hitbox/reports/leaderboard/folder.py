"""The folder that `hitbox report` writes for several runs."""

from pathlib import Path

from hitbox.analysis.analyse import analyse
from hitbox.analysis.gate.pairing import plain_parts
from hitbox.core.errors import UsageError
from hitbox.core.files import write_json
from hitbox.reports.html import write_leaderboard
from hitbox.reports.leaderboard import Leaderboard, rank
from hitbox.runs.folder import INFO, REPORT, hold
from hitbox.runs.run import Run
from hitbox.runs.screenshots import SCREENSHOTS, keep_screenshots, kept_screenshots, stem_of

LEADERBOARD = "leaderboard.json"


def publish_leaderboard(runs: list[Run], folder: Path) -> Leaderboard:
    """Replace an earlier leaderboard in `folder`, and nothing else. The runs are only read."""
    taken = any((folder / name).exists() for name in (REPORT, SCREENSHOTS))
    if (folder / INFO).exists() or (taken and not (folder / LEADERBOARD).exists()):
        raise UsageError(f"{folder} holds a run or another report: pick a new --report-dir.")
    for run in runs:
        if not plain_parts(run.info):
            raise UsageError(f"{run.folder} has no plain rows to rank: leave it out.")
    with hold(folder, new=True):
        analysed = []
        for run in runs:
            summary, rows = analyse(run)
            analysed.append((Run(run.info, rows, run.folder), summary))
        leaderboard, ranked = rank(analysed)
        write_json(folder / LEADERBOARD, leaderboard)
        for stale in kept_screenshots(folder).values():
            stale.unlink()
        kept = {run.folder: kept_screenshots(run.folder) for run in runs}
        files = {
            (entry.result.dataset, name): path
            for entry in ranked
            for name in {row.screenshot for row in entry.rows}
            if (path := kept[entry.run.folder].get(stem_of(entry.result.dataset, name)))
        }
        keep_screenshots(folder, files)
        write_leaderboard(folder, leaderboard, ranked, runs)
    return leaderboard
