"""Splits annotation files into records, and makes sense of the keys that people type."""

import difflib
import functools
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import filterfalse
from pathlib import Path
from typing import Any, NamedTuple

from hitbox.core.errors import UsageError
from hitbox.core.files import read_json, read_json_lines

_YES = ("true", "yes", "y", "on", "1", "1.0")
_NO = ("false", "no", "n", "off", "0", "0.0")


class UnknownLayoutError(UsageError):
    """A file is not in the layout that was tried, though another reader may know it."""


class Record(NamedTuple):
    file: Path
    where: str  # its place, as a message should name it
    fields: dict[str, Any]


def array_values(array: Any, file: Path) -> Iterator[tuple[str, Any]]:
    if not isinstance(array, list):
        raise UnknownLayoutError(
            f"{file} holds no list of records: name another file or, if it has a record "
            "on each line, end its name in .jsonl."
        )
    return ((f"{file}, record {number}", value) for number, value in enumerate(array, start=1))


def as_records(values: Iterable[tuple[str, Any]], file: Path) -> Iterator[Record]:
    for where, value in values:
        if not isinstance(value, dict):
            raise UsageError(f"{where} is not a JSON object: give each record its own {{...}}.")
        yield Record(file, where, value)


def json_records(file: Path) -> Iterator[Record]:
    """Reads JSON lines, or one JSON array."""
    lines = file.suffix.lower() in (".jsonl", ".ndjson")
    return as_records(read_json_lines(file) if lines else array_values(read_json(file), file), file)


@functools.lru_cache(maxsize=1024)
def plain_key(key: str) -> str:
    """Turns `UI Type` into `ui_type`."""
    return "_".join(key.lower().replace("-", " ").split())


@functools.lru_cache(maxsize=1024)
def lookalike(word: str, known: tuple[str, ...]) -> str | None:
    """Returns the known word of which this one is probably a misspelling."""
    return next(iter(difflib.get_close_matches(plain_key(word), known, n=1, cutoff=0.8)), None)


def yes_or_no(value: object, key: str, where: str) -> bool | None:
    """Reads a truth value as a person or a spreadsheet writes it. A blank gives None."""
    word = "" if value is None else str(value).strip().lower()
    if word and word not in (*_YES, *_NO):
        raise UsageError(f"{where}: {key} is {value!r}: write true or false.")
    return word in _YES if word else None


class KnownKeys:
    """Takes the known keys of each record, refuses a misspelt one, and notes the rest."""

    def __init__(
        self,
        known: Collection[str],
        aliases: Mapping[str, str] | None = None,
        read_elsewhere: Callable[[str], bool] = lambda key: False,
        is_idle: Callable[[str, Mapping[str, Any]], bool] = lambda key, record: False,
    ) -> None:
        """`is_idle` tells of a known key that a record has no use for it, and so no slip of it."""
        self._is_idle = is_idle
        self._read_elsewhere = read_elsewhere
        self._meanings = {**{key: key for key in known}, **(aliases or {})}
        self._ignored: dict[str, str | None] = {}  # each with the known key that it resembles

    def take(self, record: Mapping[str, Any], where: str) -> dict[str, Any]:
        taken, others = {}, []
        for key, value in record.items():
            meaning = self._meanings.get(key) or self._meanings.get(plain_key(key))
            if meaning is None:
                others.append(key)
            elif meaning in taken:
                raise UsageError(f"{where} gives {meaning!r} twice, once as {key!r}: keep one.")
            else:
                taken[meaning] = value
        for key in filterfalse(self._read_elsewhere, others):
            if key not in self._ignored:
                self._ignored[key] = self._meanings.get(lookalike(key, tuple(self._meanings)) or "")
            meant = self._ignored[key]
            if meant and meant not in taken and not self._is_idle(meant, taken):
                raise UsageError(
                    f"{where} has the unknown key {key!r}: did you mean {meant!r}? "
                    "If not, give it a name less like that."
                )
        return taken

    def notes(self, file_name: str) -> list[str]:
        names = ", ".join(repr(key) for key in list(self._ignored)[:10])
        return [f"{file_name} has keys that hitbox does not use: {names}."] if names else []
