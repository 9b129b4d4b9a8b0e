"""Reads UI-Vision's basic, functional and spatial files, and joins minimal pairs from them."""

import re
from collections import Counter, defaultdict
from itertools import chain, product

from msgspec.structs import replace

from hitbox.core.errors import UsageError
from hitbox.core.geometry import Box
from hitbox.datasets.columns import Columns, text_at
from hitbox.datasets.official import UI_VISION_CATEGORIES
from hitbox.datasets.reading import Draft, HubDataset, Reader, ReaderInput, ReaderOutput, Record

_VARIANTS = ("basic", "functional", "spatial", "pairs")
_AXES = {"rel_pos_horizontal": ("left", "right"), "rel_pos_vertical": ("above", "below")}
_PHRASES = {"left": "to the left of", "right": "to the right of"}
# The source words each item its own way, so twins are worded again. Pairs take these in turn.
_WORDINGS = (
    'Click the closest element {relation} "{anchor}".',
    'Select the element immediately {relation} "{anchor}".',
    'Which element lies directly {relation} "{anchor}"? Click it.',
)
_RELATION = re.compile(r"\b(left|right|above|below)\b")


def _group(record: Record) -> str:
    return record.file.stem.removeprefix("element_grounding_")


_COLUMNS = Columns(
    screenshot="image_path",
    instruction="prompt_to_evaluate",
    size="image_size",
    tags={
        "group": _group,
        "application": "platform",
        "ui_type": "element_type",
        "element": "category",
        "category": lambda record: UI_VISION_CATEGORIES.get(text_at(record, "platform")),
    },
)


def read(given: ReaderInput) -> ReaderOutput:
    records = defaultdict(list)
    for record in given.records:
        records[_group(record)].append(record)
    pairs = "pairs" in given.variants
    wanted = ("basic", "spatial") if pairs else dict.fromkeys(given.variants or records)
    if missing := [group for group in wanted if group not in records]:
        why = "pairs are joined from both the basic and the spatial file, but " if pairs else ""
        raise UsageError(
            f"{why}the dataset has no element_grounding_{missing[0]}.json: "
            f"name {given.folder}, with that file among its annotations."
        )
    groups = [_numbered(replace(given, records=records[group])) for group in wanted]
    drafts = _join_pairs(*groups) if pairs else list(chain(*groups))
    return ReaderOutput(drafts, given.folder_of_images(), "-pairs" if pairs else "")


def _numbered(given: ReaderInput) -> list[Draft]:
    """An item's id is the name of its file, and its place there."""
    stem, drafts = given.records[0].file.stem, enumerate(_COLUMNS.drafts(given))
    return [Draft(where, replace(item, id=f"{stem}_{n}")) for n, (where, item, _) in drafts]


def _join_pairs(basic: list[Draft], spatial: list[Draft]) -> list[Draft]:
    """Pairs the spatial items that lie on opposite sides of one anchor."""
    anchors: dict[tuple[str, str], list[Box | None]] = defaultdict(list)
    for _, item, _ in basic:
        anchors[item.screenshot, item.instruction.strip().lower()].append(item.target)
    sides: dict[tuple[str, str], dict[str | None, Draft]] = defaultdict(dict)
    for draft in spatial:
        name, said = _anchor_and_relation(draft)
        sides[draft.item.screenshot, name.lower()].setdefault(said, draft)
    numbers: Counter[str] = Counter()
    drafts = []
    for (anchor, around), (primitive, axis) in product(sides.items(), _AXES.items()):
        twins = [around[relation] for relation in axis if relation in around]
        if len(twins) < 2:
            continue
        name, _ = _anchor_and_relation(twins[0])
        number = numbers[primitive]
        numbers[primitive] += 1
        wording = _WORDINGS[number % len(_WORDINGS)]
        for side, relation in enumerate(axis):
            where, item, _ = twins[side]
            twin = replace(
                item,
                instruction=wording.format(relation=_PHRASES.get(relation, relation), anchor=name),
                primitive=primitive,
                relation=relation,
                pair=f"{primitive}-{number}",
                distractor=twins[1 - side].item.target,
                anchor=anchors[anchor][0] if len(set(anchors[anchor])) == 1 else None,
                tags=tuple(tag for tag in item.tags if not tag.startswith(("group:", "category:"))),
            )
            drafts.append(Draft(where, twin))
    return drafts


def _anchor_and_relation(draft: Draft) -> tuple[str, str | None]:
    """Seeks the relation outside the quotes, since an anchor may be "Align left"."""
    before, _, rest = draft.item.instruction.partition('"')
    name, _, after = rest.rpartition('"')
    relation = _RELATION.search(f"{before} {after}".lower())
    return name.strip(), relation[1] if name and relation else None


_PUBLISHED = HubDataset(
    "open-source desktop applications",
    5479,
    "ServiceNow/ui-vision",
    ("annotations/element_grounding/*.json",),
    ("images/element_grounding/*",),
    revision="766c66aeffef16608d4916525902d9fb2598d7ce",
)
READER = Reader(
    read,
    keys=("image_path", "prompt_to_evaluate"),
    patterns=("annotations/element_grounding/*.json", "element_grounding/*.json"),
    subfolders=("annotations/element_grounding", "annotations"),
    variants=_VARIANTS,
    published={
        "ui-vision": _PUBLISHED._replace(variants=_VARIANTS),
        "ui-vision-pairs": _PUBLISHED._replace(
            about="left/right and above/below twins", items=954, short_for="ui-vision:pairs"
        ),
    },
)
