"""The gate sets a run against its baseline, and says in words what the comparison shows."""

import math
from collections.abc import Iterator

from hitbox.analysis.gate.criteria import OVERALL
from hitbox.analysis.gate.decision import Decision, within
from hitbox.analysis.gate.pairing import (
    IncomparableError,
    baseline_for,
    changed_settings,
    check_same_items,
    objections_to_a_pass,
)
from hitbox.analysis.statistics.paired import Paired
from hitbox.analysis.summary import Check, Drop, Evidence, Flip
from hitbox.analysis.trust import ScoredPart
from hitbox.analysis.wording import (
    NAMES_SHOWN,
    change_bounds,
    drop_bounds,
    p_equals,
    percent,
    points,
    qualified,
    signed,
    some_of,
)
from hitbox.core.text import count
from hitbox.runs.run import Criteria, Run

_VALUE_SHOWN = 120  # characters of a setting


def gate(new: ScoredPart, baseline: Run, alpha: float) -> Check:
    info = new.run.info
    if new.why_withheld:
        return _unfinished(new)
    try:
        old = baseline_for(new.part, info, baseline, new.aid)
        check_same_items(((row.item, row, row.image_hash) for row in new.rows), old.rows)
    except IncomparableError as error:
        return new.check("gate", "inconclusive", str(error))
    paired = Paired(old.rows, new.rows)
    decision = Decision(paired, info.criteria, alpha)
    objections = list(objections_to_a_pass(old, new))
    verdict = "inconclusive" if objections and decision.verdict == "pass" else decision.verdict
    evidence = Evidence(
        baseline_model=old.part.model,
        baseline_dataset=old.part.dataset,
        max_drop=info.criteria.max_drop,
        differences=decision.drops,
        items_needed=None if objections else decision.items_needed,
        worse=[each.slice for each in decision.drops if each.standing == "fail"],
        detectable_drop=decision.detectable_drop,
        lost=_flips(paired, -1),
        gained=_flips(paired, 1),
        settings=list(changed_settings(baseline.info, old.part, info, new.part)),
        caveats=tuple(dict.fromkeys(old.trust.caveats + new.trust.caveats)),
    )
    sentences = [qualified(_figures(decision.drops[0]), ", ".join(evidence.caveats)) + "."]
    if objections and verdict != "fail":
        sentences += [f"It cannot pass, because {objection}." for objection in objections]
    else:
        sentences += _grounds(decision.drops, info.criteria)
        if verdict == "inconclusive":
            sentences.append(_way_to_decide(evidence, new))
    if verdict == "pass":
        sentences += _largest_drop(decision.drops[1:])
        if not (info.items_known or baseline.info.items_known):
            sentences.append(
                f"Both files have the same {count(len(new.rows), 'item')}, and this verdict covers "
                "only those. To check that neither was cut short, import them with --dataset."
            )
    sentences += _left_out(decision.drops, old, new)
    details = (*_details(evidence), *(objections if verdict == "fail" else ()), *_notes(old, new))
    return new.check("gate", verdict, " ".join(sentences), *details, found=evidence)


def _unfinished(new: ScoredPart) -> Check:
    info, part = new.run.info, new.part
    early = info.failed_early
    own = early and (early.model, early.dataset) == (part.model, part.dataset)
    if not (early and own and new.trust.outcomes_hold):
        return new.check("gate", "inconclusive", f"the run {new.why_withheld}")
    message = (
        f"{early.lost:,} of the first {count(early.items, 'item')} were lost and {early.gained:,} "
        f"gained, a drop of {points((early.lost - early.gained) / early.items)}. With 99% "
        f"confidence, the true drop is over {points(info.criteria.max_drop)}. The run stopped there"
    )
    ending = ", and --resume gives the full verdict." if info.resumable else "."
    return new.check("gate", "fail", message + ending)


def _flips(paired: Paired, change: int) -> list[Flip]:
    """Returns the items lost (-1) or gained (1)."""
    wrong = paired.after if change < 0 else paired.before
    rows = (row for row, own in zip(wrong, paired.change.tolist(), strict=True) if own == change)
    return [
        Flip(item=row.item, instruction=row.instruction, reason=row.reason)
        for row in sorted(rows, key=lambda row: row.item)
    ]


def _figures(overall: Drop) -> str:
    went, size = f"accuracy went {_from_to(overall)}", points(abs(overall.change))
    if overall.change > 0:
        return f"{went}, a gain of {size} (95% bounds: {change_bounds(overall)})"
    return f"{went}, a drop of {size} (95% bounds: {drop_bounds(overall)})"


def _from_to(drop: Drop) -> str:
    return f"from {percent(drop.before)} to {percent(drop.after)}"


def _grounds(drops: list[Drop], criteria: Criteria) -> Iterator[str]:
    overall, *slices = drops
    if failing := [each for each in drops if each.standing == "fail"]:
        rule = "Without --max-drop, any significant drop fails"
        if criteria.has_margin or all(each.slice in criteria.slice_drops for each in failing):
            rule = "These drops are significant, and larger than --max-drop allows"
        yield f"{rule}: {_changes(failing)}."
        return
    allowed = f"the {points(criteria.margin)} allowed{'' if criteria.has_margin else ' by default'}"
    if within(overall.most_drop, criteria.margin):
        yield f"This rules out a drop of more than {allowed}."
    elif overall.standing == "fine":
        yield f"No item was lost, so it passes, although the bounds are wider than {allowed}."
    else:
        yield f"The true drop could be more than {allowed}."
    if down := [each for each in slices if each.standing == "in doubt" and each.margin is None]:
        yield f"These slices fell too far to pass, but it may be chance: {_changes(down)}."
    for each in slices:
        if each.margin is not None and each.standing != "waived":
            side = "within" if within(each.most_drop, each.margin) else "over"
            excuse = ", but no item was lost" if (side, each.standing) == ("over", "fine") else ""
            yield (
                f"{each.slice} may have dropped by up to {points(max(each.most_drop, 0))}, "
                f"which is {side} its own limit of {points(each.margin)}{excuse}."
            )


def _largest_drop(slices: list[Drop]) -> Iterator[str]:
    """Names the slice that fell furthest, so that a pass does not hide it."""
    if lower := [each for each in slices if each.change < 0 and each.standing == "fine"]:
        worst = min(lower, key=lambda each: each.change)
        yield (
            f"The largest drop in a gated slice is in {worst.slice}: "
            f"{points(-worst.change)}, {_from_to(worst)} on {count(worst.n, 'item')}."
        )


def _way_to_decide(evidence: Evidence, new: ScoredPart) -> str:
    needed = evidence.items_needed
    if needed is None:
        doubted = next(each for each in evidence.differences if each.standing == "in doubt")
        how = "raise --max-drop"
        if doubted.slice != OVERALL:
            how = f"raise that slice's limit, or ignore it with --max-drop={doubted.slice}:100%"
        return f"More items would probably not decide it: {how}."
    known = len(new.rows) + len(new.run.info.datasets[new.part.dataset].left_out)
    screens = math.ceil(needed * len({row.screenshot for row in new.rows}) / len(new.rows))
    if known >= needed:
        how = f"raise --limit to {screens} or widen -k, in each run that has too few"
    elif all(row.source == "synthetic" for row in new.rows):
        how = f"run both models on a set from `hitbox generate --seed=N --screens={screens} DIR`"
    else:
        how = "add screenshots to the dataset, and run both models again"
    return f"A verdict needs about {needed:,} items in all: {how}."


def _left_out(drops: list[Drop], old: ScoredPart, new: ScoredPart) -> Iterator[str]:
    if waived := [each for each in drops if each.standing == "waived"]:
        yield f"Ignored, as --max-drop asks: {_changes(waived)}."
    if len(old.rows) > len(new.rows):
        yield f"Only {len(new.rows):,} of the baseline's {len(old.rows):,} items were compared."
    theirs, ours = old.run.info, new.run.info
    datasets = theirs.datasets.keys() - {old.part.dataset, *ours.datasets}
    if others := sorted(datasets | (theirs.cards.keys() - {old.part.model, *ours.cards})):
        yield f"The baseline also has {some_of(others)}, which this run left out."


def _changes(drops: list[Drop]) -> str:
    worst_first = sorted(drops, key=lambda each: each.change)
    named = [f"{each.slice} {signed(each.change)} points" for each in worst_first]
    return some_of(named, 2 * NAMES_SHOWN)


def _details(evidence: Evidence) -> Iterator[str]:
    overall, *slices = evidence.differences
    bad = (each for each in slices if each.standing in ("fail", "in doubt"))
    for each in (overall, *sorted(bad, key=lambda each: each.change)[:NAMES_SHOWN]):
        test = f", {p_equals(each.adjusted_p)}" if each.change < 0 else ""  # it tests for a drop
        verdict = {"fail": " (fails)", "in doubt": " (in doubt)"}.get(each.standing, "")
        yield (
            f"{each.slice}: {percent(each.before)} to {percent(each.after)}, {each.lost:,} lost, "
            f"{each.gained:,} gained{test}{verdict}"
        )
    for word, flipped in (("lost", evidence.lost), ("gained", evidence.gained)):
        if flipped:
            yield f"{word}: {some_of([flip.item for flip in flipped])}"
    for setting in evidence.settings:
        yield f"{setting.name} changed: {_cut(setting.baseline)} to {_cut(setting.candidate)}"


def _notes(old: ScoredPart, new: ScoredPart) -> Iterator[str]:
    if not all(row.image_hash for row in (*old.rows, *new.rows)):
        yield "a run has no image hashes, so items were matched on id, instruction and box"
    if len({row.source for row in new.rows} - {None}) > 1:
        yield "these tests cover all the dataset's sources together"
    for side, scored in (("baseline", old), ("candidate", new)):
        if scored.run.info.imported:
            yield f"the {side} is an import, so its settings are unknown"
        if scored.aid:
            yield f"the {side} {scored.aid}"
        yield from (f"the {side}'s score has a caveat: {each}" for each in scored.trust.caveats)
        if scored.reparsed:
            yield f"today's parser changes {count(scored.reparsed, 'outcome')} of the {side}"
        if not scored.run.info.declares_space(scored.part.model):
            yield f"the {side} declares no coordinate space, so its stored points were used"


def _cut(value: str) -> str:
    return value if len(value) <= _VALUE_SHOWN else f"{value[:_VALUE_SHOWN]}..."
