"""Check that a dataset's items are sound. Exit 1 if they are not.

There are three checks. Each answer must follow from the instruction and the screen's elements.
The two items of a pair must differ only in their relation words. A clicker that never sees the
screen must score at most 5% overall, and 10% on each primitive. If the dataset lacks the data for
a check, the output says so.

    hitbox audit primitives
    hitbox audit my-dataset --draw=sheets

With --judgements, it reads the files saved from `hitbox annotate` instead. It reports how well the
judges agree, and which items they keep.

    hitbox audit my-dataset --judgements ann.json bob.json --clean=verified
"""

import argparse
from pathlib import Path

from hitbox.core.errors import UsageError
from hitbox.core.files import make_new_folder
from hitbox.core.text import printable
from hitbox.datasets.catalog import load_dataset


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("dataset", nargs="?", metavar="DATASET", help="a name or a path")
    parser.add_argument(
        "--draw",
        type=Path,
        metavar="DIR",
        help="write each screenshot, with its boxes and instructions drawn, to this new folder",
    )
    parser.add_argument(
        "--judgements", type=Path, nargs="+", metavar="FILE", help="one file for each judge"
    )
    parser.add_argument(
        "--clean", type=Path, metavar="DIR", help="write the items that the judges keep here"
    )


def main(args: argparse.Namespace) -> int:
    if args.clean and not args.judgements:
        raise UsageError("--clean keeps the items that judges accept: add --judgements FILE...")
    if not args.dataset and (args.draw or not args.judgements):
        raise UsageError("no dataset is named: put one first, as in `hitbox audit primitives`.")
    from hitbox.authoring.annotation.agreement import report
    from hitbox.authoring.audit import audit
    from hitbox.authoring.overlay import write_sheets

    dataset = load_dataset(args.dataset) if args.dataset else None
    if dataset and args.draw:
        make_new_folder(args.draw)
        write_sheets(dataset, args.draw)
        print(printable(f"Drew the items on their screenshots in {args.draw}."))
    if args.judgements:
        print(*map(printable, report(args.judgements, dataset, args.clean)), sep="\n")
        return 0
    assert dataset
    findings = audit(dataset)
    print(*map(printable, findings.lines()), sep="\n")
    return 0 if findings.passed else 1
