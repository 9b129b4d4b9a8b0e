"""From rows to statistics, text reports and the gate."""

import random

import pytest

from hitbox.analysis.gate.checks import compare
from hitbox.analysis.statistics.intervals import _bootstrap
from hitbox.reports.markdown import markdown
from hitbox.reports.metrics import junit_properties, metrics_csv
from hitbox.reports.terminal import summary_lines
from hitbox.runs.folder import read_run
from hitbox.runs.run import Criteria
from support import simulation
from support.simulation import answers, right, run_of, save, singles, summarise, wrong


def rows_of(items, seed=0, **fields):
    rng = random.Random(seed)
    return answers(items, lambda item: (right if rng.random() < 0.7 else wrong)(item), **fields)


def time_reports(benchmark, rows, rounds):
    def reports():
        _bootstrap.cache_clear()
        summary = summarise(run_of(rows))
        return (
            summary_lines(summary),
            markdown(summary),
            metrics_csv(summary),
            junit_properties(summary),
        )

    lines, *_ = benchmark.pedantic(reports, rounds=rounds)
    assert "95% interval" in lines[0]


@pytest.mark.parametrize(("screens", "rounds"), [(71, 10), (714, 3), (7143, 1)])
def test_summary_and_text_reports(benchmark, screens, rounds):
    time_reports(benchmark, rows_of(simulation.benchmark(screens)), rounds)


def test_summary_with_controls(benchmark):
    items = simulation.benchmark()
    conditions = enumerate(("plain", "blank", "shuffled", "blur"))
    rows = [row for seed, name in conditions for row in rows_of(items, seed, condition=name)]
    time_reports(benchmark, rows, rounds=10)


@pytest.mark.parametrize("items", [1581, 100_000])
def test_summary_of_one_item_a_screenshot(benchmark, items):
    time_reports(benchmark, rows_of(singles(items, tags=("group:a", "ui_type:icon"))), rounds=1)


@pytest.mark.parametrize("screens", [71, 1429])
def test_compare(benchmark, tmp_path, screens):
    items = simulation.benchmark(screens)
    folders = [tmp_path / "baseline", tmp_path / "candidate"]
    for seed, folder in enumerate(folders):
        save(run_of(rows_of(items, seed), folder))
    checks = benchmark.pedantic(lambda: compare(*map(read_run, folders), Criteria()), rounds=2)
    assert checks[-1].evidence.differences[0].n == len(items)
