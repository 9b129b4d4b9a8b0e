"""Figures as every report and message writes them."""

from hitbox.analysis.statistics.figures import Score
from hitbox.core.text import count


def percent(rate: float | None, digits: int = 1) -> str:
    return "-" if rate is None else f"{rate:.{digits}%}"


def points(share: float) -> str:
    return f"{100 * share:.1f} points"


def signed(change: float) -> str:
    return f"{100 * change:+.1f}"


def p_value(p: float | None) -> str:
    if p is None:
        return "-"
    return f"{p:.3g}" if p >= 1e-99 else "<1e-99"


def p_equals(p: float) -> str:
    return f"p = {p_value(p)}".replace("= <", "< ")


def span(low: float | None, high: float | None) -> str:
    return "-" if low is None or high is None else f"{100 * low:.1f}-{percent(high)}"


def accuracy(score: Score) -> str:
    """For a table's cell. An incomplete score is the range in which the full one lies."""
    return percent(score.accuracy) if score.complete else f"{span(score.least, score.most)}?"


def counts(score: Score) -> str:
    parts = [
        count(score.hits, "hit"),
        count(score.misses, "miss", "misses"),
        f"{score.invalid:,} invalid",
        count(score.errors, "error"),
    ]
    return ", ".join([*parts, f"{score.not_run:,} not run"] if score.not_run else parts)


def describe(score: Score) -> str:
    """The score with all that a reader needs in order to trust it."""
    if score.complete:
        interval = span(score.low, score.high)
        return f"{percent(score.accuracy)} (95% interval {interval}): {counts(score)}"
    between = f"{percent(score.least)} and {percent(score.most)}"
    return f"incomplete: {counts(score)}; the full score lies between {between}"
