"""Rebuild a run's reports from its folder, with no model call. With several runs, rank them.

With one run, it writes report.html, summary.md, summary.json and metrics.csv again. It also
shrinks the run's copies of the screenshots if they take over 200 MB.

With several runs, or with --report-dir, it writes a leaderboard for each dataset, and does not
change the runs. A run is listed but not ranked if its score is withheld or its items differ.

Exit 0 means that the report was written, whatever its verdict: `hitbox compare` is the gate.

    hitbox report reports/first
    hitbox report reports/first reports/second reports/third --report-dir=reports/board
"""

import argparse
from pathlib import Path

from hitbox.core.text import printable
from hitbox.runs.folder import REPORT, hold, read_info, read_run

DEFAULT_FOLDER = Path("reports", "leaderboard")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("runs", type=Path, nargs="+", metavar="DIR", help="a run folder")
    parser.add_argument(
        "--report-dir",
        type=Path,
        metavar="DIR",
        help=f"where the leaderboard goes, in place of an earlier one (default: {DEFAULT_FOLDER})",
    )
    parser.add_argument("-v", "--verbose", action="store_true", help="print the full summary")


def main(args: argparse.Namespace) -> int:
    from hitbox.reports.folders import publish_leaderboard
    from hitbox.reports.terminal import leaderboard_lines

    folders = list({folder.resolve(): folder for folder in args.runs}.values())
    if len(folders) == 1 and args.report_dir is None:
        lines = _rebuild(folders[0], args.verbose)
    else:
        report_dir = args.report_dir or DEFAULT_FOLDER
        runs = [read_run(folder, rows_only=True) for folder in folders]
        leaderboard = publish_leaderboard(runs, report_dir)
        lines = [*leaderboard_lines(leaderboard), f"Report: {report_dir / REPORT}"]
    print("\n".join(map(printable, lines)))
    return 0


def _rebuild(folder: Path, verbose: bool) -> list[str]:
    from hitbox.analysis.analyse import analyse
    from hitbox.analysis.leaderboard import rank
    from hitbox.reports.folders import write_reports
    from hitbox.reports.terminal import leaderboard_lines, summary_lines
    from hitbox.runs.screenshots import shrink_screenshots

    read_info(folder)  # before `hold`, which would make a folder of a mistyped name
    with hold(folder, new=False):
        summary, run = analyse(read_run(folder))
        shrink_screenshots(folder, {(row.dataset, row.screenshot) for row in run.rows})
        write_reports(run, summary, folder)
    several = len({result.model for result in summary.results}) > 1
    ranking = leaderboard_lines(rank([(run, summary)])[0]) if several else []
    return [*ranking, *summary_lines(summary, verbose)]
