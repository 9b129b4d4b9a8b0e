"""These panels show what should cost nothing: neutral conditions, sizes and languages."""

from collections.abc import Iterator

from msgspec.structs import replace

from hitbox.analysis.robustness.figures import Estimate
from hitbox.analysis.summary import PartResult
from hitbox.analysis.wording import doubts, qualified
from hitbox.reports.html.panels import Chart, Panel, Series, accuracies, clicks_link
from hitbox.reports.sentences import Chapter
from hitbox.reports.tables import robustness as tables


def robustness_panels(chapter: Chapter) -> list[Panel]:
    return [*_flips(chapter), *_sizes(chapter.lead), *_languages(chapter.lead)]


def _link(result: PartResult, condition: str, **filters: str) -> str:
    return clicks_link(model=result.model, dataset=result.dataset, condition=condition, **filters)


def _series(name: str, estimates: list[Estimate]) -> Series:
    return Series(name, [e.value for e in estimates], [(e.low, e.high) for e in estimates])


def _flips(chapter: Chapter) -> Iterator[Panel]:
    if found := {each.condition: each.flips for each in chapter.results if each.flips}:
        series = [
            _series("lost", [each.lost for each in found.values()]),
            _series("gained", [each.gained for each in found.values()]),
        ]
        axis = qualified("share of items, with its 95% interval", chapter.doubts)
        links = {name: _link(chapter.lead, name) for name in found}
        chart = Chart("dots", [*found], series, axis, reference=0)
        yield Panel("Items that flip", tables.flips(chapter), chart, links=links, wide=True)


def _sizes(result: PartResult) -> Iterator[Panel]:
    if not (curve := result.sizes):
        return
    across, axis = [each.tokens for each in curve.points], tables.TOKENS[curve.tokens_from]
    if len(set(across)) == 1:  # some models take the same tokens for any image
        across, axis = [each.pixels for each in curve.points], "pixels sent, for an item"
    series = replace(accuracies("", [each.score for each in curve.points]), across=across)
    links = {each.condition: _link(result, each.condition) for each in curve.points}
    axes = (qualified(axis, doubts(result.score)), "accuracy, with its 95% interval")
    chosen = across[curve.points.index(curve.shown.point)] if curve.shown else None
    chart = Chart("lines", [*links], [series], *axes, reference=chosen)
    note = " ".join(tables.size_advice(result))
    yield Panel("Accuracy by image size", tables.sizes(result), chart, note, links, wide=True)


def _languages(result: PartResult) -> Iterator[Panel]:
    if shown := tables.languages(result):
        changes = {each.language: each.flips.change for each in result.languages if each.flips}
        axis = qualified("change from the originals, with its 95% interval", doubts(result.score))
        chart = Chart("dots", [*changes], [_series("", [*changes.values()])], axis, reference=0)
        links = {name: _link(result, result.condition, tag=f"language:{name}") for name in changes}
        title = "The cost of each language"
        yield Panel(title, shown, chart if changes else None, links=links, wide=True)
