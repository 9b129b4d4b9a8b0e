"""From a finished trial to its row."""

from collections.abc import Iterable
from typing import TypeVar

from hitbox.models.replies.answers import Answer
from hitbox.running.conditions.base import Trial
from hitbox.running.setup import Case
from hitbox.runs.row import Row, row_for

Number = TypeVar("Number", int, float)


def answered_row(case: Case, trial: Trial, image_hash: str, answer: Answer) -> Row:
    return _row(case, trial, image_hash, answer).judged(answer)


def error_row(case: Case, trial: Trial, image_hash: str | None, reason: str) -> Row:
    return _row(case, trial, image_hash, None).withheld(reason)


def _row(case: Case, trial: Trial, image_hash: str | None, answer: Answer | None) -> Row:
    looks = [step for step in trial.steps if step.role == "ground"] if answer else []
    decisive = [step for step in looks if answer and step.point == answer.point] or looks
    shown = ("prompt", "region", "sent_size", "reply", "stop") if decisive else ()
    return row_for(
        case.item,
        *case[:3],
        image_hash=image_hash,
        **{name: getattr(decisive[-1], name) for name in shown},
        marks=trial.marks,
        trace=tuple(trial.steps) if len(trial.steps) > bool(decisive) else None,
        calls=len(trial.replies),
        input_tokens=_total(reply.input_tokens for reply in trial.replies),
        output_tokens=_total(reply.output_tokens for reply in trial.replies),
        seconds=_total(reply.seconds for reply in trial.replies),
        cost=_total(reply.cost for reply in trial.replies),
    )


def _total(values: Iterable[Number | None]) -> Number | None:
    known = [value for value in values if value is not None]
    return sum(known) if known else None
