"""Sets out the table that a model release prints, and decides which scores are best or tied."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from hitbox.analysis.rivals import ItemSets, comparable, origins, told_apart
from hitbox.analysis.score_table.entries import AVERAGE, Entry, Rate, entries_of
from hitbox.analysis.statistics.paired import against_first
from hitbox.core.errors import UsageError
from hitbox.datasets.official import BENCHMARKS, Column, benchmark_of
from hitbox.runs.folder import read_info, read_run
from hitbox.runs.run import PLAIN, Run

Place = Literal["best", "tied", "other items", ""]


class Cell(NamedTuple):
    entry: Entry
    rate: Rate | None  # None: withheld
    place: Place


class Heading(NamedTuple):
    over: str  # shared with its neighbours
    label: str
    name: str  # for programs
    is_average: bool


class Line(NamedTuple):
    model: str
    method: str  # a search has lines of its own in the table of one dataset
    cells: list[Cell | None]  # None: not run


class ScoreTable(NamedTuple):
    dataset: str | None  # None: it has a column for each dataset
    headings: list[Heading]
    lines: list[Line]
    untagged: list[Column]  # official columns for which no score has items


def score_table(folders: Sequence[Path], dataset: str | None = None) -> ScoreTable:
    runs = [Run(read_info(folder), [], folder) for folder in folders]
    held = {folder: _datasets(run) for folder, run in zip(folders, runs, strict=True)}
    only = _chosen(dataset, {name for names in held.values() for name in names})
    origin, sets = origins(runs), ItemSets()
    entries = [
        entry
        for folder in folders
        if only is None or only in held[folder]
        for entry in entries_of(read_run(folder, rows_only=True), origin[folder], sets, only)
    ]
    names = told_apart([(e.model, (e.dataset, e.method), e.origin) for e in entries])
    contests: _Contests = defaultdict(dict)
    for name, entry in zip(names, entries, strict=True):
        contests[entry.dataset, entry.method][name] = entry
    if only is None:
        return _by_dataset(contests, names)
    models = dict.fromkeys(part.model for run in runs for part in run.info.plan)
    present = {entry.model for entry in entries}
    return _by_column(only, contests, absent=[model for model in models if model not in present])


def title_of(dataset: str) -> str:
    benchmark = benchmark_of(dataset)
    return benchmark.title if benchmark else dataset


def _datasets(run: Run) -> set[str]:
    parts = (part for part in run.info.plan if part.items)
    if found := {part.dataset for part in parts if run.info.is_reported(part.condition)}:
        return found
    raise UsageError(f"{run.folder} has no plain rows, and none of a search: leave it out.")


def _chosen(typed: str | None, datasets: set[str]) -> str | None:
    if typed is None:
        return min(datasets) if len(datasets) == 1 else None
    alike = (name for name in datasets if typed.lower() in (name.lower(), title_of(name).lower()))
    if chosen := typed if typed in datasets else min(alike, default=None):
        return chosen
    raise UsageError(f"no run has {typed!r}: give --dataset one of {', '.join(sorted(datasets))}.")


_Contests = dict[tuple[str, str], dict[str, Entry]]  # by dataset and method, then by model


def _in_order(contests: _Contests) -> list[tuple[str, str]]:
    """Puts published benchmarks first, as releases order them, and one look before searches."""
    places = {name: place for place, name in enumerate(BENCHMARKS)}

    def position(key: tuple[str, str]) -> tuple[int, str, bool, str]:
        dataset, method = key
        place = places.get(dataset.partition(":")[0], len(places))
        return (place, dataset, method != PLAIN, method)

    return sorted(contests, key=position)


def _by_dataset(contests: _Contests, names: list[str]) -> ScoreTable:
    headings, columns = [], []
    for dataset, method in _in_order(contests):
        label = "" if method == PLAIN else f"+ {method}"
        headings.append(Heading(title_of(dataset), label, f"{dataset} {label}".rstrip(), True))
        columns += _cells(contests[dataset, method], [AVERAGE])
    lines = [Line(name, PLAIN, [own.get(name) for own in columns]) for name in dict.fromkeys(names)]
    return ScoreTable(None, headings, lines, [])


def _by_column(dataset: str, contests: _Contests, absent: list[str]) -> ScoreTable:
    entries = (entry for contest in contests.values() for entry in contest.values())
    found = dict.fromkeys(column for entry in entries for column in entry.rates)
    benchmark = benchmark_of(dataset)
    official = benchmark.columns if benchmark else ()
    shown = [each for each in official or found if each in found and each != AVERAGE]
    shown.append(AVERAGE)
    headings = [
        Heading(each.heading, each.label, "+".join(sorted(each.tags)) or dataset, each == AVERAGE)
        for each in shown
    ]
    lines: list[Line] = []
    for key in _in_order(contests):
        columns = _cells(contests[key], shown)
        lines += (Line(name, key[1], [own.get(name) for own in columns]) for name in contests[key])
    lines += (Line(model, PLAIN, [None] * len(shown)) for model in absent)
    untagged = [each for each in official if found and each not in found]
    return ScoreTable(dataset, headings, lines, untagged)


def _cells(entries: dict[str, Entry], columns: Iterable[Column]) -> list[dict[str, Cell]]:
    """Returns each column's cells by model. A part of a benchmark never outranks the whole."""
    sound = [name for name, entry in entries.items() if entry.rates and not entry.marked]
    whole = [name for name in sound if entries[name].is_official]
    rivals = comparable(whole or sound, lambda name: entries[name].items)
    apart: dict[str, Place] = dict.fromkeys({*sound} - {*rivals}, "other items")
    found = []
    for column in columns:
        scored = {name: entries[name] for name in rivals if column in entries[name].rates}
        places = apart | _places(scored, column)
        cells = {
            name: Cell(entry, entry.rates.get(column), places.get(name, ""))
            for name, entry in entries.items()
            if column in entry.rates or not entry.rates
        }
        found.append(cells)
    return found


def _places(rivals: dict[str, Entry], column: Column) -> dict[str, Place]:
    """Finds the best of several, and those that the paired test cannot tell from it."""
    rates = {name: entry.rates[column] for name, entry in rivals.items()}
    names = sorted(rates, key=lambda name: (-rates[name].accuracy, name))
    if len(names) < 2:
        return {}
    top = rates[names[0]]
    if not all(np.array_equal(rate.members, top.members) for rate in rates.values()):
        return {}  # the runs tag their items differently
    hits = [rivals[name].hit[top.members] for name in names]
    tests = against_first(hits, rivals[names[0]].screenshot[top.members])
    places: dict[str, Place] = {}
    for index, name in enumerate(names):
        if np.isclose(rates[name].accuracy, top.accuracy, rtol=0, atol=1e-12):
            places[name] = "best"
        elif not (tests[index - 1].significant and tests[index - 1].change < 0):
            places[name] = "tied"  # by a mean of parts, the best may have fewer hits
    return places
