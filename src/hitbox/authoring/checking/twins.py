"""The rules that the two items of a pair obey."""

import re
from collections.abc import Sequence

from hitbox.authoring.checking.reading import MEANINGS
from hitbox.core.geometry import area, intersection
from hitbox.datasets.item import Item
from hitbox.datasets.scene import Scene

RELATION_WORDS = {*MEANINGS, "to", "from", "fully", "completely", "partly", "partially"}
SIZE_RATIO = 2.5


def check_twins(twins: Sequence[Item], scene: Scene | None = None) -> str | None:
    """What is wrong with the items of one pair, or None."""
    if len(twins) != 2:
        return f"a pair has two items, and this has {len(twins)}"
    a, b = twins
    if (a.screenshot, a.primitive, a.anchor) != (b.screenshot, b.primitive, b.anchor):
        return "the twins differ in their screenshot, primitive or anchor"
    if not a.target or not b.target or intersection(_core(a), _core(b)):
        return "the twins do not have two separate targets"
    if a.distractor not in (None, b.target) or b.distractor not in (None, a.target):
        return "a twin's distractor is not the other's target"
    if _tokens(a) == _tokens(b):
        return "the twins have the same instruction"
    if _frame(a) != _frame(b):
        return "the twins differ in more than the relation words"
    if scene and not _look_alike(a, b, scene):
        return "the two targets do not look alike"
    return None


def _core(item: Item) -> tuple[float, float, float, float]:
    """Its target, less a rim: neighbours may share a border."""
    assert item.target
    x1, y1, x2, y2 = item.target
    across, down = (x2 - x1) / 10, (y2 - y1) / 10
    return (x1 + across, y1 + down, x2 - across, y2 - down)


def _tokens(item: Item) -> list[str]:
    """Words. A quoted name is one, so that "Align left" is not taken for a relation."""
    return re.findall(r'"[^"]*"|\w+', item.instruction.lower())


def _frame(item: Item) -> list[str]:
    return [token for token in _tokens(item) if token not in RELATION_WORDS]


def _look_alike(a: Item, b: Item, scene: Scene) -> bool:
    ones, others = (
        [element for element in scene.elements if element.visible == item.target] for item in (a, b)
    )
    if not ones or not others:
        return True  # a target that is no element is the item's fault, and is reported there
    return any(
        (one.role, bool(one.label)) == (other.role, bool(other.label))
        and area(other.box) / SIZE_RATIO <= area(one.box) <= area(other.box) * SIZE_RATIO
        for one in ones
        for other in others
    )
