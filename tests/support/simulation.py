"""Runs made in memory: items laid out like the benchmark's, answered by Python functions."""

import random
from pathlib import Path

from msgspec.structs import replace

from hitbox.analysis.analyse import analyse
from hitbox.core.actions import NO_CLICK, Answer
from hitbox.core.geometry import centre, whole
from hitbox.datasets.item import PRIMITIVES, Item
from hitbox.running import session
from hitbox.running.conditions import Combination
from hitbox.runs.folder import save_run
from hitbox.runs.row import row_for
from hitbox.runs.run import Criteria, DatasetInfo, Part, Run, RunInfo

SIZE = (1280, 800)
CARD = {"backend": "openai", "model": "m", "space": "pixel", "order": "xy"}

# Each twin's relation, and its target's place in cells from the anchor.
LAYOUTS = {
    "rel_pos_horizontal": {"left": (-1, 0), "right": (1, 0)},
    "rel_pos_vertical": {"above": (0, -1), "below": (0, 1)},
    "containment": {"inside": (0, 1), "outside": (3, 2)},
    "alignment": {"row": (3, 0), "column": (0, 3)},
    "proximity": {"nearest": (1, 0), "farthest": (-3, -3)},
    "list_ordinal": {"first": (0, 1), "second": (0, 2)},
    "occlusion": {"visible": (-2, 1), "covered": (2, 1)},
}


def benchmark(screens=71, primitives=PRIMITIVES, seed=0):
    """One pair for each primitive on each screen."""
    rng = random.Random(seed)
    items = []
    for screen in range(screens):
        for primitive in primitives:
            x, y = rng.randrange(300, 900), rng.randrange(150, 600)
            w, h = rng.randrange(30, 80), rng.randrange(20, 36)
            cell = {
                relation: (x + 90 * i, y + 42 * j, x + 90 * i + w, y + 42 * j + h)
                for relation, (i, j) in LAYOUTS[primitive].items()
            }
            panel = primitive == "containment"
            anchor = (x - 20, y - 120, x + 200, y + 90) if panel else (x, y, x + w, y + h)
            for relation, other in zip(cell, reversed(cell), strict=True):
                item = Item(
                    id=f"{primitive}-{screen}-{relation}",
                    screenshot=f"{screen}.png",
                    size=SIZE,
                    instruction=f"the control {relation}",
                    target=cell[relation],
                    distractor=cell[other],
                    anchor=anchor,
                    primitive=primitive,
                    relation=relation,
                    pair=f"{primitive}-{screen}",
                    source="synthetic",
                )
                items.append(item)
    return items


def singles(number, **fields):
    """Items with a screenshot each, and no twins."""
    return [
        Item(
            id=f"item-{index}",
            screenshot=f"{index}.png",
            size=SIZE,
            instruction="save",
            target=(x := 100 + index * 37 % 900, y := 100 + index * 91 % 600, x + 40, y + 20),
            **fields,
        )
        for index in range(number)
    ]


def right(item):
    return centre(item.target)


def wrong(item):
    """Far from every box, and seldom twice in one place."""
    return (item.target[1], 790.0)


def hitting(ids):
    return lambda item: right(item) if item.id in ids else wrong(item)


def missing(ids):
    return lambda item: wrong(item) if item.id in ids else right(item)


def answer(item, click, model="m", dataset="d", condition="plain", **fields):
    """`click` is a point, None for a reply without one, or "error"."""
    row = row_for(item, model, dataset, condition, image_hash=item.screenshot, **fields)
    if click == "error":
        return row.failed("HTTP 500")
    reply = f"click({click[0]:.2f}, {click[1]:.2f})" if click else "I cannot tell."
    row = replace(row, reply=row.reply or reply, region=whole(item.size), sent_size=item.size)
    return row.judged(Answer.at(click) if click else Answer(reason=NO_CLICK))


def answers(items, model_function, **fields):
    return [answer(item, model_function(item), **fields) for item in items]


def run_of(rows, folder=Path("run"), baseline=None, never_run=(), criteria=None, **info):
    """A run that planned these rows. Those in `never_run` are then left out."""
    plan = {}
    for row in (*rows, *never_run):
        plan.setdefault((row.model, row.dataset, row.condition), []).append(row.item)
    known = {
        "created": "2026-01-01T00:00:00+00:00",
        "cards": {model: {"name": model, **CARD} for model, _, _ in plan},
        "datasets": {dataset: DatasetInfo(digest="0") for _, dataset, _ in plan},
        "conditions": {name: Combination(name).traits for _, _, name in plan},
        "criteria": criteria or Criteria(),
        "plan": tuple(Part(*key, tuple(items)) for key, items in plan.items()),
    }
    return Run(RunInfo(**known | info), list(rows), folder, baseline)


def summarise(run):
    return analyse(run)[0]


def publish(run):
    return session.publish(run)[0]


def save(run):
    save_run(run, run.folder)
