"""What the user asked of a run. `hitbox run --help` explains each."""

from dataclasses import dataclass, field
from pathlib import Path

from hitbox.runs.run import Criteria

REPORTS_FOLDER = Path("reports")  # where a run goes without --report-dir


@dataclass(frozen=True, kw_only=True)
class Options:
    models: list[str] = field(default_factory=list)
    base_url: str | None = None
    prompt: str | None = None
    planner: str | None = None
    datasets: list[str] = field(default_factory=list)
    limit: int | None = None
    conditions: list[str] = field(default_factory=list)
    steer_from: Path | None = None
    shard: tuple[int, int] | None = None
    keyword: str = ""
    marker: str = ""

    report_dir: Path | None = None
    resume: bool = False
    max_cost: float | None = None
    resample: str = "screenshot"

    baseline: Path | None = None
    criteria: Criteria = field(default_factory=Criteria)

    def recorded(self) -> dict[str, object]:
        """For run.json. Models are recorded as their cards, since an override may be a secret."""
        return {
            "dataset": [_absolute(spec) for spec in self.datasets],
            "limit": self.limit,
            "condition": self.conditions,
            "k": self.keyword,
            "m": self.marker,
            "prompt": self.prompt,
            "steer_from": self.steer_from and str(self.steer_from),
            "baseline": self.baseline and str(self.baseline),
            "max_cost": self.max_cost,
            "resample": self.resample,
        }


def _absolute(spec: str) -> str:
    is_path = Path(spec).exists() or Path(spec.partition(":")[0]).exists()  # PATH:variant
    return str(Path(spec).absolute()) if is_path else spec
