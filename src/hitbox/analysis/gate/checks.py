"""Every check of a run. None passes on partial evidence."""

from collections.abc import Iterator

from hitbox.analysis.gate.criteria import OVERALL, slice_names
from hitbox.analysis.gate.pairing import shortfall
from hitbox.analysis.gate.regression import ROUNDING, gate, some_of
from hitbox.analysis.gate.subject import Subject
from hitbox.analysis.gate.verdict import Check
from hitbox.analysis.statistics.columns import Columns
from hitbox.analysis.statistics.significance import ALPHA
from hitbox.analysis.statistics.wording import describe, percent
from hitbox.core.text import count
from hitbox.runs.run import Run

_WRONG_FRAME = "the run fails its frame audit: correct the card, or use `hitbox rescore`"


def run_checks(run: Run, subjects: list[Subject]) -> Iterator[Check]:
    criteria = run.info.criteria
    partial = (why := shortfall(run)) and f"the run {why}"
    for subject, floors in zip(subjects, _floors_of(subjects, criteria.floors), strict=True):
        doubt = partial or (_WRONG_FRAME if subject.finding else None)
        if subject.finding or "space" in subject.card:
            yield _frame_audit(subject, partial)
        for name in floors:
            yield _floor(subject, name, criteria.floors[name], doubt)
        if criteria.fail_on_miss:
            yield _no_miss(subject, doubt)
        if run.baseline and doubt:
            yield subject.check("gate", "inconclusive", doubt)
        elif run.baseline:
            # The chance of a false alarm is held for the whole run, not for each model.
            yield gate(subject.today, run.baseline, ALPHA / len(subjects))


def _floors_of(subjects: list[Subject], floors: dict[str, float]) -> list[list[str]]:
    """A floor judges the datasets that have its slice. One that none has must still be seen."""
    if not floors:
        return [[] for _ in subjects]
    names = [{OVERALL}.union(*map(slice_names, subject.rows)) for subject in subjects]
    anywhere = set[str]().union(*names)
    return [[name for name in floors if name in own or name not in anywhere] for own in names]


def _frame_audit(subject: Subject, partial: str | None) -> Check:
    if subject.finding:
        return subject.check("frame_audit", "fail", subject.finding.message)
    if partial:
        return subject.check("frame_audit", "inconclusive", partial)
    return subject.check("frame_audit", "pass", "no other reading of the coordinates is far better")


def _floor(subject: Subject, selects: str, floor: float, doubt: str | None) -> Check:
    name = "min_accuracy" if selects == OVERALL else f"min_accuracy:{selects}"
    rows = [row for row in subject.rows if selects in slice_names(row)]
    columns = Columns(rows, not_run=len(subject.part.items) - len(subject.rows))
    score = columns.score(columns.everything)
    if doubt:
        figures = [] if score.complete else [describe(score)]
        return subject.check(name, "inconclusive", doubt, *figures)
    if score.accuracy is None:
        return subject.check(name, "inconclusive", f"no item is in {selects!r}: drop this floor")
    met = score.accuracy >= floor - ROUNDING
    return subject.check(
        name,
        "pass" if met else "fail",
        f"{percent(score.accuracy)} ({score.hits:,} of {score.n:,}) "
        f"{'meets' if met else 'is below'} the floor of {100 * floor:g}%",
    )


def _no_miss(subject: Subject, doubt: str | None) -> Check:
    wrong = sorted(row.item for row in subject.rows if row.outcome in ("miss", "invalid"))
    if wrong:
        message = f"{count(len(wrong), 'item')} wrong: {some_of(wrong)}"
        return subject.check("fail_on_miss", "fail", message)
    if doubt:
        return subject.check("fail_on_miss", "inconclusive", doubt)
    return subject.check("fail_on_miss", "pass", f"no miss in {count(len(subject.rows), 'item')}")
