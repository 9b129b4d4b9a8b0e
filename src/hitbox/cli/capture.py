"""Make a dataset of minimal pairs from web pages, such as those of your own product.

Chromium opens each page, hitbox reads its controls from the DOM, and keeps the pairs that have
exactly one fair answer. It needs the capture extra: pip install '.[capture]' in a clone.

    hitbox capture http://localhost:3000/ http://localhost:3000/orders --out=shop
    hitbox capture shop.yaml --out=shop
    hitbox audit shop
    hitbox run --dataset=shop

A recipe lists pages, with the steps that bring each to the state wanted. Steps are click,
right_click, hover, type, press, scroll_to and wait_for, and take Playwright's selectors. What is
typed is masked wherever it shows, unless the step says `secret: false`.

    viewport: [1440, 900]
    pixel_ratio: 2
    pages:
      - url: http://localhost:3000/login
        steps:
          - {type: "#password", text_env: SHOP_PASSWORD}
          - click: text=Sign in
          - wait_for: text=Orders
      - http://localhost:3000/orders
"""

import argparse
import importlib.util
import re
from collections import Counter
from pathlib import Path

from hitbox.authoring.capture.recipe import read_sources
from hitbox.core.errors import UsageError
from hitbox.core.files import make_new_folder
from hitbox.core.text import count, printable
from hitbox.datasets.item import PRIMITIVES

_RECIPE_KEYS = ("viewport", "pixel_ratio", "pairs", "login", "isolate")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", metavar="URL-or-RECIPE")
    parser.add_argument(
        "--out", type=Path, default=Path("captured"), metavar="DIR", help="%(default)s"
    )
    parser.add_argument("--seed", type=int, default=0, help="another seed picks other pairs")
    keys = parser.add_argument_group("for URLs, and in place of a recipe's own keys")
    keys.add_argument("--viewport", type=re.compile("[xX×,]").split, metavar="WxH", help="1280x800")
    keys.add_argument("--pixel-ratio", metavar="R", help="1")
    keys.add_argument("--pairs", metavar="N", help="of each primitive on a page, at most (2)")
    keys.add_argument("--login", metavar="FILE", help="from `playwright open --save-storage=FILE`")
    keys.add_argument(
        "--isolate",
        action="store_true",
        default=None,
        help="block requests to any host and port but those of the pages",
    )


def main(args: argparse.Namespace) -> int:
    if not importlib.util.find_spec("playwright"):
        raise UsageError("this needs Playwright: run pip install '.[capture]' in hitbox's clone.")
    from hitbox.authoring.capture.collecting import collect

    overrides = {key: value for key in _RECIPE_KEYS if (value := getattr(args, key)) is not None}
    sources = read_sources(args.sources, overrides)
    make_new_folder(args.out)
    capture = collect(sources, args.seed, say=lambda line: print(printable(line), flush=True))
    capture.write(args.out)

    found = Counter(item.primitive for item in capture.items)
    items, screenshots = count(found.total(), "item"), count(len(capture.scenes), "screenshot")
    print(printable(f"Wrote {items} on {screenshots} to {args.out}:"))
    for primitive in PRIMITIVES:
        print(f"  {primitive:<20}{found[primitive] or 'none':>6}")
    return 0
