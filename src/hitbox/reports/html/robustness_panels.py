"""These panels show what should cost nothing: neutral conditions, sizes and languages."""

from collections.abc import Iterator
from itertools import product

from msgspec.structs import replace

from hitbox.analysis.summary import PartResult
from hitbox.analysis.wording import doubts, qualified
from hitbox.reports.html.panels import Chart, Links, Panel, Series, accuracies, bare, link_to
from hitbox.reports.sentences import Chapter
from hitbox.reports.tables import robustness as tables


def robustness_panels(chapter: Chapter) -> list[Panel]:
    result = chapter.lead
    links: Links = {each.condition: link_to(each) for each in chapter.results}
    for each, change in product(chapter.results, ("lost", "gained")):
        links[each.condition, change] = link_to(each, change=change)
    return [*bare(tables.flips(chapter), links), *_sizes(result), *_languages(result)]


def _sizes(result: PartResult) -> Iterator[Panel]:
    if not (curve := result.sizes):
        return
    across, axis = [each.tokens for each in curve.points], tables.TOKENS[curve.tokens_from]
    if len(set(across)) == 1:  # some models take the same tokens for any image
        across, axis = [each.pixels for each in curve.points], "pixels sent per item"
    series = replace(accuracies("", [each.score for each in curve.points]), across=across)
    links = {each.condition: link_to(result, condition=each.condition) for each in curve.points}
    axes = (qualified(axis, doubts(result.score)), "accuracy, with its 95% interval")
    chosen = across[curve.points.index(curve.shown.point)] if curve.shown else None
    chart = Chart("lines", [*links], [series], *axes, reference=chosen)
    note = " ".join(tables.size_advice(result))
    yield Panel("Accuracy by image size", tables.sizes(result), chart, note, links, wide=True)


def _languages(result: PartResult) -> Iterator[Panel]:
    if shown := tables.languages(result):
        changes = {each.language: each.flips.change for each in result.languages if each.flips}
        axis = qualified("change from the originals, with its 95% interval", doubts(result.score))
        intervals = [(each.low, each.high) for each in changes.values()]
        series = Series("", [each.value for each in changes.values()], intervals)
        chart = Chart("dots", [*changes], [series], axis, reference=0)
        links = {name: link_to(result, tag=f"language:{name}") for name in changes}
        title = "Accuracy by language"
        yield Panel(title, shown, chart if changes else None, links=links, wide=True)
