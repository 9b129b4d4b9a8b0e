"""The miner finds minimal pairs in a scene, whether it was drawn or captured."""

import random
from collections.abc import Sequence

from msgspec.structs import replace

from hitbox.authoring.mining.finders import FINDERS, Pair
from hitbox.authoring.mining.screen import Screen, seen
from hitbox.authoring.mining.wording import instructions_for
from hitbox.core.files import digest_of
from hitbox.core.geometry import Box, Size, intersection
from hitbox.datasets.item import PRIMITIVES, Item
from hitbox.datasets.scene import Element, Scene

SHORTLIST = 40  # pairs of one primitive that are weighed for where their targets lie
MEMORY = 200  # earlier items of one primitive that they are weighed against


def mine(
    scene: Scene,
    earlier: Sequence[Item] = (),
    *,
    pairs: int = 1,
    source: str = "synthetic",
    tags: Sequence[str] = (),
    seed: int = 0,
    icon_share: float = 0.25,
) -> list[Item]:
    """Returns up to `pairs` pairs of each primitive, twins side by side, with no target shared.

    `earlier` holds the dataset's items so far. Ids count on from them, and targets keep clear
    of theirs where the scene allows, so that position tells nothing. `icon_share` is how often
    a pair that names an icon is preferred to one that names only words.
    """
    rng = random.Random(digest_of((seed, scene.screenshot)))
    screen = Screen(scene)
    mined: list[Item] = []
    for primitive in PRIMITIVES:
        known = [item for item in earlier if item.primitive == primitive]
        found = list(FINDERS[primitive](screen))
        rng.shuffle(found)
        for _ in range(pairs):
            if not found:
                break
            with_icon = rng.random() < icon_share
            suited = [pair for pair in found if ("icon" in _kinds_named(pair)) == with_icon]
            best = _choose((suited or found)[:SHORTLIST], scene.size, known, mined)
            twins = _twins(best, primitive, len(known), scene, rng)
            known += twins
            mined += twins
            used = {target.id for target in best.targets}
            found = [pair for pair in found if used.isdisjoint(e.id for e in pair.targets)]
    return [replace(item, source=source, tags=(*tags, *item.tags)) for item in mined]


def _choose(pairs: list[Pair], size: Size, known: list[Item], on_screen: list[Item]) -> Pair:
    taken = {item.target for item in on_screen}
    fresh = [pair for pair in pairs if taken.isdisjoint(map(seen, pair.targets))]
    return min(fresh or pairs, key=lambda pair: _crowding(pair, size, known))


def _crowding(pair: Pair, size: Size, known: list[Item]) -> int:
    """Counts the earlier targets of the same relations that lie where this pair's do."""
    places = {
        relation: _in_fractions(seen(target), size)
        for relation, target in zip(pair.relations, pair.targets, strict=True)
    }
    return sum(
        intersection(places[item.relation], _in_fractions(item.target, item.size)) is not None
        for item in known[-MEMORY:]
        if item.relation in places and item.target
    )


def _in_fractions(box: Box, size: Size) -> Box:
    return (box[0] / size[0], box[1] / size[1], box[2] / size[0], box[3] / size[1])


def _twins(pair: Pair, primitive: str, count: int, scene: Scene, rng: random.Random) -> list[Item]:
    instructions = instructions_for(primitive, pair, rng)
    names = [f"names:{kind}" for kind in sorted(_kinds_named(pair))]
    return [
        Item(
            id=f"{primitive}-{count + side + 1:03}",
            screenshot=scene.screenshot,
            size=scene.size,
            instruction=instructions[side],
            target=seen(target),
            primitive=primitive,
            relation=pair.relations[side],
            pair=f"{primitive}-pair-{count // 2 + 1:03}",
            distractor=seen(pair.targets[1 - side]),
            anchor=seen(pair.anchor) if pair.anchor else None,
            tags=(f"ui_type:{_kind(target)}", *names),
        )
        for side, target in enumerate(pair.targets)
    ]


def _kinds_named(pair: Pair) -> set[str]:
    named = (pair.anchor, pair.targets[0] if pair.names_targets else None)
    return {_kind(element) for element in named if element}


def _kind(element: Element) -> str:
    return "icon" if element.icon is not None and not element.label else "text"
