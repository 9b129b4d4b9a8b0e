"""The keys of records that people type."""

import difflib
import functools
from collections.abc import Collection, Mapping
from typing import Any

from hitbox.core.errors import UsageError


def plain_key(key: str) -> str:
    """`ui_type` for `UI Type`."""
    return "_".join(key.lower().replace("-", " ").split())


@functools.lru_cache(maxsize=1024)
def lookalike(word: str, known: tuple[str, ...]) -> str | None:
    """The known word of which this one is probably a misspelling."""
    return next(iter(difflib.get_close_matches(plain_key(word), known, n=1, cutoff=0.8)), None)


class Keys:
    """Takes the known keys of each record. Another is refused if it looks misspelt, else noted."""

    def __init__(self, known: Collection[str], aliases: Mapping[str, str] | None = None) -> None:
        self._meanings = {**{key: key for key in known}, **(aliases or {})}
        self._ignored: dict[str, str | None] = {}  # each with the known key that it resembles

    def take(self, record: Mapping[str, Any], where: str) -> dict[str, Any]:
        taken = {}
        others = []
        for key, value in record.items():
            meaning = self._meanings.get(key) or self._meanings.get(plain_key(key))
            if meaning is None:
                others.append(key)
            elif meaning in taken:
                raise UsageError(f"{where} gives {meaning!r} twice, once as {key!r}: keep one.")
            else:
                taken[meaning] = value
        for key in others:
            if (meant := self._resembles(key)) and meant not in taken:
                raise UsageError(
                    f"{where} has the unknown key {key!r}: did you mean {meant!r}? "
                    "If not, give it a name less like that."
                )
        return taken

    def _resembles(self, key: str) -> str | None:
        if key not in self._ignored:
            near = lookalike(key, tuple(self._meanings))
            self._ignored[key] = near and self._meanings[near]
        return self._ignored[key]

    def notes(self, file_name: str) -> list[str]:
        names = ", ".join(repr(key) for key in list(self._ignored)[:10])
        return [f"{file_name} has keys that hitbox does not use: {names}."] if names else []
