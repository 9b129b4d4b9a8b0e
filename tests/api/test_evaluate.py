import asyncio
import os
import pty
import subprocess
import sys
import threading
from functools import partial

import msgspec
import numpy as np
import pytest

import hitbox
from support import command
from support.results import figures, summary, timeless_rows
from support.server import Response, Server, sees_squares
from support.swatches import find_square


def misses_blue(image, instruction):
    return (1, 1) if "blue" in instruction else find_square(image, instruction)


def spec(server, **keys):
    return server.option(**keys).removeprefix("--model=")


def test_a_function_is_scored_and_nothing_is_left_behind(squares, tmp_path, capfd):
    files, threads = set(tmp_path.rglob("*")), set(threading.enumerate())
    result = hitbox.evaluate(misses_blue, squares, condition="blank")
    assert (result.accuracy, result.withheld, result.caveats) == (0.75, None, ())
    assert result.passed
    assert len(result.rows) == 48
    assert result.rows[0].prompt == "<image>the red square"
    wanted = {"accuracy": 0.75, "accuracy/proximity": 0.5, "blank/accuracy": 0, "unanswered": 0}
    assert wanted.items() <= result.metrics.items()
    assert {type(value) for value in result.metrics.values()} == {float}
    assert "75.0%" in repr(result)
    assert "By primitive" in str(result)
    assert set(tmp_path.rglob("*")) == files
    assert capfd.readouterr() == ("", "")
    for thread in set(threading.enumerate()) - threads:
        thread.join(10)
        assert not thread.is_alive()


def test_it_gives_the_rows_and_the_summary_that_pytest_gives(squares, tmp_path):
    with Server(lambda r: "(1, 1)" if "blue" in r.text else sees_squares(r)) as server:
        hitbox.evaluate(spec(server), squares, report_dir="before")
        options = ("--baseline=before", "--max-drop=60%", "--min-accuracy=containment:0.5")
        options += ("--limit=5", "--controls", "--condition=cot+narrow", "--report-dir=suite")
        finished = command.hitbox("run", server.option(), "--dataset=squares", *options, cwd=".")
        keywords = {"baseline": "before", "max_drop": "60%", "min_accuracy": {"containment": 0.5}}
        keywords |= {"limit": 5, "controls": True, "condition": "cot+narrow"}
        kept = hitbox.evaluate(spec(server), squares, report_dir="kept", **keywords)
        in_memory = hitbox.evaluate(spec(server), squares, **keywords)
    assert timeless_rows(tmp_path / "kept") == timeless_rows(tmp_path / "suite")
    assert len(kept.checks) == 4
    for result in (kept, in_memory, hitbox.load_run("suite")):
        plain = msgspec.json.decode(msgspec.json.encode([result.summary, result.rows]))
        assert figures(plain[0]) == figures(summary(tmp_path / "suite"))
        assert figures(plain[1]) == figures(command.rows(tmp_path / "suite"))
        assert result.passed == (finished.code == 0)


def test_it_works_in_a_running_event_loop_and_on_another_thread(squares):
    async def notebook():
        here = hitbox.evaluate(misses_blue, squares)
        return here, await asyncio.to_thread(hitbox.evaluate, find_square, squares)

    assert [result.accuracy for result in asyncio.run(notebook())] == [0.75, 1]


def test_a_second_call_asks_afresh_and_can_be_gated_on_the_first(squares):
    sight = [find_square]
    model = hitbox.from_function(lambda *question: sight[0](*question), name="learner")
    before = hitbox.evaluate(model, squares)
    sight[0] = misses_blue
    after = hitbox.evaluate(model, squares, baseline=before, max_drop=0.02)
    assert (before.accuracy, after.accuracy, after.passed) == (1, 0.75, False)
    assert after.checks[-1].verdict == "fail"


def test_a_batched_function_gets_lists_and_its_own_convention(squares):
    sizes = []

    def thousandths(images, instructions):
        sizes.append(len(images))
        boxes = map(find_square, images, instructions)
        return [(1000 * (x + 10) / 320, 1000 * (y + 10) / 200) for x, y, _, _ in boxes]

    model = hitbox.from_function(thousandths, batch_size=5, space="thousand")
    assert hitbox.evaluate(model, squares).accuracy == 1
    assert (sum(sizes), max(sizes)) == (24, 5)


@pytest.mark.parametrize("reply", [[(1, 1)], None, "no", {"a": 1, "b": 2}, ZeroDivisionError])
def test_a_batch_that_goes_wrong_withholds_the_score(squares, reply):
    def broken(images, instructions):
        if reply is ZeroDivisionError:
            raise reply
        return reply if len(images) > 1 else []

    result = hitbox.evaluate(hitbox.from_function(broken, batch_size=2), squares)
    assert (result.accuracy, result.withheld, result.passed) == (None, "incomplete", False)
    assert {row.outcome for row in result.rows} == {"error"}


@pytest.mark.parametrize("value", [(5, 5, 0.9), b"(1,2)", {5, 6}, [[5, 5]], {"x": 5, "y": 5}, 7])
def test_a_value_of_another_shape_is_an_error_and_not_a_miss(squares, value):
    result = hitbox.evaluate(lambda image, text: value, squares, limit=1)
    assert result.accuracy is None
    assert "returned" in result.rows[0].reason


def test_a_partial_that_changes_folder_and_returns_arrays(squares, tmp_path):
    def wanders(to, image, text):
        os.chdir(to)
        return np.array(find_square(image, text))

    result = hitbox.evaluate(partial(wanders, squares), squares, report_dir="run")
    assert (result.accuracy, result.rows[0].model.endswith("wanders")) == (1, True)
    assert hitbox.load_run(tmp_path / "run").passed


def test_a_run_that_stops_returns_and_can_be_resumed(squares):
    with Server(lambda request: Response(402)) as server:
        stopped = hitbox.evaluate(spec(server), squares, report_dir="run")
        assert stopped.accuracy is None
        assert "add credit" in stopped.summary.stopped
        server.model = sees_squares
        assert hitbox.evaluate(spec(server), squares, report_dir="run", resume=True).accuracy == 1


def test_several_models_have_no_one_accuracy(squares):
    models = [
        hitbox.from_function(find_square, name="a"),
        hitbox.from_function(misses_blue, name="b"),
    ]
    result = hitbox.evaluate(models, squares, select=lambda item: item.primitive == "proximity")
    assert (result.metrics["a/accuracy"], result.score("b").accuracy) == (1, 0.5)
    with pytest.raises(hitbox.UsageError, match="2 scores fit"):
        _ = result.accuracy


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"model": "qwen25v"}, "did you mean"),
        ({"model": 3}, "not a plain function"),
        ({"model": []}, "nothing to score"),
        ({"dataset": "nowhere/at/all"}, "not there"),
        ({"limit": 0}, "no whole number"),
        ({"max_drop": 0.02}, "nothing to compare"),
        ({"max_drop": 2, "baseline": "x"}, "has no unit"),
        ({"max_drop": 0.5, "baseline": "x"}, "could mean"),
        ({"baseline": "nowhere"}, "not a run folder"),
        ({"min_accuracy": {"contanment": 0.5}}, "containment"),
        ({"baseline": False, "max_drop": 0.02}, "name a folder"),
        ({"report_dir": ""}, "name a folder"),
        ({"select": "containment"}, "no function"),
        ({"condition": "blur+masked"}, "put it first"),
        ({"resume": True}, "report_dir"),
        ({"select": lambda item: False}, "keeps no item"),
        ({"base_url": "http://127.0.0.1:9"}, "in memory"),
        ({"condition": "zoom+narrow"}, "each decide the answer"),
        ({"condition": "shuffled+blur"}, "cannot be joined"),
    ],
)
def test_bad_usage_raises_before_any_call(squares, keywords, words):
    calls = []
    given = {"model": lambda *question: calls.append(question), "dataset": squares, **keywords}
    with pytest.raises(hitbox.UsageError, match=words):
        hitbox.evaluate(**given)
    assert not calls


def test_a_terminal_gets_a_progress_bar(squares):
    script = "import hitbox; hitbox.evaluate(lambda image, text: (1, 1), 'squares')"
    ours, theirs = pty.openpty()
    environment = command.environment({"TERM": "xterm"})
    subprocess.run([sys.executable, "-c", script], stderr=theirs, env=environment, check=True)
    assert b"100%" in os.read(ours, 1 << 16)


def test_ctrl_c_writes_the_run_and_is_passed_on(squares, tmp_path):
    script = """
import os, signal, time, hitbox
signal.signal(signal.SIGINT, signal.default_int_handler)
calls = []
def model(image, text):
    calls.append(text)
    if len(calls) == 5:
        os.kill(os.getpid(), signal.SIGINT)
    time.sleep(0.2)
    return (1, 1)
try:
    hitbox.evaluate(model, "squares", report_dir="run")
except KeyboardInterrupt:
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    raise SystemExit(7)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 7
    assert hitbox.load_run("run").summary.stopped == "it was interrupted."
    assert 4 <= len(command.rows(tmp_path / "run")) < 24


def test_a_message_that_names_an_option_gives_its_keyword(squares):
    with pytest.raises(hitbox.UsageError, match="max_drop for --max-drop, baseline for --baseline"):
        hitbox.evaluate(misses_blue, squares, max_drop=0.03)
    silent = hitbox.evaluate(lambda image, instruction: "", squares, limit=1)
    assert str(silent).endswith("In Python, use the keyword max_invalid for --max-invalid.")
