"""Running a search again on its stored replies, to see whether they still answer it."""

import functools
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from hitbox.core.geometry import whole
from hitbox.datasets.item import Dataset, Item
from hitbox.models.backends.base import Reply
from hitbox.models.cards.card import Card
from hitbox.models.cards.prompts import Prompt
from hitbox.models.cards.stored import reading_of
from hitbox.models.frames.spaces import Frame
from hitbox.models.frames.view import View
from hitbox.models.replies.answers import Answer, read_answer
from hitbox.running.conditions import parse_condition
from hitbox.running.conditions.base import Model, Step, Trial
from hitbox.runs.row import Row

OTHER_CROPS = "read this way, a reply leads to a crop that the model was never shown: run it again"

_condition = functools.cache(parse_condition)


class _NeverAskedError(Exception):
    pass


def replay_search(row: Row, card: Mapping[str, Any]) -> Row:
    if row.outcome == "error" and row.reason != OTHER_CROPS:
        return row
    steps = row.trace or (_only_step(row),)
    reader = reading_of(card, row.model)
    if _condition(row.condition).needs_planner:
        return _with_planner(row, steps, reader)
    try:
        answer, replayed = _run(row, steps, reader)
    except _NeverAskedError:
        return row.withheld(OTHER_CROPS)
    decisive = ([step for step in replayed if step.point == answer.point] or replayed)[-1]
    shown = {key: getattr(decisive, key) for key in ("prompt", "region", "sent_size", "reply")}
    # Steps that this reading does not reach are kept for one that does.
    trace = row.trace and (*replayed, *steps[len(replayed) :])
    return replace(row, trace=trace, stop=decisive.stop, **shown).judged(answer)


def _only_step(row: Row) -> Step:
    return Step(
        role="ground",
        region=row.region or whole(row.size),
        sent_size=row.sent_size or row.size,
        prompt=row.prompt or "",
        reply=row.reply or "",
        stop=row.stop,
        point=row.point,
    )


def _with_planner(row: Row, steps: tuple[Step, ...], card: Card) -> Row:
    """A planner judged pictures with the clicks drawn on them, so no click may move."""
    for step in (step for step in steps if step.role == "ground"):
        frame = Frame(step.region, step.sent_size, card.space, card.order)
        if read_answer(step.reply, step.stop, frame, card.refusal).point != step.point:
            return row.withheld(OTHER_CROPS)
    return row


def _run(row: Row, steps: tuple[Step, ...], card: Card) -> tuple[Answer, list[Step]]:
    pending = iter(steps)

    async def ask(view: View, prompt: Prompt) -> Reply:
        step = next(pending, None)
        if step is None or (step.region, step.sent_size) != (
            view.region,
            card.sent_size(view.size),
        ):
            raise _NeverAskedError
        return Reply(text=step.reply, stop=step.stop)

    item = Item(
        id=row.item, screenshot="", size=row.size, instruction=row.instruction, target=row.target
    )
    trial = Trial(item, Dataset(row.dataset, Path(), [item]), Model(card, ask))
    try:
        _condition(row.condition).answer(trial).send(None)  # `ask` never waits: no loop is needed
    except StopIteration as finished:
        pairs = zip(trial.steps, steps, strict=False)
        return finished.value, [replace(new, prompt=old.prompt) for new, old in pairs]
    raise AssertionError(f"{row.condition} waited for something other than `ask`")
