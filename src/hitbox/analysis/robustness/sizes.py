"""Follows accuracy against the size of the image sent, and finds the smallest that will do."""

import bisect
import math
from itertools import takewhile
from statistics import fmean

from hitbox.analysis.figures import Sound
from hitbox.analysis.gate.decision import ROUNDING, Decision, within
from hitbox.analysis.robustness.figures import (
    MARGIN,
    SizeChoice,
    SizeCurve,
    SizePoint,
    Standing,
    TokenSource,
)
from hitbox.analysis.statistics.paired import Paired
from hitbox.analysis.trust import ScoredPart
from hitbox.core.geometry import Size
from hitbox.models.cards.card import Card
from hitbox.models.cards.prompts import image_tokens
from hitbox.models.frames.resize import Rule, rule_of
from hitbox.runs.row import Row
from hitbox.runs.run import Criteria


def size_curve(plain: ScoredPart, parts: list[ScoredPart]) -> SizeCurve | None:
    """Returns the curve of `plain` and of the conditions that only resize all of its items.

    There is none if `plain` finds no target, since it needs no pixels to miss or to refuse.
    """
    resized = [
        each
        for each in parts
        if each.plain is plain and plain.run.info.traits(each.part.condition).only_resizes
        if set(each.part.items) == set(plain.part.items)
    ]
    sound = {each.part.condition: each for each in (plain, *resized) if not each.trust.withheld}
    finds = any(row.target and row.outcome == "hit" for row in plain.rows)
    if len(sound) < 2 or plain.trust.withheld or not finds:
        return None
    card = plain.run.cards[plain.part.model]
    rule = rule_of(card.resize)
    source = _token_source(card, [row for each in sound.values() for row in each.rows])
    points = [_point(plain, each, card, source) for each in sound.values()]
    points.sort(key=lambda point: -point.pixels)
    withheld = [each for each in resized if each.trust.withheld]
    smaller = [
        point
        for point in points
        if point.standing != "not smaller"
        if all(_is_below(each, sound[point.condition]) for each in withheld)
    ]

    def smallest(*standings: Standing) -> SizeChoice | None:
        # To stop at the first failure also keeps several tests as strict as one.
        passing = list(takewhile(lambda point: point.standing in standings, smaller))
        return _choice(passing[-1], sound[passing[-1].condition].rows, rule) if passing else None

    shown, observed = smallest("shown"), smallest("shown", "observed")
    return SizeCurve(
        points=points,
        tokens_from=source,
        card_takes_cap=rule.takes_cap,
        withheld=[each.part.condition for each in withheld],
        shown=shown,
        observed=None if observed == shown else observed,
    )


def _pixels(rows: list[Row]) -> float:
    return fmean(math.prod(row.seen_size) for row in rows)


def _is_below(one: ScoredPart, other: ScoredPart) -> bool:
    paired = Paired(other.rows, one.rows)
    return bool(paired.after) and _pixels(paired.after) < _pixels(paired.before)


def _token_source(card: Card, rows: list[Row]) -> TokenSource:
    """Prefers the card's rule, since a server's count also holds the prompt."""
    if card.image_tokens or rule_of(card.resize).tokens(rows[0].seen_size):
        return "card"
    return "server" if all(row.input_tokens for row in rows) else "guess"


def _point(plain: ScoredPart, scored: ScoredPart, card: Card, source: TokenSource) -> SizePoint:
    rows, score = scored.rows, scored.columns.score(scored.columns.everything)
    assert isinstance(score, Sound)
    decision = Decision(Paired(plain.rows, rows), Criteria(max_drop=MARGIN))
    overall, *slices = decision.drops
    standing: Standing = "observed"
    if _pixels(rows) >= _pixels(plain.rows):
        standing = "not smaller"
    elif decision.verdict == "fail" or -overall.change >= MARGIN - ROUNDING:
        standing = "costs more"
    # The gate also passes a run that lost no item, which does not show that the bound holds.
    elif decision.verdict == "pass" and within(overall.most_drop, MARGIN):
        standing = "shown"
    return SizePoint(
        condition=scored.part.condition,
        pixels=_pixels(rows),
        largest=max((row.seen_size for row in rows), key=math.prod),
        tokens=fmean(
            row.input_tokens or 0 if source == "server" else image_tokens(card, row.seen_size)
            for row in rows
        ),
        score=score,
        drop=overall.before - overall.after,
        most_drop=overall.most_drop,
        worse=[each.slice for each in slices if each.standing == "fail"],
        standing=standing,
    )


def _choice(point: SizePoint, rows: list[Row], rule: Rule) -> SizeChoice:
    """Searches for the cap, since a rule rounds down: a cap of the area sent may send less."""
    tested = {row.size: row.seen_size for row in rows}

    def sent_under(cap: int) -> dict[Size, Size]:
        return {size: rule.fit(rule.capped(size, cap)) for size in tested}

    def is_enough(cap: int) -> bool:
        pairs = zip(sent_under(cap).values(), tested.values(), strict=True)
        return all(math.prod(sent) >= math.prod(wanted) for sent, wanted in pairs)

    caps = range(math.prod(point.largest), 2 * max(map(math.prod, (point.largest, *tested))))
    least = caps.start + bisect.bisect_left(caps, True, key=is_enough)
    rounded_up = (math.ceil(least / 10**zeros) * 10**zeros for zeros in range(9, -1, -1))
    cap = next(
        each for each in rounded_up if each < 1.1 * least and sent_under(each) == sent_under(least)
    )
    return SizeChoice(point=point, max_pixels=cap, exact=sent_under(cap) == tested)
