"""Writes figures as every report and message shows them."""

from hitbox.analysis.figures import Official, Score, Sound, Withheld
from hitbox.analysis.summary import Drop
from hitbox.core.text import count

NAMES_SHOWN = 4


def percent(rate: float | None, digits: int = 1) -> str:
    return "-" if rate is None else f"{rate:.{digits}%}"


def points(share: float) -> str:
    return f"{100 * share:.1f} points"


def signed(change: float) -> str:
    return f"{100 * change:+z.1f}"


def p_value(p: float | None) -> str:
    if p is None:
        return "-"
    return f"{p:.3g}" if p >= 1e-99 else "<1e-99"


def p_equals(p: float) -> str:
    return f"p = {p_value(p)}".replace("= <", "< ")


def span(low: float, high: float) -> str:
    return f"{100 * low:.1f}-{percent(high)}"


def accuracy(score: Score) -> str:
    """Writes a table's cell. A withheld score is its range, where that says something."""
    if isinstance(score, Sound):
        return percent(score.accuracy)
    return f"{span(score.least, score.most)}?" if _range(score) else "withheld"


def _range(score: Withheld) -> str:
    if not 0 < score.most - score.least < 1:
        return ""
    return f"; the full score lies between {percent(score.least)} and {percent(score.most)}"


def doubts(score: Score) -> str:
    """Says what must go wherever the score goes. It is empty for most sound scores."""
    return ", ".join(score.caveats) if isinstance(score, Sound) else f"withheld: {score.reason}"


def qualified(text: str, doubt: str) -> str:
    return f"{text} ({doubt})" if doubt else text


def some_of(names: list[str], most: int = NAMES_SHOWN) -> str:
    more = len(names) - most
    return ", ".join(names[:most]) + (f" and {more:,} more" if more > 0 else "")


def counts(score: Score) -> str:
    parts = [
        count(score.hits, "hit"),
        count(score.misses, "miss", "misses"),
        f"{score.invalid:,} invalid",
        count(score.errors, "error"),
    ]
    return ", ".join([*parts, f"{score.not_run:,} not run"] if score.not_run else parts)


def margin(score: Score) -> str:
    """Gives a sound score's interval and caveats, or a withheld score's reason and range."""
    if isinstance(score, Sound):
        return "; ".join([f"95% interval {span(score.low, score.high)}", *score.caveats])
    return score.reason + _range(score)


def describe(score: Score) -> str:
    """Gives the score with all that a reader needs in order to trust it."""
    if isinstance(score, Sound):
        return f"{percent(score.accuracy)} ({margin(score)}): {counts(score)}"
    return f"withheld, {score.reason}: {counts(score)}{_range(score)}"


def standing_of(official: Official) -> str:
    """Says whether a figure may be quoted as the benchmark's score."""
    if official.unofficial:
        return f"not the official score of {official.benchmark}, since {official.unofficial}"
    return f"the official score of {official.benchmark}"


def drop_bounds(drop: Drop) -> str:
    return f"{100 * drop.least_drop:z.1f} to {100 * drop.most_drop:z.1f}"


def change_bounds(drop: Drop) -> str:
    return f"{signed(-drop.most_drop)} to {signed(-drop.least_drop)}"
