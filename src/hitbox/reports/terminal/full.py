"""The full summary, for -v, has every check and the main tables."""

from collections.abc import Iterable, Iterator

from rich.cells import cell_len

from hitbox.analysis.leaderboard import Leaderboard
from hitbox.analysis.summary import Check, PartResult, Summary
from hitbox.analysis.wording import NAMES_SHOWN, describe
from hitbox.core.text import printable
from hitbox.reports import sentences
from hitbox.reports.tables import Table, gate, robustness
from hitbox.reports.tables import results as tables
from hitbox.reports.tables.leaderboard import every_table
from hitbox.reports.terminal.layout import check_lines, in_parts, labelled, unwrapped, wrap

_SHORT_TITLE = 18
_MOST_ROWS = 12  # longer tables are left to the other reports


def summary_lines(summary: Summary) -> Iterator[str]:
    explained: set[str] = set()
    for chapter in sentences.chapters(summary):
        yield from (*_chapter(chapter, explained), "")
    yield from _titled(tables.models(summary), explained)
    yield from labelled("Whole run", sentences.spending(summary))
    yield from labelled("Note", summary.notes)
    yield from labelled(summary.verdict.capitalize(), filter(None, [sentences.status(summary)]))
    yield from checks_in_full(summary.checks)
    yield from labelled("Diagnosis", sentences.diagnoses(summary))
    yield from unwrapped("Report", filter(None, [summary.report]))


def checks_in_full(checks: list[Check]) -> Iterator[str]:
    named = list(sentences.named_checks(sentences.worst_first(checks)))
    yield from check_lines(named, in_full=True)
    if shown := list(gate.by_slice(named)):
        yield from ("", *_titled(shown, explained=set()))


def flip_lines(checks: list[Check]) -> Iterator[str]:
    """Lists every item that a gate saw flip, where its check names only a few."""
    for name, check in sentences.named_checks(checks):
        if found := check.evidence:
            for label, flips in (("Lost", found.lost), ("Gained", found.gained)):
                if len(flips) > NAMES_SHOWN:
                    yield from labelled(label, [f"{name}: {', '.join(f.item for f in flips)}"])


def _chapter(chapter: sentences.Chapter, explained: set[str]) -> Iterator[str]:
    result = chapter.lead
    yield sentences.heading(result)
    yield from labelled("Accuracy", [describe(result.score)])
    for label, text in sentences.details(result).items():
        yield from labelled(label, [text])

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
        yield from wrap(note, "", "  ")


def _group_table(result: PartResult) -> list[Table]:
    """Returns the first table that is short enough, for a dataset without primitives."""
    if result.facet("primitive"):
        return []
    grouped = (t for facet in tables.facets(result) for t in tables.by_facet(result, facet))
    return [table for table in grouped if 1 < len(table.rows) <= _MOST_ROWS][:1]


def _table_lines(table: Table, explained: set[str]) -> Iterator[str]:
    for number, (header, *rows) in enumerate(in_parts([table.header, *table.rows])):
        if number:
            yield ""
        yield from (header, "-" * cell_len(header), *rows)
    if table.note not in explained:
        explained.add(table.note)
        yield from wrap(table.note, "  ", "  ")


def _titled(shown: Iterable[Table], explained: set[str]) -> list[str]:
    titled = ((printable(each.title), *_table_lines(each, explained), "") for each in shown)
    return [line for lines in titled for line in lines]


def leaderboard_lines(leaderboard: Leaderboard) -> list[str]:
    return _titled(every_table(leaderboard), explained=set())
