"""Finds the items that an import owes, and the result that answers each."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from hitbox.core.errors import UsageError
from hitbox.core.text import count
from hitbox.datasets.boxes import scaled
from hitbox.datasets.checks import check_geometry
from hitbox.datasets.flaws import on_image
from hitbox.datasets.item import Dataset, Item
from hitbox.datasets.paths import file_name
from hitbox.datasets.reading import NO_SIZE, Draft, IdMaker
from hitbox.runs.importers.result import Imported

_SAME_BOX = 1.0  # pixels; files round their boxes


def candidates(results: list[Imported], items: list[Item]) -> list[list[Item]]:
    """Lists the items that each result may answer: one, unless the file leaves it in doubt."""
    by_id = {item.id: item for item in items}
    by_instruction = defaultdict(list)
    by_question = defaultdict(list)
    for item in items:
        by_instruction[item.instruction.strip()].append(item)
        by_question[file_name(item.screenshot), item.instruction.strip()].append(item)

    def find(result: Imported) -> list[Item]:
        own = result.item
        named = [by_id[own.id]] if own.id in by_id else []
        if named and same_instruction(result, named[0]):
            return named
        if own.screenshot:
            alike = by_question.get((file_name(own.screenshot), own.instruction.strip()), [])
        else:
            alike = by_instruction.get(own.instruction.strip(), [])
        alike = _prefer(alike, lambda item: item.screenshot.endswith(own.screenshot))
        alike = _prefer(alike, lambda item: same_target(result, item))
        return _prefer(alike, lambda item: set(item.tags).issuperset(own.tags)) or named

    found = list(map(find, results))
    _settle_by_neighbours(results, found, items)
    _deal_out_copies(found)
    return found


def same_instruction(result: Imported, item: Item) -> bool:
    """A failure may not say what was asked."""
    return result.item.instruction.strip() in ("", item.instruction.strip())


def same_target(result: Imported, item: Item) -> bool:
    if not result.has_target:
        return True
    own = (scaled(result.item, *item.size) if result.in_fractions else result.item).target
    if own is None or item.target is None:
        return own is item.target
    return all(abs(a - b) <= _SAME_BOX for a, b in zip(own, item.target, strict=True))


def _prefer(items: list[Item], fits: Callable[[Item], bool]) -> list[Item]:
    return (list(filter(fits, items)) or items) if len(items) > 1 else items


def _settle_by_neighbours(
    results: list[Imported], found: list[list[Item]], items: list[Item]
) -> None:
    """A harness may order a dataset's files otherwise, but keeps the order within each."""
    places = {item.id: place for place, item in enumerate(items)}
    at = {result.position: index for index, result in enumerate(results)}
    positions = sorted(position for position in at if position is not None)
    for step, order in ((1, positions), (-1, positions[::-1])):
        for position in order:
            index, before = at[position], at.get(position - step)
            if len(found[index]) > 1 and before is not None and len(found[before]) == 1:
                place = places[found[before][0].id] + step
                following = [item for item in found[index] if places[item.id] == place]
                found[index] = following or found[index]


def _deal_out_copies(found: list[list[Item]]) -> None:
    """Gives items that differ only in their ids a result each. ScreenSpot-v2 has two."""
    dealt: Counter[str] = Counter()
    for index, items in enumerate(found):
        if len(items) > 1 and all(replace(item, id=items[0].id) == items[0] for item in items):
            found[index] = [items[dealt[items[0].id] % len(items)]]
            dealt[items[0].id] += 1


_GIVE_DATASET = "add --dataset with the name or path of the annotations"


class Owed(NamedTuple):
    items: list[Item]
    results: dict[str, Imported]  # by item
    notes: list[str]


def owed_by_file(results: list[Imported]) -> Owed:
    """With no dataset, a file has to be taken at its word."""
    names: dict[int, IdMaker] = defaultdict(IdMaker)  # so that two runs clash
    drafts = {}
    answers = []
    for result in results:
        item = result.item
        if result.in_fractions or not result.has_target:
            raise UsageError(f"{result.where} has no box in pixels: {_GIVE_DATASET}.")
        check_geometry(item, result.where)
        item = replace(
            item, id=item.id or names[result.file_number](item.screenshot, item.instruction)
        )
        if item.id not in drafts or not result.failure:
            drafts[item.id] = Draft(result.where, item)
        answers.append((item, result))
    items, notes = on_image(list(drafts.values()), published=True)
    if any(result.item.size == NO_SIZE and not result.failure for result in results):
        notes.append("The file has no image sizes, so the frame audit cannot run.")
    if not all(result.item.id for result in results):
        notes.append("The file has no ids, so its items may not pair with another run's.")
    return Owed(items, _one_each(answers), notes)


def owed_by_dataset(results: list[Imported], dataset: Dataset) -> Owed:
    found = list(zip(candidates(results, dataset.items), results, strict=True))
    matched = [(items[0], result) for items, result in found if len(items) == 1]
    answers = [(item, result) for item, result in matched if same_instruction(result, item)]
    if not answers:
        raise UsageError(
            f"{results[0].where} and the other results answer no item of {dataset.name}: give "
            f"--dataset the data that the run used, which looks like {results[0].dataset}."
        )
    ambiguous = sum(len(items) > 1 for items, _ in found)
    moved = sum(not same_target(result, item) for item, result in answers)
    oddities = {
        "for another instruction than the dataset's, and left out": len(matched) - len(answers),
        f"for no item of {dataset.name}, and left out": sum(not items for items, _ in found),
        "for an instruction that several items share, and left out": ambiguous,
        "stored with another box than the dataset's, and scored against the dataset's": moved,
    }
    notes = [
        f"{count(number, 'result is', 'results are')} {oddity}."
        for oddity, number in oddities.items()
        if number
    ]
    return Owed(dataset.items, _one_each(answers), notes)


def _one_each(answers: Iterable[tuple[Item, Imported]]) -> dict[str, Imported]:
    """An answer replaces a failure. Two answers are two runs, and neither can be preferred."""
    results: dict[str, Imported] = {}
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
