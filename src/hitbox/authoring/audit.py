"""An audit runs the checker, the twin rules and the blind clicker over a dataset's items."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from hitbox.authoring.annotation.page import can_be_judged
from hitbox.authoring.blind import blind_hits
from hitbox.authoring.checking import check_item, check_twins, is_relational
from hitbox.core.text import count
from hitbox.datasets.item import Dataset, Item

OVERALL_LIMIT = 0.05
PRIMITIVE_LIMIT = 0.10
FEWEST_HITS = 5  # fewer than this come by chance in a small set, whatever share they make
FAULTS_SHOWN = 20

Faults = dict[str, str | None]  # what is wrong with each item or pair, by its name


class BlindScore(NamedTuple):
    name: str
    hits: float
    items: int
    limit: float

    @property
    def is_over(self) -> bool:
        return self.hits > self.limit * self.items

    @property
    def fails(self) -> bool:
        return self.is_over and self.hits >= FEWEST_HITS


class Audit(NamedTuple):
    dataset: Dataset
    answers: Faults
    pairs: Faults
    blind: list[BlindScore]

    @property
    def passed(self) -> bool:
        faulty = any(self.answers.values()) or any(self.pairs.values())
        return not faulty and not any(score.fails for score in self.blind)

    def lines(self) -> Iterator[str]:
        dataset = self.dataset
        total, screens = len(dataset.items), count(len(dataset.sizes), "screenshot")
        yield f"{dataset.name}: {count(total, 'item')} on {screens}"
        yield from _tally("Answers", self.answers, "item", "exactly one right answer")
        others = [item for item in dataset.items if not is_relational(item)]
        if unchecked := [item for item in dataset.items if item.id not in self.answers]:
            staged = any(item.screenshot in dataset.scenes for item in others)
            lack = "no relation that hitbox can check" if staged else "no list of elements"
            yield (
                f"Answers: NOT CHECKED for {count(len(unchecked), 'item')} with {lack}; "
                f"{_how_to_check(unchecked)}."
            )
        strict = not any(item.pair for item in others)
        claim = "the same words but for the relation" if strict else "two different answers"
        yield from _tally("Twins", self.pairs, "pair", claim)
        if not self.pairs:
            yield "Twins: NOT CHECKED, since no item has a `pair`."
        if self.blind:
            yield "Blind clicker (one fixed point for each relation, never seeing the screen):"
        yield from map(_blind_line, self.blind)
        if absent := sum(item.target is None for item in dataset.items):
            yield (
                f"Nothing fits {count(absent, 'item')}, which the blind clicker leaves out: "
                f"always refusing scores {absent / total:.1%}."
            )
        if not self.passed:
            yield "FAULTY: mend or drop these items before you trust a score on them."
        else:
            in_doubt = unchecked or not self.pairs or any(score.is_over for score in self.blind)
            yield "The checks that could run found no problem." if in_doubt else "Sound."


def audit(dataset: Dataset) -> Audit:
    items, scenes = dataset.items, dataset.scenes
    answers = {
        item.id: check_item(item, scenes[item.screenshot])
        for item in items
        if item.screenshot in scenes and is_relational(item)
    }
    pairs = {
        pair: check_twins(twins, scenes.get(twins[0].screenshot))
        for pair, twins in grouped(items, lambda item: item.pair).items()
    }
    hits = blind_hits(items)
    clickable = [item for item in items if item.id in hits]
    slices = [("overall", clickable, OVERALL_LIMIT)] + [
        (primitive, group, PRIMITIVE_LIMIT)
        for primitive, group in grouped(clickable, lambda item: item.primitive).items()
    ]
    blind = [
        BlindScore(name, sum(hits[item.id] for item in group), len(group), limit)
        for name, group, limit in slices
        if group
    ]
    return Audit(dataset, answers, pairs, blind)


def grouped(items: Iterable[Item], key: Callable[[Item], str | None]) -> dict[str, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        if name := key(item):
            groups[name].append(item)
    return groups


def _how_to_check(items: list[Item]) -> str:
    advice = "look at them with --draw"
    if not (judged := sum(map(can_be_judged, items))):
        return advice
    which = "them" if judged == len(items) else f"the {count(judged, 'click')} with a distractor"
    return f"{advice}, or have {which} judged with `hitbox annotate`"


def _tally(title: str, checks: Faults, noun: str, claim: str) -> Iterator[str]:
    faulty = [f"  {name}: {fault}" for name, fault in checks.items() if fault]
    if checks:
        yield f"{title}: {len(checks) - len(faulty):,} of {count(len(checks), noun)} have {claim}."
    yield from faulty[:FAULTS_SHOWN]
    if len(faulty) > FAULTS_SHOWN:
        yield f"  ... and {len(faulty) - FAULTS_SHOWN:,} more"


def _blind_line(score: BlindScore) -> str:
    remark = "TOO HIGH" if score.fails else "too few hits to judge" if score.is_over else ""
    return (
        f"  {score.name:<20} {score.hits / score.items:6.1%} of {score.items:<6,}"
        f" limit {score.limit:<4.0%} {remark}"
    ).rstrip()
