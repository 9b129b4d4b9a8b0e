"""Lays out the summary for a terminal, with one screen for one model."""

from collections.abc import Iterable, Iterator
from textwrap import TextWrapper

from rich.cells import cell_len

from hitbox.analysis.leaderboard import Leaderboard
from hitbox.analysis.summary import Check, PartResult, Summary
from hitbox.analysis.wording import NAMES_SHOWN, describe
from hitbox.core.text import printable
from hitbox.reports import sentences
from hitbox.reports.tables import Table, robustness
from hitbox.reports.tables import results as tables
from hitbox.reports.tables.leaderboard import every_table

WIDTH = 100
_MARGIN = len("INCONCLUSIVE ")
_SHORT_TITLE = 18
_MOST_ROWS = 12  # longer tables are left to the other reports


def summary_lines(summary: Summary) -> list[str]:
    explained: set[str] = set()
    lines: list[str] = []
    for chapter in sentences.chapters(summary):
        lines += [*_chapter(chapter, explained), ""]
    lines += _titled(tables.models(summary), explained)
    lines += _labelled("Whole run", sentences.spending(summary))
    lines += _labelled("Note", summary.notes)
    lines += _labelled("Incomplete", filter(None, [sentences.shortfall(summary)]))
    lines += check_lines(summary.checks)
    lines += _labelled("Diagnosis", sentences.diagnoses(summary))
    if summary.report:
        lines.append(f"{'Report':<{_MARGIN}}{summary.report}")
    return [printable(line) for line in lines]


def check_lines(checks: list[Check]) -> list[str]:
    lines: list[str] = []
    for name, check in sentences.named_checks(checks):
        lines += _labelled(check.verdict.upper(), [f"{name}: {check.message}", *check.details])
    return lines


def flip_lines(checks: list[Check]) -> list[str]:
    """Lists every item that a gate saw flip, where its check names only a few."""
    lines: list[str] = []
    for name, check in sentences.named_checks(checks):
        if found := check.evidence:
            for label, flips in (("Lost", found.lost), ("Gained", found.gained)):
                if len(flips) > NAMES_SHOWN:
                    items = ", ".join(flip.item for flip in flips)
                    lines += ["", *_labelled(label, [f"{name}: {items}"])]
    return lines


def _labelled(label: str, texts: Iterable[str]) -> Iterator[str]:
    for text in texts:
        yield from _wrap(text, label.ljust(_MARGIN), " " * (_MARGIN + 2))
        label = ""


def _wrap(text: str, first: str, rest: str) -> list[str]:
    # Paths and options stay whole, so that they can be copied.
    wrapper = TextWrapper(WIDTH, first, rest, break_long_words=False, break_on_hyphens=False)
    return wrapper.wrap(printable(text))


def _chapter(chapter: sentences.Chapter, explained: set[str]) -> Iterator[str]:
    result = chapter.lead
    yield sentences.heading(result)
    yield from _labelled("Accuracy", [describe(result.score)])
    for label, text in sentences.details(result):
        yield from _labelled(label, [text])

    shown = [*tables.primitives(result), *_group_table(result)]
    for other, _ in chapter.others:
        if other.traits.purpose == "search":  # as ScreenSpot-Pro prints its methods
            shown += (tables.under(other, table) for table in _group_table(other))
    for table in (*shown, *tables.conditions(chapter), *robustness.every_table(chapter)):
        yield ""
        # A short title takes the place of the first column's name.
        if len(table.title) > _SHORT_TITLE:
            yield table.title
        else:
            table = table._replace(header=[table.title, *table.header[1:]])
        yield from _table_lines(table, explained)
    for note in (*robustness.size_advice(result), *sentences.condition_notes(chapter)):
        yield from _wrap(note, "", "  ")


def _group_table(result: PartResult) -> list[Table]:
    """Returns the first table that is short enough, for a dataset without primitives."""
    if result.facet("primitive"):
        return []
    grouped = (t for facet in tables.facets(result) for t in tables.by_facet(result, facet))
    return [table for table in grouped if 1 < len(table.rows) <= _MOST_ROWS][:1]


def _table_lines(table: Table, explained: set[str]) -> Iterator[str]:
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


def _titled(shown: Iterable[Table], explained: set[str]) -> list[str]:
    return [line for each in shown for line in (each.title, *_table_lines(each, explained), "")]


def leaderboard_lines(leaderboard: Leaderboard) -> list[str]:
    return _titled(every_table(leaderboard), explained=set())
