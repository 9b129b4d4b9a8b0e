import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from hitbox.core.actions import NO_CLICK
from hitbox.core.errors import RequestError, UsageError
from hitbox.running.conditions import parse_condition
from support.trials import ITEM, attempt, model

METHODS = ["zoom", "narrow", "reground"]


def search(condition, *replies, size=ITEM.size):
    grounder = model(map(str, replies), space="unit")
    answer, trial = attempt(condition, grounder, item=replace(ITEM, size=size))
    return answer.point, [step.region for step in trial.steps[1:]]


@pytest.mark.parametrize(
    ("condition", "replies", "views", "click"),
    [
        (
            "zoom",
            [(0.7, 0.2), (0.4, 0.6), (0.5, 0.5)],
            [(1920, 0, 3840, 1080), (1920, 540, 2880, 1080)],
            (2400, 810),
        ),
        (
            "narrow",
            [(0.1, 0.5), (0.5, 0.5), (0.5, 0.5)],
            [(0, 540, 1344, 1620), (336, 810, 1008, 1350)],
            (672, 1080),
        ),
        ("reground", [(0.05, 0.5), (0.25, 0.5)], [(0, 568, 1024, 1592)], (256, 1080)),
        ("reground:crop=768", [(0.5, 0.5), (0, 0)], [(1536, 696, 2304, 1464)], (1536, 696)),
        (
            "narrow:looks=2:scale=0.25",
            [(0.5, 0.5), (1, 1)],
            [(1440, 810, 2400, 1350)],
            (2400, 1350),
        ),
        ("zoom:looks=2", [(0.5, 0.5), (0, 0)], [(1920, 1080, 3840, 2160)], (1920, 1080)),
        ("zoom:looks=2", [(1, 1), (1, 1)], [(1920, 1080, 3840, 2160)], (3840, 2160)),
        ("zoom:looks=2", [[0, 0.6, 0.2, 0.8], (0, 0)], [(0, 1080, 1920, 2160)], (0, 1080)),
    ],
)
def test_worked_examples(condition, replies, views, click):
    assert search(condition, *replies) == (click, views)


def test_reground_is_clipped_only_by_a_smaller_screen():
    assert search("reground", (0.9, 0.9), (0, 0), size=(1280, 800))[1] == [(256, 0, 1280, 800)]


@pytest.mark.parametrize("condition", METHODS)
def test_a_look_without_a_click_ends_the_item_without_one(condition):
    answer, trial = attempt(condition, model(["(5, 5)", "It is too blurred."]))
    assert (answer.point, answer.reason) == (None, NO_CLICK)
    assert trial.steps[0].note.startswith("look again at [0, 0, ")
    assert trial.steps[1].note == NO_CLICK


@pytest.mark.parametrize("condition", METHODS)
def test_a_failed_request_is_no_miss(condition):
    def fails_on_a_crop(view, prompt):
        if view.size != ITEM.size:
            raise RequestError("HTTP 400")
        return "(5, 5)"

    with pytest.raises(RequestError):
        attempt(condition, model(fails_on_a_crop))


@given(
    st.sampled_from(["zoom:looks=8", "narrow:looks=8:scale=0.1", "reground:crop=64"]),
    st.lists(st.tuples(st.floats(-3, 3), st.floats(0, 3)), min_size=8, max_size=8),
    st.tuples(st.integers(1, 4000), st.integers(1, 4000)),
)
def test_each_view_is_a_real_part_of_the_last_wherever_the_clicks_fall(condition, clicks, size):
    views = search(condition, *clicks, size=size)[1]
    assert len(views) == parse_condition(condition).most_calls
    for outer, inner in zip([(0, 0, *size), *views], views, strict=False):
        assert outer[0] <= inner[0] < inner[2] <= outer[2]
        assert outer[1] <= inner[1] < inner[3] <= outer[3]


@pytest.mark.parametrize(
    "setting",
    [
        "zoom:looks=1",
        "narrow:scale=1",
        "reground:crop=0",
        "reground:crop=big",
        "seeker:sigma=nan",
        "seeker:recursion=maybe",
        "marks:count=1",
        "cot:tokens=0",
    ],
)
def test_a_setting_out_of_range_is_refused(setting):
    with pytest.raises(UsageError, match=f"--condition={setting}"):
        parse_condition(setting)
