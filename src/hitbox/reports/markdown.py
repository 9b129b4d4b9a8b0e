"""Writes summary.md with the verdict first and the details folded, as a pull request wants it."""

import html
import re
from collections.abc import Iterable, Iterator

from hitbox.analysis.summary import PartResult, Summary
from hitbox.analysis.wording import describe
from hitbox.core.text import count, printable
from hitbox.reports import sentences
from hitbox.reports.tables import Table, robustness
from hitbox.reports.tables import results as tables

_MOST_BYTES = 60_000  # GitHub refuses a comment of over 65,536 characters
_SLICES_SHOWN = 8
_MARKUP = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|^[-+#]+ ", re.I)
_REFERENCE = re.compile(r"@|#(?=\d)")


def escape(text: str) -> str:
    """Lets no markup, link, HTML or mention through."""
    text = _MARKUP.sub(r"\\\g<0>", html.escape(printable(text), quote=False))
    return _REFERENCE.sub(r"\g<0>&#8203;", text)


def markdown(summary: Summary) -> str:
    top = list(_top(summary))
    folded = [
        *_fold(count(len(summary.notes), "note"), bullets(summary.notes)),
        *_fold("Each check in full", _checks(summary)),
        *_fold("Figures", _figures(summary)),
    ]
    text = "\n\n".join([*top, *folded]) + "\n"
    if len(text.encode()) > _MOST_BYTES:
        text = "\n\n".join([*top, "report.html has the details.\n"])
    return text


def _top(summary: Summary) -> Iterator[str]:
    """Yields the part that is not folded, which fits one screen for one model and dataset."""
    yield f"## hitbox: {summary.verdict}"
    if shortfall := sentences.shortfall(summary):
        yield f"**{escape(shortfall)}**"
    checks = list(sentences.named_checks(sentences.worst_first(summary.checks)))
    if checks:
        yield "\n".join(
            f"- **{check.verdict.upper()}** {escape(name)}: {escape(check.message)}"
            for name, check in checks
        )
    chapters = sentences.chapters(summary)
    yield from bullets(_headline(chapter.lead) for chapter in chapters)
    gates = [(name, check) for name, check in checks if check.evidence]
    for name, check in gates[:1]:  # the one that matters most
        for table in tables.against_baseline(check, _SLICES_SHOWN):
            yield from _tables([table._replace(title=table.title + name.removeprefix("gate"))])
    if not gates and len(chapters) == 1:
        yield from _tables(tables.primitives(chapters[0].lead))
    yield "### Diagnosis"
    yield from bullets(sentences.diagnoses(summary))


def _headline(result: PartResult) -> str:
    line = f"{sentences.heading(result)}. Accuracy: {describe(result.score)}"
    return ". ".join(filter(None, [line, sentences.official(result)]))


def _checks(summary: Summary) -> Iterator[str]:
    for name, check in sentences.named_checks(summary.checks):
        if check.details:
            yield f"#### {escape(name)}"
            yield from bullets(check.details)
            yield from _tables(tables.against_baseline(check))


def _figures(summary: Summary) -> Iterator[str]:
    for chapter in sentences.chapters(summary):
        result = chapter.lead
        yield f"#### {escape(sentences.heading(result))}"
        yield from bullets(f"{label}: {text}" for label, text in sentences.details(result))
        yield from _tables([*tables.primitives(result), *tables.conditions(chapter)])
        yield from bullets(sentences.condition_notes(chapter))
        yield from _tables(robustness.every_table(chapter))
        yield from bullets(robustness.size_advice(result))
        yield from _tables(
            t for facet in tables.facets(result) for t in tables.by_facet(result, facet)
        )
        yield from _tables([*tables.candidates(result), *tables.asymmetries(result)])
        yield from _tables(tables.drag_faults(chapter))
        yield from _tables([*tables.error_types(chapter), *tables.conditions_in_detail(chapter)])
    yield from _tables(tables.models(summary))
    rivals = (each for each in summary.comparisons if each.kind == "model" and each.slices)
    yield from _tables(table for each in rivals for table in tables.by_slice(each))
    yield from bullets(f"Whole run, {line}" for line in sentences.spending(summary))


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
