"""Sampling and rescoring. test_commands.py times the readers, importing and merging."""

import inputs
import pytest

from hitbox.datasets.item import first_screenshots
from hitbox.running.rescore import rescore
from hitbox.runs.importers import import_run
from support.layouts import load, write


def timed(benchmark, function, *arguments):
    return benchmark.pedantic(function, arguments, rounds=2)


def test_load_primitives(benchmark):
    assert len(benchmark(load, "primitives").items) == 994


@pytest.mark.parametrize("number", [1_000, 100_000])
def test_first_screenshots(benchmark, tmp_path, number):
    items = load(write(tmp_path, inputs.own(number))).items
    assert len(timed(benchmark, first_screenshots, items, 10)) == 100


@pytest.mark.parametrize("number", [1_581, 20_000])
def test_rescore(benchmark, tmp_path, number):
    run = import_run([write(tmp_path, inputs.script_log(number)) / "log.jsonl"], tmp_path)
    assert timed(benchmark, rescore, run, run.folder, {"space": "thousand"}).complete
