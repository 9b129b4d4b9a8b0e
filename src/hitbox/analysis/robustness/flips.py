"""Counts the items that flip between two answers that should agree."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from hitbox.analysis.robustness.figures import Estimate, Flips, Language
from hitbox.analysis.statistics.columns import codes
from hitbox.analysis.statistics.intervals import Flags, interval, wilson
from hitbox.analysis.statistics.paired import Paired
from hitbox.analysis.statistics.slices import all_rows
from hitbox.analysis.trust import ScoredPart
from hitbox.runs.row import Row
from hitbox.runs.run import PLAIN

_LANGUAGE = "language:"


def flips_of(scored: ScoredPart) -> Flips | None:
    """Pairs a neutral condition with `plain`, if both scores are sound."""
    plain, traits = scored.plain, scored.run.info.traits(scored.part.condition)
    if traits.purpose != "neutral" or not plain or plain.trust.withheld or scored.trust.withheld:
        return None
    paired = Paired(plain.rows, scored.rows)
    both = zip(paired.before, paired.after, strict=True)
    unchanged = sum(old.sent_size == new.sent_size for old, new in both if traits.only_resizes)
    return _flips(paired, scored, unchanged)


def languages_of(scored: ScoredPart) -> Iterator[Language]:
    """Pairs each translated item with its original, under `plain`."""
    if scored.part.condition != PLAIN or scored.trust.withheld:
        return
    by_id = {row.item: row for row in scored.rows}
    originals: dict[str, Row] = {}
    translated = defaultdict(list)
    for row in scored.rows:
        if row.translates:
            translated[_language(row)].append(row)
            if original := by_id.get(row.translates):
                originals[row.item] = replace(original, item=row.item)
    for language, rows in sorted(translated.items()):
        paired = Paired(originals.values(), rows)
        # Items may share a screenshot in either language, so the coarser grouping counts.
        theirs = codes(row.screenshot for row in paired.before)
        paired.screenshot = min(paired.screenshot, theirs, key=lambda each: each.max(initial=0))
        yield Language(language=language, items=len(rows), flips=_flips(paired, scored))


def _language(row: Row) -> str:
    tags = (tag.removeprefix(_LANGUAGE) for tag in row.tags if tag.startswith(_LANGUAGE))
    return next(tags, "untagged")


def _flips(paired: Paired, scored: ScoredPart, unchanged: int = 0) -> Flips | None:
    if not paired.after:
        return None

    def share(flags: Flags) -> Estimate:
        # Flips are often rare, and a bootstrap of a rare event is too narrow by itself.
        rate = float(flags.mean())
        ends = (*interval(flags, paired.screenshot), *wilson(rate, len(flags)))
        return Estimate(rate, min(ends), max(ends))

    everything = all_rows(paired.after)
    test = paired.difference(everything)
    return Flips(
        n=test.n,
        before=test.before,
        after=test.after,
        change=Estimate(test.change, *paired.flips(everything).change_interval),
        flipped=share(paired.change != 0),
        lost=share(paired.change < 0),
        gained=share(paired.change > 0),
        sampled=scored.run.cards[scored.part.model].temperature != 0,
        unchanged=unchanged,
    )
