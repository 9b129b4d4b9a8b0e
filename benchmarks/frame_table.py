"""Prints the frame audit's error rates in simulation, as docs/evidence.md gives them.

PYTHONPATH=tests python benchmarks/frame_table.py [RUNS] [SCREENSPOT_PRO_ANNOTATIONS]
"""

import itertools
import random
import sys

from hitbox.datasets.catalog import load_dataset
from support.drags import TASKS, costly_fault, drag_items, dragged, dragger
from support.misreading import audit, faulty_run, lifelike, random_fault, replies, some_screens

ACCURACIES = (0.05, 0.2, 0.5, 0.8, 0.95)
DRAGS = [tuple(TASKS), *((task,) for task in (*TASKS, "path"))]


def false_alarms(items, number, runs):
    for seed in range(runs):
        some = some_screens(items, number, seed)
        model = lifelike(some, ACCURACIES[seed % len(ACCURACIES)], seed)
        yield audit(replies(some, model, seed=seed)).verdict == "fail"


def faults_found(items, number, runs):
    drawn = (
        faulty_run(some_screens(items, number, seed), random_fault(random.Random(seed)), seed)
        for seed in itertools.count()
    )
    return (audit(rows).verdict == "fail" for rows in itertools.islice(filter(None, drawn), runs))


def on_drags(number, runs):
    """Counts the same two things, on one kind of drag after another and on all of them mixed."""

    def items(seed):
        return drag_items(number, DRAGS[seed % len(DRAGS)], seed)

    sound = (
        dragged(items(seed), dragger(ACCURACIES[seed % len(ACCURACIES)], seed), seed)
        for seed in itertools.count()
    )
    faulty = (
        costly_fault(items(seed), random_fault(random.Random(seed)), seed)
        for seed in itertools.count()
    )
    for drawn in (sound, filter(None, faulty)):
        yield sum(audit(rows).verdict == "fail" for rows in itertools.islice(drawn, runs))


def main(runs="200", *others):
    print("| Dataset | Items | Right frame, failed | Wrong frame, withheld |")
    print("| --- | --- | --- | --- |")
    for name in ("primitives", "apps", *others):
        dataset = load_dataset(name, need_images=False)
        for number in (20, 60, len(dataset.items)):
            counts = (
                sum(f(dataset.items, number, int(runs))) for f in (false_alarms, faults_found)
            )
            cells = " | ".join(f"{count} of {runs}" for count in counts)
            print(f"| {dataset.name} | {number:,} | {cells} |", flush=True)
    for number in (20, 60, 500):
        cells = " | ".join(f"{count} of {runs}" for count in on_drags(number, int(runs)))
        print(f"| simulated drags | {number} | {cells} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
