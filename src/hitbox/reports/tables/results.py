"""These tables show one result's slices, and set conditions or models side by side."""

from collections.abc import Iterator

from hitbox.analysis.figures import (
    DRAG_FAULTS,
    ERROR_TYPES,
    Candidates,
    Difference,
    ErrorType,
    Score,
    Slice,
    Sound,
)
from hitbox.analysis.statistics.slices import ACTION_FACETS
from hitbox.analysis.summary import Comparison, PartResult, Summary
from hitbox.analysis.wording import (
    accuracy,
    doubts,
    p_value,
    percent,
    qualified,
    signed,
    span,
)
from hitbox.core.text import count
from hitbox.reports.sentences import Chapter, dollars
from hitbox.reports.tables import Table, score_cells, table_of

LANDINGS = ("target", "distractor", "neither", "invalid")
_CLOSE, _TWINS = "hit or close", "both twins"
_LEGEND = {
    _CLOSE: f"{_CLOSE}: the click is within two target diagonals of the target's centre.",
    _TWINS: f"{_TWINS}: twins are two items with opposite instructions, such as left and right. "
    "This is how often both are right. The figure in brackets is the rate expected if the two "
    "answers were independent.",
    "distractor": "distractor: clicks on the element that the opposite instruction means. "
    "neither: clicks anywhere else. invalid: replies with no click.",
}
_PAIRED = (
    "change: in percentage points, on the same items. It is significant if p is below 0.05. "
    "p is tested by screenshot, and corrected for the number of tests (Holm). "
    "McNemar: the p-value by item, with no correction."
)
_CONTROL = "10+ points lower"


def _with_interval(score: Score) -> str:
    interval = span(score.low, score.high) if isinstance(score, Sound) else ""
    return qualified(accuracy(score), interval)


def primitives(result: PartResult) -> Iterator[Table]:
    """Yields one table for each source, where a dataset has several."""
    for scope in result.facet("source") or result.facet("overall"):
        own = result.facet("primitive", scope.name if scope.facet == "source" else None)
        slices = [*own, scope]
        rows = [_detail("primitive" if own else "items", each) for each in slices]
        notes = [text for name, text in _LEGEND.items() if any(name in row for row in rows)]
        if any(each.below_reference for each in slices):
            notes.append("*: significantly worse than a 50% guess between target and distractor.")
        title = "By primitive" if own else "Overall"
        title += f", {scope.label} items" if scope.facet == "source" else ""
        yield from table_of(title, rows, " ".join(notes), doubts(result.score))


def _detail(kind: str, each: Slice) -> dict[str, str]:
    label = f"{each.label} *" if each.below_reference else each.label
    cells = {kind: label, **score_cells(each.score)}
    if isinstance(each.loose, Sound):
        cells[_CLOSE] = accuracy(each.loose)
        if each.loose.n < each.score.n:
            cells[_CLOSE] += f" of {count(each.loose.n, 'click')}"
    if each.pairs:
        cells[_TWINS] = f"{each.pairs.consistency:.0%} ({each.pairs.expected:.0%})"
    if split := each.candidates:
        cells |= {name: f"{getattr(split, name):,}" for name in LANDINGS if name != "target"}
    return cells


def facets(result: PartResult) -> list[str]:
    """Returns the facets that have a table, beside primitive and source."""
    found = dict.fromkeys(each.facet for each in result.slices if not each.is_detailed)
    first = ("group", *(ACTION_FACETS if result.drags else ()), "application")
    return sorted(found, key=lambda facet: [facet != name for name in first])


def by_facet(result: PartResult, facet: str) -> list[Table]:
    """Gives text and icons a column each, where the dataset tells them apart."""
    narrowed = {(s.label, s.within): s.score for s in result.slices if s.facet == facet}
    kinds = [kind for kind in result.facet("ui_type") if result.facet(facet, kind.name)][::-1]
    name = facet.replace("_", " ")

    def row(label: str, score: Score, parts: list[Score | None]) -> dict[str, str]:
        cells = (_with_interval(part) if part else "-" for part in parts)
        own = dict(zip((kind.label for kind in kinds), cells, strict=True))
        return {name: label, "n": f"{score.n:,}", **own, "accuracy": _with_interval(score)}

    rows = [
        row(each.label, each.score, [narrowed.get((each.label, kind.name)) for kind in kinds])
        for each in result.facet(facet)
    ]
    note = "In brackets: the 95% interval." if isinstance(result.score, Sound) else ""
    averages = {each.within: each for each in result.group_averages if each.facet == facet}
    if None in averages:
        rows.append(row("average per item", result.score, [kind.score for kind in kinds]))
        columns = {kind.label: kind.name for kind in kinds} | {"accuracy": None}
        means = {
            column: percent(mean.accuracy)
            for column, within in columns.items()
            if (mean := averages.get(within))
        }
        rows.append({name: f"average per {name}", **means})
        if averages[None].overlapping:
            note += " An item may be in several rows; the average per item counts it once."
    return table_of(f"By {name}", rows, note, doubts(result.score))


def candidates(result: PartResult) -> list[Table]:
    def selection(split: Candidates | None) -> str:
        if split is None or split.selection is None:
            return "-"
        chosen = split.target + split.distractor
        return f"{percent(split.selection)} of {chosen:,}, p {p_value(split.p)}"

    rows = [
        {
            "slice": each.name,
            _CLOSE: _with_interval(each.loose),
            **{name: f"{getattr(each.candidates, name):,}" for name in LANDINGS},
            "right choice": selection(each.candidates),
            "with near clicks": selection(each.permissive),
        }
        for each in result.slices
        if each.candidates and each.loose
    ]
    note = (
        "right choice: of the clicks on the target or the distractor, the share on the target. "
        "p tests it against a 50% guess. with near clicks: the same, but a click also counts if it "
        "is within one diagonal of the element's centre."
    )
    return table_of("Where the clicks fell", rows, note, doubts(result.score))


def asymmetries(result: PartResult) -> list[Table]:
    rows = [
        {
            "words": f"{each.first} / {each.second}",
            "first": _with_interval(each.first_score),
            "second": _with_interval(each.second_score),
            "gap": signed(each.gap),
            "p": p_value(each.p),
        }
        for each in result.asymmetries
    ]
    note = "first, second: the accuracy with each word. gap: their difference, in points."
    return table_of("Opposite relations", rows, note, doubts(result.score))


def drag_faults(chapter: Chapter) -> list[Table]:
    found = {each.condition: each.drags.misses for each in chapter.results if each.drags}
    rows = [
        {"fault": words} | {f"under {name}": f"{own[kind]:,}" for name, own in found.items()}
        for kind, words in DRAG_FAULTS.items()
        if any(own[kind] for own in found.values())
    ]
    return table_of("Missed drags", rows, doubts=chapter.doubts)


def error_types(chapter: Chapter) -> list[Table]:
    if chapter.lead.drags and not chapter.lead.drags.clicks:
        return []
    rows = [
        {"type": f"{letter}: {meaning}"}
        | {f"under {each.condition}": _misses(each, letter) for each in chapter.results}
        for letter, meaning in ERROR_TYPES.items()
    ]
    note = (
        "A miss may have several types, or none. The anchor is the element that an instruction "
        'uses as a reference: Save, in "left of Save". not checked: the run lacks what that type '
        "needs, such as anchors, twins or image sizes."
    )
    return table_of("Misses by type", rows, note)


def _misses(result: PartResult, kind: ErrorType) -> str:
    unchecked = kind in result.unchecked_error_types
    return "not checked" if unchecked else f"{result.error_types[kind]:,}"


def conditions_in_detail(chapter: Chapter) -> Iterator[Table]:
    for other, test in chapter.others:
        yield from one_condition(other, test)
    yield from usage(chapter)


def one_condition(result: PartResult, test: Comparison | None) -> Iterator[Table]:
    if test and test.slices:
        yield from by_slice(test)
    yield from (under(result, table) for table in by_facet(result, "group"))


def usage(chapter: Chapter) -> list[Table]:
    rows = [
        {
            "condition": each.condition,
            "calls": f"{each.usage.calls:,}",
            "tokens in": _number(each.usage.input_tokens),
            "tokens out": _number(each.usage.output_tokens),
            "seconds in calls": _number(each.usage.seconds, 1),
            "cost": dollars(each.usage.cost),
        }
        for each in chapter.results
    ]
    return table_of("Usage", rows, "A call that several rows share is counted in each.")


def under(result: PartResult, table: Table) -> Table:
    return table._replace(title=f"{table.title}, under {result.condition}")


def _number(value: float | None, digits: int = 0) -> str:
    return "-" if value is None else f"{value:,.{digits}f}"


def _change(test: Difference | None) -> dict[str, str]:
    if test is None:
        return {"change": "-", "p": "-", "McNemar": "-"}
    p, mcnemar = p_value(test.adjusted_p), p_value(test.mcnemar_p)
    return {"change": signed(test.change), "p": p, "McNemar": mcnemar}


def _test(each: Difference) -> dict[str, str]:
    flips = {"n": f"{each.n:,}", "lost": f"{each.lost:,}", "gained": f"{each.gained:,}"}
    return flips | _change(each)


def conditions(chapter: Chapter) -> list[Table]:
    plain, others = chapter
    searches = any(result.traits.purpose == "search" for result, _ in others)
    rows = []
    for result, test in [(plain, None), *others] if searches else others:
        row = {"condition": qualified(result.condition, result.traits.label)}
        row |= score_cells(result.score) | _change(test.overall if test else None)
        if test and test.drops_ten_points is not None:
            row[_CONTROL] = "yes" if test.drops_ten_points else "no"
        if searches and (used := result.usage).rows:
            tokens = (used.input_tokens or 0) + (used.output_tokens or 0)
            row["calls"] = _number(used.calls / used.rows, 1)
            row["tokens"] = _number(tokens / used.rows or None)
        rows.append(row)
    note = f"{_PAIRED} calls, tokens: the mean for one item." if searches else _PAIRED
    if any(_CONTROL in row for row in rows):
        note += (
            f" {_CONTROL}: a yes with p below 0.05 shows that the model needs what this control "
            "takes away."
        )
    return table_of("Against plain", rows, note, chapter.doubts)


def models(summary: Summary) -> Iterator[Table]:
    tests = [each for each in summary.comparisons if each.kind == "model"]
    for dataset in dict.fromkeys(each.dataset for each in tests):
        rows = [
            {"models": qualified(_versus(each), ", ".join(each.caveats)), **_test(each.overall)}
            for each in tests
            if each.dataset == dataset
        ]
        yield from table_of(f"Models on {dataset}", rows, _PAIRED)


def by_slice(comparison: Comparison) -> list[Table]:
    rows = [{"slice": d.slice, **_test(d)} for d in (comparison.overall, *comparison.slices)]
    title = f"{_versus(comparison)}, on {comparison.dataset}"
    return table_of(title, rows, doubts=", ".join(comparison.caveats))


def _versus(comparison: Comparison) -> str:
    name = comparison.model if comparison.kind == "model" else comparison.condition
    return f"{name} against {comparison.reference}"
