"""A published benchmark's own average, in each report of a run."""

import csv
import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hitbox.analysis.statistics.intervals import interval, interval_of_mean
from hitbox.datasets.official import BENCHMARKS, UI_VISION_CATEGORIES
from hitbox.reports.markdown import markdown
from hitbox.reports.metrics import metrics_csv, tracker_metrics
from hitbox.reports.terminal import summary_lines
from hitbox.runs.run import DatasetInfo
from support.benchmarks import mmbench, pro, rows_hitting, tagged
from support.simulation import answer, run_of, singles, summarise


def official(items, hits, dataset, **info):
    return summarise(run_of(rows_hitting(items, hits, dataset=dataset), **info)).results[0].official


def texts(summary):
    return " ".join(" ".join(summary_lines(summary)).split()), markdown(summary)


def test_every_report_gives_the_official_average_beside_the_accuracy():
    items = tagged({"basic": 1772, "functional": 1772, "spatial": 1935})
    summary = summarise(run_of(rows_hitting(items, 1772 + 886, dataset="ui-vision")))
    (result,) = summary.results
    assert result.score.accuracy == 2658 / 5479
    assert (result.official.accuracy, result.official.unofficial) == (0.5, None)
    # Only the functional third varies: 1.96 * sqrt(0.25 / 1772) / 3.
    assert (result.official.low, result.official.high) == pytest.approx((0.4922, 0.5078), abs=6e-4)
    for text in texts(summary):
        assert "48.5%" in text
        assert "The mean of basic, functional and spatial is 50.0% (95% interval 49.2-50.8%" in text
        assert "It is the official score of UI-Vision." in text
    name = "official:mean_of_basic_functional_and_spatial"
    lines = {line["slice"]: line for line in csv.DictReader(io.StringIO(metrics_csv(summary)))}
    assert (lines[name]["accuracy"], lines[name]["complete"]) == ("0.5", "true")
    metrics = tracker_metrics(summary)
    assert metrics[f"low/{name}"] < metrics[f"accuracy/{name}"] == 0.5 < metrics[f"high/{name}"]
    assert metrics["accuracy"] == 2658 / 5479


def test_an_average_per_item_is_named_and_not_repeated():
    summary = summarise(run_of(rows_hitting(pro(), 1000, dataset="screenspot-pro:cn")))
    found, score = summary.results[0].official, summary.results[0].score
    assert (found.accuracy, found.low, found.high) == (score.accuracy, score.low, score.high)
    for text in texts(summary):
        assert "average per item is the official score of ScreenSpot-Pro (cn)." in text
    assert "official" not in metrics_csv(summary) + str(tracker_metrics(summary))


def test_a_part_of_a_benchmark_is_official_nowhere():
    items, fields = mmbench(10, 30), {"dataset": "mmbench-gui"}
    parts = [rows_hitting(items, 10, condition=c, **fields) for c in ("plain", "zoomin", "cot")]
    summary = summarise(run_of([row for part in parts for row in part]))
    assert [r.official and r.official.accuracy for r in summary.results] == [0.5, 0.5, None]
    for text in texts(summary):
        assert "zoomin: The mean of basic and advanced is 50.0%" in text
        assert "not the official score of MMBench-GUI L2, since it has 40 of the 3,594" in text
        assert "is the official" not in text
    assert "zoomin/accuracy/unofficial:mean_of_basic_and_advanced" in tracker_metrics(summary)
    assert ",official:" not in metrics_csv(summary)


@pytest.mark.parametrize(
    ("dataset", "items", "why"),
    [
        ("osworld-g:refined", 510, "it has 510 of the 564 items"),
        ("osworld-g", 564, "0 of its items are target:absent, and 54 of the benchmark's"),
        ("showdown-clicks", 558, "its dataset has 558 items, and the benchmark 557"),
        ("screenspot", 1272, "it lacks the tags for the mean of six columns"),
        ("ui-vision", 9, "it has 9 of the 5,479 items"),
    ],
)
def test_a_dataset_that_only_shares_the_name_is_not_the_benchmark(dataset, items, why):
    found = official(singles(items), items // 3, dataset)
    assert (found.unofficial, found.average) == (why, "average per item")
    assert found.accuracy == pytest.approx(1 / 3)


def test_a_selection_of_the_right_size_is_not_the_benchmark():
    datasets = {"showdown-clicks": DatasetInfo(digest="0", left_out=("other",))}
    assert official(singles(557), 500, "showdown-clicks").unofficial is None
    assert official(singles(557), 500, "showdown-clicks", datasets=datasets).unofficial


def test_screenspot_is_the_mean_of_its_columns_by_the_owners_files():
    sizes = {"mobile": 5, "pc": 3, "web": 4}
    items = [
        replace(
            item, screenshot=f"{item.tags[0][6:]}_{item.id}.png", tags=("group:web", item.tags[1])
        )
        for item in tagged(sizes, ui_type=("Text", "Icon"))
    ]
    assert official(items, 5, "screenspot").accuracy == pytest.approx(2 / 6)


def test_a_withheld_score_and_an_unknown_dataset_have_none():
    items = mmbench(20, 20)
    rows = rows_hitting(items[1:], 25, dataset="mmbench-gui")
    summary = summarise(run_of([*rows, answer(items[0], "error", dataset="mmbench-gui")]))
    assert summary.results[0].official is None
    assert "mean" not in str([texts(summary), metrics_csv(summary), tracker_metrics(summary)])
    assert official(items, 25, "mine") is None


def test_the_rules_agree_with_themselves():
    assert len(UI_VISION_CATEGORIES) == 83
    for benchmark in BENCHMARKS.values():
        assert len(set(benchmark.columns)) == len(benchmark.columns)
        if len(benchmark.counts) > 1:
            assert sum(benchmark.counts.values()) == benchmark.items


@pytest.mark.parametrize("screenshots", [8, 60])
def test_the_interval_covers_the_mean_when_parts_share_screenshots(screenshots):
    rng = np.random.default_rng(0)
    clusters = np.repeat(np.arange(screenshots), 8)
    small = np.arange(len(clusters)) % 8 < 2
    parts, covered = [np.flatnonzero(small), np.flatnonzero(~small)], 0
    for _ in range(300):
        ease = rng.choice([0.0, 0.6], screenshots)[clusters]
        right = rng.random(len(clusters)) < ease + np.where(small, 0.35, 0.05)
        low, high = interval_of_mean(right, clusters, parts)
        covered += low <= 0.5 <= high
    assert covered / 300 > 0.915  # 95%, less three standard errors


@settings(max_examples=40)
@given(st.lists(st.tuples(st.booleans(), st.integers(0, 70), st.booleans()), min_size=1))
def test_the_interval_holds_its_mean_and_has_a_width(table):
    right, clusters, side = map(np.array, zip(*table, strict=True))
    parts = [part for part in (np.flatnonzero(side), np.flatnonzero(~side)) if len(part)]
    low, high = interval_of_mean(right, clusters, parts)
    assert 0 <= low <= np.mean([right[part].mean() for part in parts]) <= high <= 1
    assert low < high
    if len(parts) == 1:
        assert (low, high) == interval(right, clusters)
