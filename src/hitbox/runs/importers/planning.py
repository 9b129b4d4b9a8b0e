"""The items that an import owes, each with its result if the files have one."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from hitbox.core.errors import UsageError
from hitbox.core.text import count
from hitbox.datasets.checks import check_geometry
from hitbox.datasets.item import Dataset, Item
from hitbox.datasets.reading import NO_SIZE, IdMaker
from hitbox.runs.importers.matching import candidates, same_instruction, same_target
from hitbox.runs.importers.result import Result

_GIVE_DATASET = "add --dataset with the name or path of the annotations"


class Owed(NamedTuple):
    items: list[Item]
    results: dict[str, Result]  # by item
    notes: list[str]


def owed_by_file(results: list[Result]) -> Owed:
    """With no dataset, a file has to be taken at its word."""
    name = IdMaker()
    items = {}
    answers = []
    for result in results:
        item = result.item
        if result.in_fractions or not result.has_target:
            raise UsageError(f"{result.where} has no box in pixels: {_GIVE_DATASET}.")
        check_geometry(item, result.where)
        item = replace(item, id=item.id or name(item.screenshot, item.instruction))
        if item.id not in items or not result.failure:
            items[item.id] = item
        answers.append((item, result))
    notes = [
        "Completeness is unknown: an item that the harness dropped would leave no trace. "
        f"To check, {_GIVE_DATASET}."
    ]
    if any(result.item.size == NO_SIZE and not result.failure for result in results):
        notes.append("The file has no image sizes, so the frame audit cannot run.")
    if not all(result.item.id for result in results):
        notes.append("The file has no ids, so its items may not pair with another run's.")
    return Owed(list(items.values()), _one_each(answers), notes)


def owed_by_dataset(results: list[Result], dataset: Dataset) -> Owed:
    found = list(zip(candidates(results, dataset.items), results, strict=True))
    matched = [(items[0], result) for items, result in found if len(items) == 1]
    answers = [(item, result) for item, result in matched if same_instruction(result, item)]
    if not answers:
        raise UsageError(
            f"{results[0].where} and the other results answer no item of {dataset.name}: give "
            f"--dataset the data that the run used, which looks like {results[0].dataset}."
        )
    oddities = {
        "for another instruction than the dataset's, and left out": len(matched) - len(answers),
        f"for no item of {dataset.name}, and left out": sum(not items for items, _ in found),
        "for an instruction that several items share, and left out": sum(
            len(items) > 1 for items, _ in found
        ),
        "stored with another box than the dataset's, and scored against the dataset's": sum(
            not same_target(result, item) for item, result in answers
        ),
    }
    notes = [
        f"{count(number, 'result is', 'results are')} {oddity}."
        for oddity, number in oddities.items()
        if number
    ]
    return Owed(dataset.items, _one_each(answers), notes)


def _one_each(answers: Iterable[tuple[Item, Result]]) -> dict[str, Result]:
    """An answer replaces a failure. Two answers are two runs, and neither can be preferred."""
    results: dict[str, Result] = {}
    for item, result in answers:
        earlier = results.get(item.id)
        if earlier is None or earlier.failure:
            results[item.id] = result
        elif not result.failure:
            raise UsageError(
                f"{result.where} answers {item.id} again, after {earlier.where}: "
                "keep one, or import each run by itself."
            )
    return results
