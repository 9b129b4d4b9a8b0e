"""The top of a run's page: the verdict, and each score with its diagnosis."""

from typing import NamedTuple

from hitbox.analysis import wording
from hitbox.analysis.figures import Sound
from hitbox.analysis.summary import Result, Summary
from hitbox.core.text import count
from hitbox.reports import sentences
from hitbox.reports.html.result_panels import link_to

_TONES = {"passed": "pass", "failed": "fail"}


class Headline(NamedTuple):
    result: Result
    accuracy: float | None
    margin: str
    gauge: tuple[float, float]
    diagnoses: list[str]
    details: list[tuple[str, str]]
    links: dict[str, str]


def describe_top(summary: Summary) -> dict[str, object]:
    complete = f"The run is complete: {summary.answered:,} of {summary.planned:,} rows answered."
    return {
        "verdict": summary.verdict,
        "tone": _TONES.get(summary.verdict, "inconclusive"),
        "completeness": sentences.shortfall(summary) or complete,
        "checks": list(zip(sentences.check_names(summary.checks), summary.checks, strict=True)),
        "spending": sentences.spending(summary),
        "notes": summary.notes,
        "headlines": [_headline(summary, each) for each in sentences.headline_results(summary)],
    }


def _headline(summary: Summary, result: Result) -> Headline:
    score = result.score
    gauge = (score.low, score.high) if isinstance(score, Sound) else (score.least, score.most)
    diagnoses = [
        f"It {each.message}."
        for each in summary.diagnoses
        if (each.model, each.dataset) == (result.model, result.dataset)
    ]
    details = sentences.details(result)
    if sources := result.facet("source"):
        apart = ", ".join(f"{each.label} {wording.accuracy(each.score)}" for each in sources)
        details.insert(0, ("Sources", apart))
    return Headline(
        result,
        score.accuracy if isinstance(score, Sound) else None,
        wording.margin(score),
        gauge,
        diagnoses or [sentences.no_diagnosis([result])],
        details,
        _links(summary, result),
    )


def _links(summary: Summary, result: Result) -> dict[str, str]:
    score = result.score
    outcomes = {
        "hit": (score.hits, "hits"),
        "miss": (score.misses, "misses"),
        "invalid": (score.invalid, "invalid"),
        "error": (score.errors, "errors"),
    }
    links = {
        count(number, outcome, plural): link_to(result, outcome=outcome)
        for outcome, (number, plural) in outcomes.items()
        if number
    }
    for check in summary.checks:
        if check.evidence and (check.model, check.dataset) == (result.model, result.dataset):
            flips = {"lost": check.evidence.lost, "gained": check.evidence.gained}
            links |= {f"{len(v):,} {k}": link_to(result, flip=k) for k, v in flips.items() if v}
    return links
