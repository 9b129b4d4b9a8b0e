"""The panels of one model on one dataset. Each is there only where the run has its data."""

from collections.abc import Iterator

from hitbox.analysis.figures import ERROR_TYPES, REFERENCE, Slice, Withheld
from hitbox.analysis.summary import Result, Summary
from hitbox.analysis.wording import doubts, qualified
from hitbox.reports import sentences
from hitbox.reports.html.panels import Chart, Panel, Section, Series, accuracies, bare, clicks_link
from hitbox.reports.tables import results as tables
from hitbox.runs.run import PLAIN

_OWN_PANELS = ("group", "application", "target_size")


def link_to(result: Result, **filters: str) -> str:
    own = {"model": result.model, "dataset": result.dataset, "condition": result.condition}
    return clicks_link(**own | filters)


def result_section(summary: Summary, result: Result) -> Section:
    panels = [
        *_primitives(result),
        *_landings(result),
        *_conditions(summary, result),
        *_twins(result),
        *_groups(result),
        *_target_sizes(result),
        *_tagged(result, "application"),
    ]
    others = tables.against_plain(summary, result)
    results = [result, *(other for other, _ in others)]
    types = {f"{key}: {name}": link_to(result, type=key) for key, name in ERROR_TYPES.items()}
    more = [*bare(tables.error_types(results), types), *bare(tables.asymmetries(result))]
    for facet in tables.facets(result):
        if facet not in _OWN_PANELS:
            more += _tagged(result, facet)
    for other, test in others:
        if test and test.slices:
            more += bare(tables.by_slice(test))
        grouped = tables.by_facet(other, "group")
        more += bare(t._replace(title=f"{t.title}, under {other.condition}") for t in grouped)
    more += bare(tables.usage(results))
    title = qualified(f"{result.model} on {result.dataset}", doubts(result.score))
    return Section(title, panels, more) if panels else Section(title, more)


def _bars(
    result: Result, labels: list[str], series: list[Series], reference: float | None = None
) -> Chart | None:
    """Draws no chart of a withheld score. A caveat goes in the chart, for a saved copy to keep."""
    if all(value is None for each in series for value in each.values):
        return None
    title = qualified("accuracy, with its 95% interval", doubts(result.score))
    return Chart(kind="bars", labels=labels, series=series, x_title=title, reference=reference)


def _scopes(result: Result) -> dict[str, dict[str, Slice]]:
    """Each primitive's slice, for each source where a dataset has several."""
    withins = {each.label: each.name for each in result.facet("source")}
    return {
        name: {each.label: each for each in result.facet("primitive", withins.get(name))}
        for name in withins or [""]
    }


def _primitives(result: Result) -> Iterator[Panel]:
    slices = result.facet("primitive")
    if not slices:
        return
    labels = [each.label for each in slices]
    two_candidates = any(each.candidates or each.pairs for each in slices)
    series = [
        accuracies(name, [own[label].score if label in own else None for label in labels])
        for name, own in _scopes(result).items()
    ]
    yield Panel(
        title="Accuracy by primitive",
        note="The dashed line is a guess between the two candidates." * two_candidates,
        chart=_bars(result, labels, series, REFERENCE if two_candidates else None),
        tables=list(tables.primitives(result)),
        links={label: link_to(result, primitive=label) for label in labels},
    )


def _landings(result: Result) -> Iterator[Panel]:
    slices = [each for own in _scopes(result).values() for each in own.values()]
    slices += result.facet("source") or result.facet("overall")
    splits = {_label(each): each.candidates for each in slices if each.candidates}
    if not splits:
        return
    series = [
        Series(place, [getattr(split, place) / split.n for split in splits.values()])
        for place in ("target", "distractor", "neither", "invalid")
    ]
    yield Panel(
        title="Where the clicks landed",
        note="On the distractor: the relation was misread. On neither: the element was not found.",
        chart=Chart(
            kind="stack",
            labels=[*splits],
            series=series,
            x_title=qualified("share of items", doubts(result.score)),
        ),
        tables=list(tables.candidates(result)),
        links={
            _label(each): link_to(result, primitive=each.label, outcome="miss")
            for each in slices
            if each.facet == "primitive"
        },
    )


def _label(each: Slice) -> str:
    return f"{each.label}, {each.within.partition(':')[2]}" if each.within else each.label


def _conditions(summary: Summary, plain: Result) -> Iterator[Panel]:
    others = tables.against_plain(summary, plain)
    if not others or plain.condition != PLAIN:
        return
    # A condition may apply to only some items, so `plain` is scored on the same ones.
    labels = [o.condition + " (withheld)" * isinstance(o.score, Withheld) for o, _ in others]
    series = [
        accuracies("under the condition", [other.score for other, _ in others]),
        Series(
            "plain, on the same items",
            [test.overall.before if test else None for _, test in others],
            muted=True,
        ),
    ]
    yield Panel(
        title="Controls and interventions",
        note=" ".join(note for pair in others for note in sentences.condition_notes(*pair)),
        chart=_bars(plain, labels, series),
        tables=list(tables.conditions(summary, plain)),
        links={label: link_to(other) for label, (other, _) in zip(labels, others, strict=True)},
    )


def _twins(result: Result) -> Iterator[Panel]:
    slices = [each for own in _scopes(result).values() for each in own.values()]
    pairs = {_label(each): each.pairs for each in slices or result.facet("overall") if each.pairs}
    if not pairs:
        return
    points = Series(
        "",
        [each.consistency for each in pairs.values()],
        across=[each.expected**0.5 for each in pairs.values()],
    )
    yield Panel(
        title="Pair consistency",
        note="Independent answers lie on the curve. Under it, a model ignores the relation word.",
        chart=Chart(
            kind="scatter",
            labels=[*pairs],
            series=[points],
            x_title=qualified("accuracy", doubts(result.score)),
            y_title="both twins right",
            squared=True,
        ),
        tables=list(tables.primitives(result)),
    )


def _tag_links(result: Result, facet: str) -> dict[str, str]:
    return {
        each.label: link_to(result, tag=each.label if facet == "tag" else each.name)
        for each in result.facet(facet)
    }


def _tagged(result: Result, facet: str) -> Iterator[Panel]:
    return bare(tables.by_facet(result, facet), _tag_links(result, facet))


def _groups(result: Result) -> Iterator[Panel]:
    groups = result.facet("group")
    if not groups:
        return
    series = [
        accuracies(kind.label, [own.get(each.label) for each in groups])
        for kind in reversed(result.facet("ui_type"))
        if (own := {each.label: each.score for each in result.facet("group", kind.name)})
    ]
    yield Panel(
        title="Accuracy by group",
        chart=_bars(
            result,
            [each.label for each in groups],
            series or [accuracies("", [each.score for each in groups])],
        ),
        tables=list(tables.by_facet(result, "group")),
        links=_tag_links(result, "group"),
        wide=True,
    )


def _target_sizes(result: Result) -> Iterator[Panel]:
    if sizes := result.facet("target_size"):
        yield Panel(
            title="Accuracy by target size",
            note="Quartiles of the target's area, as a share of the screen.",
            chart=_bars(
                result,
                [each.label.removesuffix(" of the screen") for each in sizes],
                [accuracies("", [each.score for each in sizes])],
            ),
            tables=list(tables.by_facet(result, "target_size")),
        )
