"""Sets of chosen primitives, of any size, drawn in several processes."""

import multiprocessing
import os
import signal
import subprocess
import time
from collections import Counter

import pytest

from hitbox.authoring import generation
from hitbox.authoring.generation import Order, generate
from hitbox.core import cores
from hitbox.core.errors import UsageError
from hitbox.datasets.catalog import load_dataset
from hitbox.datasets.item import PRIMITIVES
from support.command import HITBOX, environment


def test_one_primitive_gives_several_sound_pairs_on_a_screen(command, tmp_path):
    made = command("generate", "--seed=5", "--primitive=containment", "--items=24", tmp_path)
    dataset = load_dataset(str(tmp_path))
    items, screens = dataset.items, len(dataset.sizes)
    assert f"Wrote 24 items on {screens} screens" in made.output
    assert screens == len(list(tmp_path.glob("images/*"))) == len(dataset.scenes) < 12
    assert Counter(item.relation for item in items) == {"inside": 12, "outside": 12}
    assert len({(item.screenshot, item.instruction) for item in items}) == 24
    # A button comes again only under the other relation.
    assert len({(item.screenshot, item.target, item.relation) for item in items}) == 24
    assert "24 of 24 items" in command("audit", tmp_path).output


def test_a_screen_gives_one_pair_of_list_entries(tmp_path):
    assert len(generate(tmp_path, Order(5, screens=2, weights={"list_ordinal": 1}))) == 4


def test_primitives_may_be_repeated_or_listed_and_an_odd_count_is_made_up(command, tmp_path):
    chosen = ("--primitive=Proximity, alignment,", "--primitive=proximity")
    assert command("generate", "--seed=5", *chosen, "--items=7", tmp_path).code == 0
    primitives = Counter(item.primitive for item in load_dataset(str(tmp_path)).items)
    assert primitives == {"alignment": 4, "proximity": 4}


def test_a_number_of_items_gives_the_same_set_as_its_screens(tmp_path):
    by_items = generate(tmp_path / "items", Order(5, items=28))
    assert by_items == generate(tmp_path / "screens", Order(5, screens=2))


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--primitive=containment,aligment", f"'aligment': choose from {', '.join(PRIMITIVES)}."),
        ("--primitive=,", "choose from"),
        ("--items=0", "would draw nothing"),
        ("--model=ocr", "add --weak"),
        ("--weak=no-such-run", "no-such-run"),
    ],
)
def test_bad_usage_makes_no_folder(option, message, command, tmp_path):
    refused = command("generate", "--seed=5", option, tmp_path / "new")
    assert (refused.code, message in refused.output) == (2, True)
    assert not (tmp_path / "new").exists()


def test_the_files_are_the_same_in_any_number_of_processes(tmp_path):
    order = Order(5, items=30, weights={"alignment": 2, "rel_pos_vertical": 1})
    for number in (1, 2):
        items = generate(tmp_path / str(number) / "set", order, processes=number)
        assert Counter(i.primitive for i in items) == {"alignment": 20, "rel_pos_vertical": 10}
    one, two = (
        {path.name: path.read_bytes() for path in (tmp_path / number).rglob("*.*")}
        for number in "12"
    )
    assert one == two
    assert not multiprocessing.active_children()


def test_a_worker_that_dies_is_an_error_and_leaves_the_folder_empty(tmp_path):
    def kill_the_workers(share):
        for worker in multiprocessing.active_children():
            worker.kill()

    with pytest.raises(ChildProcessError, match="a worker process died"):
        generate(tmp_path, Order(5, screens=50), kill_the_workers, processes=2)
    assert not list(tmp_path.iterdir())


def test_a_set_too_large_to_read_is_refused_early(tmp_path, monkeypatch):
    monkeypatch.setattr(generation, "SCREENS_TO_FORECAST", 1)
    with pytest.raises(UsageError, match="draw several smaller sets"):
        generate(tmp_path, Order(5, items=10_000_000), processes=1)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("ctrl_c", [True, False], ids=["ctrl-c", "killed"])
def test_a_stopped_command_leaves_no_dataset_and_no_process(ctrl_c, tmp_path):
    process = subprocess.Popen(
        [*HITBOX, "generate", "--seed=5", "--items=5000", tmp_path],
        env=environment(),
        start_new_session=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while not (tmp_path / "images/002.png").exists():
        assert process.poll() is None
        time.sleep(0.02)
    if ctrl_c:
        os.killpg(process.pid, signal.SIGINT)
    else:
        process.kill()
    output, _ = process.communicate(timeout=60)  # the workers hold the pipe until they end
    if ctrl_c:
        assert (process.returncode, output, list(tmp_path.iterdir())) == (130, b"", [])
    with pytest.raises(UsageError, match=r"holds no items\.jsonl"):
        load_dataset(str(tmp_path))


@pytest.mark.parametrize(("quota", "usable"), [("max 100000", 8), ("250000 100000", 3), (None, 8)])
def test_a_container_s_quota_limits_the_cores(quota, usable, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(8), raising=False)
    monkeypatch.setattr(cores, "CPU_QUOTA", tmp_path / "cpu.max")
    if quota:
        cores.CPU_QUOTA.write_text(quota + "\n")
    assert cores.usable_cores() == usable
