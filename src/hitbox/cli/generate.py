"""Draw a fresh dataset of minimal pairs, which no model can have trained on.

A screen holds up to seven pairs: by default, one of each primitive. The same options always give
the same set. Sets with the same seed share screens, so use different seeds for training and
testing.

    hitbox generate --seed=2024 private
    hitbox generate --seed=2024 --preset=dense --screens=20 private-4k
    hitbox generate --seed=2024 --preset=actions private-drags
    hitbox generate --seed=31 --primitive=containment --items=10000 training
    hitbox generate --seed=32 --weak=reports/v1 --items=10000 practice
"""

import argparse
import importlib.util
import math
import shlex
import sys
from pathlib import Path
from statistics import fmean

from hitbox.core.errors import UsageError
from hitbox.core.geometry import area, whole
from hitbox.core.text import count, printable
from hitbox.datasets.item import PRIMITIVES, Item

DEFAULT_SCREENS = {"standard": 71, "dense": 71, "actions": 50}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    parser.add_argument(
        "--seed",
        type=int,
        required=True,
        metavar="N",
        help="the random seed; anyone who knows it can draw the same set",
    )
    size = parser.add_mutually_exclusive_group()
    size.add_argument(
        "--screens",
        type=int,
        metavar="N",
        help="the number of screens (default: 71, or 50 with --preset=actions)",
    )
    size.add_argument("--items", type=int, metavar="N", help="draw until there are this many items")
    parser.add_argument(
        "--preset",
        choices=DEFAULT_SCREENS,
        default="standard",
        help="the kind of screen: standard (default); dense, with small icons on a 4K screen; "
        "or actions, with drags and carets, which needs the capture extra",
    )
    parser.add_argument(
        "--primitive",
        action="append",
        metavar="NAME",
        help=f"draw only these primitives, separated by commas: {', '.join(PRIMITIVES)}",
    )
    parser.add_argument(
        "--weak",
        type=Path,
        metavar="RUN",
        help="weight each primitive by the share of its items that this run missed",
    )
    parser.add_argument(
        "--model", metavar="NAME", help="for --weak: the model to use, if the run has several"
    )


def main(args: argparse.Namespace) -> int:
    from rich.progress import Progress

    from hitbox.authoring.generation import PUBLIC_SEED, Order, generate

    of_actions = args.preset == "actions"
    if args.seed == PUBLIC_SEED:
        public = "actions" if of_actions else "primitives"
        raise UsageError(
            f"--seed={PUBLIC_SEED} is the seed of the public test set `{public}`, which is "
            "neither private nor for training: choose another seed."
        )
    if of_actions:
        _check_for_actions(args)
    order = Order(args.seed, args.preset, *_size(args), _weights(args))
    with Progress(transient=True, disable=not sys.stdout.isatty()) as progress:
        task = progress.add_task("Drawing", total=1)

        def advance(share: float) -> None:
            progress.update(task, completed=share)

        if of_actions:
            from hitbox.authoring.actions import generation

            items, dropped = generation.generate(args.folder, order, advance)
            remark = (
                f"Each answer was proved in the browser. Dropped for failing there: {dropped:,}."
            )
        else:
            items = generate(args.folder, order, advance)
            share = fmean(area(i.target) / area(whole(i.size)) for i in items if i.target)
            remark = f"A target covers {share:.3%} of its screen on average."
    _describe(items, remark, printable(str(args.folder)))
    return 0


def _check_for_actions(args: argparse.Namespace) -> None:
    for option in ("primitive", "weak", "model"):
        if getattr(args, option) is not None:
            raise UsageError(f"--preset=actions has no primitives to choose from: drop --{option}.")
    if not importlib.util.find_spec("playwright"):
        raise UsageError("this needs an extra: run pip install '.[capture]' in hitbox's clone.")


def _size(args: argparse.Namespace) -> tuple[float, float]:
    """Returns the most screens and the most items."""
    for option, number in (("screens", args.screens), ("items", args.items)):
        if number is not None and number < 1:
            raise UsageError(f"--{option}={number} would draw nothing: ask for 1 or more.")
    screens = args.screens or DEFAULT_SCREENS[args.preset]
    return (math.inf, args.items) if args.items else (screens, math.inf)


def _weights(args: argparse.Namespace) -> dict[str, float]:
    primitives = _primitives(args.primitive) if args.primitive else list(PRIMITIVES)
    if args.weak is None:
        if args.model is not None:
            raise UsageError("--model only says whose misses --weak reads: add --weak, or drop it.")
        return dict.fromkeys(primitives, 1)

    from hitbox.cli._weights import weights_from_run

    weights, lines = weights_from_run(args.weak, args.model, primitives)
    print("\n".join(map(printable, lines)))
    return weights


def _primitives(typed: list[str]) -> list[str]:
    names = [name.strip().lower() for name in ",".join(typed).split(",") if name.strip()]
    for name in names or [""]:
        if name not in PRIMITIVES:
            raise UsageError(f"unknown primitive {name!r}: choose from {', '.join(PRIMITIVES)}.")
    return [name for name in PRIMITIVES if name in names]


def _describe(items: list[Item], remark: str, folder: str) -> None:
    screens = len({item.screenshot for item in items})
    print(f"Wrote {count(len(items), 'item')} on {count(screens, 'screen')} to {folder}.")
    print(remark)
    typed = shlex.quote(str(folder))
    print(f"Check it with `hitbox audit {typed}`; score it with `hitbox run --dataset={typed}`.")
