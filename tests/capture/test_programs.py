"""Captures a real GTK program, Geany, and a real Qt one, FeatherPad."""

import io
import json
import shutil
import subprocess
import sys
import threading
import time
from copy import deepcopy
from pathlib import Path

import psutil
import pytest

from hitbox.authoring.capture.pages import Page, Recipe
from hitbox.authoring.capture.programs import confirming, visiting
from hitbox.authoring.capture.programs.desktop import PACKAGES
from hitbox.authoring.capture.programs.elements import Layout
from hitbox.authoring.capture.programs.watchdog import MARK
from hitbox.authoring.capture.secrets import Secrets
from hitbox.cli import main
from hitbox.core.geometry import contains
from hitbox.datasets.catalog import load_dataset
from support.command import HITBOX

needs_programs = pytest.mark.skipif(
    not all(map(shutil.which, [*PACKAGES, "geany", "featherpad"])),
    reason="no virtual desktop: install the packages that .ci/run lists",
)
SMALL = {"viewport": [1200, 600], "pairs": 0}


@pytest.fixture
def recipe(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OF_THIS_TEST", str(tmp_path))
    Path("notes.txt").write_text("Some notes")

    def write(*pages, **keys):
        Path("recipe.yaml").write_text(json.dumps({"pages": pages, **SMALL, **keys}))
        return ["capture", "recipe.yaml", "--out=out"]

    yield write
    assert wait_until(lambda: not left_running()), left_running()


def wait_until(found):
    deadline = time.monotonic() + 120
    while not (result := found()) and time.monotonic() < deadline:
        time.sleep(0.1)
    return result


def left_running():
    found = [each.info for each in psutil.process_iter(["name", "environ"])]
    marked = [each for each in found if MARK in (each["environ"] or {})]
    return [
        each["name"] for each in marked if each["environ"].get("OF_THIS_TEST") == str(Path.cwd())
    ]


@needs_programs
@pytest.mark.parametrize(
    ("command", "target", "steps"),
    [
        ("geany notes.txt", "role=button[name=New]", [{"click": "role=tab[name=Symbols]"}]),
        # This launcher has ended, and its child has left its session, before the window opens.
        ("setsid --fork sh -c 'sleep 1; featherpad notes.txt'", "New", [{"press": "Control+j"}]),
    ],
)
def test_a_real_program_is_captured(recipe, command, target, steps):
    items = [
        {"instruction": "Start an empty document", "target": target},
        {"instruction": "See what I can do with files", "target": "text=File"},
        {"instruction": "Make the words bold", "target": "Bold", "absent": True},
    ]
    page = {"command": command, "steps": steps, "items": items}
    assert main([*recipe(page, direct=2), "--yes"]) == 0
    new, menu, absent, *direct = load_dataset("out").items
    assert (new.size, absent.target, len(direct)) == ((1200, 600), None, 2)
    assert "ui_type:icon" in new.tags
    # Both programs have their first button under their first menu, below the title bar.
    assert contains(menu.target, (20, 33))
    assert contains(new.target, (20, 65))


@needs_programs
@pytest.mark.parametrize("name", ["geany", "featherpad"])
def test_a_control_is_confirmed_however_late_either_side_gets_to_run(recipe, monkeypatch, name):
    page = Page(command=(name, "notes.txt"))
    small = Recipe(pages=(page,), viewport=(700, 400))
    with visiting.running_program(small, page, Path(), "page") as program:
        desktop, move = program.desktop, program.desktop.move
        shot = program.shoot(page, Secrets())
        box = Layout(program.tree(), desktop.size, 1).select("role=button[name=New]")[0].box

        (process := psutil.Process(program.process.pid)).suspend()
        (timer := threading.Timer(3, process.resume)).start()
        assert shot.confirms(box)
        timer.join()

        def move_and_miss_the_moment(point):
            move(point)
            if contains(box, point):  # the tooltip is up before hitbox looks
                desktop.clock.wait_until(lambda: desktop.windows() - windows, 3, 0.2)

        shot, windows = program.shoot(page, Secrets()), desktop.windows()
        monkeypatch.setattr(desktop, "move", move_and_miss_the_moment)
        assert shot.confirms(box)


@needs_programs
def test_a_command_that_ends_without_a_window_is_not_waited_for(recipe, capsys):
    assert main([*recipe({"command": "geany --version"}), "--yes"]) == 2
    assert "page 1 ended and left no window (geany " in capsys.readouterr().err


@needs_programs
def test_a_tree_with_shifted_boxes_confirms_no_wrong_target(recipe, monkeypatch):
    page = Page(command=("featherpad", "notes.txt"))
    small = Recipe(pages=(page,), viewport=(700, 400))
    with visiting.running_program(small, page, Path(), "page") as program:
        shot, root = program.shoot(page, Secrets()), program.tree()
        layout = Layout(root, program.desktop.size, 1)
        true = {name: layout.select(name)[0].box for name in ("New", "Find", "Replace", "Help")}
        assert all(map(shot.confirms, true.values()))
        # A shorter wait can only refuse more, and a wrong box that lights up does so at once.
        monkeypatch.setattr(confirming, "PATIENCE", (0.15,))
        pitch = true["Replace"][0] - true["Find"][0]
        for shift in [(0, 27), (0, -22), (pitch, 0), (-pitch, 0), (pitch // 2, 0), (9, 9)]:
            lying = deepcopy(root)
            for node in lying.descendants():
                node.box = tuple(side + shift[i % 2] for i, side in enumerate(node.box))
            monkeypatch.setattr(visiting, "read_tree", lambda bus, tree=lying: tree)
            shot, layout = program.shoot(page, Secrets()), Layout(lying, program.desktop.size, 1)
            for name in true:
                for node in layout.select(name):
                    assert not shot.confirms(node.box), (name, shift)


@needs_programs
def test_nothing_is_left_running_when_a_program_fails(recipe, capsys):
    stray = "setsid sh -c 'sleep 600 &'; echo no such document >&2; exit 3"
    assert main([*recipe({"command": ["sh", "-c", stray]}), "--yes"]) == 2
    assert "page 1 ended with status 3 (no such document)" in capsys.readouterr().err
    assert not left_running()


@needs_programs
def test_nothing_is_left_running_of_a_program_that_clears_its_variables(recipe, monkeypatch):
    monkeypatch.setattr(visiting, "WINDOW_SECONDS", 1)
    script = "sleep 600 & echo $! > pid; wait"
    assert main([*recipe({"command": ["env", "-i", "/bin/sh", "-c", script]}), "--yes"]) == 2
    stat = Path("/proc", Path("pid").read_text().strip(), "cmdline")
    assert wait_until(lambda: not stat.exists() or not stat.read_bytes())


@needs_programs
def test_nothing_is_left_running_when_hitbox_is_killed(recipe):
    with subprocess.Popen([*HITBOX, *recipe({"command": "sleep 600"}), "--yes"]) as process:
        started = wait_until(lambda: "sleep" in left_running())
        process.kill()
    assert started


@pytest.mark.parametrize("answer", ["", "n\n"])
def test_a_command_is_shown_and_runs_only_with_consent(recipe, monkeypatch, capsys, answer):
    monkeypatch.setattr(sys, "stdin", io.StringIO(answer))
    assert main(recipe({"command": "touch 'it ran'", "env": {"LD_PRELOAD": "x.so"}})) == 2
    output = capsys.readouterr()
    assert "recipe.yaml: LD_PRELOAD=x.so touch 'it ran'" in output.out
    assert "add --yes" in output.err
    assert not Path("it ran").exists()


def test_a_missing_system_package_is_named(recipe, monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
    assert main([*recipe({"command": "geany"}), "--yes"]) == 2
    assert "apt install xvfb openbox dbus xdotool at-spi2-core" in capsys.readouterr().err
