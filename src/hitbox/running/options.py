"""Options say what is asked of a run. `hitbox run --help` explains each."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hitbox.analysis.gate.criteria import parse_criteria
from hitbox.core.errors import UsageError, unknown
from hitbox.datasets.catalog import expand
from hitbox.datasets.item import Dataset
from hitbox.models.backends.base import Backend
from hitbox.running.conditions import CONTROLS, split_names
from hitbox.runs.run import PLAIN, Criteria, Run

REPORTS_FOLDER = Path("reports")  # where a run goes without --report-dir
RESAMPLING_UNITS = ("screenshot", "item", "anchor")


@dataclass(frozen=True, kw_only=True)
class Options:
    models: Sequence[str | Backend]  # a backend brings a model that is already in memory
    datasets: Sequence[str | Dataset]
    base_url: str | None = None
    prompt: str | None = None
    planner: str | Backend | None = None
    limit: int | None = None
    conditions: Sequence[str] = ()
    steer_from: Path | None = None
    shard: tuple[int, int] | None = None
    step: int | None = None
    trained_on: Sequence[Path] = ()
    keyword: str = ""  # pytest's -k and -m, for the record
    marker: str = ""
    in_memory: bool = False  # no run folder is written
    report_dir: Path | None = None
    resume: bool = False
    max_cost: float | None = None
    stop_early: bool = False
    resample: str = "screenshot"
    baseline: Path | Run | None = None
    criteria: Criteria = field(default_factory=Criteria)

    def recorded(self) -> dict[str, object]:
        """Leaves out the models, since an override may be a secret. Their cards are recorded."""
        baseline = self.baseline.folder if isinstance(self.baseline, Run) else self.baseline
        return {
            "dataset": [_absolute(spec) for spec in self.datasets if isinstance(spec, str)],
            "limit": self.limit,
            "condition": list(self.conditions),
            "k": self.keyword,
            "m": self.marker,
            "prompt": self.prompt,
            "steer_from": self.steer_from and str(self.steer_from),
            "baseline": baseline and str(baseline),
            "max_cost": self.max_cost,
            "stop_early": self.stop_early,
            "resample": self.resample,
        }


def parse_options(
    *,
    model: Sequence[str | Backend],
    dataset: Sequence[str],
    condition: Sequence[str],
    controls: bool,
    limit: object,
    shard: object,
    step: object,
    trained_on: Sequence[str],
    max_cost: object,
    max_drop: Sequence[str],
    min_accuracy: Sequence[str],
    fail_on_miss: bool,
    gate_on: str | None,
    max_invalid: str | None,
    resample: str | None,
    **others: Any,
) -> Options:
    """Checks the options, under their own names, as a command line or a program gives them."""
    for option, given in (("--max-drop", max_drop), ("--stop-early", others["stop_early"])):
        if given and others["baseline"] is None and not others["resume"]:
            raise UsageError(f"{option} has nothing to compare with: add --baseline=DIR.")
    if others["stop_early"] and shard is not None:
        raise UsageError("--stop-early needs the whole run's answers: drop it, or drop --shard.")
    if resample not in (None, *RESAMPLING_UNITS):
        raise UsageError(unknown("--resample unit", str(resample), RESAMPLING_UNITS))
    for name in ("steer_from", "report_dir", "baseline"):
        # An unset variable in a CI script leaves it empty, which must not turn a gate off.
        if others[name] and isinstance(others[name], str | os.PathLike):
            others[name] = Path(others[name]).expanduser()
        elif not isinstance(others[name], Run | None):
            raise UsageError(f"--{name.replace('_', '-')} is {others[name]!r}: name a folder.")
    whole = _match("limit", limit, r"0*[1-9]\d*", "whole number above 0: write one such as 20")
    if not all(trained_on):
        raise UsageError("--trained-on is empty: name an export's folder.")
    dollars = _match("max-cost", max_cost, r"\$?(\d+\.?\d*|\.\d+)", "amount: write one like 2.50")
    share = _match("shard", shard, r"(\d+)/(\d+)", "shard: write 1/4 to 4/4 for four")
    if share and not 1 <= int(share[1]) <= int(share[2]):
        raise UsageError(f"--shard={shard} is no shard: count from 1 to {share[2]}.")
    typed = [name for names in condition for name in split_names(names)]
    criteria = parse_criteria(max_drop, min_accuracy, fail_on_miss, gate_on, max_invalid)
    conditions = dict.fromkeys([*(CONTROLS if controls else ()), *typed, criteria.gate_on])
    return Options(
        models=model or ["ocr"],
        datasets=expand(dataset or ["primitives"]),
        conditions=[name for name in conditions if name not in ("", PLAIN)],
        limit=int(whole[0]) if whole else None,
        shard=(int(share[1]), int(share[2])) if share else None,
        step=parse_step(step),
        trained_on=[Path(place).expanduser() for place in trained_on],
        max_cost=float(dollars[1]) if dollars else None,
        resample=resample or RESAMPLING_UNITS[0],
        criteria=criteria,
        **others,
    )


def parse_step(typed: object) -> int | None:
    match = _match("step", typed, r"\d{1,15}", "training step: write a whole number such as 2000")
    return int(match[0]) if match else None


def _match(option: str, value: object, pattern: str, wanted: str) -> re.Match[str] | None:
    match = re.fullmatch(pattern, str(value))
    if value is not None and not match:
        raise UsageError(f"--{option}={value} is no {wanted}.")
    return match


def _absolute(spec: str) -> str:
    is_path = Path(spec).exists() or Path(spec.partition(":")[0]).exists()  # PATH:variant
    return str(Path(spec).absolute()) if is_path else spec
