"""Flattens a summary for programs: metrics.csv, JUnit's properties and experiment trackers."""

import csv
import io
import re
from collections.abc import Iterator

from hitbox.analysis.figures import Official, Rate, Score, Slice, Sound, Withheld
from hitbox.analysis.statistics.slices import ACTION_FACETS
from hitbox.analysis.summary import PartResult, Summary
from hitbox.analysis.wording import describe, doubts
from hitbox.core.text import printable
from hitbox.datasets.official import PER_ITEM
from hitbox.runs.run import PLAIN

_HEADER = "model,dataset,condition,slice,n,accuracy,low,high,complete,withheld,caveats,step\n"
_MAIN_FACETS = ("overall", "primitive", "source", "group")


def metrics_csv(summary: Summary) -> str:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    for result in summary.results:
        lines = [(each.name, each.score.n, _cells(each.score)) for each in result.slices]
        for name, mean in _means(result):
            lines.append((name, result.score.n, [*_rates(mean), *_cells(result.score)[3:]]))
        for name, n, cells in lines:
            names = (result.model, result.dataset, result.condition, name)
            writer.writerow([*map(as_text, names), n, *cells, summary.step])
    return _HEADER + out.getvalue()


def _means(result: PartResult) -> Iterator[tuple[str, Official]]:
    """Yields a benchmark's own average, unless it is the accuracy, named for what it is."""
    if (found := result.official) and found.average != PER_ITEM:
        kind = re.sub(r"\W+", "_", found.average)
        yield f"{'unofficial' if found.unofficial else 'official'}:{kind}", found


def _refusals(result: PartResult) -> Iterator[tuple[str, Rate]]:
    if found := result.refusals:
        rates = {"false_refusals": found.false, "missed_refusals": found.missed}
        yield from ((name, rate) for name, rate in rates.items() if rate)


def _rates(score: Sound | Official) -> list[float]:
    return [round(rate, 6) for rate in (score.accuracy, score.low, score.high)]


def _cells(score: Score) -> list[object]:
    if isinstance(score, Withheld):
        return [None, round(score.least, 6), round(score.most, 6), "false", score.reason, None]
    return [*_rates(score), "true", None, "; ".join(score.caveats)]


def as_text(cell: str) -> str:
    """Quotes a cell that starts like a formula, which a spreadsheet would run."""
    cell = printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell


def tracker_metrics(summary: Summary) -> dict[str, float]:
    """Names the model and the dataset only where there are several, and never `plain`."""
    models, datasets = {r.model for r in summary.results}, {r.dataset for r in summary.results}
    found = {}
    for result in summary.results:
        prefix = f"{result.model}/" if len(models) > 1 else ""
        prefix += f"{result.dataset}/" if len(datasets) > 1 else ""
        prefix += f"{result.condition}/" if result.condition != PLAIN else ""
        score = result.score
        found[f"{prefix}unanswered"] = float(score.errors + score.not_run)
        if isinstance(score, Sound):
            found |= {f"{prefix}low": score.low, f"{prefix}high": score.high}
            found[f"{prefix}invalid"] = score.invalid / score.n
            found[f"{prefix}caveats"] = float(len(score.caveats))
        for name, own in _refusals(result):
            rates = {"": own.rate, "low/": own.low, "high/": own.high, "n/": float(own.n)}
            found |= {prefix + figure + name: value for figure, value in rates.items()}
        for each in result.slices:
            if isinstance(each.score, Sound):
                name = "accuracy" if each.facet == "overall" else f"accuracy/{each.name}"
                found[prefix + name] = each.score.accuracy
        for name, mean in _means(result):
            rates = {"accuracy": mean.accuracy, "low": mean.low, "high": mean.high}
            found |= {f"{prefix}{figure}/{name}": rate for figure, rate in rates.items()}
        found |= {prefix + name: value for name, value in _robustness(result)}
    return found


def _robustness(result: PartResult) -> Iterator[tuple[str, float]]:
    paired = {f"/language:{each.language}": each.flips for each in result.languages}
    for suffix, flips in {"": result.flips, **paired}.items():
        if flips:
            yield f"pairs{suffix}", float(flips.n)
            for name in ("flipped", "lost", "gained", "change"):
                estimate = getattr(flips, name)
                yield f"{name}{suffix}", estimate.value
                yield f"{name}_low{suffix}", estimate.low
                yield f"{name}_high{suffix}", estimate.high
    if result.sizes and result.sizes.shown:
        yield "max_pixels", float(result.sizes.shown.max_pixels)


def junit_properties(summary: Summary) -> dict[str, str]:
    """Names each `MODEL/DATASET/CONDITION/SLICE/FIGURE`. A withheld score is words."""
    found: dict[str, object] = {"complete": summary.complete, "passed": summary.passed}
    for result in summary.results:
        prefix = f"{result.model}/{result.dataset}/{result.condition}"
        for name in ("hits", "misses", "invalid", "errors", "not_run"):
            found[f"{prefix}/overall/{name}"] = getattr(result.score, name)
        found |= {f"{prefix}/overall/{name}": own.rate for name, own in _refusals(result)}
        for each in result.slices:
            if each.facet in _MAIN_FACETS or (result.drags and each.facet in ACTION_FACETS):
                found |= {f"{prefix}/{each.name}/{key}": value for key, value in _figures(each)}
    for test in summary.comparisons:
        prefix = f"{test.model}/{test.dataset}/{test.condition}"
        for change in (test.overall, *test.slices):
            found[f"{prefix}/{change.slice}/change_from_{test.reference}"] = change.change
            found[f"{prefix}/{change.slice}/p_against_{test.reference}"] = change.adjusted_p
    return {printable(name): _text(value) for name, value in found.items() if value is not None}


def _figures(each: Slice) -> Iterator[tuple[str, object]]:
    score = each.score
    yield "n", score.n
    if isinstance(score, Withheld):
        yield "accuracy", describe(score)
        return
    yield from (("accuracy", score.accuracy), ("low", score.low), ("high", score.high))
    yield "caveats", doubts(score) or None
    if isinstance(each.loose, Sound):
        yield from (("loose", each.loose.accuracy), ("below_reference", each.below_reference))
    if each.pairs:
        yield "pair_consistency", each.pairs.consistency
    if each.candidates:
        for name in ("target", "distractor", "neither", "selection"):
            yield name, getattr(each.candidates, name)


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:.6g}" if isinstance(value, float) else str(value)
