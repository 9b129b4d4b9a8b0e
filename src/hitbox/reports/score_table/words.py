"""Words the table's cells and notes as plain text, for Markdown and LaTeX to escape."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count as counting
from itertools import product
from string import ascii_lowercase
from typing import NamedTuple

from hitbox.analysis.figures import Withheld
from hitbox.analysis.score_table import Cell, Line, Place, ScoreTable, title_of
from hitbox.analysis.score_table.entries import IMPORTED_SEARCH, Entry
from hitbox.analysis.wording import doubts, some_of, standing_of
from hitbox.core.text import count
from hitbox.datasets.official import PER_ITEM, benchmark_of
from hitbox.runs.run import PLAIN


class Text(NamedTuple):
    figure: str
    interval: str = ""
    place: Place = ""
    letters: str = ""  # of its notes


class Worded(NamedTuple):
    caption: str
    rows: list[tuple[str, list[Text]]]
    lettered: list[tuple[str, str]]  # each note that a cell points to, after its letter
    notes: list[str]


def worded(table: ScoreTable, intervals: bool) -> Worded:
    letters = (name for n in counting(1) for name in product(ascii_lowercase, repeat=n))
    lettered: dict[str, str] = defaultdict(lambda: "".join(next(letters)))

    def text(cell: Cell | None, is_average: bool) -> Text:
        if cell is None:
            return Text("-")
        own = ",".join(lettered[note] for note in _notes_on(cell)) if is_average else ""
        if cell.rate is None:
            return Text("withheld", letters=own)
        interval = f"({100 * cell.rate.low:.1f}-{100 * cell.rate.high:.1f})" if intervals else ""
        return Text(f"{100 * cell.rate.accuracy:.1f}", interval, cell.place, own)

    averages = [heading.is_average for heading in table.headings]
    rows = [(_name(line), list(map(text, line.cells, averages))) for line in table.lines]
    subject = f" on {title_of(table.dataset)}" if table.dataset else ""
    caption = f"Accuracy{subject}, in percent" + (", with 95% intervals" if intervals else "")
    notes = [*_legend(table), *_averages(table), *_setups(table)]
    return Worded(caption, rows, [(letter, note) for note, letter in lettered.items()], notes)


def _name(line: Line) -> str:
    return line.model if line.method == PLAIN else f"{line.model} + {line.method}"


def cautions(cell: Cell) -> Iterator[str]:
    """Yields what a score must be read with, beyond its own caveats."""
    entry = cell.entry
    if (official := entry.official) and official.unofficial:
        yield f"the {official.average}, and {standing_of(official)}"
    if entry.marked and cell.rate:
        yield "an upper bound, since the model chose between marks"
    if entry.unoffered and cell.rate:
        yield (
            f"{count(entry.unoffered, 'item')} could only be answered by declining, "
            "which the prompt did not offer"
        )
    if entry.method == IMPORTED_SEARCH and entry.setup is None:
        yield "an import whose answers took several calls, as a search does"
    if cell.place == "other items":
        yield "not compared with the others, whose items, tags or pixels differ"


def _notes_on(cell: Cell) -> list[str]:
    return [f"{note}." for note in (doubts(cell.entry.score), *cautions(cell)) if note]


def _cells(table: ScoreTable) -> Iterator[Cell]:
    return (cell for line in table.lines for cell in line.cells if cell)


def _legend(table: ScoreTable) -> Iterator[str]:
    if any(cell.place == "best" for cell in _cells(table)):
        among = ", with the same method" if len({line.method for line in table.lines}) > 1 else ""
        yield (
            f"Bold: the best on the same items{among}. "
            "Italic: tied with it, by a paired test at 5% with Holm's correction."
        )
    if table.untagged:
        names = [f"{column.heading} {column.label}".strip() for column in table.untagged]
        yield f"No item has the tags of these official columns: {some_of(names)}."


def _averages(table: ScoreTable) -> Iterator[str]:
    titles: dict[str, dict[str, None]] = defaultdict(dict)
    for entry in (cell.entry for cell in _cells(table)):
        benchmark = benchmark_of(entry.dataset)
        if isinstance(entry.score, Withheld) or (benchmark and not entry.is_official):
            continue  # its own note says what it is
        kind = f"the official {benchmark.average}" if benchmark else f"the {PER_ITEM}"
        titles[kind][title_of(entry.dataset)] = None
    if titles:
        yield " ".join(f"{', '.join(own)}: {kind}." for kind, own in titles.items())


def _setups(table: ScoreTable) -> Iterator[str]:
    """Says how each model was run, once for all the models that were run alike."""
    entries: dict[str, list[Entry]] = defaultdict(list)
    for line in table.lines:
        entries[line.model] += (cell.entry for cell in line.cells if cell)
    alike = defaultdict(list)
    for model, own in entries.items():
        datasets: dict[str, dict[str, None]] = defaultdict(dict)
        for entry in own:
            items = f"{title_of(entry.dataset)} ({count(entry.planned, 'item')})"
            datasets[_how(entry)][items] = None
        for how, names in datasets.items():
            alike[f"{', '.join(names)}: {how}"].append(model)
        if len(weights := sorted({entry.setup.weights for entry in own if entry.setup})) > 1:
            yield f"The runs of {model} name different weights: {some_of(weights)}."
    yield from (f"{', '.join(models)} on {how}." for how, models in alike.items())


def _how(entry: Entry) -> str:
    if (setup := entry.setup) is None:
        return "imported, so the prompt, resize and version are unknown"
    return f"prompt {setup.prompt}; resize {setup.resize}; {setup.version}"
