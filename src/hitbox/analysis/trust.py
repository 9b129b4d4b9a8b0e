"""This is the one place that decides whether a score is sound or withheld."""

from dataclasses import dataclass, replace
from functools import cached_property

from hitbox.analysis.figures import Caveat, ErrorType
from hitbox.analysis.frame_audit import FrameAudit, audit_frame
from hitbox.analysis.reply_audit import ReplyAudit, audit_replies
from hitbox.analysis.statistics.columns import Columns, Trust
from hitbox.analysis.statistics.intervals import Flags
from hitbox.analysis.statistics.misses import error_types, solved_items
from hitbox.analysis.summary import Check, Evidence, Verdict
from hitbox.core.text import count
from hitbox.runs.row import Row
from hitbox.runs.run import PLAIN, Aid, Part, Run


@dataclass
class ScoredPart:
    """Holds the rows of one model, dataset and condition, and how far they can be trusted."""

    run: Run
    part: Part
    rows: list[Row]
    plain: "ScoredPart | None" = None  # of the same model and dataset, for another condition
    reparsed: int = 0  # outcomes that differ from the stored ones

    @cached_property
    def trust(self) -> Trust:
        plain = self.plain or self
        if self.trained_on:
            return Trust("trained on", outcomes_hold=False)
        if self.faulty_replies:
            return Trust("reply audit failed", outcomes_hold=False)
        if "fail" in (plain.audit.verdict, self.audit.verdict):
            return Trust("frame audit failed", outcomes_hold=False)
        if self.unanswered:
            return Trust("incomplete")
        caveats: dict[Caveat, bool] = {
            "not known to be complete": not self.run.info.items_known,
            "reply audit skipped": plain.reply_audit.verdict == "skipped",
            "frame audit skipped": plain.audit.verdict == "skipped",
        }
        return Trust(caveats=tuple(caveat for caveat, holds in caveats.items() if holds))

    @property
    def trained_on(self) -> tuple[str, ...]:
        """Names the screenshots of this dataset that the model is known to have trained on."""
        return (self.run.info.trained_on or {}).get(self.part.dataset, ())

    @property
    def aid(self) -> Aid:
        return self.run.info.aid_in(self.rows)

    @property
    def is_audited(self) -> bool:
        """Leaves out conditions that change the task, which may provoke odd replies on purpose."""
        info, condition = self.run.info, self.part.condition
        same_task = info.is_reported(condition) or info.traits(condition).purpose == "neutral"
        return not self.plain or same_task or condition == info.criteria.gate_on

    @property
    def faulty_replies(self) -> ReplyAudit | None:
        """Gives the reply audit that fails: that of `plain`, or else this part's own."""
        audits = (each.reply_audit for each in (self.plain, self) if each and each.is_audited)
        return next((audit for audit in audits if audit.verdict == "fail"), None)

    @property
    def why_withheld(self) -> str | None:
        """Gives the cause and the way out, to follow "the run" or "the baseline"."""
        info = self.run.info
        if self.trust.withheld is None:
            return None
        if self.trained_on:
            return "has screenshots that were trained on: score the model on others"
        if audit := self.faulty_replies:
            return f"fails its reply audit, with replies {audit.signs[0].what}: fix that first"
        if self.trust.withheld == "frame audit failed":
            return "fails its frame audit: do what that check says"
        if info.shard and info.shard[1] > 1:
            return "is shard {} of {}: join the shards with `hitbox merge`".format(*info.shard)
        way_out = ": try --resume" if info.resumable else ""  # an import cannot be resumed
        return f"is incomplete, with no answer for {count(self.unanswered, 'row')}{way_out}"

    @cached_property
    def unanswered(self) -> int:
        return len(self.part.items) - sum(row.outcome != "error" for row in self.rows)

    @cached_property
    def audit(self) -> FrameAudit:
        """Covers other sizes too, since a server may resize only the small or the large ones."""
        condition = self.part.condition
        audited = condition == PLAIN or self.run.info.traits(condition).only_resizes
        return audit_frame(self.rows if audited else [], self.run.cards[self.part.model])

    @cached_property
    def reply_audit(self) -> ReplyAudit:
        card, allowed = self.run.cards[self.part.model], self.run.info.criteria.invalid_allowed
        rescued = (self.plain or self).audit.rescued
        return audit_replies(self.rows, len(self.part.items), card, allowed, rescued)

    @cached_property
    def columns(self) -> Columns:
        not_run = len(self.part.items) - len(self.rows)
        return Columns(self.rows, self.trust, not_run, self.run.info.resample)

    @cached_property
    def error_types(self) -> dict[ErrorType, Flags]:
        helps = self.run.info.traits(self.part.condition).purpose in ("aid", "search")
        solved = solved_items(self.plain.columns) if self.plain and helps else None
        rescued = None if self.audit.verdict == "skipped" else self.audit.rescued
        return error_types(self.columns, solved, rescued)

    @cached_property
    def today(self) -> "ScoredPart":
        """Reads the replies again, so that a change of parser cannot pass for one of model.

        Only `rescore` can do that for other conditions, whose calls may follow from each other.
        """
        if self.plain:
            return replace(self, plain=self.plain.today) if self.plain.today.reparsed else self
        rows = list(map(self.run.reread, self.rows))
        changed = sum(new.outcome != old.outcome for new, old in zip(rows, self.rows, strict=True))
        return replace(self, rows=rows, reparsed=changed) if changed else self

    def shows_skill(self, items: set[str]) -> bool:
        """Right refusals count only if no item has a target, since a model may refuse them all."""
        rows = [row for row in self.rows if row.item in items]
        return any(row.outcome == "hit" for row in [r for r in rows if r.target] or rows)

    def check(
        self, name: str, verdict: Verdict, line: str, *details: str, found: Evidence | None = None
    ) -> Check:
        part = self.part
        return Check(
            name, part.model, part.dataset, verdict, line, [*details], found, part.condition
        )


def scored_parts(run: Run, *conditions: str) -> list[ScoredPart]:
    """Returns every part that owes a row, in the plan's order, or only those of `conditions`."""
    wanted = (part for part in run.info.plan if not conditions or part.condition in conditions)
    parts = [ScoredPart(run, part, run.rows_of(part)) for part in wanted if part.items]
    plain = {(p.part.model, p.part.dataset): p for p in parts if p.part.condition == PLAIN}
    for each in parts:
        if each.part.condition != PLAIN:
            each.plain = plain.get((each.part.model, each.part.dataset))
    return parts
