"""The gate asks whether a run is worse than its baseline, beyond both noise and the margin."""

from collections.abc import Iterator
from typing import NamedTuple

from hitbox.analysis.figures import Difference
from hitbox.analysis.gate.pairing import (
    IncomparableError,
    baseline_for,
    changed_settings,
    check_same_items,
)
from hitbox.analysis.gate.power import Power
from hitbox.analysis.statistics.paired import Paired, corrected
from hitbox.analysis.statistics.significance import ALPHA
from hitbox.analysis.statistics.slices import all_rows, by_task
from hitbox.analysis.summary import Check, Evidence, Flip, Verdict
from hitbox.analysis.trust import ScoredPart
from hitbox.analysis.wording import p_equals, p_value, percent, points, qualified, signed
from hitbox.core.text import count
from hitbox.runs.run import Run

MUST_SEE = 0.1  # a run that would probably miss this much more than --max-drop is too small
ROUNDING = 1e-9
NAMES_SHOWN = 4
_VALUE_SHOWN = 120  # characters of a setting


class Decision(NamedTuple):
    verdict: Verdict
    differences: list[Difference]  # overall first
    worse: list[Difference]
    detectable_drop: float | None


def decide(paired: Paired, max_drop: float = 0.0, alpha: float = ALPHA) -> Decision:
    """Decides so that two runs of one model fail with a chance of at most `alpha`."""
    rows = paired.after
    groups = [all_rows(rows), *(each for each in by_task(rows) if len(each.members) < len(rows))]
    # Half of `alpha` goes to the overall test, on which the size that a run needs depends.
    weights = [max(len(groups) - 1, 1), *[1] * (len(groups) - 1)]
    tests = [paired.difference(each, drop_only=True) for each in groups]
    differences = corrected(tests, alpha, weights)
    worse = [d for d in differences if d.significant and -d.change > max_drop + ROUNDING]
    power = Power(paired, alpha * weights[0] / sum(weights), max_drop)
    probably_seen = power.smallest_drop(0.5)
    large_enough = probably_seen is not None and probably_seen <= max_drop + MUST_SEE + ROUNDING
    verdict: Verdict = "fail" if worse else "pass" if large_enough else "inconclusive"
    return Decision(verdict, differences, worse, power.smallest_drop(0.8))


def gate(new: ScoredPart, baseline: Run, alpha: float) -> Check:
    info = new.run.info
    if new.why_withheld:
        return new.check("gate", "inconclusive", f"the run {new.why_withheld}")
    try:
        old = baseline_for(new.part, info, baseline)
        check_same_items(((row.item, row, row.image_hash) for row in new.rows), old.rows)
    except IncomparableError as error:
        return new.check("gate", "inconclusive", str(error))

    paired = Paired(old.rows, new.rows)
    decision = decide(paired, info.criteria.max_drop, alpha)
    evidence = Evidence(
        baseline_model=old.part.model,
        baseline_dataset=old.part.dataset,
        max_drop=info.criteria.max_drop,
        differences=decision.differences,
        worse=[each.slice for each in decision.worse],
        detectable_drop=decision.detectable_drop,
        lost=_flips(paired, -1),
        gained=_flips(paired, 1),
        settings=list(changed_settings(baseline.info, old.part, info, new.part)),
        caveats=tuple(dict.fromkeys(old.trust.caveats + new.trust.caveats)),
    )
    message = qualified(_headline(decision, evidence.max_drop), ", ".join(evidence.caveats))
    details = (*_details(evidence), *_caveats(paired, old, new))
    return new.check("gate", decision.verdict, message, *details, found=evidence)


def _flips(paired: Paired, change: int) -> list[Flip]:
    """Returns the items lost (-1) or gained (1)."""
    wrong = paired.after if change < 0 else paired.before
    rows = (row for row, own in zip(wrong, paired.change.tolist(), strict=True) if own == change)
    return [
        Flip(item=row.item, instruction=row.instruction, reason=row.reason)
        for row in sorted(rows, key=lambda row: row.item)
    ]


def _headline(decision: Decision, max_drop: float) -> str:
    overall = decision.differences[0]
    if decision.verdict == "fail":
        return f"worse by more than the {points(max_drop)} allowed: {_changes(decision.worse)}"
    if decision.verdict == "inconclusive":
        return (
            f"with {count(overall.n, 'item')}, a drop of {points(max_drop + MUST_SEE)} "
            "would probably be missed: run more screenshots"
        )
    beyond = f"both noise and {points(max_drop)}" if max_drop else "noise"
    return f"no drop beyond {beyond}: {percent(overall.before)} to {percent(overall.after)}"


def _changes(differences: list[Difference]) -> str:
    worst_first = sorted(differences, key=lambda each: each.change)
    return ", ".join(f"{each.slice} {signed(each.change)}" for each in worst_first)


def _details(evidence: Evidence) -> Iterator[str]:
    overall, *slices = evidence.differences
    for each in (overall, *(each for each in slices if each.slice in evidence.worse)):
        yield (
            f"{each.slice}: {percent(each.before)} to {percent(each.after)}, {each.lost:,} lost, "
            f"{each.gained:,} gained, {p_equals(each.adjusted_p)} for a drop "
            f"(McNemar {p_value(each.mcnemar_p)})"
        )
    if lower := [each for each in slices if each.change < 0 and each.slice not in evidence.worse]:
        yield f"lower, but not failing: {_changes(lower)}"
    if evidence.detectable_drop is None:
        yield "no drop, however large, would be seen four times in five"
    else:
        drop = points(evidence.detectable_drop)
        yield f"an overall drop of {drop} would be seen four times in five"
    for word, flipped in (("lost", evidence.lost), ("gained", evidence.gained)):
        if flipped:
            yield f"{word}: {some_of([flip.item for flip in flipped])}"
    for setting in evidence.settings:
        yield f"{setting.name} changed: {_cut(setting.baseline)} to {_cut(setting.candidate)}"


def _caveats(paired: Paired, old: ScoredPart, new: ScoredPart) -> Iterator[str]:
    if len(old.rows) > len(new.rows):
        yield f"only {len(new.rows):,} of the baseline's {len(old.rows):,} items were compared"
    if not paired.was_hit.any():
        yield "the baseline hits none of these items, so nothing could be worse"
    if not all(row.image_hash for row in (*paired.before, *paired.after)):
        yield "a run has no image hashes, so items were matched on id, instruction and box"
    if len({row.source for row in paired.after} - {None}) > 1:
        yield "these tests pool the dataset's sources"
    for side, scored in (("baseline", old), ("candidate", new)):
        if scored.run.info.imported:
            yield f"the {side} is an import, so its settings are unknown"
        yield from (f"the {side}'s score has a caveat: {each}" for each in scored.trust.caveats)
        if scored.reparsed:
            yield f"today's parser changes {count(scored.reparsed, 'outcome')} of the {side}"
        if not scored.run.info.declares_space(scored.part.model):
            yield f"the {side} declares no coordinate space, so its stored points were used"


def _cut(value: str) -> str:
    return value if len(value) <= _VALUE_SHOWN else f"{value[:_VALUE_SHOWN]}..."


def some_of(names: list[str]) -> str:
    more = len(names) - NAMES_SHOWN
    return ", ".join(names[:NAMES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")
