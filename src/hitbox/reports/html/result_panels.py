"""Makes the panels of one model on one dataset. Each is there only where the run has its data."""

from collections.abc import Iterator

from hitbox.analysis.figures import DRAG_FAULTS, ERROR_TYPES, REFERENCE, Slice, Sound
from hitbox.analysis.statistics.slices import ACTION_FACETS
from hitbox.analysis.summary import PartResult
from hitbox.analysis.wording import doubts, qualified
from hitbox.reports.html.panels import (
    Chart,
    Links,
    Panel,
    Section,
    Series,
    accuracies,
    bare,
    filters_of,
    link_to,
    slice_links,
)
from hitbox.reports.html.robustness_panels import robustness_panels
from hitbox.reports.sentences import Chapter, condition_notes
from hitbox.reports.tables import results as tables
from hitbox.runs.run import PLAIN

_OWN_PANELS = ("group", "application", "target_size")


def result_section(chapter: Chapter) -> Section:
    result = chapter.lead
    panels = [
        *_primitives(result),
        *_drags(chapter),
        *_landings(result),
        *_conditions(chapter),
        *robustness_panels(chapter),
        *_twins(result),
        *_groups(result),
        *_target_sizes(result),
        *_tagged(result, "application"),
    ]
    types = _by_condition(chapter, "type", {f"{k}: {name}": k for k, name in ERROR_TYPES.items()})
    more = [*bare(tables.error_types(chapter), types), *bare(tables.asymmetries(result))]
    for facet in tables.facets(result):
        if facet not in _OWN_PANELS and not (result.drags and facet in ACTION_FACETS):
            more += _tagged(result, facet)
    for other, test in chapter.others:
        links = slice_links(result, condition=other.condition) | _facet_links(other, "group")
        more += bare(tables.one_condition(other, test), links)
    more += bare(tables.usage(chapter))
    title = qualified(f"{result.model} on {result.dataset}", doubts(result.score))
    about = {"model": result.model, "dataset": result.dataset}
    return Section(title, panels or more, more if panels else [], about=about)


def _by_condition(chapter: Chapter, name: str, values: dict[str, str]) -> Links:
    """Links a table that has a row for each value of a filter, and a column for each condition."""
    links: Links = {}
    for label, value in values.items():
        links[label] = link_to(chapter.lead, **{name: value})
        for each in chapter.results:
            links[label, f"under {each.condition}"] = link_to(each, **{name: value})
    return links


def _facet_links(result: PartResult, facet: str) -> Links:
    """Links each slice of a facet, and its parts, such as "CAD, icon"."""
    return {
        (each.label, each.within.partition(":")[2]) if each.within else each.label: link_to(
            result, **filters_of(each)
        )
        for each in result.slices
        if each.facet == facet
    }


def _bars(
    labels: list[str], series: list[Series], doubt: str, reference: float | None = None
) -> Chart | None:
    """Draws no chart of a withheld score. A caveat goes in the chart, for a saved copy to keep."""
    if all(value is None for each in series for value in each.values):
        return None
    axis = qualified("accuracy, with its 95% interval", doubt)
    return Chart("bars", labels, series, axis, reference=reference)


def _within(result: PartResult, slices: list[Slice], parts: list[Slice]) -> list[Series]:
    """Returns a series of `slices` within each of `parts` that has any, or else one of them all."""
    series = [
        accuracies(part.label, [own.get(each.label) for each in slices])
        for part in parts
        if (own := {each.label: each.score for each in result.facet(slices[0].facet, part.name)})
    ]
    return series or [accuracies("", [each.score for each in slices])]


def _primitive_slices(result: PartResult) -> list[Slice]:
    """Returns each primitive's slice, for each source where a dataset has several."""
    sources = [each.name for each in result.facet("source")]
    within = [each for source in sources for each in result.facet("primitive", source)]
    return within if sources else result.facet("primitive")


def _label(each: Slice) -> str:
    return f"{each.label}, {each.within.partition(':')[2]}" if each.within else each.label


def _primitive_links(result: PartResult) -> Links:
    """Links the primitives' charts and tables. Each source has a table of its own."""
    links = _facet_links(result, "primitive")
    scopes = result.facet("source") or result.facet("overall")
    for scope, table in zip(scopes, tables.primitives(result), strict=True):
        within = scope.name if scope.facet == "source" else None
        for each in (*result.facet("primitive", within), scope):
            link = link_to(result, **filters_of(each))
            links[each.label, table.title] = links[_label(each)] = link
    return links


def _primitives(result: PartResult) -> Iterator[Panel]:
    if slices := result.facet("primitive"):
        labels = [each.label for each in slices]
        series = _within(result, slices, result.facet("source"))
        guess = REFERENCE if any(each.candidates or each.pairs for each in slices) else None
        chart = _bars(labels, series, doubts(result.score), guess)
        note = "The dashed line is a 50% guess between target and distractor." if guess else ""
        links = _primitive_links(result)
        yield Panel("Accuracy by primitive", list(tables.primitives(result)), chart, note, links)


def _landings(result: PartResult) -> Iterator[Panel]:
    slices = _primitive_slices(result) + (result.facet("source") or result.facet("overall"))
    if splits := {_label(each): each.candidates for each in slices if each.candidates}:
        series = [
            Series(place, [getattr(split, place) / split.n for split in splits.values()])
            for place in tables.LANDINGS
        ]
        chart = Chart("stack", [*splits], series, qualified("share of items", doubts(result.score)))
        note = (
            "The distractor is the element that the opposite instruction means. A click on it "
            "means that the model misunderstood the relation. A click elsewhere means that it "
            "found neither element. Only the items that have a distractor are counted."
        )
        links: Links = {}
        for each in (each for each in result.slices if each.candidates):
            for name in (_label(each), each.name):  # in the chart, and in the table
                links[name] = link_to(result, **filters_of(each))
                for place in tables.LANDINGS:
                    links[name, place] = link_to(result, **filters_of(each), landing=place)
        yield Panel("Where the clicks landed", tables.candidates(result), chart, note, links)


def _conditions(chapter: Chapter) -> Iterator[Panel]:
    plain, others = chapter
    if not others or plain.condition != PLAIN:
        return
    labels = [
        o.condition if isinstance(o.score, Sound) else f"{o.condition} (withheld)"
        for o, _ in others
    ]
    links: Links = {each.condition: link_to(each) for each in chapter.results}
    # A condition may apply to only some items, so `plain` is scored on the same ones.
    before = [test.overall.before if test else None for _, test in others]
    series = [
        accuracies("under the condition", [other.score for other, _ in others]),
        Series("plain, on the same items", before, muted=True),
    ]
    links |= {(label, series[1].name): link_to(plain) for label in labels}
    chart, note = _bars(labels, series, chapter.doubts), " ".join(condition_notes(chapter))
    yield Panel("Controls and interventions", tables.conditions(chapter), chart, note, links)


def _twins(result: PartResult) -> Iterator[Panel]:
    slices = _primitive_slices(result) or result.facet("overall")
    if pairs := {_label(each): each.pairs for each in slices if each.pairs}:
        across = [each.expected**0.5 for each in pairs.values()]
        points = Series("", [each.consistency for each in pairs.values()], across=across)
        axis = qualified("accuracy", doubts(result.score))
        chart = Chart("scatter", [*pairs], [points], axis, "both twins right", squared=True)
        note = (
            "Twins are two items with opposite instructions, such as left and right. "
            "A point far below the curve means that the model ignores that word."
        )
        shown, links = list(tables.primitives(result)), _primitive_links(result)
        yield Panel("Pair consistency", shown, chart, note, links)


def _tagged(result: PartResult, facet: str) -> Iterator[Panel]:
    return bare(tables.by_facet(result, facet), _facet_links(result, facet))


def _groups(result: PartResult) -> Iterator[Panel]:
    if groups := result.facet("group"):
        series = _within(result, groups, result.facet("ui_type")[::-1])
        chart = _bars([each.label for each in groups], series, doubts(result.score))
        shown, links = tables.by_facet(result, "group"), _facet_links(result, "group")
        yield Panel("Accuracy by group", shown, chart, links=links, wide=True)


def _drags(chapter: Chapter) -> Iterator[Panel]:
    result = chapter.lead
    for facet in ACTION_FACETS if result.drags else ():
        if len(slices := result.facet(facet)) > 1:
            series = [accuracies("", [each.score for each in slices])]
            chart = _bars([each.label for each in slices], series, doubts(result.score))
            shown, links = tables.by_facet(result, facet), _facet_links(result, facet)
            yield Panel(f"Accuracy by {facet}", shown, chart, links=links)
    faults = _by_condition(chapter, "fault", {words: words for words in DRAG_FAULTS.values()})
    yield from bare(tables.drag_faults(chapter), faults)


def _target_sizes(result: PartResult) -> Iterator[Panel]:
    if sizes := result.facet("target_size"):
        labels = [each.label.removesuffix(" of the screen") for each in sizes]
        chart = _bars(labels, [accuracies("", [s.score for s in sizes])], doubts(result.score))
        note = "Items are grouped by the share of the screen that the target covers."
        links = _facet_links(result, "target_size")
        links |= {label: links[each.label] for label, each in zip(labels, sizes, strict=True)}
        shown = tables.by_facet(result, "target_size")
        yield Panel("Accuracy by target size", shown, chart, note, links)
