"""The checker. It answers an instruction from its words and the scene, as a reader would.

It imports nothing from the miner, so that a mistake there is not repeated here.
"""

from hitbox.authoring.checking.reading import UnsoundError, read
from hitbox.authoring.checking.solving import solve
from hitbox.core.geometry import Box
from hitbox.datasets.item import Item
from hitbox.datasets.scene import Scene

__all__ = ["check_item"]


def check_item(item: Item, scene: Scene) -> str | None:
    """What is wrong with the item, or None if its target is the one fair answer."""
    if item.size != scene.size:
        return "its size is not that of its scene"
    try:
        question = read(item.instruction, scene)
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
