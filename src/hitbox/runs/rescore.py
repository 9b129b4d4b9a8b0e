"""Reading stored replies again, with today's parser and no model call."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from hitbox.core.errors import UsageError, unknown
from hitbox.core.geometry import whole
from hitbox.core.text import count
from hitbox.datasets.reading import NO_SIZE
from hitbox.models.cards.card import REFUSAL
from hitbox.models.frames.spaces import Frame, convention_of
from hitbox.models.replies.answers import read_answer
from hitbox.running.conditions import SEARCHES, kind_of
from hitbox.runs.folder import INFO, now, package_versions
from hitbox.runs.row import Row
from hitbox.runs.run import Run

IMPORTED = "import"  # the `backend` of an import's card


def reread(row: Row, card: Mapping[str, Any]) -> Row:
    """Unchanged if the card declares no `space`, as an import's may not."""
    if "space" not in card or row.reply is None or not all(row.size):
        return row
    if kind_of(row.condition) in SEARCHES:
        from hitbox.runs.replay import replay_search

        return replay_search(row, card)
    if row.outcome == "error" or (row.marks and card.get("backend") == IMPORTED):
        return row  # of an import's marks, only the stored point tells which box a number meant
    frame = Frame(
        row.region or whole(row.size),
        row.sent_size or row.size,
        card["space"],
        card.get("order", "xy"),
    )
    refusal = card.get("refusal", REFUSAL)
    if row.marks:
        from hitbox.running.conditions.marks import read_choice

        return row.judged(read_choice(row.reply, row.stop, frame, row.marks, refusal))
    return row.judged(read_answer(row.reply, row.stop, frame, refusal))


def check_readable(imported: Iterable[Row]) -> None:
    """Raise unless the replies of these imported rows can be read in a declared space."""
    for row in imported:
        if row.outcome == "error":
            continue
        if row.size == NO_SIZE:
            raise UsageError(
                "the results have no image sizes, which --space needs: "
                "import them with --dataset and the name or path of the annotations."
            )
        if row.reply is None or row.calls > 1:
            raise UsageError(
                f"the result for {row.item} has no one reply about the whole screenshot, as after "
                "a search: drop --space to score the stored points."
            )


def rescore(run: Run, folder: Path, changes: Mapping[str, Any], model: str | None = None) -> Run:
    """`changes` replace keys in the card of `model`, or in every card."""
    if model is not None and model not in run.info.cards:
        raise UsageError(unknown("model", model, run.info.cards))
    cards = {
        name: _checked({**card, **changes} if model in (None, name) else card, name, run)
        for name, card in run.info.cards.items()
    }
    rows = [reread(row, cards.get(row.model, {})) for row in run.rows]
    changed = sum(new.outcome != old.outcome for new, old in zip(rows, run.rows, strict=True))
    how = "".join(f" --{key}={value}" for key, value in changes.items())
    notes = [f"Rescored from {run.folder.name}{how}: {count(changed, 'outcome')} changed."]
    notes += [
        f"{name} declares no space, so its stored points stand: give --space to read its replies."
        for name, card in cards.items()
        if "space" not in card
    ]
    info = replace(
        run.info,
        cards=cards,
        options={**run.info.options, "rescored": now()},
        versions={**run.info.versions, "hitbox": package_versions().get("hitbox", "")},
        notes=(*run.info.notes, *notes),
    )
    # Both sides of a gate are read by one parser.
    baseline = run.baseline and _as_read_today(run.baseline)
    return Run(info, rows, folder, baseline)


def _as_read_today(run: Run) -> Run:
    cards = {name: _checked(card, name, run) for name, card in run.info.cards.items()}
    return Run(run.info, [reread(row, cards.get(row.model, {})) for row in run.rows], run.folder)


def _checked(card: dict[str, Any], name: str, run: Run) -> dict[str, Any]:
    if "space" not in card:
        if "order" in card:
            raise UsageError(f"{name} declares no space for --order to apply to: add --space.")
        return card
    space, order = convention_of(card, run.folder / INFO)
    if card.get("backend") == IMPORTED:
        check_readable(row for row in run.rows if row.model == name)
    return {**card, "space": space, "order": order}
