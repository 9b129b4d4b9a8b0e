"""Make a dataset from the web pages or the desktop program of your own product.

hitbox opens each page, reads its controls, and writes items that have exactly one right answer.
A recipe can add your own instructions. This command needs the capture extra: in a clone, run
pip install '.[capture]'.

    hitbox capture http://localhost:3000/ http://localhost:3000/orders --out=shop
    hitbox capture shop.yaml --out=shop
    hitbox audit shop
    hitbox run --dataset=shop

A recipe lists pages, and the steps to take on each before its screenshot. The steps are click,
right_click, hover, type, press, scroll_to and wait_for. They take Playwright's selectors. Typed
text is masked in the screenshots, unless the step says `secret: false`.

    viewport: [1440, 900]
    pixel_ratio: 2
    pages:
      - url: http://localhost:3000/login
        steps:
          - {type: "#password", text_env: SHOP_PASSWORD}
          - click: text=Sign in
          - wait_for: text=Orders
      - url: http://localhost:3000/invoices
        items:
          - {instruction: Delete the second invoice, target: ".delete >> nth=1"}
          - {instruction: Export the invoices as PDF, absent: true}
      - command: inkscape drawing.svg
        items:
          - {instruction: Take back my last change, target: Undo}
"""

import argparse
import importlib.util
import re
import shlex
import sys
from collections import Counter
from pathlib import Path

from hitbox.authoring.capture.recipe import NamedRecipe, read_sources
from hitbox.core.errors import UsageError
from hitbox.core.files import make_new_folder
from hitbox.core.text import count, printable
from hitbox.datasets.item import PRIMITIVES, Item

_RECIPE_KEYS = (
    "viewport",
    "pixel_ratio",
    "pairs",
    "direct",
    "login",
    "isolate",
    "device",
    "locale",
    "color_scheme",
)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources", nargs="+", metavar="URL-or-RECIPE", help="a page's URL, or a recipe file"
    )
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("captured"),
        metavar="DIR",
        help="a new or empty folder (default: %(default)s)",
    )
    parser.add_argument("--seed", type=int, default=0, help="another seed picks other pairs")
    parser.add_argument("--yes", action="store_true", help="run a recipe's commands without asking")
    keys = parser.add_argument_group("for URLs, and in place of a recipe's own keys")
    keys.add_argument(
        "--viewport",
        type=re.compile("[xX×,]").split,
        metavar="WxH",
        help="the window's size (default: 1280x800 for a web page)",
    )
    keys.add_argument(
        "--pixel-ratio", metavar="R", help="screenshot pixels for each CSS pixel (default: 1)"
    )
    keys.add_argument(
        "--pairs", metavar="N", help="the most pairs of each primitive on a page (default: 2)"
    )
    keys.add_argument(
        "--direct",
        metavar="N",
        help="the most items on a page that simply name their target (default: 6)",
    )
    keys.add_argument("--device", metavar="NAME", help="a Playwright device, such as 'Pixel 7'")
    keys.add_argument("--locale", metavar="TAG", help="the language and region (default: en-US)")
    keys.add_argument("--color-scheme", metavar="SCHEME", help="the theme: light or dark")
    keys.add_argument(
        "--login", metavar="FILE", help="a login saved by `playwright open --save-storage=FILE`"
    )
    keys.add_argument(
        "--isolate",
        action="store_true",
        default=None,
        help="block requests to any host and port but those of the pages",
    )


def main(args: argparse.Namespace) -> int:
    if not all(map(importlib.util.find_spec, ("playwright", "jeepney", "psutil"))):
        raise UsageError("this needs an extra: run pip install '.[capture]' in hitbox's clone.")
    from hitbox.authoring.capture.collecting import collect

    overrides = {key: value for key in _RECIPE_KEYS if (value := getattr(args, key)) is not None}
    sources = read_sources(args.sources, overrides)
    if not args.yes:
        _ask_to_run(sources)
    make_new_folder(args.out)
    capture = collect(sources, args.seed, say=lambda line: print(printable(line), flush=True))
    capture.write(args.out)

    found = Counter(item.primitive or _origin(item) for item in capture.items)
    items, screenshots = count(found.total(), "item"), count(len(capture.scenes), "screenshot")
    print(printable(f"Wrote {items} on {screenshots} to {args.out}:"))
    for kind in (*PRIMITIVES, "direct", "your own"):
        print(f"  {kind:<20}{found[kind] or 'none':>6}")
    folder = printable(shlex.quote(str(args.out)))
    print(f"To look at them: hitbox audit {folder} --draw=sheets")
    print(f"To score a model: hitbox run --dataset={folder}")
    return 0


def _origin(item: Item) -> str:
    return "direct" if "instruction:direct" in item.tags else "your own"


def _ask_to_run(sources: list[NamedRecipe]) -> None:
    """Shows all that decides what a program does: its variables and its home folder too."""
    commands = dict.fromkeys(
        f"  {where}: {shlex.join([*map('='.join, page.env.items()), *page.command])}"
        + (f"  (its home is a copy of {page.home})" if page.home else "")
        for where, recipe in sources
        for page in recipe.pages
        if page.command
    )
    if not commands:
        return
    print("These commands will run with your rights:", *map(printable, commands), sep="\n")
    print("Run them? [y/N] ", end="", flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        print()
        raise UsageError("nothing was run: answer y, or add --yes if you trust the recipe.")
