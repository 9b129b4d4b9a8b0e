"""summary.md: the verdict first and the details folded, as a pull request wants it."""

import html
import re
from collections.abc import Iterable, Iterator

from hitbox.analysis.summary import Result, Summary
from hitbox.analysis.wording import describe
from hitbox.core.text import printable
from hitbox.reports import sentences
from hitbox.reports.tables import Table
from hitbox.reports.tables import results as tables

_MOST_BYTES = 60_000  # GitHub refuses a comment of over 65,536 characters
_MARKUP = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|^[-+#]+ ", re.I)
_REFERENCE = re.compile(r"@|#(?=\d)")


def escape(text: str) -> str:
    """No markup, links, HTML or mentions."""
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
            for name, check in zip(
                sentences.check_names(summary.checks), summary.checks, strict=True
            )
        )
    yield from _list(summary.notes)
    for result in sentences.headline_results(summary):
        yield from _result(summary, result)
        if folded:
            yield from _fold("More figures", _more(summary, result))
    yield from _tables(tables.models(summary))
    if folded:
        rivals = (each for each in summary.comparisons if each.kind == "model" and each.slices)
        yield from _fold("Models, in detail", (t for c in rivals for t in tables.by_slice(c)))
    yield from _list(f"Whole run, {line}" for line in sentences.spending(summary))
    yield "### Diagnosis"
    yield from _list(sentences.diagnoses(summary) or [sentences.no_diagnosis(summary.results)])


def _result(summary: Summary, result: Result) -> Iterator[str]:
    yield f"### {escape(sentences.heading(result))}"
    yield f"**Accuracy: {escape(describe(result.score))}**"
    yield from _list(f"{label}: {text}" for label, text in sentences.details(result))
    yield from _tables(tables.primitives(result))
    yield from _tables(tables.by_facet(result, "group"))
    yield from _tables(tables.conditions(summary, result))
    others = tables.against_plain(summary, result)
    yield from _list(note for pair in others for note in sentences.condition_notes(*pair))


def _more(summary: Summary, result: Result) -> Iterator[Table]:
    others = tables.against_plain(summary, result)
    results = [result, *(other for other, _ in others)]
    for facet in tables.facets(result):
        if facet != "group":
            yield from tables.by_facet(result, facet)
    yield from tables.candidates(result)
    yield from tables.asymmetries(result)
    yield from tables.error_types(results)
    for other, test in others:
        if test and test.slices:
            yield from tables.by_slice(test)
        for table in tables.by_facet(other, "group"):
            yield table._replace(title=f"{table.title}, under {other.condition}")
    yield from tables.usage(results)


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
