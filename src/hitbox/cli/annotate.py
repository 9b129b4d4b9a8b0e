"""Write a web page on which a person judges a sample of a dataset's items.

For each item, the page asks whether exactly one thing fits the instruction. It then asks which of
two boxes is meant. The page is one file and works offline. Send it to several people, then give
the files that they save to `hitbox audit`:

    hitbox annotate primitives --out=judge.html
    hitbox audit primitives --judgements ada.jsonl ben.jsonl cy.jsonl --clean=clean
"""

import argparse
from pathlib import Path

from hitbox.authoring.annotation.page import render_page, sample
from hitbox.core.errors import UsageError
from hitbox.core.files import write_atomically
from hitbox.core.text import count, printable
from hitbox.datasets.catalog import load_dataset


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("dataset", metavar="DATASET", help="a name or a path")
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("annotate.html"),
        metavar="FILE",
        help="the page to write (default: %(default)s)",
    )
    parser.add_argument(
        "--items",
        type=int,
        default=196,
        metavar="N",
        help="the size of the sample, rounded up to whole pairs (default: %(default)s)",
    )
    parser.add_argument("--seed", type=int, default=0, help="another seed gives another sample")


def main(args: argparse.Namespace) -> int:
    if args.items < 1:
        raise UsageError(f"--items={args.items} leaves nothing to judge: give 1 or more.")
    if args.out.exists():
        raise UsageError(f"{args.out} exists already: name a new file with --out.")
    dataset = load_dataset(args.dataset)
    items = sample(dataset, args.items, args.seed)
    page = render_page(dataset, items)
    args.out.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(args.out, page)
    print(printable(f"Wrote {args.out} with {count(len(items), 'item')}: open it in a browser."))
    if drags := sum(item.action == "drag" for item in dataset.items):
        print(f"The page leaves out {count(drags, 'drag')}: see `hitbox audit --draw` for those.")
    return 0
