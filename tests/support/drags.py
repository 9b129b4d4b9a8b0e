"""Items that ask for a drag, and the rows of simulated models that answer them."""

import random

from hitbox.core.actions import NO_CLICK, SAYS_ABSENT, Answer
from hitbox.core.geometry import box_round, centre, outline_of, whole
from hitbox.datasets.item import Item
from hitbox.runs.row import row_for

SIZE = (1280, 800)
REFUSAL = Answer(reason=SAYS_ABSENT)
SILENCE = Answer(reason=NO_CLICK)
# The sizes of the two regions, how far apart they may be on each axis, and whether order counts.
TASKS = {
    "select_text": ((6, 18), (6, 18), (300, 0), False),
    "slider": ((16, 16), (8, 16), (250, 0), True),
    "reorder": ((300, 36), (300, 16), (0, 140), True),
    "move": ((80, 60), (200, 150), (280, 180), True),
    "resize": ((10, 10), (20, 20), (200, 150), True),
    "cells": ((80, 22), (80, 22), (280, 150), False),
}


def drag(number, target, to, **fields):
    about = {"screenshot": f"{number}.png", "size": SIZE, "instruction": "drag it"} | fields
    return Item(id=f"drag-{number}", action="drag", target=target, to=to, **about)


def path_item(number, boxes, **fields):
    waypoints = tuple((outline_of(box),) for box in boxes)
    return drag(number, boxes[0], boxes[-1], waypoints=waypoints, **fields)


def drag_items(number, tasks=tuple(TASKS), seed=0):
    """Two to a screenshot. The task `path` has four waypoints, in every other item unordered."""
    rng, items = random.Random(f"drags {seed}"), []
    for index in range(number):
        task = tasks[index // 2 % len(tasks)]
        about = {"screenshot": f"{index // 2}.png", "tags": (f"task:{task}",)}
        if task == "path":
            places = [(rng.uniform(50, 1200), rng.uniform(50, 750)) for _ in range(4)]
            boxes = [box_round(place, 30, 30) for place in places]
            items.append(path_item(index, boxes, ordered=index % 2 == 0, **about))
            continue
        first, second, reach, ordered = TASKS[task]
        start = (rng.uniform(320, 960), rng.uniform(200, 600))
        apart = [rng.choice([-1, 1]) * rng.uniform(0.3, 1) * most for most in reach]
        end = (start[0] + apart[0], start[1] + apart[1])
        boxes = box_round(start, *first), box_round(end, *second)
        items.append(drag(index, *boxes, ordered=ordered, **about))
    return items


def right_path(item):
    if item.waypoints:
        return [centre((*each[0][0], *each[0][2])) for each in item.waypoints]
    return [centre(box) for box in (item.target, item.to) if box]


def row_of(item, given, model="m", dataset="d"):
    """`given` is a path, or an answer with no action."""
    answer = given if isinstance(given, Answer) else Answer.at(*given)
    shown = {"region": whole(item.size), "sent_size": item.size, "image_hash": item.screenshot}
    return row_for(item, model, dataset, "plain", **shown).judged(answer)


def dragged(items, model, seed=0, warp=lambda point, size: point):
    """`model(item, rng)` returns a path, and `warp` is what a wrong frame does to each point."""
    rng = random.Random(seed)
    paths = ([tuple(warp(point, item.size)) for point in model(item, rng)] for item in items)
    return list(map(row_of, items, paths))


def dragger(accuracy, seed):
    """Misses in a mix of ways that the seed draws, and takes unordered points in any order."""
    traits = random.Random(f"traits {seed}")
    mix, noise = [traits.gammavariate(0.6, 1) for _ in range(8)], traits.uniform(0.5, 2)

    def model(item, rng):
        path = [(rng.gauss(x, noise), rng.gauss(y, noise)) for x, y in right_path(item)]
        if not item.ordered:
            rng.shuffle(path)
        (x0, y0), (x1, y1), short = path[0], path[-1], rng.uniform(0.4, 0.95)
        line = rng.choice([-22, 22])
        anywhere = [(rng.uniform(0, SIZE[0]), rng.uniform(0, SIZE[1])) for _ in path]
        ways = [
            [(rng.gauss(x, 12), rng.gauss(y, 6)) for x, y in path],
            [(x, y + line) for x, y in path],
            [*path[:-1], (x0 + short * (x1 - x0), y0 + short * (y1 - y0))],
            [*path[:-1], anywhere[-1]],
            [anywhere[0], *path[1:]],
            path[::-1],
            [((x0 + x1) / 2, (y0 + y1) / 2)],
            anywhere,
        ]
        return path if rng.random() < accuracy else rng.choices(ways, mix)[0]

    return model


def costly_fault(items, warp, seed):
    """A good model's rows, if the fault moves points by over 1% and costs 10 points or more."""
    sound, faulty = (dragged(items, dragger(0.9, seed), seed, *each) for each in ((), (warp,)))
    moves = [
        max(abs(a - b) / side for a, b, side in zip(old.point, new.point, old.size, strict=True))
        for old, new in zip(sound, faulty, strict=True)
    ]
    lost = sum(row.outcome == "hit" for row in sound) - sum(row.outcome == "hit" for row in faulty)
    return faulty if lost >= 0.1 * len(items) and sum(moves) > 0.01 * len(moves) else None
