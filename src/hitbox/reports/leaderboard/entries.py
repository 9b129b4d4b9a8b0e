"""The `plain` results of several runs, each under a name of its own."""

from collections import Counter
from typing import NamedTuple

from hitbox.analysis.gate.pairing import IncomparableError, check_same_items, plain_parts
from hitbox.analysis.summary import Result, Summary
from hitbox.running.conditions import PLAIN
from hitbox.runs.row import Row
from hitbox.runs.run import Run


class Entry(NamedTuple):
    """One model of one run, on one dataset."""

    name: str
    run: Run
    result: Result
    rows: list[Row]

    def has_items_of(self, other: "Entry") -> bool:
        if len(self.rows) != len(other.rows):
            return False
        try:
            check_same_items(((row.item, row, row.image_hash) for row in self.rows), other.rows)
        except IncomparableError:
            return False
        return True


def entries_of(runs: list[tuple[Run, Summary]]) -> list[Entry]:
    """A model keeps its name, which joins its results on several datasets, unless it has rivals
    of that name: then each takes its run's as well."""
    parts = [(run, summary, part) for run, summary in runs for part in plain_parts(run.info)]
    seen = Counter((part.model, part.dataset) for _, _, part in parts)
    shared = {model for (model, _), times in seen.items() if times > 1}
    folders = Counter(run.folder.resolve().name for run, _ in runs)
    entries = []
    for run, summary, part in parts:
        folder = run.folder.resolve().name
        origin = folder if folders[folder] == 1 else run.folder.as_posix()
        name = f"{part.model} ({origin})" if part.model in shared else part.model
        if result := summary.result(part.model, part.dataset, PLAIN):
            entries.append(Entry(name, run, result, run.rows_of(part)))
    return entries
