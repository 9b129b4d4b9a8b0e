"""Other people's real runs, and the figures that they are known to give."""

import json
from collections import Counter

import pytest

from hitbox.cli import main
from hitbox.runs.folder import read_run
from hitbox.runs.importers import import_run
from support.command import hitbox, read_lines, rows
from support.layouts import load, write


@pytest.fixture(scope="module")
def runs(reference_data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    mai, dataset = reference_data / "mai-ui-8b", f"--dataset={reference_data}/screenspot-pro"
    for name, *arguments in [
        ("local", mai / "local.json", dataset),
        ("server", mai / "server.jsonl"),
        ("alone", mai / "local.json"),
    ]:
        imported = hitbox("import", *arguments, f"--report-dir={name}", cwd=folder)
        assert imported.code == 0, imported.output
    return folder


def outcomes(folder, condition="plain"):
    return Counter(row["outcome"] for row in rows(folder) if row["condition"] == condition)


def test_the_stored_points_give_the_published_scores(runs):
    assert outcomes(runs / "local") == outcomes(runs / "alone") == {"hit": 1046, "miss": 535}
    assert outcomes(runs / "server") == {"hit": 1060, "miss": 521}


def test_each_group_has_the_figures_of_the_log(runs, reference_data):
    metrics = json.loads((reference_data / "mai-ui-8b/local.json").read_bytes())["metrics"]
    imported = rows(runs / "local")
    for group, stored in metrics["leaderboard_simple_style"].items():
        for kind in ("text", "icon"):
            cell = [row for row in imported if {group, f"ui_type:{kind}"} <= set(row["tags"])]
            hits = sum(row["outcome"] == "hit" for row in cell)
            assert hits / len(cell) == pytest.approx(stored[f"{kind}_acc"])


@pytest.mark.parametrize("pair", [("local", "server"), ("server", "local"), ("alone", "server")])
def test_one_model_twice_passes_the_gate(runs, pair):
    compared = hitbox("compare", *pair, cwd=runs)
    assert compared.code == 0, compared.output


def test_completeness_is_claimed_only_with_a_dataset(runs):
    assert "Completeness is unknown" in (runs / "server/summary.md").read_text()
    assert "Completeness is unknown" not in (runs / "local/summary.md").read_text()


def test_replies_read_as_thousandths_agree_and_as_pixels_fire_the_audit(runs):
    right = hitbox("rescore", "local", "--space=thousand", "--report-dir=right", cwd=runs)
    assert (right.code, outcomes(runs / "right")["hit"]) == (0, 1046)
    wrong = hitbox("rescore", "right", "--space=pixel", "--report-dir=wrong", cwd=runs)
    assert (wrong.code, outcomes(runs / "wrong")["hit"]) == (1, 13)
    assert "space: thousand" in wrong.output


def test_a_space_needs_sizes(runs):
    refused = hitbox("rescore", "alone", "--space=thousand", "--report-dir=no", cwd=runs)
    assert (refused.code, (runs / "no").exists()) == (2, False)
    assert "import them with --dataset" in refused.output


def test_claude_with_and_without_marks(reference_data, tmp_path):
    released = reference_data / "gui-primitives/claude-opus-4-7"
    files = [released / "iv_som.jsonl", released / "diagnostic.jsonl"]
    imported = hitbox("import", *files, "--report-dir=both", cwd=tmp_path)
    assert imported.code == 0, imported.output
    run = read_run(tmp_path / "both")
    plain, marks = ({r.item for r in run.rows_of(p) if r.outcome == "hit"} for p in run.info.plan)
    assert list(run.info.cards) == ["claude-opus-4-7"]
    assert [(p.condition, len(p.items)) for p in run.info.plan] == [("plain", 196), ("marks", 196)]
    assert (len(plain), len(marks), len(plain - marks), len(marks - plain)) == (61, 79, 38, 56)
    assert "| marks | 196 | 40.3% |" in (tmp_path / "both/summary.md").read_text()

    alone = hitbox("import", files[0], "--space=pixel", "--report-dir=marks", cwd=tmp_path)
    assert outcomes(tmp_path / "marks")["hit"] == 79
    board = hitbox("report", "both", "marks", "--report-dir=board", cwd=tmp_path)
    assert "it chose between marks" in " ".join(board.output.split())
    assert "upper bound" in alone.output


@pytest.mark.parametrize(
    ("name", "dataset", "expected"),
    [
        ("8b", "screenspot-pro", {"hit": 1157, "miss": 423, "invalid": 1}),
        ("8b-zoomin", "screenspot-pro", {"hit": 1273, "miss": 307, "invalid": 1}),
        ("8b-screenspot-v2", "screenspot-v2", {"hit": 1203, "miss": 69}),
    ],
)
def test_kv_ground_imports_whole(reference_data, tmp_path, name, dataset, expected):
    log = reference_data / f"kv-ground/{name}.json"
    assert main(["import", str(log), f"--report-dir={tmp_path}/run"]) == 0
    assert outcomes(tmp_path / "run") == expected
    assert {(row["dataset"], row["reply"][:11]) for row in rows(tmp_path / "run")} == {
        (dataset, "<tool_call>")
    }


def test_osworld_g_differs_from_its_own_verdict_only_on_polygons(reference_data, tmp_path):
    """MAI-UI's script takes a polygon's first four numbers for a box."""
    log = reference_data / "osworld-g/mai-ui-8b.jsonl"
    theirs = {line["id"] for line in read_lines(log) if line["correctness"] == "correct"}
    dataset = load(reference_data / "osworld-g/annotations.json", need_images=False)
    for run in (import_run([log], tmp_path), import_run([log], tmp_path, dataset)):
        ours = {row.item for row in run.rows if row.outcome == "hit"}
        assert (len(run.rows), run.complete, len(ours), len(theirs)) == (564, True, 359, 348)
        assert theirs - ours == {"Cf4yF5Buvk-1"}
        assert all(row.polygon for row in run.rows if row.item in ours ^ theirs)
        assert sum("40 polygons" in note for note in run.info.notes) == 1
        assert not any("another box" in note for note in run.info.notes)


def test_without_ids_every_result_still_finds_its_item(reference_data, runs, tmp_path):
    """As lmms-eval would log the same replies: instructions alone, 72 of them shared."""
    details = json.loads((reference_data / "mai-ui-8b/local.json").read_bytes())["details"]
    samples = [
        {
            "doc_id": number,
            "target": record["prompt_to_evaluate"],
            "filtered_resps": [record["raw_response"]],
            "screenspot_pro_action_acc": {"ui_type": record["ui_type"]},
        }
        for number, record in enumerate(details)
    ]
    nameless = [{key: each[key] for key in each if key != "id"} for each in details]
    write(tmp_path, {"samples.jsonl": samples[::-1], "parallel.json": {"details": nameless}})
    dataset = load(reference_data / "screenspot-pro", need_images=False)
    expected = {row["item"]: row["reply"] for row in read_lines(runs / "local/results.jsonl")}
    for name in ("samples.jsonl", "parallel.json"):
        run = import_run([tmp_path / name], tmp_path, dataset, convention={"space": "thousand"})
        assert {row.item: row.reply for row in run.rows} == expected


def test_screenspots_groups_are_the_owners_files(reference_data, tmp_path):
    log = reference_data / "kv-ground/8b-screenspot-v2.json"
    assert main(["import", str(log), f"--report-dir={tmp_path}/run"]) == 0
    tags = [tag for row in rows(tmp_path / "run") for tag in row["tags"]]
    assert [tags.count(f"group:{each}") for each in ("mobile", "desktop", "web")] == [501, 334, 437]
