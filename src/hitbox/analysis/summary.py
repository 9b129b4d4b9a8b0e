"""summary.json, field by field. Every report is drawn from it."""

from typing import Literal

from hitbox.analysis.gate.verdict import Check
from hitbox.analysis.statistics.figures import (
    Asymmetry,
    Difference,
    Distances,
    ErrorType,
    Figure,
    GroupAverage,
    Score,
    Slice,
    Usage,
)
from hitbox.running.conditions import PLAIN

FORMAT = 1


class Result(Figure, frozen=True, kw_only=True):
    """One model on one dataset under one condition. Datasets are never pooled."""

    model: str
    dataset: str
    condition: str
    score: Score  # over all its items, each counted once
    audit_failed: bool  # the model's replies are read in the wrong frame: trust no score here
    sources: list[str]  # with more than one, a slice that names no source pools them
    screenshots: int
    slices: list[Slice]  # overall first
    group_averages: list[GroupAverage]
    asymmetries: list[Asymmetry]
    distances: Distances | None
    error_types: dict[ErrorType, int]  # misses of each type; one miss may have several, or none
    invalid_reasons: dict[str, int]  # commonest first
    error_reasons: dict[str, int]
    usage: Usage
    chance: float | None = None  # `marks`: the 1/k floor. The score is then an upper bound
    reasoned: int | None = None  # `cot`: replies that reasoned before they answered

    def facet(self, facet: str, within: str | None = None) -> list[Slice]:
        return [each for each in self.slices if (each.facet, each.within) == (facet, within)]


class Comparison(Figure, frozen=True, kw_only=True):
    """A condition against `plain`, or one model against another under `plain`."""

    kind: Literal["condition", "model"]
    dataset: str
    model: str
    condition: str
    reference: str  # "plain", or the other model
    complete: bool  # both sides answered all that they owe
    audit_failed: bool  # on either side
    overall: Difference  # Holm across the model's conditions, or the dataset's pairs of models
    slices: list[Difference]  # by primitive (else group) and source; Holm across each
    drops_ten_points: bool | None = None  # for a control: the paper's bar for a real drop


class Diagnosis(Figure, frozen=True, kw_only=True):
    """A habit of the model, for which the evidence is significant."""

    model: str
    dataset: str
    kind: str  # see docs/diagnosis.md
    message: str  # follows the model's name: "clicks the anchor ..."


class Summary(Figure, frozen=True, kw_only=True):
    format: int = FORMAT
    complete: bool  # every planned row has an answer
    passed: bool  # complete, and every check passed
    planned: int  # rows, over all models, datasets and conditions
    answered: int
    errors: int
    not_run: int
    shard: tuple[int, int] | None  # I of N
    stopped: str | None  # why the run ended early
    resumable: bool  # --resume can ask for what is missing
    resample: str  # what the intervals resample: "screenshot", "item" or "anchor"
    results: list[Result]  # in the plan's order
    comparisons: list[Comparison]
    checks: list[Check]
    diagnoses: list[Diagnosis]
    spent: dict[str, Usage]  # by model, from calls.jsonl: each call once, as it was billed
    notes: list[str]  # warnings and oddities, a sentence each
    report: str  # the path of report.html; in summary.json, relative to that file

    def result(self, model: str, dataset: str, condition: str = PLAIN) -> Result | None:
        wanted = (model, dataset, condition)
        return next((r for r in self.results if (r.model, r.dataset, r.condition) == wanted), None)
