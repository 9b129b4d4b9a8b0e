"""Gate one finished run against another, item by item. No model is called.

The gate passes if the results rule out a drop in accuracy of more than --max-drop. It fails if a
larger drop is significant, overall or in a slice. Otherwise it is inconclusive. Exit 0 means that
every check passed, 1 that one did not, and 2 bad usage. Neither folder is changed.

    hitbox compare reports/v1 reports/v2 --max-drop=3% --min-accuracy=containment:40%
"""

import argparse
from pathlib import Path

from hitbox.analysis.gate.criteria import parse_criteria
from hitbox.cli._deriving import add_max_invalid
from hitbox.runs.folder import read_run


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("baseline", type=Path, help="the run folder to compare with")
    parser.add_argument("candidate", type=Path, help="the run folder to judge")
    parser.add_argument(
        "--max-drop",
        action="append",
        default=[],
        metavar="[SLICE:]SHARE",
        help="the largest drop that you accept, as in 3%% or ui_type:icon:5%%; repeatable",
    )
    parser.add_argument(
        "--min-accuracy",
        action="append",
        default=[],
        metavar="[SLICE:]FLOOR",
        help="fail if accuracy is below this, as in 40%% or containment:40%%; repeatable",
    )
    parser.add_argument(
        "--gate-on", metavar="CONDITION", help="judge this condition's rows (default: plain)"
    )
    add_max_invalid(parser)
    parser.add_argument(
        "-v", "--verbose", action="store_true", help="list every slice, and each item that changed"
    )


def main(args: argparse.Namespace) -> int:
    from hitbox.analysis.gate.checks import all_pass, compare
    from hitbox.reports.terminal import comparison_lines

    criteria = parse_criteria(
        args.max_drop, args.min_accuracy, False, args.gate_on, args.max_invalid
    )
    baseline = read_run(args.baseline, rows_only=True)
    checks = compare(baseline, read_run(args.candidate, rows_only=True), criteria)
    print(*comparison_lines(checks, args.verbose), sep="\n")
    return 0 if all_pass(checks) else 1
