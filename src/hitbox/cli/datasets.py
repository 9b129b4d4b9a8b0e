"""List the datasets that --dataset takes by name, or check one and say what it holds.

--dataset also takes a path: a folder of images with an items.jsonl or a spreadsheet (CSV or
xlsx), an export of Label Studio or labelme, or a copy of a published dataset.
A variant follows a colon, as in screenspot-pro:cn or PATH:pairs.
Separate several datasets with commas. `standard` means the five that model releases report.

    hitbox datasets
    hitbox datasets my-screens/labels.csv

Boxes are in pixels of the image. A CSV file, saved as UTF-8 beside the images, looks like this:

    screenshot,instruction,x,y,width,height
    login.png,Click Sign in,412,530,180,44

In an items.jsonl, the box is left, top, right, bottom:

    {"screenshot": "login.png", "instruction": "Click Sign in", "target": [412, 530, 592, 574]}

For a drag, add "action": "drag" and "to", the box that it ends in (in CSV, to_x, to_y and so on).
"""

import argparse
from collections import Counter

from hitbox.core.text import count, printable
from hitbox.datasets.catalog import (
    BUNDLED,
    STANDARD,
    STANDARD_NAMES,
    expand,
    load_datasets,
    published_datasets,
)
from hitbox.datasets.item import Dataset


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("dataset", nargs="?", help="a name or path to check, with no model call")


def main(args: argparse.Namespace) -> int:
    if args.dataset is None:
        _show(_listing())
    else:
        for dataset in load_datasets(expand([args.dataset])):
            _show(_contents(dataset))
    return 0


def _show(lines: list[str]) -> None:
    print("\n".join(map(printable, lines)), flush=True)


def _listing() -> list[str]:
    datasets, notes = published_datasets()
    lines = ["Bundled", *(f"  {name:<16} {about}" for name, about in BUNDLED.items())]
    lines += ["", "Downloaded on first use"]
    for name, published in sorted(datasets.items()):
        needs = [published.source]
        if "*.parquet" in published.annotations:
            needs.append("needs the parquet extra")
        if published.variants:
            needs.append("variants " + " ".join(f":{each}" for each in published.variants))
        lines.append(f"  {name:<16} {count(published.items, 'item')}: {published.about}")
        lines.append(f"  {'':<17}{'; '.join(needs)}")
    lines += ["", "Several at once", f"  {STANDARD:<16} {','.join(STANDARD_NAMES)}"]
    lines += ["", "For your own, give --dataset a folder with an items.jsonl, or a CSV file."]
    return lines + notes


def _contents(dataset: Dataset) -> list[str]:
    name = " ".join(filter(None, [dataset.name, dataset.version]))
    holds = f"{count(len(dataset.items), 'item')} on {count(len(dataset.sizes), 'screenshot')}"
    return [f"{name}: {holds}, with no fault found.", *_kinds(dataset), *dataset.notes]


def _kinds(dataset: Dataset) -> list[str]:
    """Says what the items ask for, unless all are clicks."""
    kinds = Counter(item.action if item.target else "refusal" for item in dataset.items)
    if kinds.keys() == {"click"} and not dataset.offer_refusal:
        return []
    parts = [count(kinds[kind], kind) for kind in ("click", "drag", "refusal") if kinds[kind]]
    lines = [f"The right answers are {', '.join(parts)}."]
    if dataset.offer_refusal:
        lines.append("Every prompt says how to answer that nothing fits.")
    elif kinds["refusal"]:
        lines.append(
            'To offer the refusal in every prompt, give dataset.json "offer_refusal": true.'
        )
    return lines
