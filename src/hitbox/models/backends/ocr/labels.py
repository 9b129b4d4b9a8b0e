"""Matches the words on a screen against the words of an instruction."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher, get_close_matches
from typing import NamedTuple

from hitbox.core.geometry import Box

# Scripts that are written without spaces are matched one character at a time.
_WORD = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]|[^\W_\u3040-\u30ff\u4e00-\u9fff]+")
_FILLER = frozenset({
    "a", "an", "and", "at", "for", "in", "is", "it", "of", "on", "that", "the", "to",
    "button", "click", "control", "entry", "icon", "item", "directly", "immediately", "just",
})  # fmt: skip
_ALIKE = 0.7


class Label(NamedTuple):
    text: str
    box: Box


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def is_wording(text: str) -> bool:
    """Tells words from an icon, which the recogniser reads as one character or as signs."""
    return len("".join(words_of(text))) > 1


def named(name: str, labels: Sequence[Label]) -> list[Label]:
    """Returns the labels that read as `name`, give or take a misread letter."""
    wanted = "".join(words_of(name))
    texts = ["".join(words_of(each.text)) for each in labels]
    close = get_close_matches(wanted, texts, len(texts) + 1, _ALIKE)  # rules out most at a glance
    likeness = [
        SequenceMatcher(None, each, wanted).ratio() if each in close else 0 for each in texts
    ]
    return _best(labels, likeness, at_least=_ALIKE) or described(name, labels)


def described(sentence: str, labels: Sequence[Label]) -> list[Label]:
    """Returns the labels that share most with a sentence, and say least besides."""
    wanted = [word for word in words_of(sentence) if word not in _FILLER]
    return _best(labels, [_overlap(words_of(each.text), wanted) for each in labels], at_least=0.1)


def _overlap(words: Sequence[str], wanted: Sequence[str]) -> float:
    words = [word for word in words if word not in _FILLER]
    shared = [other for other in set(wanted) if any(_same_word(word, other) for word in words)]
    if not shared:
        return 0
    # A sentence often opens with a verb that is on the screen too, as in "open the Help menu".
    weight = sum(0.6 if word == wanted[0] else 1 for word in sorted(shared))
    return weight * len(shared) / max(len(words), len(shared))


def _same_word(a: str, b: str) -> bool:
    """Tells whether they are equal, or one word with two endings."""
    if a[:4] != b[:4]:
        return False
    short, long = sorted((a, b), key=len)
    return a == b or (long.startswith(short) and len(long) - len(short) <= 3)


def _best(labels: Sequence[Label], scores: Sequence[float], at_least: float) -> list[Label]:
    best = max([at_least, *scores])
    return [label for label, score in zip(labels, scores, strict=True) if score == best]
