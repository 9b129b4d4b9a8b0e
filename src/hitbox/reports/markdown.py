"""Writes summary.md with the verdict first and the details folded, as a pull request wants it."""

import html
import re
from collections.abc import Iterable, Iterator

from hitbox.analysis.summary import Summary
from hitbox.analysis.wording import describe
from hitbox.core.text import printable
from hitbox.reports import sentences
from hitbox.reports.tables import Table
from hitbox.reports.tables import results as tables

_MOST_BYTES = 60_000  # GitHub refuses a comment of over 65,536 characters
_MARKUP = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|^[-+#]+ ", re.I)
_REFERENCE = re.compile(r"@|#(?=\d)")


def escape(text: str) -> str:
    """Lets no markup, link, HTML or mention through."""
    text = _MARKUP.sub(r"\\\g<0>", html.escape(printable(text), quote=False))
    return _REFERENCE.sub(r"\g<0>&#8203;", text)


def markdown(summary: Summary) -> str:
    text = "\n\n".join(_blocks(summary, folded=True)) + "\n"
    if len(text.encode()) > _MOST_BYTES:
        text = "\n\n".join([*_blocks(summary, folded=False), "report.html has the details.\n"])
    return text


def _blocks(summary: Summary, folded: bool) -> Iterator[str]:
    yield f"## hitbox: {summary.verdict}"
    if shortfall := sentences.shortfall(summary):
        yield f"**{escape(shortfall)}**"
    if summary.checks:
        yield "\n".join(
            f"- **{check.verdict.upper()}** {escape(name)}: {escape(check.message)}"
            + "".join(f"\n  - {escape(line)}" for line in check.details)
            for name, check in sentences.named_checks(summary.checks)
        )
    yield from _list(summary.notes)
    for chapter in sentences.chapters(summary):
        yield from _chapter(chapter)
        if folded:
            yield from _fold("More figures", _more(chapter))
    yield from _tables(tables.models(summary))
    if folded:
        rivals = (each for each in summary.comparisons if each.kind == "model" and each.slices)
        yield from _fold("Models, in detail", (t for c in rivals for t in tables.by_slice(c)))
    yield from _list(f"Whole run, {line}" for line in sentences.spending(summary))
    yield "### Diagnosis"
    yield from _list(sentences.diagnoses(summary))


def _chapter(chapter: sentences.Chapter) -> Iterator[str]:
    result = chapter.lead
    yield f"### {escape(sentences.heading(result))}"
    yield f"**Accuracy: {escape(describe(result.score))}**"
    yield from _list(f"{label}: {text}" for label, text in sentences.details(result))
    yield from _tables(tables.primitives(result))
    yield from _tables(tables.by_facet(result, "group"))
    yield from _tables(tables.conditions(chapter))
    yield from _list(sentences.condition_notes(chapter))


def _more(chapter: sentences.Chapter) -> Iterator[Table]:
    for facet in tables.facets(chapter.lead):
        if facet != "group":
            yield from tables.by_facet(chapter.lead, facet)
    yield from tables.candidates(chapter.lead)
    yield from tables.asymmetries(chapter.lead)
    yield from tables.error_types(chapter)
    yield from tables.conditions_in_detail(chapter)


def _fold(title: str, inside: Iterable[Table]) -> Iterator[str]:
    if blocks := list(_tables(inside)):
        yield from (f"<details><summary>{title}</summary>", *blocks, "</details>")


def _list(texts: Iterable[str]) -> Iterator[str]:
    if lines := [f"- {escape(text)}" for text in texts]:
        yield "\n".join(lines)


def _tables(shown: Iterable[Table]) -> Iterator[str]:
    for table in shown:
        header, *rows = ([*map(escape, row)] for row in (table.header, *table.rows))
        rule = ["---", *["---:"] * (len(header) - 1)]
        yield f"**{escape(table.title)}**"
        yield "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))
        if table.note:
            yield f"<sub>{escape(table.note)}</sub>"
