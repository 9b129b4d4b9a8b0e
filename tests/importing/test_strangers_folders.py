"""A run folder that someone else made, or edited."""

import json
import shutil

import pytest

from hitbox.cli import main
from support import swatches
from support.command import hitbox, rows
from support.layouts import write
from support.server import Server

COMMANDS = [
    "report theirs",
    "compare theirs theirs",
    "rescore theirs --report-dir=new",
    "merge theirs --report-dir=new",
]


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("made")
    swatches.write_dataset(folder / "data", screens=2, colours=2)
    with Server() as server:
        options = ("--dataset=data", "--condition=reground", "--shard=1/1", "--report-dir=run")
        assert hitbox("run", server.option(), *options, cwd=folder).code == 0
    return folder / "run"


@pytest.fixture
def theirs(made, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(made, tmp_path / "theirs")


def edit_info(folder, change):
    info = json.loads((folder / "run.json").read_bytes())
    change(info)
    write(folder, {"run.json": json.dumps(info)})


def edit_rows(folder, **fields):
    write(folder, {"results.jsonl": "".join(json.dumps(r | fields) + "\n" for r in rows(folder))})


def assert_all_refuse(said, capsys):
    for command in COMMANDS:
        assert main(command.split()) == 2, command
        assert said in capsys.readouterr().err


@pytest.mark.parametrize(
    ("link", "target"),
    [
        ("baseline", ""),
        ("steering", ""),
        ("steering/m.safetensors", "run.json"),
        *((name, name) for name in ("run.json", "results.jsonl", "calls.jsonl", ".lock")),
    ],
)
def test_no_link_is_followed(theirs, made, link, target, capsys):
    (theirs / link).parent.mkdir(exist_ok=True)
    (theirs / link).unlink(missing_ok=True)
    (theirs / link).symlink_to(made / target)
    assert_all_refuse(f"{link} is a link", capsys)


def test_resuming_follows_no_link(theirs, made):
    edit_info(theirs, lambda info: info.update(resumable=True))
    (theirs / "baseline").symlink_to(made)
    finished = hitbox("run", "--limit=1", "--resume", "--report-dir=theirs", cwd=theirs.parent)
    assert finished.code == 4
    assert "baseline is a link" in finished.output


def test_the_folder_itself_may_be_a_link(theirs):
    (theirs.parent / "latest").symlink_to(theirs)
    assert main(["report", "latest"]) == 0


def test_a_new_run_leaves_a_stored_baseline_alone(theirs, made, capsys):
    shutil.copytree(made, "project/baseline")
    assert main(["rescore", "theirs", "--report-dir=project"]) == 2
    assert "baseline holds a run" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("resize", [1]),
        ("resize", "none-such"),
        ("resize", {"factor": 0}),
        ("refusal", 0),
        ("image_token_factor", "two"),
        ("space", {}),
    ],
)
def test_a_damaged_card_is_named(theirs, key, value, capsys):
    edit_info(theirs, lambda info: info["cards"]["m"].update({key: value}))
    assert_all_refuse("run.json, the card of m", capsys)


@pytest.mark.parametrize("fields", [{"size": [-5, 10]}, {"input_tokens": 10**400}])
def test_an_impossible_number_is_named(theirs, fields, capsys):
    edit_rows(theirs, **fields)
    assert_all_refuse("results.jsonl, line 1, is damaged", capsys)


def test_rows_without_a_size_keep_their_points(theirs):
    edit_rows(theirs, size=[0, 0])
    main(["rescore", "theirs", "--report-dir=new"])
    assert [row["point"] for row in rows("new")] == [row["point"] for row in rows(theirs)]
