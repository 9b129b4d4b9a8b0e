"""Each condition against `plain`, and the models against each other."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import Literal, NamedTuple

from hitbox.analysis.figures import Sound
from hitbox.analysis.statistics.paired import Paired, corrected
from hitbox.analysis.statistics.slices import all_rows, by_source, by_task
from hitbox.analysis.summary import Comparison, Result
from hitbox.runs.row import Row
from hitbox.runs.run import PLAIN

CONTROL_DROP = 0.1


class Side(NamedTuple):
    result: Result
    rows: list[Row]


def comparisons(sides: list[Side]) -> Iterator[Comparison]:
    conditions, models = defaultdict(list), defaultdict(list)
    for side in (each for each in sides if isinstance(each.result.score, Sound)):
        if side.result.condition == PLAIN:
            models[side.result.dataset].append(side)
        else:
            conditions[side.result.model, side.result.dataset].append(side)
    for dataset, plains in models.items():
        for plain in plains:
            others = conditions[plain.result.model, dataset]
            yield from _family("condition", [(plain, other) for other in others])
        yield from _family("model", list(combinations(plains, 2)))


def _family(
    kind: Literal["condition", "model"], pairs: list[tuple[Side, Side]]
) -> Iterator[Comparison]:
    joined = [(old.result, new.result, Paired(old.rows, new.rows)) for old, new in pairs]
    joined = [(old, new, paired) for old, new, paired in joined if paired.after]
    overalls = corrected([paired.difference(all_rows(paired.after)) for _, _, paired in joined])
    for (old, new, paired), overall in zip(joined, overalls, strict=True):
        sources = by_source(paired.after)
        families = [by_task(paired.after), sources if len(sources) > 1 else []]
        sound = [each.score for each in (old, new) if isinstance(each.score, Sound)]
        control = new.traits.purpose == "control"
        yield Comparison(
            kind=kind,
            dataset=new.dataset,
            model=new.model,
            condition=new.condition,
            reference=old.model if kind == "model" else PLAIN,
            caveats=tuple(dict.fromkeys(c for s in sound for c in s.caveats)),
            overall=overall,
            slices=[d for groups in families for d in corrected([*map(paired.difference, groups)])],
            drops_ten_points=-overall.change >= CONTROL_DROP if control else None,
        )
