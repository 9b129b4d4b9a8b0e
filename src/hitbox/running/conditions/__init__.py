"""Conditions are found by name, and joined with a plus sign: `blur+reground:crop=768`."""

import re

from hitbox.core.actions import Answer
from hitbox.core.errors import UsageError, unknown
from hitbox.core.files import convert
from hitbox.core.registry import Registry
from hitbox.datasets.item import Dataset, Item
from hitbox.running.conditions.base import Condition, Trial
from hitbox.runs.run import PLAIN, Traits

CONTROLS = ("blank", "shuffled", "blur")  # what --controls stands for
CONDITIONS = Registry[type[Condition]](
    "condition",
    Condition,
    {
        PLAIN: f"{__name__}.base:Condition",
        "blank": f"{__name__}.controls:Blank",
        "shuffled": f"{__name__}.controls:Shuffled",
        "blur": f"{__name__}.controls:Blur",
        "border": f"{__name__}.neutral:Border",
        "scale": f"{__name__}.neutral:Scale",
        "jpeg": f"{__name__}.neutral:Jpeg",
        "masked": f"{__name__}.ablations:Masked",
        "scrambled": f"{__name__}.ablations:Scrambled",
        "swapped": f"{__name__}.ablations:Swapped",
        "marks": f"{__name__}.marks:Marks",
        "cot": f"{__name__}.cot:ChainOfThought",
        "steer": f"{__name__}.steer:Steer",
        "zoomin": f"{__name__}.cropping:ZoomIn",
        "zoom": f"{__name__}.cropping:Zoom",
        "narrow": f"{__name__}.cropping:Narrow",
        "reground": f"{__name__}.cropping:ReGround",
        "seeker": f"{__name__}.seeker:Seeker",
    },
)
_PLUS = re.compile(r"\+(?=[a-z_])")  # not the one in steer:layers=4+8
_LAST_NUMBER = re.compile(r"(?<==)\d[\d.e]*$")
# A combination has the first of its parts' purposes.
_PURPOSES = ("control", "ablation", "search", "aid", "neutral")


class Combination:
    """Stands for one or more conditions. Each prepares the trial in turn, and one may answer it."""

    def __init__(self, name: str) -> None:
        specs = _PLUS.split(name)
        self.kinds = [spec.partition(":")[0] for spec in specs]
        self.parts = [parse_condition(spec) for spec in specs]
        answering = [part for part in self.parts if type(part).answer is not Condition.answer]
        fitted = [part for part in self.parts if part.needs_hidden_states]
        if max(len(answering), len(fitted)) > 1:
            raise UsageError(f"{name} joins two that each decide the answer: part them by a comma.")
        for kind, part in zip(self.kinds, self.parts, strict=True):
            if len(specs) > 1 and not part.combines:
                raise UsageError(f"{kind} cannot be joined to another: part them by a comma.")
            if part.reframes and any(other is not part for other in answering):
                raise UsageError(
                    f"{kind} and a search each choose the view in {name}: part them by a comma."
                )
            if part.comes_first and part is not self.parts[0]:
                raise UsageError(
                    f"{kind} draws parts of the screen afresh: put it first in {name}."
                )
        self.answering = next(iter(answering), None)  # None: the answer is one reply, as read
        self.fitted = next(iter(fitted), None)
        self.takes_drags = all(
            part not in answering if part.takes_drags is None else part.takes_drags
            for part in self.parts
        )
        self.needs_planner = any(part.needs_planner for part in self.parts)
        # After another condition, a search's first look is no longer the `plain` call.
        first_look = 1 if len(specs) > 1 else 0
        self.most_calls = self.answering.most_calls + first_look if self.answering else 1

    @property
    def traits(self) -> Traits:
        own = [part.traits for part in self.parts]
        return Traits(
            purpose=min((each.purpose for each in own), key=_PURPOSES.index),
            label=", ".join(each.label for each in own if each.label),
            shows=", and then ".join(each.shows for each in own if each.shows),
            hides_screen=next((each.hides_screen for each in own[::-1] if each.shows), False),
            asks_reasoning=any(each.asks_reasoning for each in own),
            only_resizes=all(each.only_resizes for each in own),
        )

    def lacks(self, item: Item, dataset: Dataset) -> str | None:
        if item.action == "drag" and not self.takes_drags:
            return "a click in place of a drag"
        return next(filter(None, (part.lacks(item, dataset) for part in self.parts)), None)

    async def answer(self, trial: Trial) -> Answer:
        for part in self.parts:
            part.prepare(trial)
        return await (self.answering or self.parts[0]).answer(trial)


def split_names(typed: str) -> list[str]:
    """Splits at commas. A bare number is another value for the setting before it."""
    names: list[str] = []
    typed = re.sub(r"(?<=[=,])\.", "0.", "".join(typed.lower().split()))
    for name in typed.split(","):
        last = names and name[:1].isdigit() and _LAST_NUMBER.search(names[-1])
        names.append(names[-1][: last.start()] + name if last else name)
    return names


def parse_condition(name: str) -> Condition:
    """Reads `kind:setting=value:setting=value`."""
    kind, *parts = name.split(":")
    condition = CONDITIONS[kind]
    settings = dict(part.partition("=")[::2] for part in parts)
    for setting in settings:
        if not condition.__struct_fields__:
            raise UsageError(f"the condition {kind} has no settings: drop {setting!r}.")
        if setting not in condition.__struct_fields__:
            raise UsageError(unknown(f"{kind} setting", setting, condition.__struct_fields__))
    return convert(settings, condition, f"--condition={name}")
