"""The checker answers an instruction from its words and the scene, and compares a pair's twins.

It imports nothing from the miner, so that a mistake there is not repeated here.
"""

import re
from collections.abc import Sequence

from hitbox.authoring.checking.questions import MEANINGS, UnsoundError, parse
from hitbox.authoring.checking.solving import solve
from hitbox.core.actions import Target
from hitbox.core.geometry import Box, area, centre, height, intersection, width
from hitbox.datasets.item import PRIMITIVES, Item, ends_of
from hitbox.datasets.scene import Scene

RELATION_WORDS = {*MEANINGS, "to", "from", "fully", "completely", "partly", "partially"}
SIZE_RATIO = 2.5


def is_relational(item: Item) -> bool:
    """Tells whether the item asks for a click by one of the relations that the checker knows."""
    return item.primitive in PRIMITIVES and item.action == "click" and item.target is not None


def check_item(item: Item, scene: Scene) -> str | None:
    """Returns what is wrong with the item, or None if its target is the one fair answer."""
    if item.size != scene.size:
        return "its size is not that of its scene"
    try:
        question = parse(item.instruction, scene)
        answer, anchor = solve(question, scene)
    except UnsoundError as fault:
        return str(fault)
    if (item.primitive, item.relation) != (question.primitive, question.relation):
        return (
            f"it is filed under {item.primitive}, {item.relation}, "
            f"but asks for {question.primitive}, {question.relation}"
        )
    if not _same(item.target, answer.visible):
        return f"its words lead to {answer.visible}, not to its target"
    if item.anchor and anchor and not _same(item.anchor, anchor.visible):
        return f"its words put the anchor at {anchor.visible}, not where it says"
    return None


def _same(a: Box | None, b: Box | None) -> bool:
    return bool(a and b and all(abs(p - q) <= 1 for p, q in zip(a, b, strict=True)))


def check_twins(twins: Sequence[Item], scene: Scene | None) -> str | None:
    """Returns what is wrong with the items of one pair, or None."""
    if len(twins) != 2:
        return f"a pair has two items, and this has {len(twins)}"
    a, b = twins
    if not all(map(is_relational, twins)):
        return _check_other_twins(a, b)
    if (a.screenshot, a.primitive, a.anchor) != (b.screenshot, b.primitive, b.anchor):
        return "the twins differ in their screenshot, primitive or anchor"
    if not a.target or not b.target or intersection(_without_rim(a.target), _without_rim(b.target)):
        return "the twins do not have two separate targets"
    if a.distractor not in (None, b.target) or b.distractor not in (None, a.target):
        return "a twin's distractor is not the other's target"
    if _tokens(a) == _tokens(b):
        return "the twins have the same instruction"
    if _other_words(a) != _other_words(b):
        return "the twins differ in more than the relation words"
    if scene and not _look_alike(a, b, scene):
        return "the two targets do not look alike"
    return None


def _check_other_twins(a: Item, b: Item) -> str | None:
    """They need only share a screenshot or an instruction, and have different answers."""
    shared = (a.screenshot == b.screenshot, a.instruction == b.instruction)
    if not any(shared):
        return "the twins share neither a screenshot nor an instruction"
    if all(shared):
        return "the twins have the same instruction"
    return "one answer is right for both twins" if _serves(a, b) or _serves(b, a) else None


def _serves(item: Item, other: Item) -> bool:
    """Tells whether the middle of an item's answer is right for the other too."""
    if not item.target:
        return not other.target
    return Target.of(other).accepts([centre(box) for box in ends_of(item)])


def _without_rim(box: Box) -> Box:
    """Returns the box less a tenth on each side, since neighbours may share a border."""
    across, down = width(box) / 10, height(box) / 10
    return (box[0] + across, box[1] + down, box[2] - across, box[3] - down)


def _tokens(item: Item) -> list[str]:
    """Splits into words. A quoted name is one, so that "Align left" is no relation."""
    return re.findall(r'"[^"]*"|\w+', item.instruction.lower())


def _other_words(item: Item) -> list[str]:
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
