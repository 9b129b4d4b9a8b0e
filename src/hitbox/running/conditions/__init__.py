"""Conditions, each imported only when a run names it."""

import pkgutil

from hitbox.core.errors import UsageError, unknown
from hitbox.core.files import convert
from hitbox.running.conditions.base import Condition

PLAIN = "plain"
CONTROLS = ("blank", "shuffled", "blur")
ABLATIONS = ("masked", "scrambled", "swapped")
SEARCHES = ("zoom", "narrow", "reground", "seeker")

CONDITIONS = {
    PLAIN: "base:Plain",
    "blank": "controls:Blank",
    "shuffled": "controls:Shuffled",
    "blur": "controls:Blur",
    "masked": "ablations:Masked",
    "scrambled": "ablations:Scrambled",
    "swapped": "ablations:Swapped",
    "marks": "marks:Marks",
    "cot": "cot:ChainOfThought",
    "steer": "steer:Steer",
    "zoom": "cropping:Zoom",
    "narrow": "cropping:Narrow",
    "reground": "cropping:ReGround",
    "seeker": "seeker:Seeker",
}


def kind_of(name: str) -> str:
    """`reground` for `reground:crop=768`."""
    return name.partition(":")[0]


def parse_condition(name: str) -> Condition:
    """Read `kind:setting=value:setting=value`."""
    kind, *parts = name.split(":")
    if kind not in CONDITIONS:
        raise UsageError(unknown("condition", kind, CONDITIONS))
    condition: type[Condition] = pkgutil.resolve_name(f"{__name__}.{CONDITIONS[kind]}")
    settings = dict(part.partition("=")[::2] for part in parts)
    for setting in settings:
        if not condition.__struct_fields__:
            raise UsageError(f"the condition {kind} has no settings: drop {setting!r}.")
        if setting not in condition.__struct_fields__:
            raise UsageError(unknown(f"{kind} setting", setting, condition.__struct_fields__))
    return convert(settings, condition, f"--condition={name}")
