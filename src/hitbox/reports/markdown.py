"""Writes summary.md with the verdict first and the details folded, as a pull request wants it."""

import html
import re
from collections.abc import Iterable, Iterator

from hitbox.analysis.summary import PartResult, Summary
from hitbox.analysis.wording import describe
from hitbox.core.text import count, printable
from hitbox.reports import sentences
from hitbox.reports.tables import Table, gate, robustness
from hitbox.reports.tables import results as tables

_MOST_BYTES = 60_000  # GitHub refuses a comment of over 65,536 characters
_SLICES_SHOWN = 8
_HABITS_SHOWN = 2  # for each model and dataset, where there are several
_MARKUP = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|^[-+#]+ ", re.I)
_REFERENCE = re.compile(r"@|#(?=\d)")


def escape(text: str) -> str:
    """Lets no markup, link, HTML or mention through."""
    text = _MARKUP.sub(r"\\\g<0>", html.escape(printable(text), quote=False))
    return _REFERENCE.sub(r"\g<0>&#8203;", text)


def markdown(summary: Summary) -> str:
    """Gives every table for one model on one dataset. With more, they are left to the page."""
    chapters = sentences.chapters(summary)
    alone = len(chapters) == 1
    top = list(_top(summary, chapters))
    folded = [
        *_fold(count(len(summary.notes), "note"), bullets(summary.notes)),
        *_fold("Checks in detail", _checks(summary, in_full=alone)),
        *_fold(
            "Figures", _figures(summary, chapters[0]) if alone else _overview(summary, chapters)
        ),
    ]
    if len("\n\n".join([*top, *folded]).encode()) > _MOST_BYTES:
        folded = []
    return "\n\n".join([*top, *folded, "report.html has every table, chart and click.\n"])


def _top(summary: Summary, chapters: list[sentences.Chapter]) -> Iterator[str]:
    """Yields the part that is not folded, which fits one screen for one model and dataset."""
    yield f"## hitbox: {summary.verdict}"
    if status := sentences.status(summary):
        yield f"**{escape(status)}**"
    checks = sentences.notable(summary.checks)
    gates = [(name, check) for name, check in checks if check.evidence]
    if len(gates) > 1:
        yield from _tables(gate.before_and_after([check for _, check in gates]))
    if checks:
        yield "\n".join(
            f"- **{check.verdict.upper()}** {escape(name)}: {escape(check.message)}"
            for name, check in checks
        )
    yield from bullets(_headline(chapter.lead) for chapter in chapters)
    yield "### Diagnosis"
    yield from bullets(sentences.diagnoses(summary, None if len(chapters) == 1 else _HABITS_SHOWN))
    yield from _tables(gate.by_slice(gates[:1], _SLICES_SHOWN))  # the one that matters most
    if not gates and len(chapters) == 1:
        yield from _tables(tables.primitives(chapters[0].lead))


def _headline(result: PartResult) -> str:
    line = f"{sentences.heading(result)}. Accuracy: {describe(result.score)}"
    return ". ".join(filter(None, [line, sentences.official(result)]))


def _checks(summary: Summary, in_full: bool) -> Iterator[str]:
    checks = list(sentences.named_checks(summary.checks))
    if not in_full:
        wanting = ((name, c) for name, c in checks if c.details and c.verdict != "pass")
        yield from bullets(f"{name}: {'; '.join(check.details)}" for name, check in wanting)
        return
    for name, check in checks:
        yield from bullets([f"{check.verdict.upper()} {name}: {check.message}", *check.details])
        yield from _tables(gate.against_baseline(check))


def _overview(summary: Summary, chapters: list[sentences.Chapter]) -> Iterator[str]:
    yield from bullets(
        f"{sentences.subject(chapter.lead)}, {line}"
        for chapter in chapters
        for line in (*sentences.conditions(chapter), *sentences.condition_notes(chapter))
    )
    yield from bullets([*sentences.rivals(summary), *_spending(summary)])


def _figures(summary: Summary, chapter: sentences.Chapter) -> Iterator[str]:
    result = chapter.lead
    yield from bullets(f"{label}: {text}" for label, text in sentences.details(result).items())
    yield from _tables([*tables.primitives(result), *tables.conditions(chapter)])
    yield from bullets(sentences.condition_notes(chapter))
    yield from _tables(robustness.every_table(chapter))
    yield from bullets(robustness.size_advice(result))
    yield from _tables(t for facet in tables.facets(result) for t in tables.by_facet(result, facet))
    yield from _tables([*tables.candidates(result), *tables.asymmetries(result)])
    yield from _tables(tables.drag_faults(chapter))
    yield from _tables([*tables.error_types(chapter), *tables.conditions_in_detail(chapter)])
    yield from bullets(_spending(summary))


def _spending(summary: Summary) -> list[str]:
    return [f"Whole run, {line}" for line in sentences.spending(summary)]


def _fold(title: str, inside: Iterable[str]) -> Iterator[str]:
    if blocks := list(inside):
        yield from (f"<details><summary>{title}</summary>", *blocks, "</details>")


def bullets(texts: Iterable[str]) -> Iterator[str]:
    if lines := [f"- {escape(text)}" for text in texts]:
        yield "\n".join(lines)


def grid(header: list[str], rows: list[list[str]]) -> str:
    """Lays out cells that are already escaped."""
    rule = ["---", *["---:"] * (len(header) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))


def _tables(shown: Iterable[Table]) -> Iterator[str]:
    for table in shown:
        header, *rows = ([*map(escape, row)] for row in (table.header, *table.rows))
        yield f"**{escape(table.title)}**"
        yield grid(header, rows)
        if table.note:
            yield f"<sub>{escape(table.note)}</sub>"
