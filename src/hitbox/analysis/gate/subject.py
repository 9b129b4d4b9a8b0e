"""What checks judge: the `plain` rows of one model and dataset."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from hitbox.analysis.gate.pairing import IncomparableError, counterpart, plain_parts, shortfall
from hitbox.analysis.gate.verdict import Check, Evidence, Verdict
from hitbox.analysis.statistics.frame_audit import Finding, audit_frame
from hitbox.models.frames.spaces import convention_of
from hitbox.runs.folder import INFO
from hitbox.runs.rescore import reread
from hitbox.runs.row import Row
from hitbox.runs.run import Part, Run, RunInfo


@dataclass
class Subject:
    run: Run
    part: Part
    rows: list[Row]
    reparsed: int = 0  # outcomes that differ from the stored ones

    @cached_property
    def card(self) -> dict[str, Any]:
        card = self.run.info.cards.get(self.part.model, {})
        if "space" not in card:
            return card
        space, order = convention_of(card, self.run.folder / INFO)
        return card | {"space": space, "order": order}

    @cached_property
    def finding(self) -> Finding | None:
        return audit_frame(self.rows, self.card)

    @cached_property
    def today(self) -> "Subject":
        """As today's parser reads it, so that a change of parser cannot pass for one of model."""
        rows = [reread(row, self.card) for row in self.rows]
        changed = sum(new.outcome != old.outcome for new, old in zip(rows, self.rows, strict=True))
        return replace(self, rows=rows, reparsed=changed) if changed else self

    def check(
        self,
        name: str,
        verdict: Verdict,
        message: str,
        *details: str,
        found: Evidence | None = None,
    ) -> Check:
        return Check(
            name=name,
            model=self.part.model,
            dataset=self.part.dataset,
            verdict=verdict,
            message=message,
            details=list(details),
            evidence=found,
        )


def subjects_of(run: Run) -> list[Subject]:
    return [Subject(run, part, run.rows_of(part)) for part in plain_parts(run.info)]


def baseline_for(part: Part, info: RunInfo, baseline: Run) -> Subject:
    """What stands against a candidate's `part`. Raise IncomparableError if nothing sound does."""
    if why := shortfall(baseline):
        raise IncomparableError(f"the baseline {why}")
    theirs = counterpart(part, info, baseline.info)
    subject = Subject(baseline, theirs, baseline.rows_of(theirs)).today
    if subject.finding:
        raise IncomparableError("the baseline fails its frame audit: mend it with `hitbox rescore`")
    return subject
