"""These tables show one result's slices, and set conditions or models side by side."""

from collections.abc import Iterator

from hitbox.analysis.figures import (
    DRAG_FAULTS,
    ERROR_TYPES,
    Candidates,
    Difference,
    Score,
    Slice,
    Sound,
)
from hitbox.analysis.statistics.slices import ACTION_FACETS
from hitbox.analysis.summary import Check, Comparison, Drop, PartResult, Summary
from hitbox.analysis.wording import (
    accuracy,
    doubts,
    drop_bounds,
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
_LEGEND = {
    "loose": "loose: within two target diagonals.",
    "twins": "twins: both right in a pair of opposite relations (if independent).",
    "distractor": "distractor, neither, invalid: clicks on the other candidate, "
    "elsewhere, or none.",
}
_PAIRED = (
    "change: in points, on the items that both answered. p: the chance of such a change from noise "
    "alone, by screenshot and Holm-corrected. McNemar: the same by item, uncorrected."
)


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
            notes.append("*: surely under the 50% of a guess between the two candidates.")
        title = "By primitive" if own else "Overall"
        title += f", {scope.label} items" if scope.facet == "source" else ""
        yield from table_of(title, rows, " ".join(notes), doubts(result.score))


def _detail(kind: str, each: Slice) -> dict[str, str]:
    label = f"{each.label} *" if each.below_reference else each.label
    cells = {kind: label, **score_cells(each.score)}
    if isinstance(each.loose, Sound):
        cells["loose"] = accuracy(each.loose)
        if each.loose.n < each.score.n:
            cells["loose"] += f" of {count(each.loose.n, 'click')}"
    if each.pairs:
        cells["twins"] = f"{each.pairs.consistency:.0%} ({each.pairs.expected:.0%})"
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
    note = "In brackets: the 95% interval."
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
            "loose": _with_interval(each.loose),
            **{name: f"{getattr(each.candidates, name):,}" for name in LANDINGS},
            "selection": selection(each.candidates),
            "permissive": selection(each.permissive),
        }
        for each in result.slices
        if each.candidates and each.loose
    ]
    note = (
        "selection: the target's share of the clicks on either candidate, tested against 50%. "
        "permissive: the same, for clicks within one diagonal of a candidate's centre."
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
    return table_of("Opposite relations", rows, doubts=doubts(result.score))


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
        | {f"under {each.condition}": f"{each.error_types[letter]:,}" for each in chapter.results}
        for letter, meaning in ERROR_TYPES.items()
    ]
    return table_of("Misses by type", rows, "A miss may have several types, or none.")


def conditions_in_detail(chapter: Chapter) -> Iterator[Table]:
    for other, test in chapter.others:
        if test and test.slices:
            yield from by_slice(test)
        yield from (under(other, table) for table in by_facet(other, "group"))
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
    yield from table_of("Usage", rows, "A call that several rows share is counted in each.")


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
            row["drops 10+"] = "yes" if test.drops_ten_points else "no"
        if searches and (used := result.usage).rows:
            tokens = (used.input_tokens or 0) + (used.output_tokens or 0)
            row["calls"] = _number(used.calls / used.rows, 1)
            row["tokens"] = _number(tokens / used.rows or None)
        rows.append(row)
    note = f"{_PAIRED} calls, tokens: for one item." if searches else _PAIRED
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


def against_baseline(check: Check, most: int | None = None) -> Iterator[Table]:
    """Lists all items first, and then at most so many slices, the worst first."""
    if check.evidence:
        overall, *slices = check.evidence.differences
        rows = [
            {
                "slice": each.slice,
                "gate": each.standing.replace("fine", "-"),
                "n": f"{each.n:,}",
                "baseline": percent(each.before),
                "this run": percent(each.after),
                "change": signed(each.change),
                "drop": drop_bounds(each),
            }
            for each in (overall, *sorted(slices, key=_severity)[:most])
        ]
        note = "change: in points. drop: the 95% bounds of the drop, in points."
        yield from table_of("Against the baseline", rows, note, ", ".join(check.evidence.caveats))


def _severity(drop: Drop) -> tuple[bool, bool, float]:
    return (drop.standing != "fail", drop.standing != "in doubt", drop.change)
