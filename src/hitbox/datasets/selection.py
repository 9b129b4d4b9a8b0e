"""The part of a dataset that `--limit` keeps."""

from collections import defaultdict
from collections.abc import Sequence

from hitbox.core.files import digest
from hitbox.datasets.item import Item

_FACETS = ("application:", "group:", "platform:", "ui_type:")


def first_screenshots(items: Sequence[Item], limit: int | None) -> list[Item]:
    """The items of the first `limit` screenshots and their twins, in the order given."""
    if limit is None:
        return list(items)
    chosen = set(_stratified_order(items)[:limit])
    pairs = {item.pair for item in items if item.pair and item.screenshot in chosen}
    return [item for item in items if item.screenshot in chosen or item.pair in pairs]


def _stratified_order(items: Sequence[Item]) -> list[str]:
    """Each kind of screenshot is spread evenly, so that any beginning is a fair sample."""
    traits: dict[str, set[str]] = defaultdict(set)
    for item in items:
        traits[item.screenshot].update(
            [f"{item.source} {item.primitive}"],
            (tag for tag in item.tags if tag.startswith(_FACETS)),
        )
    strata: dict[str, list[str]] = defaultdict(list)
    for screenshot in sorted(traits, key=_chance):
        strata[" ".join(sorted(traits[screenshot]))].append(screenshot)
    places = {
        screenshot: (rank + _chance(stratum)) / len(members)
        for stratum, members in strata.items()
        for rank, screenshot in enumerate(members)
    }
    return sorted(places, key=places.__getitem__)


def _chance(name: str) -> float:
    """From 0 to 1, and the same in every process."""
    return int(digest(name.encode())[:12], 16) / 16**12
