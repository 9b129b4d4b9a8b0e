"""Gate one finished run against another, item by item. No model is called.

The gate fails if accuracy fell, overall or in a primitive (or group), by more than --max-drop and
by more than noise. It is inconclusive if a run is incomplete, too small or read in the wrong
frame, or if the items differ. Exit 0 means that every check passed, 1 that one did not, and 2
bad usage. Neither folder is changed.

    hitbox compare reports/v1 reports/v2 --max-drop=2% --min-accuracy=containment:40%
"""

import argparse
from pathlib import Path

from hitbox.analysis.gate.criteria import parse_criteria
from hitbox.runs.folder import read_run


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("baseline", type=Path, help="the run folder to compare with")
    parser.add_argument("candidate", type=Path, help="the run folder to judge")
    parser.add_argument(
        "--max-drop", metavar="POINTS", help="the drop allowed, such as 2%% (default: 0)"
    )
    parser.add_argument(
        "--min-accuracy",
        action="append",
        default=[],
        metavar="[SLICE:]FLOOR",
        help="fail below this, overall or in a primitive or tag; repeatable",
    )


def main(args: argparse.Namespace) -> int:
    from hitbox.analysis.gate.checks import all_pass, compare
    from hitbox.reports.terminal import check_lines, flip_lines

    criteria = parse_criteria(args.max_drop, args.min_accuracy, fail_on_miss=False)
    baseline = read_run(args.baseline, rows_only=True)
    checks = compare(baseline, read_run(args.candidate, rows_only=True), criteria)
    print(*flip_lines(checks), *check_lines(checks), sep="\n")
    return 0 if all_pass(checks) else 1
