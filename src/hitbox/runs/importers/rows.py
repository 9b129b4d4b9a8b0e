"""From a stored result to a row, scored afresh."""

import math

from hitbox.core.geometry import whole
from hitbox.core.limits import MAX_REPLY_CHARACTERS
from hitbox.datasets.item import Item
from hitbox.datasets.reading import NO_SIZE
from hitbox.models.replies.answers import EMPTY, NO_CLICK, SAYS_ABSENT, Answer
from hitbox.runs.importers.result import Result
from hitbox.runs.row import Row, row_for

MISSING = "the file has no result that is surely for this item"


def row_of(item: Item, result: Result | None, model: str, dataset: str, condition: str) -> Row:
    if result is None:
        return row_for(item, model, dataset, condition, calls=0).withheld(MISSING)
    one_look = result.calls == 1 and item.size != NO_SIZE
    # The release did not save which mark stood on which of the two.
    boxes = {"target": item.target, "distractor": item.distractor}
    row = row_for(
        item,
        model,
        dataset,
        condition,
        reply=result.reply and result.reply[:MAX_REPLY_CHARACTERS],
        region=whole(item.size) if one_look else None,
        sent_size=item.size if one_look else None,
        marks={role: box for role, box in boxes.items() if box} if result.marked else None,
        calls=result.calls,
    )
    if result.failure:
        return row.withheld(result.failure)
    return row.judged(_stored_answer(result, item))


def _stored_answer(result: Result, item: Item) -> Answer:
    if result.point is None or not math.isfinite(sum(result.point) * 2):
        if item.target is None and result.correct:  # a refusal leaves no point to judge
            return Answer(reason=SAYS_ABSENT)
        return Answer(reason=NO_CLICK if (result.reply or "").strip() else EMPTY)
    x, y = result.point
    if max(x, y) < 0:
        return Answer(reason=SAYS_ABSENT)
    return Answer.at((x * item.size[0], y * item.size[1]) if result.in_fractions else (x, y))
