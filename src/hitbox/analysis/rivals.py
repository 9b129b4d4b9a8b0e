"""Says what models are called when runs are set side by side, and which of them compare."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from typing import TypeVar

from hitbox.analysis.gate.pairing import IncomparableError, check_same_items
from hitbox.core.actions import Target
from hitbox.runs.row import Row
from hitbox.runs.run import Run

T = TypeVar("T")


def origins(runs: Sequence[Run]) -> dict[Path | None, str]:
    """Calls each run by its folder's name, or by its path where another has that name."""
    times = Counter(run.name for run in runs)
    return {run.folder: run.name if times[run.name] == 1 else str(run.folder) for run in runs}


def told_apart(entries: Sequence[tuple[str, Hashable, str]]) -> list[str]:
    """Names each model, task and origin. A model's name joins its tasks, unless a rival has it."""
    seen = Counter((model, task) for model, task, _ in entries)
    shared = {model for (model, _), times in seen.items() if times > 1}
    return [f"{model} ({origin})" if model in shared else model for model, _, origin in entries]


class ItemSet:
    """Holds the items that some rows answer."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        self._matches: dict[ItemSet, bool] = {self: True}

    def matches(self, other: "ItemSet") -> bool:
        if other not in self._matches:
            self._matches[other] = len(self.rows) == len(other.rows) and self._is_within(other)
        return self._matches[other]

    def _is_within(self, other: "ItemSet") -> bool:
        try:
            check_same_items(((row.item, row, row.image_hash) for row in self.rows), other.rows)
        except IncomparableError:
            return False
        return True


class ItemSets:
    """Keeps one copy of equal sets, so that many runs cost no more to hold and match than two."""

    def __init__(self) -> None:
        self._known: dict[frozenset[Hashable], ItemSet] = {}

    def of(self, rows: list[Row]) -> ItemSet:
        asked = ((r.item, r.instruction, Target.of(r), r.size, r.image_hash) for r in rows)
        return self._known.setdefault(frozenset(asked), ItemSet(rows))


def comparable(entries: Sequence[T], items_of: Callable[[T], ItemSet]) -> list[T]:
    """Returns the largest set of entries that answered the very same items."""
    sets: list[list[T]] = []
    for entry in entries:
        # An import has no image hashes, so it can match two runs that differ from each other.
        matches = items_of(entry).matches
        own = next((rivals for rivals in sets if all(map(matches, map(items_of, rivals)))), None)
        if own is None:
            sets.append([entry])
        else:
            own.append(entry)
    return max(sets, key=lambda rivals: (len(rivals), len(items_of(rivals[0]).rows)), default=[])
