"""Parse and score a run's stored replies again, with no model call, into a new folder.

Use it after an upgrade, or when the frame audit names another space. Under a search such as
zoomin, the new click may lead to a crop that the model never saw. That row becomes an error.
Exit 0 means that the new run is complete and its checks pass.

    hitbox rescore reports/first --space=thousand --report-dir=reports/fixed
"""

import argparse
from pathlib import Path

from hitbox.cli._deriving import (
    add_convention,
    add_max_invalid,
    add_report_dir,
    convention,
    with_max_invalid,
    write_run,
)
from hitbox.running.rescore import rescore
from hitbox.runs.folder import read_run


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", type=Path, metavar="DIR", help="a run folder, which stays as it is")
    add_report_dir(parser)
    add_convention(parser)
    add_max_invalid(parser)
    parser.add_argument("--model", help="apply --space and --order to this model only")


def main(args: argparse.Namespace) -> int:
    run = rescore(read_run(args.run), args.report_dir, convention(args), args.model)
    return write_run(with_max_invalid(run, args), [args.run])
