"""Sentences that more than one report shows. They are plain text, which each report escapes."""

from hitbox.analysis.figures import ERROR_TYPES, Usage, Withheld
from hitbox.analysis.summary import Check, Comparison, Result, Summary
from hitbox.analysis.wording import describe, percent, signed
from hitbox.core.text import count
from hitbox.runs.run import PLAIN


def heading(result: Result) -> str:
    score = result.score
    items = count(score.n + score.errors + score.not_run, "item")
    under = "" if result.condition == PLAIN else f" under {result.condition}"
    screenshots = "" if score.not_run else f" on {count(result.screenshots, 'screenshot')}"
    pooled = f" ({' and '.join(result.sources)} pooled)" if len(result.sources) > 1 else ""
    return f"{result.model} on {result.dataset}{under}: {items}{screenshots}{pooled}"


def shortfall(summary: Summary) -> str | None:
    if summary.complete:
        return None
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


def details(result: Result) -> list[tuple[str, str]]:
    """Labelled lines on what went wrong, and on what it took."""
    types = [f"{n:,} {ERROR_TYPES[letter]}" for letter, n in result.error_types.items() if n]
    if result.distances:
        types.append(f"median {result.distances.median:,.0f} px off")
    lines = {
        "Misses": ", ".join(types),
        "Invalid": _reasons(result.invalid_reasons),
        "Errors": _reasons(result.error_reasons),
        "Usage": usage(result.usage) if result.usage.seconds is not None else "",
    }
    return [(label, text) for label, text in lines.items() if text]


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
    """For the whole run, where that is more than one result's usage."""
    if len(summary.results) == 1:
        return []
    return [f"{model}: {usage(used)}" for model, used in summary.spent.items()]


def dollars(cost: float | None) -> str:
    return "-" if cost is None else f"${cost:,.{2 if cost >= 1 else 4}f}"


def remark(result: Result) -> str | None:
    """What a condition's score must be read with."""
    if result.chance is not None:
        return f"an upper bound; a guess among the marks scores {percent(result.chance)}"
    if result.reasoned is not None:
        return f"{result.reasoned:,} of {count(result.score.n, 'reply', 'replies')} reasoned"
    return None


def check_names(checks: list[Check]) -> list[str]:
    """The model and the dataset are named only where they tell checks apart."""
    models, datasets = {c.model for c in checks}, {c.dataset for c in checks}
    return [
        check.name
        + (f" of {check.model}" if len(models) > 1 else "")
        + (f" on {check.dataset}" if len(datasets) > 1 else "")
        for check in checks
    ]


def diagnoses(summary: Summary) -> list[str]:
    several = len({result.dataset for result in summary.results}) > 1
    return [
        f"{f'On {each.dataset}, ' if several else ''}{each.model} {each.message}."
        for each in summary.diagnoses
    ]


def no_diagnosis(results: list[Result]) -> str:
    if any(isinstance(result.score, Withheld) for result in results):
        return "None is given for a withheld score."
    return "No habit stands out from chance."


def headline_results(summary: Summary) -> list[Result]:
    """The result that leads each model and dataset: `plain`, unless an import has none."""
    leading: dict[tuple[str, str], Result] = {}
    for result in sorted(summary.results, key=lambda result: result.condition != PLAIN):
        leading.setdefault((result.model, result.dataset), result)
    return list(leading.values())


def condition_notes(result: Result, test: Comparison | None) -> list[str]:
    """What the table of conditions has no room for."""
    notes = [remark(result), describe(result.score) if isinstance(result.score, Withheld) else None]
    if test and test.drops_ten_points is None:
        moved = [f"{d.slice} {signed(d.change)}" for d in test.slices if d.significant]
        notes.append(f"significant in {', '.join(moved)}" if moved else None)
    return [f"{result.condition}: {note}." for note in notes if note]
