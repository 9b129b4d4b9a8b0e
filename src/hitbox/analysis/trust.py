"""This is the one place that decides whether a score is sound or withheld."""

from dataclasses import dataclass, replace
from functools import cached_property

from hitbox.analysis.figures import Caveat, ErrorType
from hitbox.analysis.frame_audit import FrameAudit, audit_frame
from hitbox.analysis.statistics.columns import Columns, Trust
from hitbox.analysis.statistics.intervals import Flags
from hitbox.analysis.statistics.misses import error_types, solved_items
from hitbox.analysis.summary import Check, Evidence, Verdict
from hitbox.core.text import count
from hitbox.runs.row import Row
from hitbox.runs.run import PLAIN, Part, Run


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
        if plain.audit.verdict == "fail":
            return Trust("frame audit failed", outcomes_hold=False)
        if self.unanswered:
            return Trust("incomplete")
        caveats: dict[Caveat, bool] = {
            "not known to be complete": not self.run.info.items_known,
            "frame audit skipped": plain.audit.verdict == "skipped",
        }
        return Trust(caveats=tuple(caveat for caveat, holds in caveats.items() if holds))

    @property
    def why_withheld(self) -> str | None:
        """Gives the cause and the way out, to follow "the run" or "the baseline"."""
        info = self.run.info
        if self.trust.withheld is None:
            return None
        if self.trust.withheld == "frame audit failed":
            return "fails its frame audit: correct the card, or use `hitbox rescore`"
        if info.shard and info.shard[1] > 1:
            return "is shard {} of {}: join the shards with `hitbox merge`".format(*info.shard)
        way_out = ": try --resume" if info.resumable else ""  # an import cannot be resumed
        return f"is incomplete, with no answer for {count(self.unanswered, 'row')}{way_out}"

    @cached_property
    def unanswered(self) -> int:
        return len(self.part.items) - sum(row.outcome != "error" for row in self.rows)

    @cached_property
    def audit(self) -> FrameAudit:
        rows = self.rows if self.part.condition == PLAIN else []
        return audit_frame(rows, self.run.cards[self.part.model])

    @cached_property
    def columns(self) -> Columns:
        not_run = len(self.part.items) - len(self.rows)
        return Columns(self.rows, self.trust, not_run, self.run.info.resample)

    @cached_property
    def error_types(self) -> dict[ErrorType, Flags]:
        helps = self.run.info.traits(self.part.condition).purpose in ("aid", "search")
        solved = solved_items(self.plain.columns) if self.plain and helps else ()
        return error_types(self.columns, solved, self.audit.rescued)

    @cached_property
    def today(self) -> "ScoredPart":
        """Reads the replies again, so that a change of parser cannot pass for one of model."""
        rows = list(map(self.run.reread, self.rows))
        changed = sum(new.outcome != old.outcome for new, old in zip(rows, self.rows, strict=True))
        return replace(self, rows=rows, reparsed=changed) if changed else self

    def check(
        self, name: str, verdict: Verdict, line: str, *details: str, found: Evidence | None = None
    ) -> Check:
        return Check(name, self.part.model, self.part.dataset, verdict, line, list(details), found)


def scored_parts(run: Run) -> list[ScoredPart]:
    """Returns every part that owes a row, in the plan's order."""
    parts = [ScoredPart(run, part, run.rows_of(part)) for part in run.info.plan if part.items]
    plain = {(p.part.model, p.part.dataset): p for p in parts if p.part.condition == PLAIN}
    for each in parts:
        if each.part.condition != PLAIN:
            each.plain = plain.get((each.part.model, each.part.dataset))
    return parts
