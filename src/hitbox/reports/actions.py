"""Says how drags were missed, and how often the model was wrong about whether a target exists."""

from hitbox.analysis.figures import DRAG_FAULTS, Rate, Sound
from hitbox.analysis.summary import PartResult
from hitbox.analysis.wording import accuracy, doubts, percent, qualified, span
from hitbox.core.actions import action_tag
from hitbox.core.text import count

_FOR_CLICKS = "Distances, types of miss and target sizes"


def drags(result: PartResult) -> str:
    if not (found := result.drags):
        return ""
    score = next(each.score for each in result.slices if each.name == action_tag("drag"))
    right = qualified(f"{accuracy(score)} of {found.n:,}", doubts(score))
    faults = ", ".join(f"{n:,} {DRAG_FAULTS[kind]}" for kind, n in found.misses.items() if n)
    parts = [
        f"{right} are right." if found.clicks and isinstance(score, Sound) else "",
        f"Of the misses: {faults}." if faults else "",
    ]
    return " ".join(filter(None, parts))


def clicks_only(result: PartResult) -> str:
    if not (found := result.drags):
        return ""
    scope = f"cover only the {count(found.clicks, 'click')}" if found.clicks else "are left out"
    return f"{_FOR_CLICKS} do not apply to drags, so they {scope}."


def refusals(result: PartResult) -> str:
    if not (found := result.refusals):
        return ""
    parts, caveats = [], doubts(result.score)
    if found.false:
        parts.append(f"Where the target was present, it refused {_share(found.false, caveats)}.")
    if found.missed:
        parts.append(f"Where the target was absent, it acted on {_share(found.missed, caveats)}.")
        if neither := found.missed.n - found.missed.count - found.right:
            parts.append(f"On {neither:,} more, it neither acted nor refused.")
    return " ".join(parts)


def _share(rate: Rate, caveats: str) -> str:
    margin = [percent(rate.rate), f"95% interval {span(rate.low, rate.high)}", caveats]
    return qualified(f"{rate.count:,} of {count(rate.n, 'item')}", "; ".join(filter(None, margin)))
