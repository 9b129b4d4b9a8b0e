"""Simulates the gate's verdicts and --stop-early's savings, for the tables in docs/evidence.md.

PYTHONPATH=tests python benchmarks/gate_table.py [REPEATS]
"""

import statistics
import sys

from support.gate_trials import Trials, decide, stops_after
from support.simulation import benchmark

UNITS = ("id", "pair", "screenshot")
# The true drop, the share that differs by noise alone, and --max-drop.
SCENARIOS = [
    (0, 0.05, 0.03),
    (0, 0.05, None),
    (0, 0.05, 0.02),
    (0, 0.05, 0.01),
    (0.01, 0, 0.01),
    (0.01, 0.05, 0.01),
    (0.03, 0, 0.03),
    (0.03, 0.05, 0.03),
    (0.05, 0, 0.05),
    (0.05, 0.05, 0.05),
    (0.06, 0.05, 0.03),
    ("one", 0.05, 0.03),
    ("one", 0.05, 0.05),
]


def verdicts(repeats):
    print("| True drop | Noise | `--max-drop` | Items flip | Pairs flip | Screenshots flip |")
    print("| --- | ---: | ---: | ---: | ---: | ---: |")
    for drop, differ, margin in SCENARIOS:
        loss = {"drop": 0.2, "primitive": "containment"} if drop == "one" else {"drop": drop}
        name = "20% in one primitive" if drop == "one" else f"{drop:.0%}"
        cells = [name, f"{differ:.0%}", "none" if margin is None else f"{margin:.0%}"]
        for unit in UNITS:
            rates = Trials(benchmark()).rates(repeats, margin, differ=differ, together=unit, **loss)
            cells.append(f"{100 * rates['pass']:.1f} / {100 * rates['fail']:.1f}")
        print(f"| {' | '.join(cells)} |", flush=True)


def savings(repeats):
    print(
        "\n| True drop | Items flip | Pairs flip | Screenshots flip |\n| --- | ---: | ---: | ---: |"
    )
    for drop in (0.09, 0.2, 0.41):
        cells = []
        for unit in UNITS:
            runs = Trials(benchmark()).runs(repeats, 0.05, unit, drop)
            asked = [stops_after(*pair, 0.02, seed) or 994 for seed, pair in enumerate(runs)]
            cells.append(f"{statistics.median(asked):.0f}")
        print(f"| {drop:.0%} | {' | '.join(cells)} |", flush=True)
    for unit in UNITS:
        runs = enumerate(Trials(benchmark()).runs(repeats, 0.05, unit))
        alarms = sum(
            bool(stops_after(*two, 0, seed)) or decide(*two).verdict == "fail" for seed, two in runs
        )
        print(f"False alarms with no drop and no margin, by {unit}: {alarms / repeats:.1%}")


if __name__ == "__main__":
    times = int(sys.argv[1]) if sys.argv[1:] else 2000
    verdicts(times)
    savings(times)
