"""What a reader in a hurry sees: the verdict, the brief summary, and the top of summary.md."""

import random

import pytest
from msgspec.structs import replace

from hitbox.analysis.gate.criteria import parse_criteria
from hitbox.core.geometry import centre
from hitbox.reports.markdown import markdown
from hitbox.reports.terminal import summary_lines
from support.drags import REFUSAL, drag_items, right_path, row_of
from support.simulation import (
    answer,
    answers,
    benchmark,
    missing,
    right,
    run_of,
    singles,
    summarise,
    wrong,
)

ITEMS = benchmark(30)
GROUPS = ("CAD", "Creative", "Dev", "OS", "Office", "Scientific")
USED = {"input_tokens": 1300, "output_tokens": 10, "seconds": 0.5, "cost": 0.002}


def sloppy(**fields):
    rng = random.Random(0)

    def model(item):
        return rng.choice([right(item), centre(item.anchor), None, None])

    return answers(ITEMS, model, **USED, **fields)


def screenspot_pro():
    items = [
        replace(item, tags=(f"group:{GROUPS[n % 6]}", f"ui_type:{'text' if n < 977 else 'icon'}"))
        for n, item in enumerate(singles(1581))
    ]
    return answers(items, missing({i.id for i in items[977:]}), dataset="screenspot-pro", **USED)


def drags_and_absent_items():
    drags, clicks = drag_items(60), [replace(i, target=None) for i in singles(20)]
    rows = [row_of(item, right_path(item)[:: 1 if n % 5 else -1]) for n, item in enumerate(drags)]
    return rows + [row_of(item, REFUSAL if n % 4 else [(5, 5)]) for n, item in enumerate(clicks)]


def words(lines):
    return " ".join(" ".join(lines).split())


@pytest.mark.parametrize(
    ("rows", "shown"),
    [
        (sloppy, ["By primitive", "Diagnosis m gives no click"]),
        (screenspot_pro, ["is the official score", "CAD 61.7% of 264 text 100.0% icon 0.0%"]),
        (drags_and_absent_items, ["wrong way round", "it acted on 5 of 20 items"]),
    ],
)
def test_a_plain_run_leads_with_its_score_and_fits_a_small_terminal(rows, shown):
    summary = summarise(run_of(rows()))
    lines = summary_lines(summary)
    assert lines[0].split()[:2] == ["Accuracy", f"{summary.results[0].score.accuracy:.1%}"]
    assert len(lines) <= 17
    assert max(map(len, lines)) <= 80
    assert [text for text in shown if text not in words(lines)] == []
    assert lines[-1].endswith("hitbox report -v run")


def test_a_facet_that_few_items_have_does_not_stand_for_the_run():
    grouped = [
        replace(item, tags=(f"group:{GROUPS[n % 2]}",)) for n, item in enumerate(singles(90))
    ]
    shown = words(summary_lines(summarise(run_of(answers([*ITEMS[:14], *grouped], right)))))
    assert ("By group" in shown, "By primitive" in shown) == (True, False)


def test_what_was_asked_for_shows_briefly_and_the_rest_under_v():
    summary = summarise(run_of(sloppy() + answers(ITEMS, wrong, condition="blank")))
    brief, full = (words(summary_lines(summary, verbose)) for verbose in (False, True))
    lost = 100 * summary.results[0].score.accuracy
    assert f"blank (no image): 0.0%, {lost:.1f} points below plain" in brief
    for text in ("PASS frame_audit", "McNemar", "on or near the anchor"):
        assert (text in brief, text in full) == (False, True)


def test_warnings_are_never_cut_to_make_room():
    notes = tuple(f"Warning {n}." for n in range(30))
    rows = answers(ITEMS, lambda item: right(item)[::-1])
    said = words(summary_lines(summarise(run_of(rows, notes=notes))))
    assert said.startswith("FAIL frame_audit")
    assert all(text in said for text in (*notes, "order: yx", "withheld, frame audit failed"))


@pytest.mark.parametrize(
    ("info", "verdict", "said"),
    [
        ({}, "finished", "Nothing was gated"),
        ({"criteria": parse_criteria([], [], False, max_invalid="5%")}, "finished", "Nothing was"),
        ({"items_known": False}, "unverified", "import it with --dataset"),
        ({"criteria": parse_criteria([], ["0%"], False)}, "passed", "meets the minimum of 0%"),
    ],
)
def test_only_a_gate_or_a_floor_passes_a_run(info, verdict, said):
    summary = summarise(run_of(answers(ITEMS, wrong), **info))
    assert (summary.verdict, summary.exit_code) == (verdict, 0)
    assert markdown(summary).startswith(f"## hitbox: {verdict}\n")
    for text in (words(summary_lines(summary)), markdown(summary).partition("<details>")[0]):
        assert said in text
        assert ("pass" in text.lower()) == (verdict == "passed")


def test_a_type_of_miss_that_the_rows_cannot_show_is_not_counted_as_none():
    unsized = [replace(answer(i, wrong(i)), size=(0, 0), sent_size=None) for i in singles(9)]
    text = markdown(summarise(run_of(unsized)))
    for kind in ("F: wrong coordinate frame", "A: on or near the anchor", "E: on the distractor"):
        assert f"| {kind} | not checked |" in text
    assert "| F: wrong coordinate frame | 0 |" in markdown(summarise(run_of(answers(ITEMS, right))))


def test_a_gate_that_passes_names_its_largest_drop():
    lost = [ITEMS[0].id, *[item.id for item in ITEMS if item.relation == "inside"][:4]]
    gated = {
        "baseline": run_of(answers(ITEMS, right)),
        "criteria": parse_criteria(["5%"], [], False),
    }
    summary = summarise(run_of(answers(ITEMS, missing(lost)), **gated))
    assert summary_lines(summary)[0].split()[:2] == ["PASS", "gate:"]
    for text in (words(summary_lines(summary)), markdown(summary).partition("<details>")[0]):
        assert "is in containment: 6.7 points, from 100.0% to 93.3% on 60 items" in text


def test_summary_md_stays_short_for_two_models_on_three_datasets():
    items = ITEMS[:140]

    def run(model, **info):
        named = [{"model": name, "dataset": dataset} for name in "ab" for dataset in "xyz"]
        return run_of([row for names in named for row in answers(items, model, **names)], **info)

    text = markdown(summarise(run(missing({i.id for i in items[::2]}), baseline=run(right))))
    assert len(text.splitlines()) < 90
    assert "| b on z | FAIL | 140 | 100.0% | 50.0% | -50.0 |" in text
    assert text.index("Before and after") < text.index("### Diagnosis") < text.index("| slice |")
