"""Draw a fresh dataset of minimal pairs, which no model can have trained on.

Each screen holds one pair of each of the seven primitives. The same seed gives the same set.

    hitbox generate --seed=2024 private
    hitbox generate --seed=2024 --preset=dense --screens=20 private-4k
    hitbox run --dataset=private
"""

import argparse
import sys
from functools import partial
from pathlib import Path
from statistics import fmean

from rich.progress import Progress

from hitbox.authoring.generation import generate
from hitbox.core.errors import UsageError
from hitbox.core.geometry import area, whole
from hitbox.core.text import count, printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    parser.add_argument(
        "--seed",
        type=int,
        required=True,
        metavar="N",
        help="keep it secret to keep the set private",
    )
    parser.add_argument(
        "--screens", type=int, default=71, metavar="N", help="14 items on each (default: 71)"
    )
    parser.add_argument(
        "--preset",
        choices=("standard", "dense"),
        default="standard",
        help="dense: four windows on a 4K screen, with small icons for targets",
    )


def main(args: argparse.Namespace) -> int:
    if args.screens < 1:
        raise UsageError(f"--screens={args.screens} would draw nothing: ask for 1 or more.")

    with Progress(transient=True, disable=not sys.stdout.isatty()) as progress:
        advance = partial(progress.advance, progress.add_task("Drawing", total=args.screens))
        items = generate(args.folder, args.seed, args.screens, args.preset, advance)
    share = fmean(area(item.target) / area(whole(item.size)) for item in items if item.target)
    folder = printable(str(args.folder))
    print(f"Wrote {count(len(items), 'item')} on {count(args.screens, 'screen')} to {folder}.")
    print(f"A target covers {share:.3%} of its screen on average.")
    print(f"Check it with `hitbox audit {folder}`; score it with `hitbox run --dataset={folder}`.")
    return 0
