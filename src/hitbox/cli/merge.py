"""Join the shards of a run (hitbox run --shard=I/N) into one folder, and judge the whole.

The shards must have the same cards, datasets, selection, checks and baseline. If a shard is
missing, the run is incomplete. Exit 0 means that it is complete and its checks pass.

    hitbox merge shard-1 shard-2 shard-3 --report-dir=reports/whole
"""

import argparse
from pathlib import Path

from hitbox.cli._deriving import add_report_dir, write_run
from hitbox.runs.folder import read_run
from hitbox.runs.merge import merge


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shards", nargs="+", type=Path, metavar="DIR", help="each shard's folder")
    add_report_dir(parser)


def main(args: argparse.Namespace) -> int:
    return write_run(merge(list(map(read_run, args.shards)), args.report_dir), args.shards)
