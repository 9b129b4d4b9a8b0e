"""The checks of one finished run against another."""

from pathlib import Path

import msgspec

from hitbox.analysis.gate.checks import run_checks
from hitbox.analysis.gate.criteria import check_floors_apply
from hitbox.analysis.gate.subject import subjects_of
from hitbox.analysis.gate.verdict import Check
from hitbox.core.errors import UsageError
from hitbox.runs.folder import load_run
from hitbox.runs.run import Criteria


def compare(baseline: Path, candidate: Path, criteria: Criteria) -> list[Check]:
    """The criteria and the baseline that the candidate was run with play no part."""
    old, run = (load_run(folder, with_baseline=False) for folder in (baseline, candidate))
    run.baseline, run.info = old, msgspec.structs.replace(run.info, criteria=criteria)
    subjects = [subject.today for subject in subjects_of(run)]
    if not subjects:
        raise UsageError(f"{candidate} has no `plain` rows to judge: name a run that has.")
    if run.complete:
        check_floors_apply(criteria, (row for subject in subjects for row in subject.rows))
    return list(run_checks(run, subjects))
