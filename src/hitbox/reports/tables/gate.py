"""These tables set a run against its baseline."""

from collections.abc import Iterator

from hitbox.analysis.summary import Check, Drop, Verdict
from hitbox.analysis.wording import change_bounds, p_value, percent, qualified, signed
from hitbox.reports.sentences import subject
from hitbox.reports.tables import Table, table_of

_STANDINGS = {"fine": "ok", "fail": "FAIL", "in doubt": "IN DOUBT", "waived": "ignored"}
_MARKS: dict[str, Verdict] = {"fail": "fail", "in doubt": "inconclusive"}
_CHANGE = "change: in percentage points. The true change probably lies between the bounds."


def before_and_after(checks: list[Check]) -> list[Table]:
    """Gives a row to each model and dataset that a gate could compare."""
    rows = [
        {"model and dataset": qualified(subject(check), ", ".join(found.caveats))}
        | {"gate": check.verdict.upper(), **_cells(found.differences[0])}
        for check in checks
        if (found := check.evidence)
    ]
    return table_of("Before and after", rows, _CHANGE)


def by_slice(named: list[tuple[str, Check]], most: int | None = None) -> Iterator[Table]:
    """Yields each gate's table, with a title that tells it from the others."""
    for name, check in named:
        for table in against_baseline(check, most):
            yield table._replace(title=table.title + name.removeprefix("gate"))


def against_baseline(check: Check, most: int | None = None) -> Iterator[Table]:
    """Lists all items first, and then at most so many slices, the worst first."""
    if check.evidence:
        overall, *slices = check.evidence.differences
        rows = [
            {"slice": each.slice, "gate": _STANDINGS[each.standing], **_cells(each)}
            | {"p": p_value(each.adjusted_p), "McNemar": p_value(each.mcnemar_p)}
            for each in (overall, *sorted(slices, key=_severity)[:most])
        ]
        note = (
            f"{_CHANGE} p: the gate's test for a drop. McNemar: the p-value by item, "
            "with no correction, which the gate does not use."
        )
        marked = {d.slice: _MARKS[d.standing] for d in (overall, *slices) if d.standing in _MARKS}
        (table,) = table_of("Against the baseline", rows, note, ", ".join(check.evidence.caveats))
        yield table._replace(verdicts=marked)


def _cells(drop: Drop) -> dict[str, str]:
    return {
        "n": f"{drop.n:,}",
        "baseline": percent(drop.before),
        "this run": percent(drop.after),
        "change": signed(drop.change),
        "95% bounds": change_bounds(drop),
    }


def _severity(drop: Drop) -> tuple[bool, bool, float]:
    return (drop.standing != "fail", drop.standing != "in doubt", drop.change)
