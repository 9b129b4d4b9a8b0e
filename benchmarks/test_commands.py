"""Each reader and command in a process of its own, at a tenth of its usual size and at ten times.

The times are processor times. Each case also prints its peak memory.
"""

import math
import resource
import shutil
import subprocess
import sys
from functools import partial

import inputs
import pytest
from msgspec.structs import replace

from hitbox.datasets.catalog import published_datasets
from hitbox.models.cards.loading import load_card
from hitbox.runs.run import Run
from hitbox.training.answers import right_answer
from hitbox.training.formats import FORMATS
from hitbox.training.truth import GroundTruth
from support.benchmarks import mmbench, rows_hitting, saved
from support.command import environment
from support.layouts import write
from support.simulation import run_of, save, singles

LOAD = ["-c", "import sys, hitbox.datasets.catalog as c; c.load_dataset(sys.argv[1])"]
HITBOX = ["-m", "hitbox"]
EXPORT = [*HITBOX, "export", ".", "--model=qwen25vl", "--out=out"]
IMPORT = [*HITBOX, "import", "log.jsonl", "--report-dir=out"]
MATCHED = [*IMPORT, "--dataset=a.json"]
TABLE = [*HITBOX, "table", *"012345", "--intervals"]
REWARD = [
    "-c",
    "import hitbox, json; assert all(hitbox.reward(*json.loads(line)) for line in open('a.jsonl'))",
]
# A process starts with its parent's peak memory as its own, so a small one stands between.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=sys.stderr, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def files(writer):
    return lambda folder, number: write(folder, writer(number))


def replies(folder, number, sentences=10):
    card, lines = load_card("qwen25vl"), []
    thought = f"<think>{'It is not the one at (12, 40), in row 3. ' * sentences}</think>"
    for item in singles(number):
        truth = GroundTruth.of(card, item)
        lines.append([thought + right_answer(truth), truth.text])
    write(folder, {"a.jsonl": lines})


def runs(count, folder, number):
    items = mmbench(number // 2, number - number // 2)
    for n in range(count):
        saved(folder / str(n), rows_hitting(items, lambda i: i % 3, model=str(n), dataset="d"))


def shards(count, folder, number):
    whole = run_of(rows_hitting(mmbench(number // 2, number - number // 2), lambda i: i % 3))
    for n in range(count):
        info = replace(whole.info, shard=(n + 1, count))
        save(Run(info, whole.rows[n::count], folder / str(n)))


USUAL_ITEMS = {
    **dict.fromkeys(("own", "spreadsheet", "xlsx", "label_studio", "label_studio_csv"), 2000),
    **dict.fromkeys(("labelme", "labelme_embedded"), 2000),
    **{
        name.replace("-", "_"): dataset.items
        for name, dataset in published_datasets()[0].items()
        if not dataset.short_for
    },
}
# By name: the usual number of items, what writes the input, and Python's arguments.
JOBS = {
    **{
        f"read {name}": (usual, files(getattr(inputs, name)), [*LOAD, "."])
        for name, usual in USUAL_ITEMS.items()
    },
    "read xlsx styled": (200, files(inputs.xlsx_styled_to_the_end), [*LOAD, "."]),
    "read ui_vision pairs": (5479, files(inputs.ui_vision), [*LOAD, ".:pairs"]),
    **{
        f"export {name}": (2000, files(inputs.own_padded), [*EXPORT, f"--format={name}"])
        for name in FORMATS
    },
    "export validation": (2000, files(inputs.own_padded), [*EXPORT, "--validation=10%"]),
    "export polygons": (200, files(inputs.own_outlined), EXPORT),
    "export 4k": (5, files(inputs.own_4k), EXPORT),
    "reward": (4096, replies, REWARD),
    "reward by length": (200, lambda folder, length: replies(folder, 1000, length), REWARD),
    "import script": (1581, files(inputs.script_log), IMPORT),
    "import kv_ground": (1581, files(inputs.kv_ground_log), MATCHED),
    "import lmms_eval": (1581, files(inputs.lmms_eval_log), [*MATCHED, "--space=pixel"]),
    "import gui_primitives": (994, files(inputs.gui_primitives_log), IMPORT),
    **{
        f"table {name}": (3594, partial(runs, 6), [*TABLE, f"--format={name}"])
        for name in ("markdown", "latex", "csv")
    },
    "compare": (3594, partial(runs, 2), [*HITBOX, "compare", "0", "1"]),
    "merge": (3594, partial(shards, 8), [*HITBOX, "merge", *"01234567", "--report-dir=out"]),
    "load_run": (3594, partial(runs, 1), ["-c", "import hitbox; hitbox.load_run('0').metrics"]),
}


def processor_time():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@pytest.mark.benchmark(timer=processor_time)
@pytest.mark.parametrize("times", [0.1, 10])
@pytest.mark.parametrize("job", JOBS, ids=lambda job: job.replace(" ", "_"))
def test_process(benchmark, tmp_path, capsys, job, times):
    usual, prepare, arguments = JOBS[job]
    prepare(folder := tmp_path / "input", number := math.ceil(usual * times))
    command = [sys.executable, "-c", MEASURE, sys.executable, *arguments]
    options = {"cwd": folder, "env": environment({"HF_HOME": str(tmp_path / "cache")})}
    peak = int(benchmark.pedantic(subprocess.check_output, (command,), options))
    benchmark.extra_info["peak_mib"] = peak = peak >> (20 if sys.platform == "darwin" else 10)
    with capsys.disabled():
        print(f"\n{job}, {number:,}: {peak} MiB", end=" ")
    shutil.rmtree(tmp_path)  # some inputs take a gigabyte
