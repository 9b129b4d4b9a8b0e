"""Time whole hitbox processes against a floor, another checkout, Inspect AI and lmms-eval.

It times the hitbox that Python imports, so PYTHONPATH can name another checkout's `src`.
"""

import argparse
import compileall
import os
import runpy
import shutil
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import harnesses
import workloads
from harnesses import HITBOX, IN_FLIGHT
from measuring import median_of, mock_server, served, timed
from peers import resizing

import hitbox

DELAY = 0.2
QWEN = f"resize={{factor: {resizing.FACTOR}, max_pixels: 12845056}}"


@dataclass
class Bench:
    checkouts: dict[str, Path]  # the `src` folder of each, by its label
    peers: Path
    quick: bool
    rounds: int
    scratch: Path

    def size(self, items):
        return max(items // 25, 4) if self.quick else items

    def each_checkout(self, measure, command, rounds=None):
        """Yields the timing of each checkout, whose reports are then in `scratch / "run"`."""

        def once(source):
            shutil.rmtree(self.scratch / "run", ignore_errors=True)
            os.sync()  # so that no run pays for the writing of the last
            return measure(command, {"PYTHONPATH": str(source)}, self.scratch)

        first = None
        for label, source in self.checkouts.items():
            timing = median_of(rounds or self.rounds, once, source)
            show(label, timing, first := first or timing)
            yield timing

    def serve(self, server, requests, dataset, *keys, options=(), rounds=None):
        command = [*harnesses.hitbox(server, dataset, *keys), "--report-dir=run", *options]
        return self.each_checkout(lambda *run: served(server, requests, *run), command, rounds)

    def against_peers(self, dataset, items, *keys):
        """Peers read their task, and lmms-eval its items, from the folder that they run in."""
        folder = shutil.copytree(harnesses.TASKS, self.scratch / "tasks", dirs_exist_ok=True)
        shutil.copy(dataset / "items.jsonl", folder)
        resize = {"RESIZE_ON_CORES": str(cores())} if QWEN in keys else {}
        print(
            f"{items} items of {dataset.name}; the replies take {items / IN_FLIGHT * DELAY:.2f} s"
        )
        with mock_server(DELAY) as server:
            own, *_ = self.serve(server, items, dataset, *keys)
            for peer, rounds in ((harnesses.inspect_ai, self.rounds), (harnesses.lmms_eval, 1)):
                command, env = peer(self.peers, server, dataset)
                timing = median_of(rounds, served, server, items, command, env | resize, folder)
                show(peer.__name__, timing, own)


def cores():
    """Asks this folder's checkout, since an older one may not know."""
    return runpy.run_path(str(workloads.CHECKOUT / "src/hitbox/core/cores.py"))["usable_cores"]()


def show(label, timing, own):
    line = f"  {label:10} {timing.seconds:7.2f} s = {timing.seconds / own.seconds:5.2f} x hitbox"
    line += f", {timing.cpu_seconds:6.1f} s of CPU, {timing.peak_mib:5.0f} MiB"
    if timing.to_last_reply:
        line += f"; first request {timing.to_first_request:.2f} s, last reply"
        line += f" {timing.to_last_reply:.2f} s"
    print(line, flush=True)


def real(bench):
    """Real screenshots, resized by Qwen's rule, against Pillow alone on all cores."""
    dataset = workloads.real(bench.scratch / "real", items := bench.size(208))
    started = time.time()
    with ThreadPoolExecutor(cores()) as threads:
        sum(map(len, threads.map(resizing.resized, dataset.glob("*.png"))))
    pillow = time.time() - started
    print(f"{items} screenshots; Pillow alone takes {pillow:.2f} s")
    with mock_server(DELAY) as server:
        for timing in bench.serve(server, items, dataset, QWEN):
            print(f"    {timing.seconds / pillow:.2f} x Pillow")


def real_peers(bench):
    """The same, against Inspect AI and lmms-eval doing that resize on all cores."""
    items = bench.size(208)
    bench.against_peers(workloads.real(bench.scratch / "real", items), items, QWEN)


def large(bench):
    """4K screenshots of 2.8 MB, as many as ScreenSpot-Pro has, against the last reply."""
    dataset = workloads.four_k(bench.scratch / "4k", items := bench.size(1581), photograph=True)
    print(f"{items} screenshots, which take {megabytes(dataset):.0f} MB")
    with mock_server(DELAY) as server:
        for timing in bench.serve(server, items, dataset, rounds=1):
            ratio = timing.seconds / timing.to_last_reply
            kept = megabytes(bench.scratch / "run/screenshots")
            print(f"    {ratio:.2f} x the last reply; the report's copies take {kept:.0f} MB")


def megabytes(folder):
    return sum(path.stat().st_size for path in folder.iterdir()) / 1e6


def searches(bench):
    """The searches and controls on real screenshots, resized by Qwen's rule."""
    dataset = workloads.real(bench.scratch / "real", items := bench.size(208))
    calls = {"--condition=zoomin": 2, "--condition=reground": 2, "--controls": 4}
    with mock_server(DELAY) as server:
        for option, each in calls.items():
            print(f"{option} on {items} screenshots")
            list(bench.serve(server, each * items, dataset, QWEN, options=[option], rounds=1))


def scale(bench):
    """100,000 items, and a server that answers at once."""
    dataset = workloads.many_items(bench.scratch / "many", items := bench.size(100_000))
    print(f"{items:,} items")
    with mock_server(0) as server:
        list(bench.serve(server, items, dataset, rounds=1))


def evaluate(bench):
    """`hitbox.evaluate` with a function that answers at once."""
    dataset = workloads.many_items(bench.scratch / "many", items := bench.size(20_000))
    took = bench.scratch / "seconds"
    command = [sys.executable, Path(__file__).with_name("instant.py"), dataset, took]
    for _ in bench.each_checkout(timed, command, rounds=1):
        print(f"    {items / float(took.read_text()):,.0f} items a second, over {items:,}")


def make_run(bench):
    """What `make run` does once it is set up."""
    command = [HITBOX, "run", "--controls", *(["--limit=1"] if bench.quick else [])]
    list(bench.each_checkout(timed, command, rounds=1))


def primitives(bench):
    """The served `primitives` run, against Inspect AI and lmms-eval."""
    items = bench.size(994)
    dataset = workloads.primitives(bench.scratch / "primitives", items)
    bench.against_peers(dataset, items)


def unresized(bench):
    """4K screenshots of 0.5 MB, sent as they are, against Inspect AI and lmms-eval."""
    items = bench.size(200)
    bench.against_peers(workloads.four_k(bench.scratch / "4k", items), items)


def commands(bench):
    """The commands that ask no model. Those that read a run get one of 20,000 rows."""
    dataset = workloads.many_items(bench.scratch / "many", items := bench.size(20_000))
    with mock_server(0, "click(25, 14)") as server:  # `compare` needs some hits
        command = [*harnesses.hitbox(server, dataset), "--report-dir=stored"]
        oldest = {"PYTHONPATH": str([*bench.checkouts.values()][-1])}
        served(server, items, command, oldest, bench.scratch)
    starting = ("--help", "run --help", "models", "run --collect-only -q")
    reading = ("compare stored stored", "rescore stored --report-dir=run", "report stored")
    for command in (*starting, *reading):
        print(f"hitbox {command}")
        list(bench.each_checkout(timed, [HITBOX, *command.split()]))


ROWS = {
    row.__name__.replace("_", "-"): row
    for row in (
        *(real, real_peers, large, searches, scale, evaluate),
        *(make_run, primitives, unresized, commands),
    )
}


def arguments():
    rows = "\n".join(f"  {name:11} {row.__doc__}" for name, row in ROWS.items())
    parser = argparse.ArgumentParser(
        description=f"{__doc__}\n{rows}", formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("rows", nargs="*", metavar="ROW", help="what to time (default: all)")
    parser.add_argument("--before", type=Path, metavar="DIR", help="a checkout to time as well")
    parser.add_argument("--quick", action="store_true", help="a 25th of the work, in one round")
    parser.add_argument("--rounds", type=int, default=3, help="for the median of a short row")
    parser.add_argument(
        "--peers",
        type=Path,
        default=Path(sys.prefix, "peers"),
        metavar="DIR",
        help="where the other harnesses are, or are to be, installed",
    )
    args = parser.parse_args()
    if unknown := set(args.rows) - set(ROWS):
        parser.error(f"no row is named {min(unknown)}: choose from {', '.join(ROWS)}.")
    if args.before and not (args.before / "src/hitbox").is_dir():
        parser.error(f"{args.before} has no src/hitbox: name the top of a checkout.")
    return args


def main():
    args = arguments()
    checkouts = {"hitbox": Path(hitbox.__file__).resolve().parents[1]}
    if args.before:
        checkouts["before"] = args.before.resolve() / "src"
    for label, source in checkouts.items():
        print(f"{label}: {source}")
        # As pip does for the peers. An editable install may otherwise compile on every start.
        compileall.compile_dir(source / "hitbox", quiet=1)
    rounds = 1 if args.quick else args.rounds
    for name in args.rows or ROWS:
        print(f"\n{name}: {ROWS[name].__doc__}", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            try:
                ROWS[name](
                    Bench(checkouts, args.peers.resolve(), args.quick, rounds, Path(scratch))
                )
            except workloads.NoData as reason:
                print(f"Skipped: {reason}")


if __name__ == "__main__":
    main()
