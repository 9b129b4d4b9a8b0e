"""Minimal pairs from UI-Vision: spatial items on opposite sides of one anchor."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from hitbox.core.geometry import Box
from hitbox.datasets.reading import Draft

_AXES = {"rel_pos_horizontal": ("left", "right"), "rel_pos_vertical": ("above", "below")}
_PHRASES = {
    "left": "to the left of",
    "right": "to the right of",
    "above": "above",
    "below": "below",
}
# The source words each item its own way, so twins are worded again. Pairs take these in turn.
_WORDINGS = (
    'Click the closest element {relation} "{anchor}".',
    'Select the element immediately {relation} "{anchor}".',
    'Which element lies directly {relation} "{anchor}"? Click it.',
)
_RELATION = re.compile(r"\b(left|right|above|below)\b")


def join_pairs(basic: list[Draft], spatial: list[Draft]) -> list[Draft]:
    anchors: dict[tuple[str, str], list[Box | None]] = defaultdict(list)
    for _, item, _ in basic:
        anchors[item.screenshot, item.instruction.strip().lower()].append(item.target)
    numbers: Counter[str] = Counter()
    drafts = []
    for primitive, twins in _twins(spatial):
        name, _ = _anchor_and_relation(twins[0])
        boxes = anchors[twins[0].item.screenshot, name.lower()]
        number = numbers[primitive]
        numbers[primitive] += 1
        wording = _WORDINGS[number % len(_WORDINGS)]
        for side, relation in enumerate(_AXES[primitive]):
            where, item, _ = twins[side]
            twin = replace(
                item,
                instruction=wording.format(relation=_PHRASES[relation], anchor=name),
                primitive=primitive,
                relation=relation,
                pair=f"{primitive}-{number}",
                distractor=twins[1 - side].item.target,
                anchor=boxes[0] if len(set(boxes)) == 1 else None,
                tags=tuple(tag for tag in item.tags if not tag.startswith("group:")),
            )
            drafts.append(Draft(where, twin))
    return drafts


def _twins(spatial: list[Draft]) -> Iterator[tuple[str, tuple[Draft, Draft]]]:
    sides: dict[tuple[str, str], dict[str | None, Draft]] = defaultdict(dict)
    for draft in spatial:
        name, relation = _anchor_and_relation(draft)
        sides[draft.item.screenshot, name.lower()].setdefault(relation, draft)
    for around in sides.values():
        for primitive, (one, other) in _AXES.items():
            if one in around and other in around:
                yield primitive, (around[one], around[other])


def _anchor_and_relation(draft: Draft) -> tuple[str, str | None]:
    """The relation is sought outside the quotes, since an anchor may be "Align left"."""
    before, _, rest = draft.item.instruction.partition('"')
    name, _, after = rest.rpartition('"')
    relation = _RELATION.search(f"{before} {after}".lower())
    return name.strip(), relation[1] if name and relation else None
