import pytest
from msgspec.structs import replace

from hitbox.analysis.gate.criteria import parse_criteria
from hitbox.reports.terminal import summary_lines
from support.simulation import (
    CARD,
    answer,
    answers,
    benchmark,
    missing,
    right,
    run_of,
    singles,
    summarise,
)

ITEMS = benchmark()
PERFECT = answers(ITEMS, right)
EVERY_CHECK = parse_criteria(["2%"], ["50%", "containment:50%"], fail_on_miss=True)


def checks(rows, baseline=None, max_drop="", floors=(), **info):
    info.setdefault("criteria", parse_criteria(max_drop.split(), floors, False))
    baseline = run_of(baseline) if isinstance(baseline, list) else baseline
    return {each.name: each for each in summarise(run_of(rows, baseline=baseline, **info)).checks}


def gate(rows, baseline=PERFECT, **options):
    return checks(rows, baseline, **options)["gate"]


def losing(number, primitive):
    lost = [item.id for item in ITEMS if item.primitive == primitive][::2][:number]
    return answers(ITEMS, missing(lost))


def in_thousandths(rows):
    def misread(item):
        x, y = right(item)
        return (1000 * x / item.size[0], 1000 * y / item.size[1])

    return answers(ITEMS[: len(rows)], misread)


def test_a_sound_run_passes_every_check_under_its_stable_name():
    summary = summarise(run_of(PERFECT, baseline=run_of(PERFECT), criteria=EVERY_CHECK))
    names = ["frame_audit", "min_accuracy", "min_accuracy:containment", "fail_on_miss", "gate"]
    found = [(each.name, each.verdict) for each in summary.checks]
    assert found == [(name, "pass") for name in ("reply_audit", *names)]
    assert summary.passed


@pytest.mark.parametrize(
    "partial",
    [
        {"rows": PERFECT[1:], "never_run": PERFECT[:1]},
        {"rows": [answer(ITEMS[0], "error"), *PERFECT[1:]]},
        {"rows": PERFECT[490:], "never_run": PERFECT[:490], "shard": (1, 2)},
    ],
    ids=["never run", "error", "shard"],
)
def test_no_check_passes_on_partial_evidence(partial):
    summary = summarise(run_of(**partial, baseline=run_of(PERFECT), criteria=EVERY_CHECK))
    assert [each.verdict for each in summary.checks] == ["inconclusive"] * 6
    assert not summary.complete
    assert not summary.passed


def test_an_error_in_a_control_fails_the_run_but_not_the_checks_of_plain():
    rows = [*PERFECT, answer(ITEMS[0], "error", condition="blur")]
    summary = summarise(run_of(rows, baseline=run_of(rows), criteria=EVERY_CHECK))
    assert {each.verdict for each in summary.checks} == {"pass"}
    assert (summary.verdict, summary.exit_code) == ("incomplete", 1)


def test_a_drop_in_one_primitive_fails_and_says_what_flipped():
    check = gate(losing(15, "alignment"), max_drop="2%")
    assert check.verdict == "fail"
    assert check.message == (
        "accuracy went from 100.0% to 98.5%, a drop of 1.5 points (95% bounds: 1.0 to 2.3). "
        "These drops are significant, and larger than --max-drop allows: alignment -10.6 points."
    )
    assert check.evidence.worse == ["alignment"]
    assert (len(check.evidence.lost), check.evidence.gained) == (15, [])
    assert "px from the target" in check.evidence.lost[0].reason
    assert any(line.startswith("lost: alignment-0-row, ") for line in check.details)


def test_a_drop_must_be_both_significant_and_larger_than_allowed():
    assert gate(losing(15, "alignment"), max_drop="11%").verdict == "inconclusive"
    small = gate(losing(3, "alignment"))
    assert small.verdict == "pass"
    assert "is in alignment: 2.1 points, from 100.0% to 97.9% on 142 items" in small.message


def test_a_drop_of_exactly_the_allowance_is_not_shown_to_be_within_it():
    items = singles(300)
    before, after = answers(items, right), answers(items, missing({i.id for i in items[:21]}))
    assert gate(after, before, max_drop="7%").verdict == "inconclusive"
    assert gate(after, before, max_drop="10%").verdict == "pass"
    assert gate(after, before, max_drop="6.9%").verdict == "fail"


def test_a_large_gain_is_not_taken_for_noise():
    weak = answers(ITEMS, missing({item.id for item in ITEMS if item.relation != "left"}))
    assert gate(PERFECT, weak).verdict == "pass"


def test_one_broken_screenshot_is_one_piece_of_evidence():
    check = gate(answers(ITEMS, missing({item.id for item in ITEMS[:14]})))
    assert check.verdict == "inconclusive"
    assert check.evidence.differences[0].most_drop > 0.05
    assert check.evidence.differences[0].mcnemar_p < 0.001


def test_groups_stand_in_for_primitives():
    items = [replace(i, tags=(f"group:g{n % 20}",)) for n, i in enumerate(singles(600))]
    after = answers(items, missing({item.id for item in items[::20][:12]}))
    assert gate(after, answers(items, right), max_drop="5%").evidence.worse == ["group:g0"]


def test_a_small_run_cannot_pass_but_can_fail():
    assert "A verdict needs about" in gate(PERFECT[:56]).message
    assert gate(PERFECT[:56]).verdict == "inconclusive"
    items = singles(20)
    assert gate(answers(items, lambda item: None), answers(items, right)).verdict == "fail"


def test_the_gate_says_when_it_saw_only_part_of_the_baseline():
    assert "Only 280 of the baseline's 994 items were compared" in gate(PERFECT[:280]).message
    assert "were compared" not in gate(PERFECT).message


def test_the_gate_says_when_the_baseline_leaves_nothing_to_lose():
    silent = answers(ITEMS, lambda item: None)
    assert gate(silent, silent).verdict == "inconclusive"
    assert "nothing could be worse" in gate(silent, silent).message
    assert gate(silent).verdict == "fail"


@pytest.mark.parametrize("resumable", [True, False])
@pytest.mark.parametrize("info", [{}, {"shard": (1, 2), "stopped": "it was interrupted."}])
def test_resume_is_advised_only_where_it_works(resumable, info):
    run = run_of(PERFECT[1:], never_run=PERFECT[:1], resumable=resumable, **info)
    assert ("--resume" in " ".join(summary_lines(summarise(run)))) is resumable


def test_a_baseline_may_cover_more_but_not_less():
    assert gate(PERFECT[:280]).verdict == "pass"
    check = gate(PERFECT, PERFECT[:280])
    assert check.verdict == "inconclusive"
    assert "lacks 714 items" in check.message


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"instruction": "another"}, "instruction"),
        ({"target": (*ITEMS[0].target[:3], ITEMS[0].target[3] + 1)}, "box"),
        ({"target": None}, "box"),
        ({"polygon": ((0, 0), (5, 5), (0, 5))}, "outline"),
        ({"image_hash": "redrawn"}, "pixels"),
        ({"size": (640, 400)}, "pixels"),
    ],
)
def test_one_changed_item_makes_it_inconclusive(change, named):
    check = gate([replace(PERFECT[0], **change), *PERFECT[1:]])
    assert check.verdict == "inconclusive"
    assert f"the {named} of {ITEMS[0].id!r}" in check.message


def test_without_hashes_it_matches_on_the_rest_and_says_so():
    check = gate(PERFECT, [replace(row, image_hash=None, size=(0, 0)) for row in PERFECT])
    assert check.verdict == "pass"
    assert any("no image hashes" in line for line in check.details)


def test_models_and_datasets_pair_one_to_one_or_by_name():
    assert gate(answers(ITEMS, right, model="new", dataset="copy")).evidence.baseline_model == "m"
    weak = [replace(row, model="weak") for row in losing(60, "alignment")]
    assert gate(weak, PERFECT + weak).verdict == "pass"
    unpaired = gate(answers(ITEMS, right, model="new"), PERFECT + weak)
    assert unpaired.verdict == "inconclusive"
    assert "no model 'new', only m, weak" in unpaired.message


def test_false_alarms_are_held_across_the_models_of_a_run():
    items = singles(200)
    before, after = answers(items, right), answers(items, missing({i.id for i in items[:5]}))
    other = answers(items, right, model="other")
    assert gate(after, before).verdict == "fail"
    both = summarise(run_of(after + other, baseline=run_of(before + other)))
    assert [each.verdict for each in both.checks[2::3]] == ["inconclusive", "pass"]


def test_a_better_parser_neither_hides_a_drop_nor_makes_one():
    unread = [replace(row, point=None, outcome="invalid") for row in PERFECT]
    check = gate(losing(30, "alignment"), unread)
    assert check.verdict == "fail"
    assert "today's parser changes 994 outcomes of the baseline" in check.details
    mute = answers(ITEMS[:300], lambda item: None) + PERFECT[300:]
    assert gate(mute, [replace(row, outcome="hit") for row in mute]).verdict == "pass"


def test_a_wrong_frame_on_either_side_decides_nothing():
    found = checks(in_thousandths(PERFECT), PERFECT, floors=["0%"])
    assert [each.verdict for each in found.values()] == ["pass", "fail", *["inconclusive"] * 2]
    assert "space: thousand" in found["frame_audit"].message
    check = gate(PERFECT, in_thousandths(PERFECT))
    assert (check.verdict, "frame audit" in check.message) == ("inconclusive", True)


def test_it_lists_each_setting_that_differs():
    card = {"name": "m", **CARD, "backend": "transformers", "dtype": "float16"}
    check = gate(PERFECT, cards={"m": card}, versions={"torch": "2.9"})
    assert check.details[-3:] == [
        'backend changed: "openai" to "transformers"',
        'dtype changed: unset to "float16"',
        'torch version changed: unset to "2.9"',
    ]


def test_a_floor_uses_the_point_estimate_and_only_plain_rows():
    items = singles(100)
    rows = answers(items, missing({item.id for item in items[:43]}))
    rows += answers(items, lambda item: None, condition="blank")
    assert checks(rows, floors=["57%"])["min_accuracy"].verdict == "pass"
    failed = checks(rows, floors=["57.1%"])["min_accuracy"]
    assert (failed.verdict, failed.message) == (
        "fail",
        "57.0% (57 of 100) is below the minimum of 57.1%",
    )


def test_a_floor_judges_the_datasets_that_have_its_slice():
    rows = PERFECT + answers(singles(5), right, dataset="other")
    criteria = parse_criteria([], ["containment:1%", "gone:1%"], False)
    found = summarise(run_of(rows, criteria=criteria)).checks
    assert [(c.name, c.dataset, c.verdict) for c in found if "audit" not in c.name] == [
        ("min_accuracy:containment", "d", "pass"),
        ("min_accuracy:gone", "d", "inconclusive"),
        ("min_accuracy:gone", "other", "inconclusive"),
    ]


def test_fail_on_miss_counts_a_reply_without_a_click():
    check = checks([answer(ITEMS[0], None), *PERFECT[1:]], criteria=EVERY_CHECK)["fail_on_miss"]
    assert (check.verdict, check.message) == ("fail", f"1 item wrong: {ITEMS[0].id}")
