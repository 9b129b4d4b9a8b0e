import random

import pytest
from msgspec.structs import replace

from hitbox.analysis.analyse import analyse
from hitbox.core.geometry import centre
from support.simulation import (
    CARD,
    answer,
    answers,
    benchmark,
    hitting,
    missing,
    right,
    run_of,
    singles,
    summarise,
    wrong,
)

ITEMS = benchmark()
TWINS = [
    replace(item, target=target, distractor=distractor, anchor=(400, 100, 430, 140))
    for item, target, distractor in zip(
        ITEMS,
        [(100, 100, 130, 140), (700, 100, 730, 140)],
        [(700, 100, 730, 140), (100, 100, 130, 140)],
        strict=False,
    )
]  # each box has a diagonal of 50


def slices(rows, **info):
    return {each.name: each for each in summarise(run_of(rows, **info)).results[0].slices}


def noisy(seed, accuracy=0.6):
    rng = random.Random(seed)
    return lambda item: (
        right(item) if rng.random() < accuracy else rng.choice([None, wrong(item), (9, 9)])
    )


def test_the_order_of_the_rows_changes_nothing():
    parts = [answers(ITEMS, noisy(n), condition=c) for n, c in enumerate(("plain", "blur"))]
    shuffled = [row for part in parts for row in random.Random(0).sample(part, len(part))]
    assert summarise(run_of(shuffled)) == summarise(run_of([*parts[0], *parts[1]]))


@pytest.mark.parametrize(
    ("x", "loose", "strict", "permissive"),
    [
        (130, 1, "target", "target"),
        (165, 1, "neither", "target"),
        (215, 1, "neither", "neither"),
        (216, 0, "neither", "neither"),
        (665, 0, "neither", "distractor"),
        (700, 0, "distractor", "distractor"),
    ],
)
def test_the_rules_for_a_click(x, loose, strict, permissive):
    overall = slices([answer(TWINS[0], (x, 120))])["overall"]
    assert overall.loose.hits == loose
    assert getattr(overall.candidates, strict) == getattr(overall.permissive, permissive) == 1


def test_a_right_refusal_is_a_hit_under_every_rule():
    refused = replace(answer(replace(ITEMS[0], target=None), None), outcome="hit")
    overall = slices([refused])["overall"]
    assert (overall.score.hits, overall.loose.hits, overall.candidates) == (1, 1, None)


def test_a_model_blind_to_the_relation_has_no_consistent_pair():
    result = summarise(
        run_of(answers(ITEMS, lambda item: centre(min(item.target, item.distractor))))
    ).results[0]
    overall = result.slices[0]
    assert (overall.pairs.n, overall.pairs.consistency, overall.pairs.expected) == (497, 0, 0.25)
    assert (overall.candidates.selection, overall.candidates.p) == (0.5, 1)
    assert [(each.first, each.gap) for each in result.asymmetries] == [("left", 1), ("above", 1)]
    assert result.asymmetries[0].p == pytest.approx(2**-70, abs=0)


def test_below_reference_needs_the_whole_interval_and_two_candidates():
    assert slices(answers(ITEMS, noisy(0, 0.3)))["containment"].below_reference
    close = slices(answers(ITEMS, noisy(0, 0.49)))["overall"]
    assert close.score.accuracy < 0.5
    assert not close.below_reference
    assert not slices(answers(singles(99), wrong))["overall"].below_reference


def test_the_unit_of_resampling_sets_the_width():
    items = [replace(item, anchor=(0, 0, 9, 9 + n // 252)) for n, item in enumerate(ITEMS)]
    rows = answers(items, hitting({item.id for item in items[:504]}))
    scores = [
        slices(rows, options={"resample": unit})["overall"].score
        for unit in ("item", "screenshot", "anchor")
    ]
    widths = [score.high - score.low for score in scores]
    assert widths[:2] == pytest.approx([0.062, 0.23], rel=0.1)
    assert widths[2] > 0.8


def test_both_averages_are_given():
    items = [replace(i, tags=(f"group:{n < 90}",)) for n, i in enumerate(singles(100))]
    rows = answers(items, hitting({item.id for item in items[:81] + items[-2:]}))
    result = summarise(run_of(rows)).results[0]
    (average,) = result.group_averages
    assert (result.score.accuracy, average.accuracy, average.overlapping) == (0.83, 0.55, False)


def test_groups_may_overlap():
    first, second = singles(2, tags=("group:a",))
    rows = [
        answer(first, None),
        answer(replace(second, tags=("group:a", "group:b")), right(second)),
    ]
    result = summarise(run_of(rows)).results[0]
    assert [(each.score.hits, each.score.n) for each in result.facet("group")] == [(1, 2), (1, 1)]
    assert (result.score.n, result.group_averages[0].overlapping) == (2, True)


def test_a_tag_cannot_pass_for_another_slice():
    rows = answers(singles(2, tags=("overall", "primitive:x")), right)
    assert list(slices(rows)) == ["overall", "tag:overall", "tag:primitive:x"]


def test_datasets_and_sources_are_kept_apart():
    items = [replace(item, source="real") if n < 140 else item for n, item in enumerate(ITEMS)]
    rows = answers(items, missing({item.id for item in items[:140]}))
    summary = summarise(run_of(rows + answers(ITEMS, right, dataset="other")))
    assert [result.score.hits for result in summary.results] == [854, 994]
    found = {each.name: each.score.accuracy for each in summary.results[0].slices}
    assert (found["containment+source:real"], found["source:synthetic"]) == (0, 1)
    assert summary.notes == [
        "d mixes real and synthetic items. A figure covers all, unless it names one."
    ]


def test_size_quartiles_and_distances():
    items = [replace(i, target=(0, 0, 10 + n, 10)) for n, i in enumerate(singles(40))]
    result = summarise(run_of(answers(items, lambda item: (30, 5)))).results[0]
    sizes = result.facet("target_size")
    assert [(each.score.hits, each.score.n) for each in sizes] == [(0, 10)] * 2 + [(10, 10)] * 2
    assert (result.distances.n, result.distances.median) == (20, 10.5)


def test_rows_never_run_widen_every_slice():
    rows = answers(ITEMS, right)
    score = slices(rows[:14], never_run=rows[14:20])["containment"].score
    assert (score.reason, score.least, score.most) == ("incomplete", 0.25, 1)


def test_a_run_with_no_rows_has_a_summary():
    summary = summarise(run_of([], never_run=answers(ITEMS, right)))
    assert (summary.not_run, summary.results[0].score.reason) == (994, "incomplete")


@pytest.mark.parametrize(
    ("clicks", "letters"),
    [
        ([(450, 120), (715, 120)], ["A", None]),
        ([(115, 120), (115, 120)], [None, "BE"]),
        ([(115, 600), (194, 600)], ["B", "B"]),
        ([(115, 600), (195, 600)], [None, None]),
        ([None, (115, 120)], [None, "E"]),
    ],
)
def test_error_types_of_a_pair(clicks, letters):
    _, run = analyse(run_of(list(map(answer, TWINS, clicks))))
    assert [row.error_types for row in run.rows] == letters


def test_a_constant_click_is_found_across_screen_sizes():
    items = [replace(i, size=(2000 + 10 * n, 2000)) for n, i in enumerate(singles(20))]
    rows = answers(items, lambda item: (item.size[0] / 2, 1000))
    assert summarise(run_of(rows)).results[0].error_types["C"] == 20


def test_a_wrong_frame_marks_the_misses_that_the_right_one_hits():
    rows = answers(ITEMS, lambda item: right(item)[::-1])
    result = summarise(run_of(rows)).results[0]
    assert result.audit_failed
    assert result.error_types["F"] == result.score.misses > 900


def test_type_d_is_an_interventions_miss_on_a_solved_primitive():
    solved = {i.id for i in ITEMS if i.primitive == "list_ordinal" or i.relation == "left"}
    rows = answers(ITEMS, hitting(solved))
    rows += [row for name in ("marks", "blur") for row in answers(ITEMS, wrong, condition=name)]
    assert [each.error_types["D"] for each in summarise(run_of(rows)).results] == [0, 142, 0]


def test_conditions_and_models_are_compared_on_shared_items_with_holm():
    lost = {item.id for item in ITEMS[:140] if item.primitive == "proximity"}
    rows = answers(ITEMS, right) + answers(ITEMS[:280], missing(lost), condition="blur")
    rows += answers(ITEMS, right, condition="cot") + answers(ITEMS, missing(lost), model="b")
    blur, cot, rival = summarise(run_of(rows)).comparisons
    assert (blur.overall.n, blur.overall.lost, blur.drops_ten_points) == (280, 20, False)
    assert (blur.overall.p, blur.overall.adjusted_p) == (2**-9, 2**-8)
    assert [(d.slice, d.adjusted_p) for d in blur.slices if d.significant] == [
        ("proximity", 7 * 2**-9)
    ]
    assert (cot.overall.p, cot.drops_ten_points) == (1, None)
    assert (rival.model, rival.reference, rival.overall.significant) == ("b", "m", True)


@pytest.mark.parametrize(
    ("reply", "tokens", "reasoned"),
    [
        ("click(1, 2)", 9, 0),
        ('<tool_call>{"name": "computer_use", "arguments": {"action": "left_click"}}', 30, 0),
        ("The Save button is in the toolbar, and Open lies to its left. click(1, 2)", 30, 1),
        ("保存按钮在工具栏里，打开在它左边。click(1, 2)", 30, 1),
        ("click(1, 2)", 400, 1),
    ],
)
def test_it_counts_the_replies_that_reasoned(reply, tokens, reasoned):
    row = answer(ITEMS[0], (1, 2), condition="cot", reply=reply, output_tokens=tokens)
    assert summarise(run_of([row])).results[0].reasoned == reasoned


def test_notes_warn_of_cut_replies_and_of_a_second_resize():
    card = {"name": "m", **CARD, "resize": {"factor": 28, "max_pixels": 12_845_056}}
    row = answer(ITEMS[0], None, stop="length", input_tokens=300)
    own, cut, resized = summarise(run_of([row], cards={"m": card}, notes=("Kept.",))).notes
    assert own == "Kept."
    assert "raise max_tokens" in cut
    assert "resized" in resized
