"""Loading, sampling, importing, rescoring and merging."""

from dataclasses import replace as with_fields

import pytest
from msgspec.structs import replace

from hitbox.datasets.item import first_screenshots
from hitbox.running.rescore import rescore
from hitbox.runs.importers import import_run
from hitbox.runs.merge import merge
from support.layouts import SAVE, load, png, pro_annotation, write

REPLY = '<think>The save icon is at the top left.</think>\n{"coordinate": [100, 300]}'


def timed(benchmark, function, *arguments):
    return benchmark.pedantic(function, arguments, rounds=2)


@pytest.fixture(scope="module", params=[1_000, 100_000])
def labelled(request, tmp_path_factory):
    """Twenty items to a screenshot, as JSON lines and as CSV."""
    numbers = range(request.param)
    files = dict.fromkeys((f"{n // 20}.png" for n in numbers), png())
    files["items.jsonl"] = [SAVE | {"id": n, "screenshot": f"{n // 20}.png"} for n in numbers]
    lines = (f"{n // 20}.png;Save {n};10,5;20;40;20\n" for n in numbers)
    files["labels.csv"] = "screenshot;instruction;x;y;width;height\n" + "".join(lines)
    return write(tmp_path_factory.mktemp("labelled"), files)


def test_load_primitives(benchmark):
    assert len(benchmark(load, "primitives").items) == 994


@pytest.mark.parametrize("file", ["items.jsonl", "labels.csv"])
def test_load(benchmark, labelled, file):
    assert timed(benchmark, load, labelled / file).items


def test_first_screenshots(benchmark, labelled):
    assert len(timed(benchmark, first_screenshots, load(labelled).items, 10)) == 200


@pytest.fixture(scope="module", params=[1_581, 20_000])
def logged(request, tmp_path_factory):
    """The arguments of an import."""
    annotations = [pro_annotation(number) for number in range(request.param)]
    lines = [each | {"pred": [20, 30], "raw_response": REPLY} for each in annotations]
    folder = write(tmp_path_factory.mktemp("logged"), {"a.json": annotations, "log.jsonl": lines})
    return [folder / "log.jsonl"], folder, load(folder / "a.json", need_images=False)


def test_import(benchmark, logged):
    assert timed(benchmark, import_run, *logged).complete


def test_rescore(benchmark, logged):
    run = import_run(*logged)
    assert timed(benchmark, rescore, run, run.folder, {"space": "thousand"}).complete


def test_merge(benchmark, logged):
    run = import_run(*logged)
    shards = [
        with_fields(run, info=replace(run.info, shard=(n + 1, 8)), rows=run.rows[n::8])
        for n in range(8)
    ]
    assert timed(benchmark, merge, shards, run.folder).complete
