"""Print a table of scores for a model release or a paper, from run folders.

Each model is a row, and each benchmark is a column. A search such as zoomin adds a column.
With only one benchmark, or with --dataset, the columns are that benchmark's own categories.
A published benchmark gets its official average. A run on only part of it is marked.

The runs are only read. Exit 0 means that the table was printed, even with a withheld score.

    hitbox table reports/base reports/tuned --intervals
    hitbox table reports/base reports/tuned --dataset=screenspot-pro --format=latex > table.tex
"""

import argparse
from pathlib import Path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("runs", type=Path, nargs="+", metavar="DIR", help="a run folder")
    parser.add_argument(
        "--format",
        type=str.lower,
        choices=("markdown", "latex", "csv"),
        default="markdown",
        help="the output format (default: markdown)",
    )
    parser.add_argument(
        "--dataset", metavar="NAME", help="show only this dataset, by its own categories"
    )
    parser.add_argument("--intervals", action="store_true", help="give each score's 95%% interval")


def main(args: argparse.Namespace) -> int:
    from hitbox.analysis.score_table import score_table
    from hitbox.reports.score_table import FORMATS

    folders = list({folder.resolve(): folder for folder in args.runs}.values())
    print(FORMATS[args.format](score_table(folders, args.dataset), args.intervals), end="")
    return 0
