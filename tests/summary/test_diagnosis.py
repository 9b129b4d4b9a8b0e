"""Models with one planted defect each, and models with none."""

import random

import pytest
from msgspec.structs import replace

from hitbox.core.actions import SAYS_ABSENT, Answer
from hitbox.core.geometry import centre
from hitbox.reports.sentences import no_diagnosis
from support.simulation import SIZE, answer, answers, benchmark, right, run_of, singles, summarise


def anywhere(item, rng):
    return (rng.uniform(0, SIZE[0]), rng.uniform(0, SIZE[1]))


def good(item, rng):
    """It slips now and then, in each way that a defect would."""
    slips = [anywhere, clicks_anchor, reverses, just_off, lambda *_: None]
    x, y = right(item)
    jittered = (x + rng.gauss(0, 3), y + rng.gauss(0, 3))
    return rng.choice(slips)(item, rng) if rng.random() < 0.15 else jittered


def clicks_anchor(item, rng):
    return centre(item.anchor)


def reverses(item, rng):
    return centre(item.distractor)


def just_off(item, rng):
    return (item.target[2] + rng.uniform(1, 6), right(item)[1])


def ignores_relation(item, rng):
    return centre(random.Random(item.pair).choice(sorted([item.target, item.distractor])))


def prefers_left(item, rng):
    horizontal = item.primitive == "rel_pos_horizontal"
    return centre(min(item.target, item.distractor)) if horizontal else right(item)


def thousandths(item, rng):
    return tuple(1000 * value / side for value, side in zip(right(item), SIZE, strict=True))


DEFECTS = {
    "clicks_anchor": clicks_anchor,
    "ignores_relation": ignores_relation,
    "reverses_relation": reverses,
    "constant_click": lambda item, rng: (640, 400),
    "prefers_left": prefers_left,
    "near_miss": just_off,
    "wrong_frame": thousandths,
    "no_click": lambda item, rng: None,
    "finds_neither": lambda item, rng: right(item) if rng.random() < 0.1 else anywhere(item, rng),
}


def diagnoses(model, seed=0, screens=71):
    rng = random.Random(seed)
    rows = answers(benchmark(screens, seed=seed), lambda item: model(item, rng))
    return summarise(run_of(rows)).diagnoses


@pytest.mark.parametrize("kind", DEFECTS)
@pytest.mark.parametrize("share", [1, 0.85])
def test_a_planted_defect_gets_its_diagnosis_and_no_other(kind, share):
    def model(item, rng):
        return (DEFECTS[kind] if rng.random() < share else good)(item, rng)

    for seed in range(4):
        assert [each.kind for each in diagnoses(model, seed)] == [kind]


@pytest.mark.parametrize("model", [good, anywhere])
@pytest.mark.parametrize("screens", [3, 20, 71])
def test_a_good_model_and_a_random_one_get_none(model, screens):
    assert [each for seed in range(25) for each in diagnoses(model, seed, screens)] == []


def test_a_defect_in_one_primitive_is_named_with_its_figure():
    def model(item, rng):
        blind = item.primitive == "containment" and int(item.screenshot[:-4]) < 43
        return ignores_relation(item, rng) if blind else right(item)

    assert [each.message for each in diagnoses(model)] == [
        "ignores the relation on containment: "
        "in 61% of pairs, opposite instructions get the same click"
    ]


def test_always_taking_the_left_candidate_also_ignores_every_other_relation():
    found = diagnoses(lambda item, rng: centre(min(item.target, item.distractor)))
    assert (
        found[0].message
        == 'prefers the left: it hits 100% of "left" items, but 0% of "right" items'
    )
    assert found[-1].message.startswith("ignores the relation: ")


def test_a_small_shift_is_scored_and_named():
    rng = random.Random(0)
    items = [replace(i, target=(*i.target[:2], i.target[0] + 16, i.target[3])) for i in singles(80)]
    rows = answers(items, lambda item: (right(item)[0] + rng.gauss(10, 2), right(item)[1] - 3))
    summary = summarise(run_of(rows))
    lost = 100 * (1 - summary.results[0].score.accuracy)
    assert summary.diagnoses[-1].message == (
        f"shifts its clicks 10 px right and 3 px up, which costs it {lost:.1f} points"
    )


def test_one_screenshot_is_no_evidence():
    assert diagnoses(clicks_anchor, screens=1) == []


def test_an_incomplete_score_gets_none():
    rows = answers(benchmark(), lambda item: centre(item.anchor))
    assert summarise(run_of(rows[1:], never_run=rows[:1])).diagnoses == []


def test_a_model_that_sees_only_large_targets():
    def model(item, rng):
        x1, y1, x2, y2 = item.target
        return right(item) if (x2 - x1) * (y2 - y1) > 1100 else anywhere(item, rng)

    assert [each.kind for each in diagnoses(model)] == ["small_targets"]


def test_a_primitive_that_is_missed_in_no_one_way_is_named_as_weak():
    def model(item, rng):
        lost = item.primitive == "containment" and int(item.screenshot[:-4]) < 46
        return anywhere(item, rng) if lost else right(item)

    assert [each.message for each in diagnoses(model)] == [
        "is weak on containment: it hits 35% there, but 100% on the median primitive"
    ]


@pytest.mark.parametrize(
    ("absent", "acts", "named"), [(30, 30, True), (30, 28, True), (30, 16, False), (2, 2, False)]
)
def test_acting_where_nothing_fits_is_named(absent, acts, named):
    items = singles(60 + absent)
    rows = answers(items[:60], right)
    for number, item in enumerate(items[60:]):
        row = answer(replace(item, target=None), (5 + 30 * number, 5))
        rows.append(row if number < acts else row.judged(Answer(reason=SAYS_ABSENT)))
    assert [each.message for each in summarise(run_of(rows)).diagnoses] == named * [
        f"seldom says that nothing fits: it acts on {acts} of the 30 items whose target is absent"
        + (acts == absent) * ". Check that its prompt offers a refusal"
    ]


def test_hits_on_a_blank_canvas_are_called_out():
    items = singles(60)
    rows = [answer(i, right(i), condition=name) for name in ("plain", "blank") for i in items]
    assert [each.kind for each in summarise(run_of(rows)).diagnoses] == ["needs_no_screenshot"]


@pytest.mark.parametrize("accuracy", [0.3, 0.5, 0.7, 0.9])
@pytest.mark.parametrize("errors", ["distractor", "distractor anchor", "distractor anchor none"])
def test_independent_errors_are_no_habit_of_twins_sides_sizes_or_one_primitive(accuracy, errors):
    def model(item, rng):
        kind = rng.choice(errors.split())
        if rng.random() < accuracy:
            return right(item)
        return None if kind == "none" else centre(getattr(item, kind))

    # That it clicks the anchor, or gives no click, is true of it.
    true = ("clicks the anchor:", "gives no click in")
    found = [each.message for seed in range(8) for each in diagnoses(model, seed)]
    assert [message for message in found if not message.startswith(true)] == []


@pytest.mark.parametrize(
    ("screens", "said"), [(1, "too few screenshots"), (20, "No clear pattern")]
)
def test_an_empty_diagnosis_says_whether_the_run_could_have_shown_one(screens, said):
    rng = random.Random(0)
    summary = summarise(run_of(answers(benchmark(screens), lambda item: good(item, rng))))
    assert said in no_diagnosis(summary.results)
