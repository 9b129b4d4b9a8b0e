"""Writes a pair's instructions. Both share one wording, and only the relation words change."""

import random

from hitbox.authoring.mining.finders import Pair
from hitbox.authoring.mining.screen import CONTAINERS
from hitbox.datasets.scene import Element

VERBS = ("click", "click", "click on", "select", "press", "choose")

TEMPLATES = {
    "rel_pos_horizontal": (
        "{verb} the {noun} immediately {relation} of {anchor}",
        "{verb} the {noun} directly to the {relation} of {anchor}",
        "{verb} the {noun} just to the {relation} of {anchor}",
        "find {anchor} and {verb} the {noun} immediately to its {relation}",
    ),
    "rel_pos_vertical": (
        "{verb} the {noun} directly {relation} {anchor}",
        "{verb} the {noun} immediately {relation} {anchor}",
        "{verb} the {noun} that is just {relation} {anchor}",
        "find {anchor} and {verb} the {noun} directly {relation} it",
    ),
    "containment": (
        "{verb} the {target} {relation} {anchor}",
        "{verb} the {target} that is {relation} {anchor}",
        "{verb} the {target} located {relation} {anchor}",
    ),
    "alignment": (
        "{verb} the {target} in the same {relation} as {anchor}",
        "{verb} the {target} that is in the same {relation} as {anchor}",
        "{verb} the {target} that shares a {relation} with {anchor}",
    ),
    "proximity": (
        "{verb} the {target} {relation} {anchor}",
        "{verb} the {target} that is {relation} {anchor}",
        "{verb} whichever {target} is {relation} {anchor}",
    ),
    "list_ordinal": (
        "{verb} the {relation} entry of {anchor}",
        "{verb} the {relation} item in {anchor}",
        "in {anchor}, {verb} the {relation} entry",
        "in {anchor}, {verb} the {relation} item",
    ),
    "occlusion": (
        "{verb} the {relation} {target}",
        "{verb} the {target} that is {relation}",
        "{verb} whichever {target} is {relation}",
    ),
}

PHRASES = {
    "proximity": (("nearest to", "farthest from"), ("closest to", "furthest from")),
    "occlusion": (
        ("fully visible", "partly covered"),
        ("fully visible", "partly hidden"),
        ("completely visible", "partially covered"),
    ),
}

# Any other role is its own noun.
NOUNS = {"toggle": "control", "entry": "item", "popup": "pop-up"}


def instructions_for(primitive: str, pair: Pair, rng: random.Random) -> list[str]:
    target = pair.targets[0]
    noun = NOUNS.get(target.role, target.role)
    parts = {
        "verb": rng.choice(VERBS),
        "noun": rng.choice((noun, noun, "control")),
        "target": f'"{target.label}" {noun}' if target.label else f"{target.icon} icon",
        "anchor": _name(pair.anchor) if pair.anchor else "",
    }
    template = rng.choice(TEMPLATES[primitive])
    relations = rng.choice(PHRASES.get(primitive, (pair.relations,)))
    sentences = [template.format(relation=relation, **parts) for relation in relations]
    return [f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences]


def direct_instruction(target: Element, rng: random.Random) -> str:
    noun = NOUNS.get(target.role, target.role)
    if not target.label and target.role not in ("field", "toggle"):
        noun = "icon"
    return f'{rng.choice(VERBS).capitalize()} the "{target.label or target.name}" {noun}.'


def _name(anchor: Element) -> str:
    if not anchor.label:
        return f"the {anchor.icon} icon"
    if anchor.role in CONTAINERS:
        return f'the "{anchor.label}" {NOUNS.get(anchor.role, anchor.role)}'
    return f'"{anchor.label}"'
