"""Other people's real runs, against the figures that they published."""

import json
import re

import pytest

from hitbox.datasets.catalog import load_dataset
from hitbox.runs.importers import import_run
from support.command import hitbox
from support.gate_trials import decide
from support.simulation import run_of, save, summarise


@pytest.fixture(scope="module")
def claude(reference_data, tmp_path_factory):
    files = sorted((reference_data / "gui-primitives/claude-opus-4-7").iterdir())
    return import_run(files, tmp_path_factory.mktemp("claude"))


@pytest.fixture(scope="module")
def mai(reference_data, tmp_path_factory):
    dataset = load_dataset(str(reference_data / "screenspot-pro"), need_images=False)
    return [
        import_run([reference_data / "mai-ui-8b" / name], tmp_path_factory.mktemp("mai"), dataset)
        for name in ("local.json", "server.jsonl")
    ]


def test_claude_with_and_without_marks(claude):
    summary = summarise(claude)
    plain, marks = summary.results
    assert (plain.score.hits, marks.score.hits, marks.score.n, marks.chance) == (61, 79, 196, 0.5)
    change = summary.comparisons[0].overall
    assert (change.lost, change.gained, change.significant) == (38, 56, False)
    assert change.mcnemar_p == pytest.approx(0.079, abs=0.001)
    assert [each.kind for each in summary.diagnoses] == ["finds_neither"]


def test_claude_on_the_clean_split(claude, reference_data):
    splits = json.loads((reference_data / "gui-primitives/splits.json").read_bytes())
    clean = splits["human_verified_clean"]
    rows = [row for row in claude.rows if row.condition == "plain" and row.item in clean]
    overall = summarise(run_of(rows)).results[0].slices[0]
    assert (overall.score.hits, overall.score.n) == (60, 185)
    assert overall.candidates.target + overall.candidates.distractor == 62


def test_mai_ui_gives_the_tables_of_its_own_log(mai, reference_data):
    metrics = json.loads((reference_data / "mai-ui-8b/local.json").read_bytes())["metrics"]
    scores = {each.name: each.score for each in summarise(mai[0]).results[0].slices}
    assert (scores["overall"].hits, scores["overall"].n) == (1046, 1581)
    stored = metrics["leaderboard_simple_style"] | metrics["leaderboard_detailed_style"]
    assert len(stored) == 6 + 26
    for name, figures in stored.items():
        name = name.replace("app:", "application:")
        assert scores[name].accuracy == pytest.approx(figures["action_acc"])
        for kind in ("text", "icon"):
            score = scores.get(f"{name}+ui_type:{kind}")
            assert (score.accuracy if score else 0) == pytest.approx(figures[f"{kind}_acc"])


@pytest.mark.parametrize(
    ("order", "flips"), [(1, "32 lost, 46 gained"), (-1, "46 lost, 32 gained")]
)
def test_two_runs_of_mai_ui_pass_the_gate_either_way(mai, tmp_path, order, flips):
    for run in mai:
        save(run)
    result = hitbox("compare", *(run.folder for run in mai[::order]), "-v", cwd=tmp_path)
    assert result.code == 0
    said = " ".join(result.output.split())
    assert flips in said
    assert re.search(r"^overall +ok .* 0\.141$", result.output, re.MULTILINE)
    assert "no image hashes" in said
    assert "unset" not in said


def test_mai_ui_is_shown_to_be_within_two_points_of_itself_but_not_within_one(mai):
    local, served = (run.rows for run in mai)
    assert decide(local, served, "2%").verdict == decide(served, local, "2%").verdict == "pass"
    assert decide(served, local, "1%").verdict == "inconclusive"
    assert round(decide(served, local).drops[0].most_drop, 3) == 0.018
