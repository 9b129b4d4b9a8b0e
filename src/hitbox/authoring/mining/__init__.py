"""The miner finds minimal pairs in a scene, whether it was drawn or captured."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from hitbox.authoring.chance import seeded
from hitbox.authoring.mining.finders import FINDERS, Pair
from hitbox.authoring.mining.screen import Screen, seen
from hitbox.authoring.mining.wording import instructions_for
from hitbox.core.geometry import Box, Size
from hitbox.datasets.item import PRIMITIVES, Item
from hitbox.datasets.scene import Element, Scene

SHORTLIST = 40  # pairs of one primitive that are weighed for where their targets lie
MEMORY = 200  # earlier items of one primitive that they are weighed against


class History:
    """Counts a dataset's items so far, by primitive, and remembers where the latest targets lie."""

    def __init__(self, items: Iterable[Item] = ()) -> None:
        self.counts: Counter[str | None] = Counter()
        self._latest: dict[str | None, deque[tuple[str | None, Box]]]
        self._latest = defaultdict(lambda: deque(maxlen=MEMORY))
        self.add(items)

    def add(self, items: Iterable[Item]) -> None:
        for item in items:
            self.counts[item.primitive] += 1
            if item.target:
                place = _in_fractions(item.target, item.size)
                self._latest[item.primitive].append((item.relation, place))

    def least_crowded(self, primitive: str, pairs: list[Pair], size: Size) -> Pair:
        """Returns the pair whose targets overlap the fewest earlier ones of the same relations."""
        if len(pairs) == 1 or not self._latest[primitive]:
            return pairs[0]
        relations, places = map(np.array, zip(*self._latest[primitive], strict=True))
        boxes = np.array([[_in_fractions(seen(e), size) for e in pair.targets] for pair in pairs])
        boxes = boxes[:, :, None]  # by pair, twin, earlier item and edge
        meet = (boxes[..., :2] < places[:, 2:]) & (places[:, :2] < boxes[..., 2:])
        same = np.array([pair.relations for pair in pairs])[:, :, None] == relations
        return pairs[int((meet[..., 0] & meet[..., 1] & same).sum(axis=(1, 2)).argmin())]


@dataclass
class Miner:
    """Makes items of the pairs that were `found` in one scene, a pair at a time.

    Ids count on from the `history`, and targets keep clear of those in it where the scene allows,
    so that position tells nothing. `icon_share` is how often a pair that names an icon is
    preferred to one that names only words. `may_follow(taken, pair)` says which other pairs of a
    primitive are still on offer once one is taken.
    """

    scene: Scene
    found: dict[str, list[Pair]]
    history: History
    source: str
    tags: Sequence[str]
    seed: int
    icon_share: float
    may_follow: Callable[[Pair, Pair], bool]

    def __post_init__(self) -> None:
        self._rng = seeded(self.seed, self.scene.screenshot)
        self._left: dict[str, list[Pair]] = {}
        self._taken: set[Box] = set()

    def take(self, primitive: str) -> list[Item]:
        """Returns the twins of one more pair, or nothing if the scene has no more."""
        if primitive not in self._left:
            self._left[primitive] = list(self.found[primitive])
            self._rng.shuffle(self._left[primitive])
        if not (left := self._left[primitive]):
            return []
        best = self._choose(primitive, left)
        left[:] = [pair for pair in left if self.may_follow(best, pair)]
        self._taken.update(map(seen, best.targets))
        twins = self._twins(primitive, best)
        self.history.add(twins)
        return twins

    def _choose(self, primitive: str, pairs: list[Pair]) -> Pair:
        with_icon = self._rng.random() < self.icon_share
        suited = [pair for pair in pairs if ("icon" in _kinds_named(pair)) == with_icon]
        shortlist = (suited or pairs)[:SHORTLIST]
        fresh = [pair for pair in shortlist if self._taken.isdisjoint(map(seen, pair.targets))]
        return self.history.least_crowded(primitive, fresh or shortlist, self.scene.size)

    def _twins(self, primitive: str, pair: Pair) -> list[Item]:
        count = self.history.counts[primitive]
        instructions = instructions_for(primitive, pair, self._rng)
        names = [f"names:{kind}" for kind in sorted(_kinds_named(pair))]
        return [
            Item(
                id=f"{primitive}-{count + side + 1:03}",
                screenshot=self.scene.screenshot,
                size=self.scene.size,
                instruction=instructions[side],
                target=seen(target),
                primitive=primitive,
                relation=pair.relations[side],
                pair=f"{primitive}-pair-{count // 2 + 1:03}",
                distractor=seen(pair.targets[1 - side]),
                anchor=seen(pair.anchor) if pair.anchor else None,
                source=self.source,
                tags=(*self.tags, f"ui_type:{_kind(target)}", *names),
            )
            for side, target in enumerate(pair.targets)
        ]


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
    """Returns up to `pairs` pairs of each primitive, to follow the dataset's `earlier` items."""
    screen = Screen(scene)
    found = {primitive: list(FINDERS[primitive](screen)) for primitive in PRIMITIVES}
    miner = Miner(scene, found, History(earlier), source, tags, seed, icon_share, _are_apart)
    return [item for name in PRIMITIVES for _ in range(pairs) for item in miner.take(name)]


def pairs_of_each(scene: Scene, primitives: Iterable[str]) -> dict[str, list[Pair]] | None:
    """Finds every pair of these primitives, or gives up as soon as one has none."""
    screen, found = Screen(scene), {}
    # The first two primitives take the longest, and are seldom lacking.
    for primitive in sorted(primitives, key=PRIMITIVES.index, reverse=True):
        found[primitive] = list(FINDERS[primitive](screen))
        if not found[primitive]:
            return None
    return found


def adds_no_cue(taken: Pair, pair: Pair) -> bool:
    """Keeps a set fair though it takes all that is on offer, and so cannot spread its targets.

    Two targets come again only with their relations swapped, which cancels any cue in their
    places or looks.
    """
    swapped = pair.targets == taken.targets[::-1]
    return not pair.guessable and (swapped or _are_apart(taken, pair))


def _are_apart(a: Pair, b: Pair) -> bool:
    return {target.id for target in a.targets}.isdisjoint(target.id for target in b.targets)


def _in_fractions(box: Box, size: Size) -> Box:
    return (box[0] / size[0], box[1] / size[1], box[2] / size[0], box[3] / size[1])


def _kinds_named(pair: Pair) -> set[str]:
    named = (pair.anchor, pair.targets[0] if pair.names_targets else None)
    return {_kind(element) for element in named if element}


def _kind(element: Element) -> str:
    return "icon" if element.icon is not None and not element.label else "text"
