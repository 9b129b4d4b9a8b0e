"""The frame audit on drags. benchmarks/frame_table.py measures its error rates at length."""

import random

import pytest
from msgspec.structs import replace

from support.drags import (
    TASKS,
    costly_fault,
    drag_items,
    dragged,
    dragger,
    right_path,
    row_of,
)
from support.misreading import audit, random_fault

KINDS = [tuple(TASKS), ("select_text",), ("slider",), ("reorder",), ("path",)]


def in_thousandths(point, size):
    return [1000 * at / side for at, side in zip(point, size, strict=True)]


def steady(change=lambda path: path, noise=1):
    def model(item, rng):
        return change([(rng.gauss(x, noise), rng.gauss(y, noise)) for x, y in right_path(item)])

    return model


@pytest.mark.parametrize("tasks", KINDS)
@pytest.mark.parametrize(
    ("warp", "lines"),
    [
        (in_thousandths, ("space: thousand", "order: xy")),
        (lambda point, size: point[::-1], ("space: pixel", "order: yx")),
    ],
)
def test_a_wrong_frame_is_named_with_the_drags_that_it_costs(tasks, warp, lines):
    items = drag_items(30, tasks)
    # Unordered points come backwards.
    model = lambda item, rng: right_path(item)[:: 1 if item.ordered else -1]  # noqa: E731
    found = audit(dragged(items, model, warp=warp))
    assert (found.verdict, found.card_lines) == ("fail", lines)
    if "path" not in tasks or "order: xy" in lines:
        assert "0 of 30 hit, and 30 would" in found.message


def test_the_numbers_of_a_drag_are_those_that_the_card_read():
    def as_thousandths(point, size):
        return (point[1] * size[0] / 1000, point[0] * size[1] / 1000)

    rows = dragged(drag_items(30), steady(noise=0), warp=as_thousandths)
    found = audit(rows, {"space": "thousand", "order": "yx"})
    assert found.card_lines == ("space: pixel", "order: xy")


def test_a_drag_the_wrong_way_round_shows_the_frame_and_is_not_rescued():
    items = drag_items(24, ("slider", "cells"))
    found = audit(dragged(items, steady(lambda path: path[::-1]), warp=in_thousandths))
    assert found.rescued == {item.id for item in items if not item.ordered}


@pytest.mark.parametrize(
    "model",
    [
        steady(),
        steady(lambda path: path[::-1]),
        steady(noise=9),
        steady(lambda path: [*path[:-1], (0.9 * path[-1][0], path[-1][1])]),
        steady(lambda path: [*path[:-1], (path[-1][0], path[-1][1] + 36)]),
        steady(lambda path: [*path[:-1], (path[0][0] + 100, path[0][1])]),
    ],
    ids=["right", "reversed", "imprecise", "end scaled", "end a row off", "one length"],
)
def test_a_models_own_habits_pass(model):
    verdicts = {audit(dragged(drag_items(40, tasks), model)).verdict for tasks in KINDS}
    assert verdicts == {"pass"}


def test_clicks_in_place_of_drags_cannot_show_the_frame():
    found = audit([row_of(item, right_path(item)[:1]) for item in drag_items(20)])
    assert found[:2] == ("skipped", "no reply gives the action that its item asks for")


def test_right_clicks_do_not_hide_drags_in_another_frame():
    items = drag_items(60, ("resize", "cells"))
    clicks = [replace(item, action="click", to=None) for item in items[:20]]
    rows = dragged(clicks, steady()) + dragged(items[20:], steady(), warp=in_thousandths)
    assert "more than one frame" in audit(rows).message


def test_error_rates():
    withheld = []
    for seed in range(20):
        items = drag_items((20, 60)[seed % 2], KINDS[seed % 5], seed)
        model = dragger((0.05, 0.2, 0.5, 0.9)[seed % 4], seed)
        assert audit(dragged(items, model, seed)).verdict != "fail", seed
        if rows := costly_fault(items, random_fault(random.Random(seed)), seed):
            withheld.append(audit(rows).verdict == "fail")
    assert sum(withheld) >= 0.9 * len(withheld) >= 9
