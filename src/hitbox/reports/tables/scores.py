"""Tables of one result's slices."""

from collections.abc import Iterator

from hitbox.analysis.statistics.figures import Candidates, Score, Slice
from hitbox.analysis.statistics.wording import accuracy, p_value, percent, signed, span
from hitbox.analysis.summary import Result
from hitbox.reports.sentences import caveat
from hitbox.reports.tables.table import Table, score_cells, table_of

_LANDINGS = ("target", "distractor", "neither", "invalid")


def _title(text: str, result: Result) -> str:
    return text + caveat(result.score.complete, result.audit_failed)


def _with_interval(score: Score) -> str:
    return accuracy(score) + (f" ({span(score.low, score.high)})" if score.complete else "")


def primitives(result: Result) -> Iterator[Table]:
    """One table for each source, where a dataset has several."""
    for scope in result.facet("source") or result.facet("overall"):
        own = result.facet("primitive", scope.name if scope.facet == "source" else None)
        slices = [*own, scope]
        legend = {
            "loose": "loose: within two target diagonals.",
            "twins": "twins: both right in a pair of opposite relations (if independent).",
            "distractor": "distractor, neither, invalid: clicks on the other candidate, "
            "elsewhere, or none.",
        }
        rows = [{"primitive" if own else "items": _flagged(s), **_detail(s)} for s in slices]
        notes = [text for name, text in legend.items() if any(name in row for row in rows)]
        if any(each.below_reference for each in slices):
            notes.append("*: surely under the 50% of a guess between the two candidates.")
        title = "By primitive" if own else "Overall"
        title += f", {scope.label} items" if scope.facet == "source" else ""
        yield from table_of(_title(title, result), rows, " ".join(notes))


def _flagged(each: Slice) -> str:
    return each.label + " *" * each.below_reference


def _detail(each: Slice) -> dict[str, str]:
    cells = score_cells(each.score)
    if each.loose and each.score.complete:
        cells["loose"] = accuracy(each.loose)
    if each.pairs and each.score.complete:
        cells["twins"] = f"{each.pairs.consistency:.0%} ({each.pairs.expected:.0%})"
    if split := each.candidates:
        for name in ("distractor", "neither", "invalid"):
            cells[name] = f"{getattr(split, name):,}"
    return cells


def facets(result: Result) -> list[str]:
    """Those that have a table, beside primitive and source."""
    found = dict.fromkeys(each.facet for each in result.slices if each.loose is None)
    return sorted(found, key=lambda facet: (facet != "group", facet != "application"))


def by_facet(result: Result, facet: str) -> Iterator[Table]:
    """With a column for text and one for icons, where the dataset tells them apart."""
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
            if (mean := averages.get(within)) and mean.complete
        }
        rows.append({name: f"average per {name}", **means})
        if averages[None].overlapping:
            note += " An item may be in several rows; the average per item counts it once."
    yield from table_of(_title(f"By {name}", result), rows, note)


def candidates(result: Result) -> Iterator[Table]:
    def selection(split: Candidates | None, complete: bool) -> str:
        if split is None or split.selection is None or not complete:
            return "-"
        chosen = split.target + split.distractor
        return f"{percent(split.selection)} of {chosen:,}, p {p_value(split.p)}"

    rows = [
        {
            "slice": each.name,
            "loose": _with_interval(each.loose),
            **{name: f"{getattr(each.candidates, name):,}" for name in _LANDINGS},
            "selection": selection(each.candidates, each.score.complete),
            "permissive": selection(each.permissive, each.score.complete),
        }
        for each in result.slices
        if each.candidates and each.loose
    ]
    note = (
        "selection: the target's share of the clicks on either candidate, tested against 50%. "
        "permissive: the same, for clicks within one diagonal of a candidate's centre."
    )
    yield from table_of(_title("Where the clicks fell", result), rows, note)


def asymmetries(result: Result) -> Iterator[Table]:
    rows = [
        {
            "words": f"{each.first} / {each.second}",
            "first": _with_interval(each.first_score),
            "second": _with_interval(each.second_score),
            "gap": signed(each.gap) if result.score.complete else "-",
            "p": p_value(each.p),
        }
        for each in result.asymmetries
    ]
    yield from table_of(_title("Opposite relations", result), rows)
