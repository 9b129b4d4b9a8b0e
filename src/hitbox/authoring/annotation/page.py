"""Writes the page on which a person judges items. Nothing in it says which box is right."""

from collections import defaultdict
from itertools import chain, zip_longest
from pathlib import Path

from jinja2 import Environment, PackageLoader

from hitbox.core.errors import UsageError
from hitbox.core.files import digest_of
from hitbox.core.images import as_it_is, decode, encode, read_image
from hitbox.datasets.item import Dataset, Item


def can_be_judged(item: Item) -> bool:
    return bool(item.target and item.distractor) and item.action == "click"


def sample(dataset: Dataset, size: int, seed: int) -> list[Item]:
    """Takes whole pairs from each primitive and source in turn, in the order of asking."""
    pairs: dict[tuple[str | None, str | None], list[Item]] = defaultdict(list)
    for item in sorted(dataset.items, key=lambda item: digest_of([seed, item.id])):
        if can_be_judged(item):
            pairs[item.pair, None if item.pair else item.id].append(item)
    if not pairs:
        drags = any(item.action == "drag" for item in dataset.items)
        raise UsageError(
            f"no {'click' if drags else 'item'} of {dataset.name} has a distractor, so there is no "
            "second box to offer: add `distractor` to its items."
            + " The page leaves drags out: look at those with `hitbox audit --draw`."
            * drags
        )
    strata: dict[tuple[str | None, str | None], list[list[Item]]] = defaultdict(list)
    for twins in pairs.values():
        strata[twins[0].primitive, twins[0].source].append(twins)
    chosen = []
    for twins in filter(None, chain(*zip_longest(*strata.values()))):
        if size > 0:
            chosen.append(twins)
            size -= len(twins)
    # One twin of every pair comes first, so that the other is not met while it is remembered.
    return list(filter(None, chain(*zip_longest(*chosen))))


def render_page(dataset: Dataset, items: list[Item]) -> str:
    questions = [_question(item) for item in items]
    screenshots = {
        name: _data_url(dataset.root / name) for name in sorted({i.screenshot for i in items})
    }
    study = {"dataset": dataset.name, "questions": questions, "screenshots": screenshots}
    templates = Environment(loader=PackageLoader(__package__), autoescape=True)
    return templates.get_template("page.html").render(study={**study, "key": digest_of(study)})


def _question(item: Item) -> dict[str, object]:
    """Describes an item so that not even the page's source tells target from distractor."""
    assert item.target
    assert item.distractor
    boxes = sorted([item.target, item.distractor], key=lambda box: digest_of([item.id, box]))
    return {
        "id": item.id,
        "instruction": item.instruction,
        "screenshot": item.screenshot,
        "size": item.size,
        "boxes": boxes,
    }


def _data_url(path: Path) -> str:
    data = read_image(path)
    picture = as_it_is(data, str(path)) or encode(decode(data, str(path)))
    return picture.data_url
