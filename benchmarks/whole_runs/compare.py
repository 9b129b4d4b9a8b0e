"""Time whole hitbox processes against the floor, and against Inspect AI and lmms-eval.

Each section prints its own table. Name some to run only those: python compare.py served resized
"""

import compileall
import os
import shutil
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import harnesses
import workloads
from harnesses import HITBOX, IN_FLIGHT
from measuring import median_of, mock_server, served, timed
from PIL import Image

import hitbox
from hitbox.models.cards.loading import load_card

DELAY = 0.2
ROUNDS = 3
RESIZE = "resize={factor: 28, max_pixels: 12845056}"


def against_peers(server, dataset, items, scratch):
    """Peers read their task, and lmms-eval its items, from the folder that they run in."""
    folder = shutil.copytree(harnesses.TASKS, scratch / "tasks", dirs_exist_ok=True)
    shutil.copy(dataset / "items.jsonl", folder)
    floor = items / IN_FLIGHT * DELAY
    print(f"\n{items} items of {dataset.name}; floor {floor:.2f} s")
    print("harness     process  x hitbox  to first  first to last  x floor  peak MiB")
    own = None
    for harness in (harnesses.hitbox, harnesses.inspect_ai, harnesses.lmms_eval):
        rounds = 1 if harness is harnesses.lmms_eval else ROUNDS  # one round takes it a minute
        t = median_of(rounds, served, server, items, *harness(server, dataset), folder)
        own = own or t
        print(
            f"{harness.__name__:10} {t.seconds:6.2f} s {t.seconds / own.seconds:9.2f} "
            f"{t.to_first_request:7.2f} s {t.first_to_last:12.2f} s "
            f"{t.first_to_last / floor:8.2f} {t.peak_mib:9.0f}"
        )


def section_served(scratch):
    with mock_server(DELAY) as server:
        against_peers(server, workloads.PRIMITIVES, 994, scratch)
        against_peers(server, workloads.four_k(scratch / "4k", 200), 200, scratch)


def section_resized(scratch):
    """The floor is Pillow alone, on every core, at the quickest PNG setting."""
    size = load_card(f"backend=openai,model=m,{RESIZE}").sent_size(workloads.FOUR_K)

    def prepare(path):
        resized = Image.open(path).resize(size, Image.Resampling.BICUBIC)
        resized.save(os.devnull, "PNG", compress_level=1)

    print("\n200 4K screenshots, resized  mean PNG    floor  process  x floor  peak MiB")
    for name, photograph in (("windows", False), ("with-photograph", True)):
        dataset = workloads.four_k(scratch / name, 200, photograph)
        paths = list(dataset.glob("*.png"))
        started = time.time()
        with ThreadPoolExecutor(os.cpu_count()) as threads:
            list(threads.map(prepare, paths))
        floor = time.time() - started
        with mock_server(DELAY) as server:
            t = served(server, 200, *harnesses.hitbox(server, dataset, RESIZE))
        megabytes = sum(path.stat().st_size for path in paths) / 200e6
        print(
            f"{name:27} {megabytes:6.2f} MB {floor:6.1f} s {t.seconds:6.1f} s "
            f"{t.seconds / floor:8.2f} {t.peak_mib:9.0f}"
        )


def section_large(scratch):
    """ScreenSpot-Pro's size. The files are links to 50 pictures, to save drawing them all."""
    dataset = workloads.linked(workloads.four_k(scratch / "pro", 50, photograph=True), 1581)
    with mock_server(DELAY) as server:
        command, _ = harnesses.hitbox(server, dataset)
        t = served(server, 1581, [*command, f"--report-dir={scratch}/run"])
    kept = sum(path.stat().st_size for path in (scratch / "run/screenshots").iterdir())
    page = (scratch / "run/report.html").stat().st_size
    print(
        f"\n1,581 4K screenshots of 2 MB: first request after {t.to_first_request:.1f} s, last "
        f"reply {t.first_to_last:.1f} s later, {t.seconds:.1f} s in all, {t.peak_mib:.0f} MiB. "
        f"The page is {page / 1e6:.1f} MB, and its screenshots {kept / 1e6:.0f} MB."
    )


def section_scale(scratch):
    print("\n  items  process  peak MiB")
    timings = {}
    with mock_server(0) as server:
        for items in (10_000, 20_000, 100_000):
            dataset = workloads.many_items(scratch / str(items), items)
            command, _ = harnesses.hitbox(server, dataset)
            t = timings[items] = served(server, items, [*command, f"--report-dir={dataset}-run"])
            print(f"{items:7,} {t.seconds:6.1f} s {t.peak_mib:9.0f}")
    small, large = timings[10_000], timings[100_000]
    print(f"  ratio {large.seconds / small.seconds:8.1f} {large.peak_mib / small.peak_mib:9.1f}\n")
    run = scratch / "20000-run"
    for command in (["compare", run, run], ["rescore", run, "--report-dir=new"], ["report", run]):
        seconds = median_of(ROUNDS, timed, [HITBOX, *command]).seconds
        print(f"hitbox {command[0]} on 20,000 rows: {seconds:.2f} s")


def section_commands(scratch):
    print()
    for command in ("--help", "run --help", "models", "run --collect-only -q"):
        print(f"hitbox {command}: {median_of(5, timed, [HITBOX, *command.split()]).seconds:.2f} s")
    print(f"hitbox run --controls: {timed([HITBOX, 'run', '--controls']).seconds:.0f} s")


if __name__ == "__main__":
    # As pip does for the peers. An editable install may otherwise compile on every start.
    compileall.compile_dir(Path(hitbox.__file__).parent, quiet=1)
    sections = (section_served, section_resized, section_large, section_scale, section_commands)
    for section in sections:
        if section.__name__.removeprefix("section_") in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as scratch:
                section(Path(scratch))
