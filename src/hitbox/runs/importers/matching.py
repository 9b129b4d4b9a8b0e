"""Finding the item of a dataset that each result answers."""

from collections import defaultdict
from collections.abc import Callable

from hitbox.datasets.boxes import scaled
from hitbox.datasets.item import Item
from hitbox.datasets.paths import file_name
from hitbox.runs.importers.result import Result

_SAME_BOX = 1.0  # pixels; files round their boxes


def candidates(results: list[Result], items: list[Item]) -> list[list[Item]]:
    """For each result, the items that it may answer: one, unless the file leaves it in doubt."""
    by_id = {item.id: item for item in items}
    by_instruction = defaultdict(list)
    by_question = defaultdict(list)
    for item in items:
        by_instruction[item.instruction.strip()].append(item)
        by_question[file_name(item.screenshot), item.instruction.strip()].append(item)

    def find(result: Result) -> list[Item]:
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
    return found


def same_instruction(result: Result, item: Item) -> bool:
    """A failure may not say what was asked."""
    return result.item.instruction.strip() in ("", item.instruction.strip())


def same_target(result: Result, item: Item) -> bool:
    if not result.has_target:
        return True
    own = (scaled(result.item, *item.size) if result.in_fractions else result.item).target
    if own is None or item.target is None:
        return own is item.target
    return all(abs(a - b) <= _SAME_BOX for a, b in zip(own, item.target, strict=True))


def _prefer(items: list[Item], fits: Callable[[Item], bool]) -> list[Item]:
    return (list(filter(fits, items)) or items) if len(items) > 1 else items


def _settle_by_neighbours(
    results: list[Result], found: list[list[Item]], items: list[Item]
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
