"""Shortens models' names for a chart, which cuts off the end of a long label."""

import re
from collections import defaultdict

_SHORT_ENOUGH = 20
_WORD = re.compile(r"[^-_/ ]{1,12}[-_/ ]*|[-_/ ]+")


def short_names(names: list[str]) -> list[str]:
    """Drops from each long name the words that do not help to tell it from the others."""
    split = [tuple(_WORD.findall(name)) for name in names]
    followers = defaultdict(set)
    for words in split:
        for place in range(len(words) + 1):
            followers[words[:place]].add(words[place : place + 1])

    def shortened(words: tuple[str, ...]) -> str:
        forks = [place for place in range(len(words)) if len(followers[words[:place]]) > 1]
        last = max(forks, default=0)
        kept = (word if n in forks or n >= last else "…" for n, word in enumerate(words))
        return re.sub("…+", "…", "".join(kept))

    short = [
        name if len(name) <= _SHORT_ENOUGH else shortened(words)
        for name, words in zip(names, split, strict=True)
    ]
    return short if len(set(short)) == len(set(names)) else names
