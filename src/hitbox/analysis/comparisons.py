"""Each condition against `plain`, and the models against each other."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import Literal, NamedTuple

from hitbox.analysis.statistics.paired import Paired, corrected
from hitbox.analysis.statistics.slices import by_source, by_task, whole
from hitbox.analysis.summary import Comparison, Result
from hitbox.running.conditions import CONTROLS, PLAIN, kind_of
from hitbox.runs.row import Row

CONTROL_DROP = 0.1


class Side(NamedTuple):
    result: Result
    rows: list[Row]


def comparisons(sides: list[Side]) -> Iterator[Comparison]:
    conditions, models = defaultdict(list), defaultdict(list)
    for side in sides:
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
    overalls = corrected([paired.difference(whole(paired.after)) for _, _, paired in joined])
    for (old, new, paired), overall in zip(joined, overalls, strict=True):
        sources = by_source(paired.after)
        families = [by_task(paired.after), sources if len(sources) > 1 else []]
        control = kind_of(new.condition) in CONTROLS
        yield Comparison(
            kind=kind,
            dataset=new.dataset,
            model=new.model,
            condition=new.condition,
            reference=old.model if kind == "model" else PLAIN,
            complete=old.score.complete and new.score.complete,
            audit_failed=old.audit_failed or new.audit_failed,
            overall=overall,
            slices=[d for groups in families for d in corrected([*map(paired.difference, groups)])],
            drops_ten_points=-overall.change >= CONTROL_DROP if control else None,
        )
