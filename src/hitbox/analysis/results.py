"""The figures of one model, dataset and condition."""

import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from hitbox.analysis.figures import ErrorType, Usage
from hitbox.analysis.statistics.intervals import Flags
from hitbox.analysis.statistics.misses import asymmetries, distances
from hitbox.analysis.statistics.slices import group_averages, groups_of, slice_of
from hitbox.analysis.summary import Result
from hitbox.analysis.trust import ScoredPart
from hitbox.models.backends.base import Reply
from hitbox.runs.row import Row, total
from hitbox.runs.run import Run

# A gap between two words, or a CJK character. Coordinates, tags and tool calls have next to none.
_PROSE = re.compile(r"[^\W\d_][,.;:]?\s(?=[^\W\d_])|[\u3040-\u9fff]")
_LEAST_PROSE = 8
_REASONS_KEPT = 10


def result_of(scored: ScoredPart, types: dict[ErrorType, Flags]) -> Result:
    part, columns = scored.part, scored.columns
    traits = scored.run.info.traits(part.condition)
    groups = groups_of(columns, tags=traits.purpose != "control")
    slices = [slice_of(columns, group) for group in groups]
    answered = [row for row in columns.rows if row.outcome != "error"]
    return Result(
        model=part.model,
        dataset=part.dataset,
        condition=part.condition,
        score=slices[0].score,
        audit_failed=scored.trust.withheld == "frame audit failed",
        traits=traits,
        sources=sorted({row.source for row in columns.rows if row.source}),
        screenshots=len(np.unique(columns.screenshot)),
        slices=slices,
        group_averages=list(group_averages(groups, slices)),
        asymmetries=list(asymmetries(columns)),
        distances=distances(columns),
        error_types={letter: int(flags.sum()) for letter, flags in types.items()},
        invalid_reasons=_reasons(columns.rows, "invalid"),
        error_reasons=_reasons(columns.rows, "error"),
        usage=usage_of(answered, calls=sum(row.calls for row in answered)),
        chance=_chance(answered),
        reasoned=sum(map(_reasoned, answered)) if traits.asks_reasoning else None,
    )


def _reasons(rows: list[Row], outcome: str) -> dict[str, int]:
    reasons = sorted(row.reason or "no reason given" for row in rows if row.outcome == outcome)
    return dict(Counter(reasons).most_common(_REASONS_KEPT))


def _chance(rows: list[Row]) -> float | None:
    chances = [1 / len(row.marks) for row in rows if row.marks]
    return statistics.fmean(chances) if chances else None


def _reasoned(row: Row) -> bool:
    reply = row.reply or ""
    # Some services bill reasoning that they do not show.
    unseen = (row.output_tokens or 0) - len(reply.encode())
    return max(len(_PROSE.findall(reply)), unseen) >= _LEAST_PROSE


def usage_of(answers: Sequence[Row | Reply], calls: int) -> Usage:
    seconds = [each.seconds for each in answers if each.seconds is not None]
    return Usage(
        rows=len(answers),
        calls=calls,
        input_tokens=total(each.input_tokens for each in answers),
        output_tokens=total(each.output_tokens for each in answers),
        seconds=total(seconds),
        median_seconds=statistics.median(seconds) if seconds else None,
        cost=total(each.cost for each in answers),
    )


def spent(run: Run) -> dict[str, Usage]:
    """Adds up the log of calls, since rows share calls and would count them twice."""
    replies = defaultdict(list)
    for call in run.calls:
        replies[call.model].append(call.reply)
    return {model: usage_of(own, len(own)) for model, own in sorted(replies.items())}
