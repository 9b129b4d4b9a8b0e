"""Turns the regions that people draw in a labelling tool into items, by one set of rules."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple
from unicodedata import normalize

from hitbox.core.errors import UsageError
from hitbox.core.geometry import Point, Size, bounds, centre, contains
from hitbox.core.text import count
from hitbox.datasets import flaws
from hitbox.datasets.boxes import Shape
from hitbox.datasets.readers import own
from hitbox.datasets.reading import Draft, ReaderInput

ABSENT = "absent"  # the label that says that nothing fits
LABELS = "labels"  # the variant that takes the labels as instructions, whatever the texts
NOTHING: Shape = (None, None)
_CORNERS = 64  # of an ellipse, whose outline is then off by 0.12% of its radius


class Region(NamedTuple):
    where: str
    screenshot: str
    size: Size | None
    shape: Shape
    text: str
    label: str = ""
    named: bool = False  # the text is called an instruction, so it is no remark
    annotation: int = 0  # regions with different numbers may be two people's answers
    facets: Mapping[str, Any] = {}


def says_absent(words: Iterable[object]) -> bool:
    return any(normalize("NFKC", str(word)).strip(" .").lower() == ABSENT for word in words)


def polygon(corners: Sequence[Point]) -> Shape:
    return bounds(corners), tuple(corners)


def ellipse(across: float, down: float) -> list[Point]:
    """Returns the outline round the origin, for these radii."""
    angles = (math.tau * step / _CORNERS for step in range(_CORNERS))
    return [(across * math.cos(angle), down * math.sin(angle)) for angle in angles]


def no_target(where: str, kind: str) -> UsageError:
    return UsageError(
        f"{where} is a {kind}, which gives no area to click in: "
        "draw a rectangle or polygon round the element instead."
    )


def left_out(places: Sequence[str], noun: str, lack: str) -> list[str]:
    """Words a note on what held no labels."""
    names = flaws.examples(places)
    return [f"Left out {count(len(places), noun)} with no {lack} ({names})."] if places else []


def lack_texts(regions: list[Region]) -> bool:
    targets = [region for region in regions if region.shape[0]]
    return bool(targets) and not any(region.text for region in targets)


def drafts_of(
    regions: list[Region], given: ReaderInput, grid: float | None = None
) -> tuple[list[Draft], list[str]]:
    """Returns a draft for each instruction on each screenshot, and notes."""
    file = given.records[0].file
    if given.manifest.grid not in (None, grid):
        raise UsageError(f"{file} has units of its own: remove the grid from its dataset.json.")
    if not regions:
        raise UsageError(f"{file} holds no finished labels: draw and submit some, and save again.")
    # One source serves all, or a forgotten text would become an instruction such as "button".
    by_label = LABELS in given.variants or lack_texts(regions)
    answers = defaultdict(list)
    for region in _instructed(regions, by_label):
        answers[region.screenshot, region.text].append(region)
    flaws.refuse([fault for same in answers.values() if (fault := _conflict(same))])
    notes = ["The regions' labels are the instructions."] if by_label else []
    if shared := sum(len(same) > 1 for same in answers.values()):
        notes.append(
            f"{count(shared, 'instruction has', 'instructions have')} several annotations "
            "that agree: the first is used."
        )
    firsts = (min(same, key=lambda each: each.annotation) for same in answers.values())
    return [_draft(region, given)._replace(grid=grid) for region in firsts], notes


def _instructed(regions: list[Region], by_label: bool) -> Iterator[Region]:
    faults, named = [], any(region.named for region in regions)
    for region in regions:
        if by_label and region.shape[0]:
            region = region._replace(text=region.label, label="")
        elif named and region.shape[0] and not region.named:
            region = region._replace(text="")
        if region.text:
            yield region
        else:
            other = f", or add :{LABELS} to the path to use the labels" if region.label else ""
            faults.append(f"{region.where} has no instruction: write one{other}.")
    flaws.refuse(faults)


def _conflict(same: list[Region]) -> str | None:
    """Compares the answers to one instruction. Two agree if each holds the other's centre."""
    for one, other in combinations(same, 2):
        both = f"{one.where} and {other.where}"
        if one.annotation == other.annotation:
            return (
                f"{both} both answer {one.text!r} on one screenshot: "
                "delete one, or give each an instruction of its own."
            )
        a, b = one.shape[0], other.shape[0]
        if not (contains(a, centre(b)) and contains(b, centre(a)) if a and b else a == b):
            return (
                f"{both} disagree on {one.text!r}: delete the wrong one or, within one task "
                "of a JSON export, mark the right one as ground truth."
            )
    return None


def _draft(region: Region, given: ReaderInput) -> Draft:
    fields = {
        **region.facets,
        "screenshot": region.screenshot,
        "size": region.size,
        "instruction": region.text,
        "target": region.shape[0],
        "polygon": region.shape[1],
        "tags": [f"label:{region.label}"] if region.label else None,
    }
    return own.draft_of(region.where, fields, given)
