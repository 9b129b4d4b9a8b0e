"""Mends, leaves out or notes the flaws that published datasets have, and refuses the rest."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from hitbox.core.errors import UsageError
from hitbox.core.geometry import Box, Point, Size, area, bounds, distance_to
from hitbox.core.text import count, size_name
from hitbox.datasets.boxes import HAIR, places_of, shown
from hitbox.datasets.item import Item, ends_of
from hitbox.datasets.reading import NO_SIZE, Draft, Reader

FAULTS_SHOWN = 3
_FAR_SHARE, _FAR_PIXELS = 0.05, 20  # a box is far off when it overhangs by more than both
_STRAY_SHARE = 0.05  # more flawed items than this show a fault in how all were written
_INVERTED_SHARE = 0.01  # where the format is declared, more may be widths and heights


def refuse(faults: Sequence[str], advice: str = "") -> None:
    if faults:
        more = len(faults) - FAULTS_SHOWN
        rest = [f"The data has {count(more, 'more fault')}."] if more > 0 else []
        raise UsageError(" ".join([*faults[:FAULTS_SHOWN], *rest, advice]).strip())


def on_image(
    drafts: list[Draft], published: bool, advice: str = ""
) -> tuple[list[Item], list[str]]:
    """Leaves out the few items of a published layout that are far off their images, with a note.

    It refuses any others, and adds `advice`.
    """
    off = {item.id: f"{where}: {fault}." for where, item, _ in drafts if (fault := _off(item))}
    if len(off) > _strays_allowed(drafts, published):
        refuse(list(off.values()), advice)
    flaw = "a box far off the image"
    notes = _note(list(off), "item has", "items have", flaw, "left out of the total")
    return [item for _, item, _ in drafts if item.id not in off], notes


def with_inverted_unhittable(drafts: list[Draft], reader: Reader) -> tuple[list[Draft], list[str]]:
    """Keeps a published layout's few inverted targets as misses, as the owners' scorers do.

    Each becomes a point that no click lands on, so that nothing later meets an inverted box.
    """
    inverted = {
        index: (box[0] + HAIR, box[1] + HAIR) * 2
        for index, (_, item, _) in enumerate(drafts)
        if (box := item.target) and (box[2] < box[0] or box[3] < box[1])
    }
    allowed = _strays_allowed(drafts, bool(reader.published))
    if reader.obeys_manifest:
        allowed = min(allowed, _INVERTED_SHARE * len(drafts))
    if len(inverted) > allowed:
        return drafts, []
    drafts = list(drafts)
    for index, point in inverted.items():
        drafts[index] = drafts[index]._replace(item=replace(drafts[index].item, target=point))
    names = [drafts[index].item.id for index in inverted]
    treatment = "given no area, so that no click hits, as in the owner's scorer"
    return drafts, _note(names, "target ends", "targets end", "before starting", treatment)


def check_instructions(drafts: list[Draft], published: bool) -> None:
    silent = [where for where, item, _ in drafts if not item.instruction.strip()]
    if len(silent) > _strays_allowed(drafts, published):
        refuse([f"{where} has no instruction: say what to click." for where in silent])


def _strays_allowed(drafts: list[Draft], published: bool) -> float:
    return min(max(1, _STRAY_SHARE * len(drafts)), len(drafts) - 1) if published else 0


def oddities(items: list[Item]) -> Iterator[str]:
    """Notes the flaws of items that stay in the total, as they do in the official scorers."""
    past = {
        item.id: max(max(_overhangs(box, item.size)) for box in ends_of(item))
        for item in items
        if item.target
    }
    if over := {name: pixels for name, pixels in past.items() if pixels}:
        worst = max(over, key=over.__getitem__)
        yield (
            f"{count(len(over), 'target overhangs', 'targets overhang')} the image, by up to "
            f"{over[worst]:.3g} px ({worst}): scored as usual."
        )
    silent = [item.id for item in items if not item.instruction.strip()]
    yield from _note(silent, "item has", "items have", "no instruction", "kept in the total")
    flat = [item.id for item in items if item.target and area(item.target) == 0]
    yield from _note(flat, "target has", "targets have", "no area", "scored as usual")
    still = [item.id for item in items if item.to and item.to == item.target and not item.waypoints]
    yield from _note(still, "drag ends", "drags end", "in the starting box", "scored as usual")
    specks = [item.id for item in items if is_first_pixel(item)]
    yield from _note(specks, "target is", "targets are", "the top left pixel", "scored as usual")


def is_first_pixel(item: Item) -> bool:
    """GroundUI has this box twice, among others in pixels. It is no sign of fractions."""
    box = item.target
    return box is not None and box[2] <= 1 and [round(edge, 3) for edge in box] == [0, 0, 1, 1]


def mended(items: list[Item]) -> tuple[list[Item], list[str]]:
    """Mends polygons that a converter took for left, top, width and height.

    It added the first corner to the second. One polygon may look so by chance, but not if that
    corner is off the image, or if several all do.
    """
    polygons = {index: item.polygon for index, item in enumerate(items) if item.polygon}
    mends = {index: new for index, old in polygons.items() if (new := _less_first_corner(old))}
    if not (len(mends) == len(polygons) >= 3 or any(_off(items[index]) for index in mends)):
        return items, []
    items = list(items)
    for index, polygon in mends.items():
        items[index] = replace(items[index], polygon=polygon, target=bounds(polygon))
    names = [items[index].id or items[index].screenshot for index in mends]
    flaw = "the first corner added to the second"
    return items, _note(names, "polygon has", "polygons have", flaw, "mended by subtracting it")


def _less_first_corner(polygon: tuple[Point, ...]) -> tuple[Point, ...] | None:
    """Subtracts the first corner from the second, if that brings it from afar to the others."""
    first, second, *rest = polygon
    others = bounds([first, *rest])
    moved = (round(second[0] - first[0], 6), round(second[1] - first[1], 6))
    returns = distance_to(others, second) > 20 * max(distance_to(others, moved), 1)
    return (first, moved, *rest) if returns else None


def _off(item: Item) -> str | None:
    """Describes the first of the item's boxes that is far off its image."""
    for role, box in places_of(item) if item.size != NO_SIZE else ():
        if _within(box, item.size):
            continue
        image = f"the {size_name(item.size)} image"
        limits = [max(_FAR_PIXELS, _FAR_SHARE * side) for side in item.size]
        name = f"the {'polygon in' if item.polygon and role == 'target' else role} {shown(box)}"
        if box[0] >= item.size[0] or box[1] >= item.size[1] or min(box[2:]) < 0:
            return f"{name} lies wholly off {image}: correct it, or remove the item"
        across, down = _overhangs(box, item.size)
        # The regions of a path are drawn loosely: one of CUActSpot's reaches 344 px past its image.
        if (across > limits[0] or down > limits[1]) and not item.waypoints:
            return (
                f"{name} reaches {max(across, down):.0f} px past {image}: "
                "correct it, or cut it to the part that shows"
            )
    return None


def _within(box: Box, size: Size) -> bool:
    return 0 <= box[0] < box[2] <= size[0] and 0 <= box[1] < box[3] <= size[1]


def _overhangs(box: Box, size: Size) -> tuple[float, float]:
    if _within(box, size):
        return 0, 0
    across, down = (round(max(0, -box[axis], box[axis + 2] - size[axis]), 6) for axis in (0, 1))
    return across, down


def examples(names: Sequence[str]) -> str:
    return ", ".join(names[:FAULTS_SHOWN]) + (", ..." if len(names) > FAULTS_SHOWN else "")


def _note(names: list[str], one: str, many: str, flaw: str, treatment: str) -> list[str]:
    note = f"{count(len(names), one, many)} {flaw} ({examples(names)}): {treatment}."
    return [note] if names else []
