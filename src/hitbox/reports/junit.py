"""The figures that a JUnit file carries as properties of its suite."""

from collections.abc import Iterator

from hitbox.analysis.statistics.figures import Slice
from hitbox.analysis.statistics.wording import describe
from hitbox.analysis.summary import Result, Summary
from hitbox.core.text import printable
from hitbox.reports.sentences import caveat


def properties(summary: Summary) -> dict[str, str]:
    """Named `MODEL/DATASET/CONDITION/SLICE/FIGURE`. A score in doubt is words, not a number."""
    found: dict[str, object] = {"complete": summary.complete, "passed": summary.passed}
    for result in summary.results:
        prefix = f"{result.model}/{result.dataset}/{result.condition}"
        for name in ("hits", "misses", "invalid", "errors", "not_run"):
            found[f"{prefix}/overall/{name}"] = getattr(result.score, name)
        for each in result.slices:
            if each.facet in ("overall", "primitive", "source", "group"):
                found |= {f"{prefix}/{each.name}/{k}": v for k, v in _figures(each, result)}
    for test in summary.comparisons:
        prefix = f"{test.model}/{test.dataset}/{test.condition}"
        if test.complete and not test.audit_failed:
            for change in (test.overall, *test.slices):
                found[f"{prefix}/{change.slice}/change_from_{test.reference}"] = change.change
                found[f"{prefix}/{change.slice}/p_against_{test.reference}"] = change.adjusted_p
    return {printable(name): _text(value) for name, value in found.items() if value is not None}


def _figures(each: Slice, result: Result) -> Iterator[tuple[str, object]]:
    score = each.score
    yield "n", score.n
    if not score.complete or result.audit_failed:
        yield "accuracy", f"withheld{caveat(True, result.audit_failed)}, {describe(score)}"
        return
    yield from (("accuracy", score.accuracy), ("low", score.low), ("high", score.high))
    if each.loose:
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
