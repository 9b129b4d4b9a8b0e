"""The checks judge each model on each dataset. None passes on a withheld score."""

from collections.abc import Iterator

import msgspec
import numpy as np

from hitbox.analysis.figures import Withheld
from hitbox.analysis.gate.criteria import OVERALL, check_gated_rows, check_slices_exist, slice_names
from hitbox.analysis.gate.decision import ROUNDING
from hitbox.analysis.gate.drop import gate
from hitbox.analysis.rivals import ItemSet
from hitbox.analysis.statistics.significance import ALPHA
from hitbox.analysis.summary import Check
from hitbox.analysis.trust import ScoredPart, scored_parts
from hitbox.analysis.wording import describe, doubts, percent, qualified, some_of
from hitbox.core.errors import UsageError
from hitbox.core.text import count
from hitbox.runs.run import PLAIN, Criteria, Run


def run_checks(run: Run, parts: list[ScoredPart]) -> Iterator[Check]:
    criteria = run.info.criteria
    gated = [scored for scored in parts if scored.part.condition == criteria.gate_on]
    for scored, floors in zip(gated, _floors_of(gated, criteria.floors), strict=True):
        plain = scored.plain or scored
        if run.info.trained_on is not None:
            yield _held_out(plain)
        yield _reply_audit(plain)
        yield _frame_audit(plain)
        for name in floors:
            yield _floor(scored, name, criteria.floors[name])
        if criteria.fail_on_miss:
            yield _no_miss(plain)
        if run.baseline:
            # The chance of a false alarm is held for the whole run, not for each model.
            alpha = ALPHA / len(gated)
            yield gate(scored if scored.why_withheld else scored.today, run.baseline, alpha)
    for other in (each for each in parts if each.part.condition != PLAIN and each.is_audited):
        if other.reply_audit.verdict == "fail":
            yield _reply_audit(other)
        if other.audit.verdict == "fail" and (other.plain or other).audit.verdict != "fail":
            yield _frame_audit(other)


def all_pass(checks: list[Check]) -> bool:
    return all(check.verdict in ("pass", "skipped") for check in checks)


def compare(baseline: Run, candidate: Run, criteria: Criteria) -> list[Check]:
    """Judges a finished run afresh. Of its own criteria and baseline, only --max-invalid counts."""
    info = msgspec.structs.replace(candidate.info, criteria=criteria, failed_early=None)
    if criteria.max_invalid is None:
        info = info.judged_by(max_invalid=candidate.info.criteria.max_invalid)
    if not info.gated_parts:
        raise UsageError(
            f"{candidate.folder} has no `{criteria.gate_on}` rows to judge: name a run that has."
        )
    check_gated_rows(info)
    run = Run(info, candidate.rows, candidate.folder, baseline)
    parts = [scored.today for scored in scored_parts(run, PLAIN, criteria.gate_on)]
    if not any(scored.unanswered for scored in parts):
        check_slices_exist(criteria, (row for scored in parts for row in scored.rows))
    return list(run_checks(run, parts))


def _floors_of(gated: list[ScoredPart], floors: dict[str, float]) -> list[list[str]]:
    """Gives each floor to the datasets that have its slice. If none has, it goes to all."""
    if not floors:
        return [[] for _ in gated]
    names = [{OVERALL}.union(*map(slice_names, scored.rows)) for scored in gated]
    anywhere = set[str]().union(*names)
    return [[name for name in floors if name in own or name not in anywhere] for own in names]


def _held_out(scored: ScoredPart) -> Check:
    if not (seen := scored.trained_on):
        return scored.check("held_out", "pass", "no screenshot is in the training set")
    message = (
        f"the model was trained on {count(len(seen), 'screenshot')} of this dataset "
        f"({some_of([*seen])}): score it on others, such as the export's validation set"
    )
    return scored.check("held_out", "fail", message)


def _reply_audit(scored: ScoredPart) -> Check:
    audit = scored.reply_audit
    if scored.unanswered and audit.verdict != "fail":
        return scored.check("reply_audit", "inconclusive", f"the run {scored.why_withheld}")
    return scored.check("reply_audit", audit.verdict, audit.message, *audit.details)


def _frame_audit(scored: ScoredPart) -> Check:
    if scored.why_withheld and scored.audit.verdict != "fail":
        return scored.check("frame_audit", "inconclusive", f"the run {scored.why_withheld}")
    return scored.check("frame_audit", scored.audit.verdict, scored.audit.message)


def _floor(scored: ScoredPart, selects: str, floor: float) -> Check:
    name = "min_accuracy" if selects == OVERALL else f"min_accuracy:{selects}"
    index = np.flatnonzero([selects in slice_names(row) for row in scored.rows])
    if not len(index) and not scored.columns.not_run:
        return scored.check(name, "inconclusive", f"no item is in {selects!r}: remove it")
    score = scored.columns.score(index)
    if isinstance(score, Withheld):
        return scored.check(name, "inconclusive", f"the run {scored.why_withheld}", describe(score))
    if "not known to be complete" in score.caveats and not _has_the_baselines_items(scored):
        doubt = "the import may have lost items: import it again with --dataset"
        return scored.check(name, "inconclusive", doubt, describe(score))
    met = score.accuracy >= floor - ROUNDING
    message = (
        f"{percent(score.accuracy)} ({score.hits:,} of {score.n:,}) "
        f"{'meets' if met else 'is below'} the minimum of {100 * floor:g}%"
    )
    caveats = ", ".join(filter(None, [doubts(score), scored.aid and f"the model {scored.aid}"]))
    return scored.check(name, "pass" if met else "fail", qualified(message, caveats))


def _has_the_baselines_items(scored: ScoredPart) -> bool:
    """Ids alone would not tell, since most files number their items from the start."""
    baseline, own = scored.run.baseline, ItemSet(scored.rows)
    if not baseline:
        return False
    return any(own.matches(ItemSet(baseline.rows_of(part))) for part in baseline.info.plain_parts)


def _no_miss(scored: ScoredPart) -> Check:
    wrong = sorted(row.item for row in scored.rows if row.outcome in ("miss", "invalid"))
    if wrong and scored.trust.outcomes_hold:
        message = f"{count(len(wrong), 'item')} wrong: {some_of(wrong)}"
        return scored.check("fail_on_miss", "fail", message)
    if scored.why_withheld:
        return scored.check("fail_on_miss", "inconclusive", f"the run {scored.why_withheld}")
    message = f"no miss in {count(len(scored.rows), 'item')}"
    return scored.check("fail_on_miss", "pass", qualified(message, ", ".join(scored.trust.caveats)))
