"""Says how drags were missed, and how often the model was wrong about whether anything fits."""

from hitbox.analysis.figures import DRAG_FAULTS, Rate, Sound
from hitbox.analysis.summary import PartResult
from hitbox.analysis.wording import accuracy, doubts, percent, qualified, span
from hitbox.core.actions import action_tag
from hitbox.core.text import count

_FOR_CLICKS = "Distances, loose accuracy, error types, target sizes and habits"


def drags(result: PartResult) -> str:
    if not (found := result.drags):
        return ""
    score = next(each.score for each in result.slices if each.name == action_tag("drag"))
    right = qualified(f"{accuracy(score)} of {found.n:,}", doubts(score))
    faults = ", ".join(f"{n:,} {DRAG_FAULTS[kind]}" for kind, n in found.misses.items() if n)
    scope = f"cover only the {count(found.clicks, 'click')}" if found.clicks else "are left out"
    parts = [
        f"{right} are right." if found.clicks and isinstance(score, Sound) else "",
        f"Of the misses: {faults}." if faults else "",
        f"{_FOR_CLICKS} are not defined for drags, so they {scope}.",
    ]
    return " ".join(filter(None, parts))


def refusals(result: PartResult) -> str:
    if not (found := result.refusals):
        return ""
    parts, caveats = [], doubts(result.score)
    if found.false:
        share = _share(found.false, "something", caveats)
        parts.append(f"False: it refused {share}.")
    if found.missed:
        parts.append(f"Missed: it acted on {_share(found.missed, 'nothing', caveats)}.")
        if neither := found.missed.n - found.missed.count - found.right:
            parts.append(f"On {neither:,} more of those it neither acted nor refused.")
    return " ".join(parts)


def _share(rate: Rate, what: str, caveats: str) -> str:
    margin = [percent(rate.rate), f"95% interval {span(rate.low, rate.high)}", caveats]
    items = f"{rate.count:,} of {count(rate.n, 'item')} where {what} fits"
    return qualified(items, "; ".join(filter(None, margin)))
