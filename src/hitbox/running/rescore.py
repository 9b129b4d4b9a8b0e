"""Rescoring reads a run's stored replies again, with today's parser and no model call."""

import asyncio
import dataclasses
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from hitbox.core.errors import UsageError, unknown
from hitbox.core.text import count
from hitbox.datasets.item import Dataset
from hitbox.models.backends.base import Reply
from hitbox.models.cards.card import Card
from hitbox.models.cards.loading import stored_card
from hitbox.models.cards.prompts import Prompt
from hitbox.models.frames.view import View
from hitbox.running.conditions import Combination
from hitbox.running.conditions.base import Condition, Model, Trial
from hitbox.runs.folder import now, package_versions
from hitbox.runs.importers import check_readable
from hitbox.runs.row import Row, Step
from hitbox.runs.run import PLAIN, Run

OTHER_CROPS = "read this way, a reply leads to a crop that the model was never shown: run it again"


class _NeverAskedError(Exception):
    pass


def rescore(run: Run, folder: Path, changes: Mapping[str, Any], model: str | None = None) -> Run:
    """Returns a new run, in which `changes` replace keys in the card of `model`, or of all."""
    if model is not None and model not in run.info.cards:
        raise UsageError(unknown("model", model, run.info.cards))
    cards = {
        name: {**card, **changes} if model in (None, name) else card
        for name, card in run.info.cards.items()
    }
    new = _read_again(dataclasses.replace(run, info=replace(run.info, cards=cards)), run.cards)
    changed = sum(each.outcome != old.outcome for each, old in zip(new.rows, run.rows, strict=True))
    how = "".join(f" --{key}={value}" for key, value in changes.items())
    notes = [f"Rescored from {run.name}{how}: {count(changed, 'outcome')} changed."]
    notes += [
        f"{name} declares no space, so its stored points stand: give --space to read its replies."
        for name in cards
        if not new.info.declares_space(name)
    ]
    info = replace(
        new.info,
        options={**run.info.options, "rescored": now()},
        versions={**run.info.versions, "hitbox": package_versions().get("hitbox", "")},
        notes=(*run.info.notes, *notes),
        failed_early=None,  # it was found under the old reading
    )
    # Both sides of a gate are read by one parser. It judges only `plain`, which needs no replay.
    baseline = run.baseline and _read_again(run.baseline, None)
    return Run(info, new.rows, folder, baseline, run.calls)


def _read_again(run: Run, as_run: Mapping[str, Card] | None) -> Run:
    """`as_run` has the cards that gave the rows. Without them, only `plain` is read again."""
    for name, card in run.info.cards.items():
        if "order" in card and "space" not in card:
            raise UsageError(f"{name} declares no space for --order to apply to: add --space.")
        if run.info.imported and "space" in card:
            check_readable(row for row in run.rows if row.model == name)
    names = {row.condition for row in run.rows} if as_run else {PLAIN}
    conditions = {name: Combination(name).answering for name in names}
    record = run.info.planner
    planner = stored_card("planner", record, f"{run.folder}, the planner") if record else None

    async def read(row: Row) -> Row:
        condition = conditions.get(row.condition)
        if not (condition and as_run):
            return run.reread(row) if row.condition in conditions else row
        # A replay is trusted only if the same calls, read as before, give the stored answer.
        offered = run.info.offered_refusal(row.model, row.dataset)
        control = await _replay(row, condition, as_run[row.model], planner, offered)
        read_alike = row.trace and row.outcome != "error" and control.trace == row.trace
        moved = (control.point, control.path) != (row.point, row.path)
        if read_alike and control.outcome != "error" and moved:
            return row.failed(f"{row.condition} cannot be replayed from its calls: run it again")
        return await _replay(row, condition, run.cards[row.model], planner, offered)

    async def read_all() -> list[Row]:
        return [await read(row) for row in run.rows]

    return dataclasses.replace(run, rows=asyncio.run(read_all()))


async def _replay(
    row: Row, condition: Condition, card: Card, planner: Card | None, offered: bool
) -> Row:
    """Runs the condition again, with an `ask` that answers from the row's own calls."""
    if (row.outcome == "error" and row.reason != OTHER_CROPS) or not all(row.size):
        return row
    steps = row.trace or (_only_step(row),)
    paintings: set[str] = set()

    def replaying(card: Card) -> Model:
        async def ask(view: View, prompt: Prompt) -> Reply:
            number = len(trial.steps)
            step = steps[number] if number < len(steps) else None
            shown = (view.region, card.sent_size(view.size))
            if step is None or (step.region, step.sent_size) != shown:
                raise _NeverAskedError
            # Once a click has moved, it may be in the words or in the paint of a later request.
            if all(new.point == old.point for new, old in zip(trial.steps, steps, strict=False)):
                paintings.add(view.painting)
            elif prompt.text != step.prompt or view.painting not in paintings:
                raise _NeverAskedError
            return Reply(text=step.reply, stop=step.stop)

        return Model(card, ask)

    dataset = Dataset(row.dataset, Path(os.devnull), [row.as_item()], offer_refusal=offered)
    trial = Trial(
        dataset.items[0], dataset, replaying(card), replaying(planner) if planner else None
    )
    trial.marks = row.marks
    try:
        answer = await condition.answer(trial)
    except _NeverAskedError:
        return row.failed(OTHER_CROPS)
    except Exception as error:  # another package's condition may want more than a row holds
        raise UsageError(
            f"{row.condition} cannot be replayed from its rows ({error!r}): run it again."
        ) from None
    for new, old in zip(trial.steps, steps, strict=False):
        new.prompt = old.prompt
    # Steps that this reading does not reach are kept for one that does.
    trace = row.trace and (*trial.steps, *steps[len(trial.steps) :])
    return replace(row, **trial.traced(answer) | {"trace": trace}).judged(answer)


def _only_step(row: Row) -> Step:
    return Step(
        role="ground",
        region=row.seen_region,
        sent_size=row.seen_size,
        prompt=row.prompt or "",
        reply=row.reply or "",
        stop=row.stop,
        point=row.point,
    )
