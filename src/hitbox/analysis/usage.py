"""Tokens, time and cost."""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterable, Sequence

from hitbox.analysis.statistics.figures import Usage
from hitbox.models.backends.base import Reply
from hitbox.running.ledger import Call
from hitbox.runs.folder import CALLS, read_log
from hitbox.runs.row import Row
from hitbox.runs.run import Run


def usage_of(answers: Sequence[Row | Reply], calls: int) -> Usage:
    seconds = [each.seconds for each in answers if each.seconds is not None]
    return Usage(
        rows=len(answers),
        calls=calls,
        input_tokens=_tokens(each.input_tokens for each in answers),
        output_tokens=_tokens(each.output_tokens for each in answers),
        seconds=_total(seconds),
        median_seconds=statistics.median(seconds) if seconds else None,
        cost=_total(each.cost for each in answers),
    )


def spent(run: Run) -> dict[str, Usage]:
    """Rows share calls, so only the log of calls adds up to the bill."""
    replies = defaultdict(list)
    for call in read_log(run.folder / CALLS, Call):
        replies[call.model].append(call.reply)
    return {model: usage_of(own, len(own)) for model, own in sorted(replies.items())}


def _total(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return math.fsum(known) if known else None


def _tokens(values: Iterable[int | None]) -> int | None:
    total = _total(values)
    return None if total is None else round(total)
