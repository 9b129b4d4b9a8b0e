"""Drags and refusals in the summary, the gate and the reports."""

import msgspec
import pytest
from msgspec.structs import replace

from hitbox.analysis.gate.criteria import parse_criteria
from hitbox.analysis.leaderboard import rank
from hitbox.core.geometry import outline_of
from hitbox.reports.markdown import markdown
from hitbox.reports.metrics import junit_properties, tracker_metrics
from hitbox.reports.terminal import summary_lines
from support.drags import (
    REFUSAL,
    SILENCE,
    drag,
    drag_items,
    path_item,
    right_path,
    row_of,
)
from support.simulation import answers, benchmark, right, run_of, singles, summarise

START, MIDDLE, END = (100, 100, 120, 120), (200, 200, 220, 220), (300, 100, 320, 120)
A, M, B, OFF, FAR = (110, 110), (210, 210), (310, 110), (110, 160), (310, 160)
ENDS, PATH = drag(0, START, END), path_item(0, [START, MIDDLE, END])


def texts(summary):
    return " ".join(" ".join(summary_lines(summary, verbose=True)).split()), markdown(summary)


def all_right(items, **names):
    return [row_of(item, right_path(item), **names) for item in items]


@pytest.mark.parametrize(
    ("item", "path", "kind"),
    [
        (ENDS, [OFF, B], "start"),
        (ENDS, [A, FAR], "end"),
        (ENDS, [OFF, FAR], "both"),
        (ENDS, [B, A], "reversed"),
        (ENDS, [A], "clicked"),
        (replace(ENDS, ordered=False), [B, OFF], "end"),
        (replace(ENDS, banned=(outline_of(MIDDLE),)), [A, M, B], "banned"),
        (PATH, [OFF, M, B], "start"),
        (PATH, [A, M, FAR], "end"),
        (PATH, [OFF, M, FAR], "both"),
        (PATH, [B, M, A], "reversed"),
        (PATH, [A], "clicked"),
        (PATH, [A, OFF, B], "path"),
        (PATH, [A, B], "path"),
    ],
)
def test_a_missed_drag_has_one_fault(item, path, kind):
    (result,) = summarise(run_of([row_of(item, path)])).results
    assert {name: n for name, n in result.drags.misses.items() if n} == {kind: 1}


def test_figures_of_clicks_are_left_out_for_drags_and_the_report_says_so():
    items = [replace(item, distractor=START, anchor=START) for item in drag_items(60)]
    items = [replace(item, pair=item.screenshot) for item in items]
    summary = summarise(run_of([row_of(item, [A, B]) for item in items]))
    (result,) = summary.results
    overall = result.slices[0]
    assert (result.distances, overall.loose, overall.candidates) == (None, None, None)
    assert not overall.below_reference
    assert not any(result.error_types.values())
    assert not result.facet("target_size") + summary.diagnoses
    for text in texts(summary):
        assert text.count("do not apply to drags, so they are left out") == 1
        assert "60 both ends wrong" in text
        assert "Misses by type" not in text


def test_drags_change_no_figure_of_the_clicks_beside_them():
    clicks = answers(
        benchmark(30, ["containment"]), lambda item: (item.anchor[0] + 5, item.anchor[1])
    )
    drags = [row_of(replace(i, screenshot=f"d{i.id}"), [A, B]) for i in drag_items(200)]
    alone, mixed = summarise(run_of(clicks)), summarise(run_of(clicks + drags))
    assert [each.kind for each in mixed.diagnoses] == [each.kind for each in alone.diagnoses] != []
    before, after = alone.results[0], mixed.results[0]
    assert (after.distances, after.error_types) == (before.distances, before.error_types)
    assert after.slices[0].loose.n == 60
    assert after.slices[0].candidates == before.slices[0].candidates
    assert [(s.label, s.score.n) for s in after.facet("action")] == [("click", 60), ("drag", 200)]
    assert "cover only the 60 clicks" in texts(mixed)[0]


def test_the_gate_floors_and_metrics_know_tasks_and_actions():
    items = [*drag_items(240), *singles(20)]
    rows = [row_of(i, right_path(i)[:: -1 if "task:slider" in i.tags else 1]) for i in items]
    criteria = parse_criteria([], ["action:drag:90%", "action:click:90%"], False)
    summary = summarise(run_of(rows, baseline=run_of(all_right(items)), criteria=criteria))
    checks = {check.name: check for check in summary.checks}
    assert {name: check.verdict for name, check in checks.items()} == {
        "reply_audit": "pass",
        "frame_audit": "pass",
        "min_accuracy:action:drag": "fail",
        "min_accuracy:action:click": "pass",
        "gate": "fail",
    }
    assert checks["gate"].evidence.worse == ["overall", "task:slider", "action:drag"]
    assert tracker_metrics(summary)["accuracy/action:drag"] == 200 / 240
    assert junit_properties(summary)["m/d/plain/task:slider/accuracy"] == "0"


def test_runs_whose_drags_end_elsewhere_are_not_ranked_together():
    items = drag_items(24)
    moved = [replace(items[0], to=END), *items[1:]]
    runs = [
        run_of(all_right(own, model=name))
        for name, own in zip("abc", [items, items, moved], strict=True)
    ]
    (board,) = rank([(run, summarise(run)) for run in runs])[0].boards
    assert [each.model for each in board.ranked] == ["a", "b"]
    assert [each.name for each in board.ranked[0].slices] == ["overall"]


def refusing():
    """It refuses 4 of 40 present items. Of 10 absent ones, it acts on 3 and is silent on 1."""
    items = singles(50)
    given = [REFUSAL] * 4 + [[right(item)] for item in items[4:40]]
    given += [[A]] * 2 + [[A, B], SILENCE] + [REFUSAL] * 6
    items[40:] = [replace(item, target=None) for item in items[40:]]
    return list(map(row_of, items, given))


def test_false_and_missed_refusals_have_their_own_items():
    summary = summarise(run_of(refusing()))
    found, metrics = summary.results[0].refusals, tracker_metrics(summary)
    assert (found.false.count, found.false.n, found.missed.count, found.missed.n) == (4, 40, 3, 10)
    assert (metrics["false_refusals"], metrics["missed_refusals"]) == (0.1, 0.3)
    assert metrics["low/missed_refusals"] < 0.15 < 0.55 < metrics["high/missed_refusals"]
    for text in texts(summary):
        assert "was present, it refused 4 of 40 items (10.0%; 95% interval" in text
        assert "was absent, it acted on 3 of 10 items (30.0%; 95% interval" in text
        assert "On 1 more, it neither acted nor refused." in text


def test_a_rate_needs_items_that_can_tell():
    rows = refusing()
    assert summarise(run_of(rows[:40])).results[0].refusals.missed is None
    assert summarise(run_of(rows[40:])).results[0].refusals.false is None


def test_a_run_of_plain_clicks_shows_nothing_of_drags_or_refusals():
    summary = summarise(run_of(answers(singles(20), right)))
    shown = [*texts(summary), *tracker_metrics(summary), *junit_properties(summary)]
    text = " ".join([*shown, msgspec.json.encode(summary).decode()]).lower()
    assert not [word for word in ("refus", "drag", "action") if word in text]


def test_a_click_on_an_absent_twin_is_no_ignored_relation():
    present = [replace(item, pair=item.id) for item in singles(60)]
    absent = [replace(item, id=f"no-{item.id}", target=None) for item in present]
    rows = list(map(row_of, present + absent, map(right_path, present * 2)))
    assert [each.kind for each in summarise(run_of(rows)).diagnoses] == ["acts_on_absent"]


@pytest.mark.parametrize(
    ("backwards", "short", "named"), [(50, 10, True), (30, 30, False), (8, 0, False)]
)
def test_the_fault_of_most_missed_drags_is_named(backwards, short, named):
    items = [replace(item, screenshot=f"{item.id}.png", ordered=True) for item in drag_items(100)]
    paths = [right_path(item) for item in items]
    paths[:backwards] = [path[::-1] for path in paths[:backwards]]
    paths[100 - short :] = [path[:1] for path in paths[100 - short :]]
    summary = summarise(run_of(list(map(row_of, items, paths))))
    assert [each.message for each in summary.diagnoses] == named * [
        "misses most drags in one way: wrong way round in 50 of 60 missed drags"
    ]
