"""`hitbox report`, for one run and for several."""

import json
import random

import pytest
from msgspec.structs import replace
from PIL import Image
from playwright.sync_api import expect

from hitbox.cli import main
from hitbox.runs.folder import hold, read_run
from hitbox.runs.screenshots import keep_screenshots
from support.command import hitbox
from support.simulation import (
    answer,
    answers,
    benchmark,
    hitting,
    publish,
    right,
    run_of,
    save,
    singles,
)

ITEMS = benchmark(screens=12)
DOWNSTREAM = [
    replace(item, target=(*item.target[:2], item.target[2] + index % 30, item.target[3]))
    for index, item in enumerate(singles(120))
]


@pytest.fixture
def report(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        code = main(["report", *map(str, arguments)])
        return code, " ".join("".join(capsys.readouterr()).split())

    return run


def scoring(share, items=ITEMS, **fields):
    ids = random.Random(share).sample([item.id for item in items], round(share * len(items)))
    return answers(items, hitting(set(ids)), **fields)


def saved(folder, rows, **options):
    save(run_of(rows, folder, **options))
    return folder


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def leaderboard(tmp_path):
    return json.loads((tmp_path / "reports" / "leaderboard" / "leaderboard.json").read_text())


def test_every_report_is_rebuilt_from_the_rows_alone(tmp_path):
    folder = tmp_path / "run"
    publish(read_run(saved(folder, scoring(0.5))))
    names = ("report.html", "summary.json", "summary.md", "metrics.csv")
    before = [(folder / name).read_bytes() for name in names]
    for name in names:
        (folder / name).unlink()
    finished = hitbox("report", "run", cwd=tmp_path)
    assert finished.code == 0
    assert "50.0%" in finished.output
    assert [(folder / name).read_bytes() for name in names] == before


def test_a_mistyped_folder_is_refused_and_not_made(report, tmp_path):
    saved(tmp_path / "a", scoring(0.5))
    for arguments in (["typo"], ["a", "typo"]):
        code, output = report(*arguments)
        assert code == 2
        assert "typo is not a run folder" in output
    assert [path.name for path in tmp_path.iterdir()] == ["a"]


def test_a_run_in_progress_is_left_alone(report, tmp_path):
    with hold(saved(tmp_path / "a", scoring(0.5)), new=False):
        code, output = report("a")
    assert code == 2
    assert "another run is writing" in output


def test_a_strangers_paths_and_links_lead_nowhere(report, tmp_path):
    private = tmp_path / "private.png"
    Image.new("RGB", (9, 9)).save(private)
    original = private.read_bytes()
    items = [replace(item, screenshot="../private.png") for item in singles(2)]
    folder = saved(tmp_path / "run", answers(items, right))
    keep_screenshots(folder, {("d", "../private.png"): private})
    (copy,) = (folder / "screenshots").iterdir()
    copy.unlink()
    for path in (copy, folder / "report.html"):
        path.symlink_to(private)
    assert report("run")[0] == report("run", "--report-dir=board")[0] == 0
    assert private.read_bytes() == original
    assert copy.name not in (folder / "report.html").read_text("utf-8")
    assert not (tmp_path / "board" / "screenshots").exists()


def test_only_comparable_runs_are_ranked_and_none_is_touched(report, tmp_path):
    runs = tmp_path / "runs"
    for name, share in {"low": 0.2, "top": 0.8, "near": 0.78}.items():
        saved(runs / name, scoring(share, model=name))
    perfect = {
        "cut": [answer(ITEMS[0], "error", model="cut"), *answers(ITEMS[1:], right, model="cut")],
        "fewer": answers(ITEMS[14:], right, model="fewer"),
        "redrawn": [replace(r, image_hash="new") for r in answers(ITEMS, right, model="redrawn")],
        "swapped": answers(ITEMS, lambda item: right(item)[::-1], model="swapped"),
    }
    for name, rows in perfect.items():
        saved(runs / name, rows)
    before = contents(runs)
    code, output = report(*sorted(runs.iterdir()))
    assert code == 0
    assert contents(runs) == before
    (board,) = leaderboard(tmp_path)["boards"]
    ties = [(each["rank"], each["model"], each["tied_with"]) for each in board["ranked"]]
    assert ties == [(1, "top", ["near"]), (2, "near", ["top"]), (3, "low", [])]
    assert {each["model"]: each["reason"] for each in board["unranked"]} == {
        "cut": "incomplete",
        "fewer": "it has 154 items, and the ranked runs 168",
        "redrawn": "its items or their pixels differ from those of the ranked runs",
        "swapped": "frame audit failed",
    }
    assert "1. top 168 79.8%" in output
    assert "Not ranked on d" in output


def test_runs_of_one_model_are_named_by_their_folders(report, tmp_path):
    for name in ("fp16", "int4"):
        saved(tmp_path / name, scoring(0.5))
    report("fp16", "int4", "./fp16")
    ranked = leaderboard(tmp_path)["boards"][0]["ranked"]
    assert [(each["rank"], each["model"]) for each in ranked] == [(1, "m (fp16)"), (1, "m (int4)")]


def test_a_leaderboard_replaces_only_another_leaderboard(report, tmp_path):
    for name, colour in (("a", "red"), ("b", "blue")):
        Image.new("RGB", (9, 9), colour).save(tmp_path / f"{name}.png")
        keep_screenshots(
            saved(tmp_path / name, scoring(0.5)), {("d", "0.png"): tmp_path / f"{name}.png"}
        )
        assert report(name, "--report-dir=board")[0] == 0
        (copy,) = (tmp_path / "board" / "screenshots").iterdir()
        assert copy.read_bytes() == (tmp_path / f"{name}.png").read_bytes()
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "report.html").write_text("my own")
    before = contents(tmp_path)
    for folder in ("a", "mine"):
        code, output = report("a", "b", f"--report-dir={folder}")
        assert code == 2
        assert "pick a new --report-dir" in output
    assert contents(tmp_path) == before


def test_two_models_are_too_few_to_correlate(report, tmp_path):
    rows = [
        row
        for model, share in (("a", 0.3), ("b", 0.6))
        for row in scoring(share, model=model)
        + scoring(share, DOWNSTREAM, model=model, dataset="e")
    ]
    _, output = report(saved(tmp_path / "run", rows))
    assert "Leaderboard on e" in output
    assert "it needs 3 models ranked on both" in output


def test_models_are_joined_by_name_across_runs_and_charted(report, visit, tmp_path):
    shares = {"a": (0.9, 0.7), "b": (0.7, 0.4), "c": (0.5, 0.5), "d": (0.3, 0.2), "e": (0.1, 0)}
    for model, (first, second) in shares.items():
        saved(tmp_path / f"{model}2", scoring(second, DOWNSTREAM, model=model, dataset="pro"))
        saved(tmp_path / f"{model}1", scoring(first, model=model, dataset="primitives"))
    _, output = report(*sorted(tmp_path.iterdir(), reverse=True), "--report-dir=board")
    assert "Correlation of primitives with pro" in output
    assert "overall 5 +0.9000 0.083" in output
    assert "Not identified: e (it has no hits)." in output

    page = visit(tmp_path / "board", size=(1400, 4000))
    expect(page.locator(".chart.js-plotly-plot")).to_have_count(6)
    first, heatmap, _, scatter, forest, _ = page.locator(".chart").evaluate_all(
        "charts => charts.map(chart => ({...chart.data[0], ...chart.layout, traces: chart.data}))"
    )
    assert first["yaxis"]["ticktext"] == ["1. a", "2. b", "3. c", "4. d", "5. e"]
    assert [len(row) for row in heatmap["z"]] == [7] * 5
    assert {point["name"]: point["y"][0] for point in scatter["traces"]} == pytest.approx(
        {model: second for model, (_, second) in shares.items()}
    )
    assert forest["yaxis"]["ticktext"] == ["c", "b", "d", "log2 of the target's area"]
    page.get_by_role("link", name="Clicks").click()
    expect(page.locator(".case.chosen .pin.click")).to_have_count(5)
