"""The rule that judges a click, a drag or a path."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hitbox.core.actions import SAYS_ABSENT, Answer, Target, judge
from hitbox.core.geometry import bounds, outline_of

FROM, TO, MIDDLE = (0, 0, 10, 10), (50, 0, 60, 10), (20, 20, 30, 30)
START, END, BETWEEN, FAR = (5, 5), (55, 5), (25, 25), (5, 40)
DRAG = Target(FROM, to=TO)
EITHER_WAY = DRAG._replace(ordered=False)
PATH = DRAG._replace(waypoints=tuple((outline_of(box),) for box in (FROM, MIDDLE, TO)))


@pytest.mark.parametrize(
    ("target", "path", "fault"),
    [
        (DRAG, [START, END], None),
        (DRAG, [(10, 10), FAR, (50, 0)], None),
        (DRAG, [END, START], "the wrong way round"),
        (DRAG, [FAR, END], "and the start is 30 px off"),
        (DRAG, [START, (60.2, 5)], "and the end is 1 px off"),
        (DRAG, [FAR, (70, 5)], "and the start is 30 px off and the end is 10 px off"),
        (DRAG, [START], "but the item asks for a drag"),
        (Target(FROM), [START, START], "but the item asks for a click"),
        (Target(FROM), [(10.008, 5)], "under 1 px outside the target"),
        (Target(FROM), [(11.2, 5)], "1 px from the target"),
        (
            Target(FROM, ((0, 0), (10, 0), (0, 10))),
            [(9, 9)],
            "inside the target's box, but outside its outline",
        ),
        (Target(None), [START, END], "but nothing on the screen fits"),
        (EITHER_WAY, [END, START], None),
        (EITHER_WAY, [END, FAR], "and the end is 30 px off"),
        (EITHER_WAY, [START, START], "and the end is 45 px off"),
        (
            DRAG._replace(banned=(outline_of(TO),)),
            [START, END],
            "and the end is in a banned region",
        ),
        (PATH, [START, BETWEEN, END, FAR], None),
        (PATH, [END, BETWEEN, START], "the wrong way round"),
        (PATH, [START, END], "but the item asks for 3 points"),
        (PATH, [START, FAR, END], "and point 2 of 3 is wrong"),
        (PATH, [FAR, BETWEEN, FAR], "and the start is wrong and the end is wrong"),
        (PATH._replace(ordered=False), [END, FAR, START, BETWEEN], None),
        (PATH._replace(ordered=False), [END, FAR, START], "and missed 1 of the 3 places"),
    ],
)
def test_a_miss_says_what_was_wrong(target, path, fault):
    outcome, reason = judge(target, Answer.at(*path))
    assert outcome == ("miss" if fault else "hit")
    assert (reason and reason.rpartition("), ")[2]) == fault


def test_a_refusal_is_right_only_where_nothing_fits():
    refusal = Answer(reason=SAYS_ABSENT)
    assert (judge(Target(None), refusal)[0], judge(DRAG, refusal)[0]) == ("hit", "invalid")


points = st.tuples(st.integers(0, 6), st.integers(0, 6))
boxes = st.lists(points, min_size=2, max_size=2).map(bounds)


def inside(box, point):
    return box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3]


@given(boxes, boxes, points, points, st.booleans())
def test_a_drag_needs_both_ends(box, to, start, end, ordered):
    outcome, reason = judge(Target(box, to=to, ordered=ordered), Answer.at(start, end))
    forwards, backwards = (
        inside(box, one) and inside(to, other) for one, other in ((start, end), (end, start))
    )
    assert (outcome == "hit") == (forwards or (backwards and not ordered))
    if ordered and not (forwards or backwards):
        named = ("the start" in reason, "the end" in reason)
        assert named == (not inside(box, start), not inside(to, end))


@given(boxes, boxes, points)
def test_a_click_hits_where_the_target_holds_it(box, banned, point):
    for waypoints in ((), ((outline_of(box), outline_of((0, 0, 1, 1))),)):
        target = Target(box, waypoints=waypoints, banned=(outline_of(banned),))
        assert target.holds(point) == (judge(target, Answer.at(point))[0] == "hit")


def test_the_part_that_differs_is_named():
    assert DRAG.difference(DRAG._replace(to=(50.01, 0, 60, 10))) is None
    others = (Target(FROM), DRAG._replace(to=MIDDLE), EITHER_WAY, PATH)
    assert list(map(DRAG.difference, others)) == ["end", "end", "order", "path"]
