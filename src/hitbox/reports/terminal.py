"""The summary as a terminal shows it: one screen for one model."""

import textwrap
from collections.abc import Iterable, Iterator

from rich.cells import cell_len

from hitbox.analysis.gate.drop import NAMES_SHOWN
from hitbox.analysis.leaderboard import Leaderboard
from hitbox.analysis.summary import Check, Result, Summary
from hitbox.analysis.wording import describe
from hitbox.core.text import printable
from hitbox.reports import sentences
from hitbox.reports.tables import Table
from hitbox.reports.tables import results as tables
from hitbox.reports.tables.leaderboard import every_table

WIDTH = 100
_MARGIN = len("INCONCLUSIVE ")
_SHORT_TITLE = 18
_MOST_ROWS = 12  # longer tables are left to the other reports


def summary_lines(summary: Summary) -> list[str]:
    explained: set[str] = set()
    lines: list[str] = []
    for result in sentences.headline_results(summary):
        lines += [*_result(summary, result, explained), ""]
    for table in tables.models(summary):
        lines += [table.title, *table_lines(table, explained), ""]
    lines += _labelled("Whole run", sentences.spending(summary))
    lines += _labelled("Note", summary.notes)
    lines += _labelled("Incomplete", filter(None, [sentences.shortfall(summary)]))
    lines += check_lines(summary.checks)
    diagnoses = sentences.diagnoses(summary) or [sentences.no_diagnosis(summary.results)]
    lines += _labelled("Diagnosis", diagnoses)
    lines += [f"{'Report':<{_MARGIN}}{summary.report}"] * bool(summary.report)
    return [printable(line) for line in lines]


def check_lines(checks: list[Check]) -> list[str]:
    lines: list[str] = []
    for name, check in zip(sentences.check_names(checks), checks, strict=True):
        lines += _labelled(check.verdict.upper(), [f"{name}: {check.message}", *check.details])
    return lines


def flip_lines(checks: list[Check]) -> list[str]:
    """Every item that a gate saw flip, where its check names only a few."""
    lines: list[str] = []
    for name, check in zip(sentences.check_names(checks), checks, strict=True):
        if found := check.evidence:
            for label, flips in (("Lost", found.lost), ("Gained", found.gained)):
                if len(flips) > NAMES_SHOWN:
                    items = ", ".join(flip.item for flip in flips)
                    lines += [*_labelled(label, [f"{name}: {items}"]), ""]
    return lines


def _labelled(label: str, texts: Iterable[str]) -> Iterator[str]:
    for text in texts:
        yield from _wrap(text, label.ljust(_MARGIN), " " * (_MARGIN + 2))
        label = ""


def _wrap(text: str, first: str, rest: str) -> list[str]:
    # Paths and options stay whole, so that they can be copied.
    return textwrap.wrap(
        printable(text),
        WIDTH,
        initial_indent=first,
        subsequent_indent=rest,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _result(summary: Summary, result: Result, explained: set[str]) -> Iterator[str]:
    yield sentences.heading(result)
    yield from _labelled("Accuracy", [describe(result.score)])
    for label, text in sentences.details(result):
        yield from _labelled(label, [text])

    shown = [*tables.primitives(result), *_group_table(result)]
    for other, _ in tables.against_plain(summary, result):
        if other.traits.purpose == "search":  # as ScreenSpot-Pro prints its methods
            shown += _group_table(other, f", under {other.condition}")
    for table in (*shown, *tables.conditions(summary, result)):
        yield ""
        # A short title takes the place of the first column's name.
        if len(table.title) > _SHORT_TITLE:
            yield table.title
        else:
            table = table._replace(header=[table.title, *table.header[1:]])
        yield from table_lines(table, explained)
    for other, test in tables.against_plain(summary, result):
        for note in sentences.condition_notes(other, test):
            yield from _wrap(note, "", "  ")


def _group_table(result: Result, after_title: str = "") -> list[Table]:
    """The first that is short enough, for a dataset without primitives."""
    if result.facet("primitive"):
        return []
    grouped = (t for facet in tables.facets(result) for t in tables.by_facet(result, facet))
    short = [table for table in grouped if 1 < len(table.rows) <= _MOST_ROWS]
    return [table._replace(title=table.title + after_title) for table in short[:1]]


def table_lines(table: Table, explained: set[str]) -> Iterator[str]:
    rows = [[printable(cell) for cell in row] for row in (table.header, *table.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def line(row: list[str]) -> str:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        return "  ".join([row[0] + gaps[0], *map(str.__add__, gaps[1:], row[1:])])

    header = line(rows[0])
    yield from (header, "-" * cell_len(header), *map(line, rows[1:]))
    if table.note not in explained:
        explained.add(table.note)
        yield from _wrap(table.note, "  ", "  ")


def leaderboard_lines(leaderboard: Leaderboard) -> list[str]:
    explained: set[str] = set()
    return [
        line
        for table in every_table(leaderboard)
        for line in (table.title, *table_lines(table, explained), "")
    ]
