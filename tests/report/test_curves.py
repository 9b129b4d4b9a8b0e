"""Runs with steps are drawn as a curve, and the best checkpoint is named with its ties."""

import csv
import json
import random

import pytest
from playwright.sync_api import expect

import hitbox
from support import command
from support.simulation import answer, answers, benchmark, missing, publish, run_of
from support.swatches import click_square, write_dataset

ITEMS = benchmark(screens=20)
ORDER = random.Random(0).sample([item.id for item in ITEMS], len(ITEMS))


def checkpoint(folder, step, misses, model="m", **info):
    rows = answers(ITEMS, missing({*ORDER[: misses or 0]}), model=model)
    if misses is None:
        rows[0] = answer(ITEMS[0], "error", model=model)
    folder.mkdir()
    publish(run_of(rows, folder, step=step, **info))
    return folder


def report(tmp_path, *runs):
    finished = command.hitbox("report", *runs, "--report-dir=board", cwd=tmp_path)
    (board,) = json.loads((tmp_path / "board/leaderboard.json").read_bytes())["boards"]
    return " ".join(finished.output.split()), board["curves"]


def test_the_page_draws_each_slice_by_step_and_names_the_best(tmp_path, visit):
    misses = {1000: 42, 0: 200, 200: 120, 400: None, 600: 40, 800: 40}
    runs = [checkpoint(tmp_path / f"step-{step}", step, n) for step, n in misses.items()]
    said, (curve,) = report(tmp_path, *runs)
    best = "The best checkpoint of m is at step 600. It is tied with step 800, step 1000:"
    assert best in said
    assert [each["unranked"] for each in curve["checkpoints"]][1:4] == [None, "incomplete", None]

    page = visit(tmp_path / "board")
    expect(page.get_by_text(best)).to_be_visible()
    charts = page.locator("main:visible .chart").evaluate_all(
        "all => all.map(e => e.dataset.chart)"
    )
    lines = [chart for chart in map(json.loads, charts) if chart["kind"] == "lines"]
    assert len(lines) == 1 + 7
    (overall,) = lines[0]["series"]
    assert overall["across"] == sorted(misses)
    assert overall["values"][:3] == [pytest.approx(80 / 280), pytest.approx(160 / 280), None]
    expect(page.locator(".chart").first.locator(".errorbar path")).to_have_count(5)


def test_checkpoints_with_names_of_their_own_are_one_training(tmp_path):
    runs = [checkpoint(tmp_path / f"v{n}", n, 100 // n, model=f"v{n}") for n in (1, 9)]
    runs += [checkpoint(tmp_path / f"lora{n}", n, 9 * n, model="lora") for n in (1, 9)]
    later = checkpoint(tmp_path / "again", 9, 0, model="lora", created="2026-02-01T00:00:00+00:00")
    _, curves = report(tmp_path, later, *runs)
    assert {each["training"]: each["best"] for each in curves} == {"": 9, "lora": 9}


def test_the_step_is_in_metrics_csv(tmp_path):
    squares = write_dataset(tmp_path / "squares", screens=1)
    hitbox.evaluate(click_square, squares, step=2000, report_dir=tmp_path / "run")
    lines = csv.DictReader((tmp_path / "run/metrics.csv").read_text().splitlines())
    assert {line["step"] for line in lines} == {"2000"}
    with pytest.raises(hitbox.UsageError, match="--step=2k is no training step"):
        hitbox.evaluate(click_square, squares, step="2k")
