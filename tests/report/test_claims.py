"""What the page and the leaderboard claim: verdicts, ties, and the doubts beside them."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from playwright.sync_api import expect

from hitbox.analysis.gate.criteria import parse_criteria
from hitbox.analysis.leaderboard import rank
from hitbox.reports.folders import publish_leaderboard
from hitbox.reports.html.short_names import short_names
from hitbox.reports.terminal import leaderboard_lines
from support.simulation import (
    answers,
    benchmark,
    hitting,
    missing,
    publish,
    right,
    run_of,
    singles,
    summarise,
)

FAMILY = "Qwen2.5-VL-7B-Instruct-grounding-sft-"
ITEMS = [
    replace(
        item, tags=(f"group:{('CAD', 'Dev')[n % 2]}", f"ui_type:{('text', 'icon')[n % 4 // 2]}")
    )
    for n, item in enumerate(singles(200))
]


def scoring(share, name, **info):
    hits = random.Random(share).sample([item.id for item in ITEMS], round(share * len(ITEMS)))
    return run_of(answers(ITEMS, hitting(set(hits)), model=name), **info)


def ranked(runs):
    leaderboard, _ = rank([(run, summarise(run)) for run in runs])
    return leaderboard.boards[0], " ".join(" ".join(leaderboard_lines(leaderboard)).split())


def colour_of(locator):
    return locator.evaluate("node => getComputedStyle(node).color")


def test_only_a_gated_run_is_green(visit, tmp_path):
    kinds = {
        "✓ Passed": {"criteria": parse_criteria([], ["50%"], False)},
        "• Finished": {},
        "! Unverified": {"items_known": False},
    }
    green = None
    for number, (heading, info) in enumerate(kinds.items()):
        (folder := tmp_path / str(number)).mkdir()
        publish(run_of(answers(ITEMS[:40], right), folder, **info))
        top = visit(folder).locator(".verdict")
        expect(top.locator("h2")).to_have_text(heading)
        colours = set(map(colour_of, top.locator("h2, .sign").all()))
        green = green or colour_of(top.locator("h2"))
        assert (green in colours) == ("Passed" in heading)
        assert ("is complete" in top.inner_text()) == ("Unverified" not in heading)


def test_the_gates_failing_rows_are_marked_and_its_criteria_shown(visit, tmp_path):
    items = benchmark(20)
    rows = answers(items, missing({item.id for item in items if item.relation == "inside"}))
    criteria = parse_criteria(["10%", "alignment:2.5%"], ["40%"], False)
    publish(run_of(rows, tmp_path, run_of(answers(items, right)), criteria=criteria))
    page = visit(tmp_path)
    expect(page.locator("tr.fail td:first-child")).to_have_text(["containment"])
    page.locator("tr.fail a").click()
    expect(page.locator("#position")).to_have_text("1 of 40")
    page.get_by_role("link", name="Setup").click()
    shown = "--max-drop 10%, alignment:2.5% --min-accuracy 40% --max-invalid 20% Dataset: d digest"
    expect(page.locator("[data-view=setup]")).to_contain_text(shown, use_inner_text=True)


def test_ties_are_with_the_best_and_form_no_chain():
    shares = [0.81, 0.78, 0.75, 0.66, 0.64, 0.62, 0.6, 0.58, 0.56, 0.55]
    board, said = ranked([scoring(share, f"step{n}") for n, share in enumerate(shares)])
    ties = [each.tied_with for each in board.ranked]
    assert ties == [["step1", "step2"], ["step0"], ["step0"], *[[]] * 7]
    assert "step0 has the highest accuracy. It is tied with step1, step2:" in said


def test_each_training_has_its_own_best_and_ties():
    shares = {"strong": (0.9, 0.6), "weak": (0.3, 0.31)}
    runs = [
        scoring(share, name, step=step)
        for name, own in shares.items()
        for step, share in enumerate(own)
    ]
    for number, run in enumerate(runs):
        run.folder = run.folder.with_name(str(number))
    curves = {c.training: (c.best, c.tied_with_best) for c in ranked(runs)[0].curves}
    assert curves == {"strong": (0, []), "weak": (1, [0])}


def test_a_doubt_stands_beside_its_entry(monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    unsized = scoring(0.5, "unsized")
    unsized.rows = [replace(row, size=(0, 0), sent_size=None) for row in unsized.rows]
    _, said = ranked([scoring(0.9, "sound"), scoring(0.7, "imported", items_known=False), unsized])
    assert "worse not known to be complete 3. unsized" in said
    assert "worse frame audit skipped" in said


def test_the_leaderboard_has_groups_and_tells_long_names_apart(visit, tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    texts = {item.id for item in ITEMS if "ui_type:text" in item.tags}
    runs = [
        run_of(answers(ITEMS, model, model=f"{FAMILY}step{step}"), tmp_path / str(step))
        for step, model in ((1000, hitting(texts)), (2000, right))
    ]
    said = " ".join(" ".join(leaderboard_lines(publish_leaderboard(runs, tmp_path / "b"))).split())
    assert "95% interval text icon" in said
    assert "model CAD Dev" in said
    page = visit(tmp_path / "b", size=(400, 4000))
    expect(page.locator(".chart.js-plotly-plot")).to_have_count(3)
    dots, _, split = page.locator(".chart").evaluate_all(
        "charts => charts.map(chart => ({...chart.data[0], ...chart.layout}))"
    )
    assert dots["yaxis"]["ticktext"] == ["1. …step2000", "2. …step1000"]
    assert split["xaxis"]["ticktext"] == ["CAD, text", "CAD, icon", "Dev, text", "Dev, icon"]
    assert split["z"] == [[1, 1, 1, 1], [1, 0, 1, 0]]


@pytest.mark.parametrize(
    ("names", "short"),
    [
        ([f"{FAMILY}a", f"{FAMILY}b", "ocr"], ["Qwen2.5-…a", "Qwen2.5-…b", "ocr"]),
        ([f"{FAMILY}{lr}-final-1" for lr in "ab"], ["…a-final-1", "…b-final-1"]),
        ([f"{FAMILY}a"], [f"{FAMILY}a"]),
    ],
)
def test_a_short_name_keeps_what_differs(names, short):
    assert short_names(names) == short


@given(
    st.lists(st.lists(st.sampled_from(["a-", "long-word-", "b", "…"])).map("".join), unique=True)
)
def test_short_names_stay_distinct(names):
    assert len(set(short_names(names))) == len(names)
