"""Holds the chapters and sentences that reports share, as plain text for each to escape."""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import NamedTuple

from hitbox.analysis.figures import ERROR_TYPES, Difference, Sound, Usage, Withheld
from hitbox.analysis.summary import Check, Comparison, PartResult, Summary
from hitbox.analysis.wording import (
    accuracy,
    describe,
    doubts,
    percent,
    points,
    qualified,
    signed,
    span,
    standing_of,
)
from hitbox.core.text import count
from hitbox.datasets.official import PER_ITEM
from hitbox.reports import actions
from hitbox.runs.run import PLAIN

_FEW_SCREENSHOTS = 10  # with fewer, only a habit in about half of the answers or more shows


class Chapter(NamedTuple):
    """A chapter holds the results of one model on one dataset."""

    lead: PartResult  # under `plain`, unless an import has none
    others: list[tuple[PartResult, Comparison | None]]  # each with its test against `plain`

    @property
    def results(self) -> list[PartResult]:
        return [self.lead, *(other for other, _ in self.others)]

    @property
    def doubts(self) -> str:
        """Covers every score, since a sound one has caveats that a withheld lead lacks."""
        sound = (other.score for other, _ in self.others if isinstance(other.score, Sound))
        return "; ".join(filter(None, dict.fromkeys(map(doubts, [self.lead.score, *sound]))))


def chapters(summary: Summary) -> list[Chapter]:
    tests = {(c.model, c.dataset, c.condition): c for c in summary.comparisons}
    found: dict[tuple[str, str], Chapter] = {}
    for result in sorted(summary.results, key=lambda result: result.condition != PLAIN):
        key = (result.model, result.dataset)
        if key in found:
            found[key].others.append((result, tests.get((*key, result.condition))))
        else:
            found[key] = Chapter(result, [])
    return list(found.values())


def subject(about: PartResult | Check) -> str:
    return f"{about.model} on {about.dataset}{under(about.condition)}"


def heading(result: PartResult) -> str:
    score = result.score
    items = count(score.n + score.errors + score.not_run, "item")
    screenshots = "" if score.not_run else f" on {count(result.screenshots, 'screenshot')}"
    pooled = f" ({' and '.join(result.sources)} together)" if len(result.sources) > 1 else ""
    return f"{subject(result)}: {items}{screenshots}{pooled}"


def under(condition: str) -> str:
    return "" if condition == PLAIN else f" under {condition}"


def status(summary: Summary) -> str:
    """Says what a reader must know of the run, and no check says. It may be nothing."""
    said = [_shortfall(summary)] if summary.answered < summary.planned else []
    if not summary.items_known:
        said.append(
            "Completeness is unknown: the imported file may lack items. "
            "To check, import it with --dataset."
        )
    if summary.verdict in ("finished", "unverified") and all(c.is_audit for c in summary.checks):
        said.append("Nothing was gated: the run has no --baseline or --min-accuracy.")
    return " ".join(said)


def _shortfall(summary: Summary) -> str:
    causes = [f"{summary.answered:,} of {count(summary.planned, 'row')} answered"]
    if summary.errors:
        causes.append(count(summary.errors, "error"))
    if summary.not_run:
        causes.append(f"{summary.not_run:,} not run")
    way_out = ""  # an import has none
    if summary.resumable:
        way_out = " Finish it with --resume."
    elif summary.shard:
        way_out = " This is shard {} of {}: join them with `hitbox merge`.".format(*summary.shard)
    stopped = f" It stopped early: {summary.stopped.rstrip('.')}." if summary.stopped else ""
    return f"The run is incomplete: {', '.join(causes)}.{stopped}{way_out}"


def details(result: PartResult) -> dict[str, str]:
    """Returns labelled lines on a benchmark's own average, what went wrong, and what it took."""
    types = [f"{n:,} {ERROR_TYPES[letter]}" for letter, n in result.error_types.items() if n]
    if result.distances:
        of = "clicks a " if result.drags else ""
        types.append(f"{of}median {result.distances.median:,.0f} px from the target")
    sources = (f"{each.label} {accuracy(each.score)}" for each in result.facet("source"))
    lines = {
        "Benchmark": official(result),
        "Sources": ", ".join(sources),
        "Misses": ", ".join(types),
        "Drags": actions.drags(result),
        "Clicks only": actions.clicks_only(result),
        "Refusals": actions.refusals(result),
        "Invalid": _reasons(result.invalid_reasons),
        "Choices": _choices(result),
        "Errors": _reasons(result.error_reasons),
        "Usage": usage(result.usage) if result.usage.seconds is not None else "",
    }
    return {label: text for label, text in lines.items() if text}


def official(result: PartResult) -> str:
    """Says which average a benchmark's score is, and gives it where it is not the accuracy."""
    if not (found := result.official):
        return ""
    if found.average == PER_ITEM:
        return f"This {PER_ITEM} is {standing_of(found)}."
    margin = [f"95% interval {span(found.low, found.high)}", doubts(result.score)]
    figure = f"{percent(found.accuracy)} ({'; '.join(filter(None, margin))})"
    return f"The {found.average} is {figure}. It is {standing_of(found)}."


def _choices(result: PartResult) -> str:
    if not (choices := result.choices):
        return ""
    hits, misses = choices.hits_in_doubt, choices.misses_in_doubt
    chosen = f"{count(choices.n, 'reply', 'replies')} named several places, and hitbox chose one."
    if not hits + misses:
        return f"{chosen} The score does not depend on those choices."
    return (
        f"{chosen} {points((hits + misses) / result.score.n)} of the score depend on those "
        f"choices: {count(hits, 'hit')} and {count(misses, 'miss', 'misses')} could change."
    )


def _reasons(reasons: dict[str, int]) -> str:
    return "; ".join(f"{reason[:200]} ({n:,})" for reason, n in list(reasons.items())[:3])


def usage(used: Usage) -> str:
    parts = [count(used.calls, "call")]
    if used.input_tokens is not None:
        parts.append(f"{used.input_tokens:,} tokens in, {used.output_tokens or 0:,} out")
    if used.median_seconds is not None:
        parts.append(f"median {used.median_seconds:.2f} s")
    if used.cost is not None:
        parts.append(dollars(used.cost))
    return ", ".join(parts)


def spending(summary: Summary) -> list[str]:
    """Says what the whole run took, where that is more than one result's usage."""
    lines = []
    for model, used in summary.spent.items():
        if failed := used.calls - used.rows:
            lines.append(f"{model}: {usage(used)}, with {count(failed, 'call')} that failed")
        elif len(summary.results) > 1:
            lines.append(f"{model}: {usage(used)}")
    return lines


def dollars(cost: float | None) -> str:
    return "-" if cost is None else f"${cost:,.{2 if cost >= 1 else 4}f}"


def named_checks(checks: list[Check]) -> Iterator[tuple[str, Check]]:
    """Names the model and the dataset only where they tell checks apart."""
    models, datasets = {c.model for c in checks}, {c.dataset for c in checks}
    for check in checks:
        model = f" of {check.model}" if len(models) > 1 else ""
        dataset = f" on {check.dataset}" if len(datasets) > 1 else ""
        yield check.name + model + dataset + under(check.condition), check


def diagnoses(summary: Summary, most: int | None = None) -> list[str]:
    """Gives at most so many sentences for each model and dataset."""
    several = len({result.dataset for result in summary.results}) > 1
    found = [
        f"{f'On {each.dataset}, ' if several else ''}{each.model} {each.message}."
        for _, own in groupby(summary.diagnoses, lambda each: (each.model, each.dataset))
        for each in islice(own, most)
    ]
    return found or [no_diagnosis([each.lead for each in chapters(summary)])]


def no_diagnosis(results: list[PartResult]) -> str:
    if any(isinstance(result.score, Withheld) for result in results):
        return "No diagnosis was made, because the score is withheld."
    if all(result.score.hits == result.score.n for result in results):
        return "There are no misses to explain."
    if all(result.screenshots < _FEW_SCREENSHOTS for result in results):
        return "No pattern was found, but the run has too few screenshots to rule one out."
    return "No clear pattern was found in the misses."


def conditions(chapter: Chapter) -> Iterator[str]:
    """Yields a line for each condition that has a score. `condition_notes` has the others."""
    for result, test in chapter.others:
        if isinstance(score := result.score, Sound):
            parts = [qualified(accuracy(score), doubts(score))]
            if test:
                parts.append(_gap(test.overall, PLAIN))
            if result.flips:
                parts.append(f"{percent(result.flips.flipped.value)} of items flipped")
            yield f"{qualified(result.condition, result.traits.label)}: {', '.join(parts)}"


def rivals(summary: Summary) -> Iterator[str]:
    """Yields a line that sets each model against the best on its dataset."""
    tests = [each for each in summary.comparisons if each.kind == "model"]
    for dataset, group in groupby(tests, lambda each: each.dataset):
        own = list(group)
        scores = {t.model: t.overall.after for t in own} | {
            t.reference: t.overall.before for t in own
        }
        best = max(scores, key=scores.__getitem__)
        for test in (each for each in own if best in (each.model, each.reference)):
            gap = qualified(_gap(test.overall, test.reference), ", ".join(test.caveats))
            yield f"{test.model} on {dataset}: {gap}"


def _gap(test: Difference, reference: str) -> str:
    if not test.change:
        return f"the same as {reference}"
    side, sure = "above" if test.change > 0 else "below", test.significant
    return f"{points(abs(test.change))} {side} {reference}{'' if sure else ' (not significant)'}"


def condition_notes(chapter: Chapter) -> Iterator[str]:
    """Yields what each condition's score must be read with, and its table has no room for."""
    for result, test in chapter.others:
        name, score = result.condition, result.score
        if (chance := result.chance) is not None:
            yield (
                f"{name}: the model only picks a mark, so this score is an upper bound. "
                f"A random pick scores {percent(chance)}."
            )
        elif result.reasoned is not None:
            replies = count(score.n, "reply", "replies")
            yield f"{name}: the model reasoned in {result.reasoned:,} of {replies}."
        if result.official and result.official.average != PER_ITEM:
            yield f"{name}: {official(result)}"
        if isinstance(score, Withheld):
            yield f"{name}: {describe(score)}."
        changes = test.slices if test and test.drops_ten_points is None else []
        if moved := [f"{each.slice} {signed(each.change)}" for each in changes if each.significant]:
            yield f"{name}: these slices changed significantly, in points: {', '.join(moved)}."


def notable(checks: list[Check]) -> list[tuple[str, Check]]:
    """Names the checks for a short report, worst first.

    It leaves out an audit that passed, or that only waits for another fault to be fixed.
    """
    named = named_checks(worst_first(checks))
    return [(name, c) for name, c in named if not c.is_audit or c.verdict in ("fail", "skipped")]


def worst_first(checks: list[Check]) -> list[Check]:
    """Puts first the checks that decide the exit code, and among equals the gate."""
    order = ("fail", "inconclusive", "pass", "skipped")
    return sorted(checks, key=lambda check: (order.index(check.verdict), check.name != "gate"))
