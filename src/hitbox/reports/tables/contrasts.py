"""Tables that set conditions or models side by side."""

from collections.abc import Iterator

from hitbox.analysis.statistics.figures import ERROR_TYPES, Difference
from hitbox.analysis.statistics.wording import p_value, signed
from hitbox.analysis.summary import Comparison, Result, Summary
from hitbox.reports.sentences import caveat, dollars
from hitbox.reports.tables.table import Table, score_cells, table_of
from hitbox.running.conditions import SEARCHES, kind_of

_PAIRED = (
    "change: in points, on the items that both answered. p: the chance of such a change from noise "
    "alone, by screenshot and Holm-corrected. McNemar: the same by item, uncorrected."
)
_UNTESTED = dict.fromkeys(("change", "p", "McNemar"), "-")
_DONE_TO_IMAGE = {
    "blank": "no image",
    "shuffled": "wrong image",
    "blur": "blurred",
    "masked": "text hidden",
    "scrambled": "nonsense labels",
    "swapped": "icons swapped",
}


def error_types(results: list[Result]) -> Iterator[Table]:
    rows = [
        {"type": f"{letter}: {meaning}"}
        | {f"under {each.condition}": f"{each.error_types[letter]:,}" for each in results}
        for letter, meaning in ERROR_TYPES.items()
    ]
    yield from table_of("Misses by type", rows, "A miss may have several types, or none.")


def usage(results: list[Result]) -> Iterator[Table]:
    rows = [
        {
            "condition": each.condition,
            "calls": f"{each.usage.calls:,}",
            "tokens in": _number(each.usage.input_tokens),
            "tokens out": _number(each.usage.output_tokens),
            "seconds in calls": _number(each.usage.seconds, 1),
            "cost": dollars(each.usage.cost),
        }
        for each in results
    ]
    yield from table_of("Usage", rows, "A call that several rows share is counted in each.")


def _number(value: float | None, digits: int = 0) -> str:
    return "-" if value is None else f"{value:,.{digits}f}"


def _change(difference: Difference, comparison: Comparison) -> dict[str, str]:
    return {
        "change": signed(difference.change) + "?" * (not comparison.complete),
        "p": p_value(difference.adjusted_p),
        "McNemar": p_value(difference.mcnemar_p),
    }


def against_plain(summary: Summary, plain: Result) -> list[tuple[Result, Comparison | None]]:
    tests = {
        (c.model, c.dataset, c.condition): c for c in summary.comparisons if c.kind == "condition"
    }
    return [
        (each, tests.get((each.model, each.dataset, each.condition)))
        for each in summary.results
        if (each.model, each.dataset) == (plain.model, plain.dataset) and each is not plain
    ]


def conditions(summary: Summary, plain: Result) -> Iterator[Table]:
    others = against_plain(summary, plain)
    searches = any(kind_of(result.condition) in SEARCHES for result, _ in others)
    rows = []
    for result, test in [(plain, None), *others] if searches else others:
        done = _DONE_TO_IMAGE.get(result.condition)
        row = {"condition": result.condition + (f" ({done})" if done else "")}
        row |= score_cells(result.score) | (_change(test.overall, test) if test else _UNTESTED)
        if test and test.drops_ten_points is not None and test.complete:
            row["drops 10+"] = "yes" if test.drops_ten_points else "no"
        if searches and (used := result.usage).rows:
            tokens = (used.input_tokens or 0) + (used.output_tokens or 0)
            row["calls"] = _number(used.calls / used.rows, 1)
            row["tokens"] = _number(tokens / used.rows or None)
        rows.append(row)
    note = _PAIRED + " calls, tokens: for one item." * searches
    complete = plain.score.complete and all(result.score.complete for result, _ in others)
    yield from table_of("Against plain" + caveat(complete, plain.audit_failed), rows, note)


def models(summary: Summary) -> Iterator[Table]:
    tests = [each for each in summary.comparisons if each.kind == "model"]
    for dataset in dict.fromkeys(each.dataset for each in tests):
        rows = [
            {"models": _versus(each), **_flips(each.overall), **_change(each.overall, each)}
            for each in tests
            if each.dataset == dataset
        ]
        yield from table_of(f"Models on {dataset}", rows, _PAIRED)


def by_slice(comparison: Comparison) -> Iterator[Table]:
    rows = [
        {"slice": each.slice, **_flips(each), **_change(each, comparison)}
        for each in (comparison.overall, *comparison.slices)
    ]
    yield from table_of(f"{_versus(comparison)}, on {comparison.dataset}", rows)


def _versus(comparison: Comparison) -> str:
    name = comparison.model if comparison.kind == "model" else comparison.condition
    doubts = caveat(comparison.complete, comparison.audit_failed)
    return f"{name} against {comparison.reference}{doubts}"


def _flips(each: Difference) -> dict[str, str]:
    return {"n": f"{each.n:,}", "lost": f"{each.lost:,}", "gained": f"{each.gained:,}"}
