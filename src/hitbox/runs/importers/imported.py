"""Every format is read onto one kind of record, which is then scored afresh."""

import math
from dataclasses import dataclass

from hitbox.core.actions import NO_CLICK, SAYS_ABSENT, Answer
from hitbox.core.geometry import Point, whole
from hitbox.core.limits import MAX_REPLY_CHARACTERS
from hitbox.datasets.item import Item
from hitbox.datasets.reading import NO_SIZE
from hitbox.models.replies.answers import EMPTY
from hitbox.runs.row import Row, row_for


@dataclass(frozen=True, kw_only=True)
class Imported:
    where: str
    dataset: str  # the name that a live run on the same data has
    item: Item  # as far as the file tells: an id, a screenshot or a size may be missing
    has_target: bool = True  # False: the file does not say what the right answer is

    reply: str | None = None
    point: Point | None = None
    has_point: bool = True  # False: the harness did not store its reading of the reply
    in_fractions: bool = False  # the point and the target run from 0 to 1
    failure: str | None = None  # why no answer was had
    correct: bool | None = None  # the harness's own verdict

    calls: int = 1
    marked: bool = False  # the model chose between marks
    folder_names_model: bool = False  # and the file names the task
    position: int | None = None  # in the harness's own copy of the dataset


MISSING = "the file has no result that is surely for this item"


def row_of(item: Item, result: Imported | None, model: str, dataset: str, condition: str) -> Row:
    if result is None:
        return row_for(item, model, dataset, condition, calls=0).failed(MISSING)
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
        return row.failed(result.failure)
    return row.judged(_stored_answer(result, item))


def _stored_answer(result: Imported, item: Item) -> Answer:
    if result.point is None or not math.isfinite(sum(result.point) * 2):
        if item.target is None and result.correct:  # a refusal leaves no point to judge
            return Answer(reason=SAYS_ABSENT)
        return Answer(reason=NO_CLICK if (result.reply or "").strip() else EMPTY)
    x, y = result.point
    if max(x, y) < 0:
        return Answer(reason=SAYS_ABSENT)
    return Answer.at((x * item.size[0], y * item.size[1]) if result.in_fractions else (x, y))
