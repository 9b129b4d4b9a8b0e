"""Reads files of judgements, as the annotation page and GUI-Primitives save them."""

from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from hitbox.core.errors import UsageError
from hitbox.core.files import convert, read_json_lines
from hitbox.core.geometry import Box
from hitbox.datasets.item import Dataset, Item

Choice = Literal["t", "d", "skip"]  # the target, the distractor, or neither


class Vote(NamedTuple):
    well_formed: bool
    choice: Choice


class _SavedVote(msgspec.Struct):
    """A line holds `answer`, or `box` if it is from the page, which does not know the target."""

    item_id: str
    valid: bool
    annotator: str = ""
    answer: Choice | None = None
    box: Box | msgspec.UnsetType | None = msgspec.UNSET
    instruction: str | None = None


def read_judgements(files: list[Path], dataset: Dataset | None) -> dict[str, dict[str, Vote]]:
    """Returns the votes by person, and then by item id."""
    items = {item.id: item for item in dataset.items} if dataset else None
    by_person: dict[str, dict[str, Vote]] = {}
    for path in files:
        person, judgements = _read_file(path, items)
        # The page takes "Ann" and "ann" for one person, who would agree with herself.
        if person.casefold() in map(str.casefold, by_person):
            raise UsageError(f"{path} is a second file by {person!r}: give one for each person.")
        by_person[person] = judgements
    return by_person


def _read_file(path: Path, items: dict[str, Item] | None) -> tuple[str, dict[str, Vote]]:
    people = set()
    judgements = {}
    for where, record in read_json_lines(path):
        line = convert(record, _SavedVote, where)
        if line.item_id in judgements:
            raise UsageError(f"{where} judges {line.item_id!r} a second time: keep one line.")
        people.add(line.annotator.strip() or path.stem)
        judgements[line.item_id] = Vote(line.valid, _choice(line, items, where))
    if not people:
        raise UsageError(f"{path} holds no judgements: save it from the page again.")
    if len(people) > 1:
        raise UsageError(f"{path} mixes {len(people)} people's judgements: give a file for each.")
    return people.pop(), judgements


def _choice(line: _SavedVote, items: dict[str, Item] | None, where: str) -> Choice:
    if items is not None and line.item_id not in items:
        raise UsageError(
            f"{where} judges {line.item_id!r}, which is not in this dataset: "
            "name the dataset that was judged."
        )
    if line.answer is not None:
        return line.answer
    if line.box is msgspec.UNSET:
        raise UsageError(f"{where} has neither `answer` nor `box`: save it from the page again.")
    if items is None:
        raise UsageError(f"{where} names a box, not an answer: name the dataset that was judged.")
    item = items[line.item_id]
    choices: dict[Box | None, Choice] = {item.target: "t", item.distractor: "d", None: "skip"}
    if line.box not in choices or line.instruction not in (None, item.instruction):
        raise UsageError(
            f"{where} judges another version of {item.id!r}: name the dataset that was judged."
        )
    return choices[line.box]
