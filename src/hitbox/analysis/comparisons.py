"""Compares each condition with `plain`, and the models with each other."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from hitbox.analysis.statistics.paired import Paired, corrected
from hitbox.analysis.statistics.slices import all_rows, by_source, by_task
from hitbox.analysis.summary import Comparison
from hitbox.analysis.trust import ScoredPart
from hitbox.runs.run import PLAIN

CONTROL_DROP = 0.1


def comparisons(parts: list[ScoredPart]) -> Iterator[Comparison]:
    sound = [each for each in parts if not each.trust.withheld]
    by_dataset = defaultdict(list)
    for each in sound:
        if each.part.condition == PLAIN:
            by_dataset[each.part.dataset].append(each)
    for plains in by_dataset.values():
        for plain in plains:
            yield from _family([(plain, other) for other in sound if other.plain is plain])
        yield from _family(list(combinations(plains, 2)))


def _family(pairs: list[tuple[ScoredPart, ScoredPart]]) -> Iterator[Comparison]:
    joined = [(old, new, Paired(old.rows, new.rows)) for old, new in pairs]
    joined = [(old, new, paired) for old, new, paired in joined if paired.after]
    overalls = corrected([paired.difference(all_rows(paired.after)) for _, _, paired in joined])
    for (old, new, paired), overall in zip(joined, overalls, strict=True):
        sources = by_source(paired.after)
        families = [by_task(paired.after), sources if len(sources) > 1 else []]
        control = new.run.info.traits(new.part.condition).purpose == "control"
        yield Comparison(
            kind="condition" if new.plain else "model",
            dataset=new.part.dataset,
            model=new.part.model,
            condition=new.part.condition,
            reference=PLAIN if new.plain else old.part.model,
            caveats=tuple(dict.fromkeys(old.trust.caveats + new.trust.caveats)),
            overall=overall,
            slices=[d for groups in families for d in corrected([*map(paired.difference, groups)])],
            drops_ten_points=-overall.change >= CONTROL_DROP if control else None,
        )
