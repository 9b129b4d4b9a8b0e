"""Defines summary.json, field by field. Every report is drawn from it."""

from typing import Literal

from msgspec import UNSET, UnsetType

from hitbox.analysis import figures
from hitbox.analysis.figures import Caveat, Difference, Figure, Score, Slice, Usage
from hitbox.analysis.robustness.figures import Flips, Language, SizeCurve
from hitbox.runs.run import PLAIN, Traits

FORMAT = 2
# An audit is skipped when it has too little to judge. That neither fails a run nor passes.
Verdict = Literal["pass", "fail", "inconclusive", "skipped"]
# A run with no fault has `finished`, and has `passed` only if a gate or a floor judged it. It is
# `unverified` if it is an import that may lack items.
RunVerdict = Literal["passed", "finished", "unverified", "failed", "inconclusive", "incomplete"]


class PartResult(Figure, frozen=True, kw_only=True):
    """Holds the figures of one model, dataset and condition. Datasets are never pooled."""

    model: str
    dataset: str
    condition: str
    score: Score  # over all its items, each counted once
    official: figures.Official | None  # for a sound score on a benchmark, plain or with a search
    flips: Flips | None = None  # of a neutral condition against `plain`, if both are sound
    sizes: SizeCurve | None = None  # under a sound `plain`, in a run that also resizes
    languages: list[Language] = []  # under a sound `plain`, where items have translations
    audit_failed: bool  # the replies are read in the wrong frame, so the score is withheld
    traits: Traits  # of the condition
    sources: list[str]  # with more than one, a slice that names no source pools them
    screenshots: int
    slices: list[Slice]  # overall first
    group_averages: list[figures.GroupAverage]
    asymmetries: list[figures.Asymmetry]
    distances: figures.Distances | None
    error_types: dict[figures.ErrorType, int]  # of the misses; one may have several, or none
    unchecked_error_types: list[figures.ErrorType] = []  # these rows cannot show them
    invalid_reasons: dict[str, int]  # commonest first
    error_reasons: dict[str, int]
    choices: figures.Choices | None  # None: every reply had one clear answer, or none
    usage: Usage
    chance: float | None = None  # `marks`: the 1/k floor. The score is then an upper bound
    reasoned: int | None = None  # `cot`: replies that reasoned before they answered
    drags: figures.Drags | UnsetType = UNSET  # where an item asks for one
    refusals: figures.Refusals | UnsetType = UNSET  # of a sound score, with absent items or any

    def facet(self, facet: str, within: str | None = None) -> list[Slice]:
        return [each for each in self.slices if (each.facet, each.within) == (facet, within)]


class Comparison(Figure, frozen=True, kw_only=True):
    """Sets a condition against `plain`, or one model against another under `plain`."""

    kind: Literal["condition", "model"]
    dataset: str
    model: str
    condition: str
    reference: str  # "plain", or the other model
    complete: Literal[True] = True  # a withheld score is compared with nothing
    audit_failed: Literal[False] = False
    caveats: tuple[Caveat, ...]  # of either score
    overall: Difference  # Holm across the model's conditions, or the dataset's pairs of models
    slices: list[Difference]  # by primitive (else group) and source; Holm across each
    drops_ten_points: bool | None = None  # for a control: the paper's bar for a real drop


class Diagnosis(Figure, frozen=True):
    """A diagnosis names a habit of the model, for which the evidence is significant."""

    model: str
    dataset: str
    kind: str  # see docs/reference/statistics.md
    message: str  # follows the model's name: "clicks the anchor ..."


class Flip(Figure, frozen=True, kw_only=True):
    """A flip is an item that one run got right, and the other wrong."""

    item: str
    instruction: str
    reason: str | None  # what was wrong, in the run that got it wrong


class Setting(Figure, frozen=True, kw_only=True):
    """A setting is a card's key or a package's version that differs between two runs."""

    name: str
    baseline: str
    candidate: str


class Drop(Difference, frozen=True, kw_only=True):
    """The gate tests each slice for a drop, so `p` is one-sided. So is each bound, at 95%."""

    least_drop: float
    most_drop: float
    margin: float | None  # that `most_drop` must be within; None for a slice with none of its own
    standing: Literal["fine", "fail", "in doubt", "waived"]


class Evidence(Figure, frozen=True, kw_only=True):
    """Holds what the gate found."""

    baseline_model: str
    baseline_dataset: str
    max_drop: float  # 0 where none was typed
    differences: list[Drop]  # overall first
    items_needed: int | None  # about how many would settle an inconclusive gate; None: no number
    worse: list[str]  # the slices that fail
    detectable_drop: float | None  # overall, with 80% power; None: not even the largest
    lost: list[Flip]
    gained: list[Flip]
    settings: list[Setting]
    caveats: tuple[Caveat, ...]  # of either run's score


class Check(Figure, frozen=True):
    """A check judges the rows of one model, dataset and condition."""

    name: str  # "reply_audit", "frame_audit", "gate", "fail_on_miss", "min_accuracy[:SLICE]"
    model: str
    dataset: str
    verdict: Verdict
    message: str  # one line, with the figures
    details: list[str]  # further lines: the tests, flipped items, changed settings
    evidence: Evidence | None = None  # for a gate whose runs could be compared
    condition: str = PLAIN  # --gate-on chooses another for the gate and the floors

    @property
    def is_audit(self) -> bool:
        """An audit asks whether a score can be trusted. The other checks ask if it is enough."""
        return self.name in ("held_out", "reply_audit", "frame_audit")


class Summary(Figure, frozen=True, kw_only=True):
    format: int = FORMAT
    complete: bool | None  # every row has an answer. None: an import may lack some items
    passed: bool  # every planned row has an answer, and no check failed or was inconclusive
    verdict: RunVerdict
    items_known: bool = True  # False: an import's plan holds only the items that its file names
    left_to_merge: bool  # a shard that was asked to judge nothing has answered its share
    exit_code: int  # 0 if the run passed, or is left to merge with no check failed; else 1
    planned: int  # rows, over all models, datasets and conditions
    answered: int
    errors: int
    not_run: int
    shard: tuple[int, int] | None  # I of N
    step: int | None  # of training, from --step
    stopped: str | None  # why the run ended early
    resumable: bool  # --resume can ask for what is missing
    resample: str  # what the intervals resample: "screenshot", "item" or "anchor"
    results: list[PartResult]  # in the plan's order
    comparisons: list[Comparison]
    checks: list[Check]
    diagnoses: list[Diagnosis]
    spent: dict[str, Usage]  # by model, from calls.jsonl: each call once, as it was billed
    notes: list[str]  # warnings and oddities, a sentence each
    report: str | None  # the path of report.html; in summary.json, relative to that file

    def result(self, model: str, dataset: str, condition: str = PLAIN) -> PartResult | None:
        wanted = (model, dataset, condition)
        return next((r for r in self.results if (r.model, r.dataset, r.condition) == wanted), None)
