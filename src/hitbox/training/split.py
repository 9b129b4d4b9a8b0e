"""Chooses the screenshots that are kept back for validation."""

from collections import Counter
from collections.abc import Mapping, Sequence

from hitbox.core.errors import UsageError
from hitbox.core.files import digest_of
from hitbox.datasets.item import Item


def kept_back(
    items: Sequence[Item], contents: Mapping[str, str], share: float, seed: int
) -> set[str]:
    """Returns screenshots with about `share` of the items. `contents` has a hash of each."""
    groups = _groups(items, contents)
    sizes = Counter(groups[item.screenshot] for item in items)
    if len(sizes) < 2:
        raise UsageError(
            "the items are all on one screenshot, or on its copies and their twins, so none can "
            "be kept back: add screenshots, or drop --validation."
        )
    order = sorted(sizes, key=lambda group: digest_of((seed, group)))
    chosen: set[str] = set()
    lacking = share * len(items)
    for group in order:
        nearer = sizes[group] < 2 * lacking  # with it, the split is nearer to its share
        if nearer and len(chosen) < len(sizes) - 1:
            chosen.add(group)
            lacking -= sizes[group]
    chosen = chosen or {min(order, key=sizes.__getitem__)}
    return {screenshot for screenshot, group in groups.items() if group in chosen}


def _groups(items: Sequence[Item], contents: Mapping[str, str]) -> dict[str, str]:
    """Names each screenshot's group, which its copies share, and its twins' and translations'."""
    parents = {content: content for content in contents.values()}

    def root(content: str) -> str:
        while parents[content] != content:
            parents[content] = parents[parents[content]]  # which shortens the next walk
            content = parents[content]
        return content

    first: dict[tuple[str, str], str] = {}
    for item in items:
        own = contents[item.screenshot]
        links = [("id", item.id), ("id", item.translates), ("pair", item.pair)]
        for link in ((kind, name) for kind, name in links if name):
            low, high = sorted((root(own), root(first.setdefault(link, own))))
            parents[high] = low
    return {screenshot: root(content) for screenshot, content in contents.items()}
