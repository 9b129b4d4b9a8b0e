"""Drags are read in every family's form, and only where one was asked for."""

import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hitbox import parse_drag
from hitbox.core.actions import Click, Drag
from hitbox.models.cards.loading import stored_card
from hitbox.models.replies.answers import CUT_OFF, read_reply
from hitbox.models.replies.cases import bundled_files, load_cases
from support.agents import FAMILIES
from support.misreading import PIXELS
from support.replies import HOSTILE

SCREEN = (1920, 1080)
CASES = [case for path in bundled_files() for case in load_cases(path) if case.action == "drag"]
WITH_PATHS = [family.drag for family in FAMILIES.values() if family.has_paths]
WITH_PATHS += [
    lambda *path: json.dumps(path),
    lambda *path: json.dumps({"path": [{"y": y, "x": x} for x, y in path], "type": "drag"}),
    lambda *path: f"Drag from {' to '.join(map(str, path))}.",
]
PATHS = st.lists(st.tuples(*[st.integers(0, 1000)] * 2), min_size=2, max_size=6, unique=True)
SETTINGS = st.sampled_from(["{}", "```\n{}\n```", "<think>drag(1, 2, 3, 4)</think>\n{}\n"])


def read(reply, action="drag", stop="end", **keys):
    card = stored_card("m", {**PIXELS, **keys}, "run.json")
    return read_reply(card, reply, stop, (0, 0, *SCREEN), SCREEN, None, action=action)


def test_the_bundled_cases_give_their_drags():
    found = {case.id: parse_drag(case.reply, case.size, case.space, case.order) for case in CASES}
    assert found == {case.id: case.expect for case in CASES}


def test_a_click_item_never_gets_a_drag():
    assert not any(isinstance(read(case.reply, "click").action, Drag) for case in CASES)


@given(st.sampled_from(WITH_PATHS), PATHS, SETTINGS)
def test_a_written_path_is_read_back(write, path, setting):
    assert parse_drag(setting.format(write(*path)), SCREEN) == tuple(path)


@given(st.sampled_from(list(FAMILIES.values())), PATHS, SETTINGS)
def test_each_familys_drag_is_read_back_in_the_cards_space(family, path, setting):
    reply = setting.format(family.drag(*path[:2]))
    assert parse_drag(reply, (2000, 500), "thousand") == tuple((2 * x, y / 2) for x, y in path[:2])


@given(st.lists(st.sampled_from([*HOSTILE, *(case.reply[:40] for case in CASES)]), max_size=8))
def test_any_reply_gives_an_action_or_a_reason(pieces):
    answer = read("".join(pieces))
    assert (answer.action is None) != (answer.reason is None)
    assert all(map(math.isfinite, sum(answer.action.path if answer.action else (), ())))


@pytest.mark.parametrize(
    ("reply", "keys", "action"),
    [
        ("click(1, 2)", {}, Click((1, 2, 1, 2))),
        ("[1, 2, 3, 4]", {}, Click((1, 2, 3, 4))),
        ("[1, 2, 3, 4]", {"drag_answer": "[{x}, {y}, {x2}, {y2}]"}, Drag(((1, 2), (3, 4)))),
        ("(1,2),(3,4)", {}, Drag(((1, 2), (3, 4)))),
        ("(1,2),(3,4)", {"answer": "({x1},{y1}),({x2},{y2})"}, Click((1, 2, 3, 4))),
        ("drag(1, 2, 3, 4)", {"order": "yx"}, Drag(((2, 1), (4, 3)))),
        ("Put 3|4 < 1|2", {"drag_answer": "put {x2}|{y2} < {x}|{y}"}, Drag(((1, 2), (3, 4)))),
        ("Not NOT_FOUND.\ndrag(1, 2, 3, 4)", {}, Drag(((1, 2), (3, 4)))),
        ("drag(1, 2, 3, 4)\nFinal answer: NOT_FOUND", {}, None),
    ],
)
def test_the_form_decides_between_a_drag_and_a_box(reply, keys, action):
    assert read(reply, **keys).action == action


def test_a_drag_that_the_token_limit_cut_is_not_read():
    assert read("drag(1, 2, 3, 4)", stop="length").reason == CUT_OFF
