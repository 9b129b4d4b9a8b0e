"""Makes the panels of one model on one dataset. Each is there only where the run has its data."""

from collections.abc import Iterator

from hitbox.analysis.figures import DRAG_FAULTS, ERROR_TYPES, REFERENCE, Slice, Sound
from hitbox.analysis.statistics.slices import ACTION_FACETS
from hitbox.analysis.summary import PartResult
from hitbox.analysis.wording import doubts, qualified
from hitbox.reports.html.panels import Chart, Panel, Section, Series, accuracies, bare, clicks_link
from hitbox.reports.html.robustness_panels import robustness_panels
from hitbox.reports.sentences import Chapter, condition_notes
from hitbox.reports.tables import results as tables
from hitbox.runs.run import PLAIN

_OWN_PANELS = ("group", "application", "target_size")


def link_to(result: PartResult, **filters: str) -> str:
    own = {"model": result.model, "dataset": result.dataset, "condition": result.condition}
    return clicks_link(**own | filters)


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
    types = {f"{key}: {name}": link_to(result, type=key) for key, name in ERROR_TYPES.items()}
    more = [*bare(tables.error_types(chapter), types), *bare(tables.asymmetries(result))]
    for facet in tables.facets(result):
        if facet not in _OWN_PANELS and not (result.drags and facet in ACTION_FACETS):
            more += _tagged(result, facet)
    more += bare(tables.conditions_in_detail(chapter))
    title = qualified(f"{result.model} on {result.dataset}", doubts(result.score))
    return Section(title, panels, more) if panels else Section(title, more)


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


def _primitives(result: PartResult) -> Iterator[Panel]:
    if slices := result.facet("primitive"):
        labels = [each.label for each in slices]
        series = _within(result, slices, result.facet("source"))
        guess = REFERENCE if any(each.candidates or each.pairs for each in slices) else None
        chart = _bars(labels, series, doubts(result.score), guess)
        note = "The dashed line is a guess between the two candidates." if guess else ""
        links = {label: link_to(result, primitive=label) for label in labels}
        yield Panel("Accuracy by primitive", list(tables.primitives(result)), chart, note, links)


def _landings(result: PartResult) -> Iterator[Panel]:
    primitives = _primitive_slices(result)
    slices = primitives + (result.facet("source") or result.facet("overall"))
    if splits := {_label(each): each.candidates for each in slices if each.candidates}:
        series = [
            Series(place, [getattr(split, place) / split.n for split in splits.values()])
            for place in tables.LANDINGS
        ]
        chart = Chart("stack", [*splits], series, qualified("share of items", doubts(result.score)))
        note = "On the distractor: the relation was misread. On neither: the element was not found."
        links = {_label(s): link_to(result, primitive=s.label, outcome="miss") for s in primitives}
        yield Panel("Where the clicks landed", tables.candidates(result), chart, note, links)


def _conditions(chapter: Chapter) -> Iterator[Panel]:
    plain, others = chapter
    if not others or plain.condition != PLAIN:
        return
    links = {
        o.condition if isinstance(o.score, Sound) else f"{o.condition} (withheld)": link_to(o)
        for o, _ in others
    }
    # A condition may apply to only some items, so `plain` is scored on the same ones.
    before = [test.overall.before if test else None for _, test in others]
    series = [
        accuracies("under the condition", [other.score for other, _ in others]),
        Series("plain, on the same items", before, muted=True),
    ]
    chart, note = _bars([*links], series, chapter.doubts), " ".join(condition_notes(chapter))
    yield Panel("Controls and interventions", tables.conditions(chapter), chart, note, links)


def _twins(result: PartResult) -> Iterator[Panel]:
    slices = _primitive_slices(result) or result.facet("overall")
    if pairs := {_label(each): each.pairs for each in slices if each.pairs}:
        across = [each.expected**0.5 for each in pairs.values()]
        points = Series("", [each.consistency for each in pairs.values()], across=across)
        axis = qualified("accuracy", doubts(result.score))
        chart = Chart("scatter", [*pairs], [points], axis, "both twins right", squared=True)
        note = "Independent answers lie on the curve. Under it, a model ignores the relation word."
        yield Panel("Pair consistency", list(tables.primitives(result)), chart, note)


def _tag_links(result: PartResult, facet: str) -> dict[str, str]:
    return {
        each.label: link_to(result, tag=each.label if facet == "tag" else each.name)
        for each in result.facet(facet)
    }


def _tagged(result: PartResult, facet: str) -> Iterator[Panel]:
    return bare(tables.by_facet(result, facet), _tag_links(result, facet))


def _groups(result: PartResult) -> Iterator[Panel]:
    if groups := result.facet("group"):
        series = _within(result, groups, result.facet("ui_type")[::-1])
        chart = _bars([each.label for each in groups], series, doubts(result.score))
        shown, links = tables.by_facet(result, "group"), _tag_links(result, "group")
        yield Panel("Accuracy by group", shown, chart, links=links, wide=True)


def _drags(chapter: Chapter) -> Iterator[Panel]:
    result = chapter.lead
    for facet in ACTION_FACETS if result.drags else ():
        if len(slices := result.facet(facet)) > 1:
            series = [accuracies("", [each.score for each in slices])]
            chart = _bars([each.label for each in slices], series, doubts(result.score))
            shown, links = tables.by_facet(result, facet), _tag_links(result, facet)
            yield Panel(f"Accuracy by {facet}", shown, chart, links=links)
    faults = {words: link_to(result, fault=words) for words in DRAG_FAULTS.values()}
    yield from bare(tables.drag_faults(chapter), faults)


def _target_sizes(result: PartResult) -> Iterator[Panel]:
    if sizes := result.facet("target_size"):
        labels = [each.label.removesuffix(" of the screen") for each in sizes]
        chart = _bars(labels, [accuracies("", [s.score for s in sizes])], doubts(result.score))
        note = "Quartiles of the target's area, as a share of the screen."
        yield Panel("Accuracy by target size", tables.by_facet(result, "target_size"), chart, note)
