"""How far people agree that items are well formed, and on which box is meant."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import combinations
from pathlib import Path

import numpy as np
from statsmodels.stats.inter_rater import aggregate_raters, cohens_kappa, fleiss_kappa, to_table

from hitbox.authoring.annotation.clean import write_clean_subset
from hitbox.authoring.annotation.judgements import Judgement, Panel, read_panel
from hitbox.core.errors import UsageError
from hitbox.core.text import count, printable
from hitbox.datasets.item import Dataset

Ratings = Sequence[Sequence[Hashable]]  # a row for each item, a column for each person
Table = dict[str, list[Judgement]]  # by item id, in the order of the panel


def report(files: list[Path], dataset: Dataset | None, clean: Path | None) -> list[str]:
    """Lines to print. With `clean`, the items that most people find well formed go there."""
    if clean and dataset is None:
        raise UsageError("--clean copies items out of a dataset: name the one that was judged.")
    panel = read_panel(files, dataset)
    table = _judged_by_all(panel)
    kept = {id_: row for id_, row in table.items() if _most(each.well_formed for each in row)}
    lines = [f"{count(len(panel), 'file')} of judgements, on {count(len(table), 'item')}"]
    if partly_judged := len(set().union(*panel.values())) - len(table):
        lines.append(f"Left out, as not everyone judged them: {count(partly_judged, 'item')}")
    lines += _agreement(list(panel), table)
    lines.append(f"Well formed for a majority: {len(kept):,}; dropped: {len(table) - len(kept):,}")
    lines += [f"  dropped {id_}" for id_ in table if id_ not in kept]
    lines.append(f"The majority chose the target on {_accuracy(table)} of all items")
    if kept:
        lines.append(f"The majority chose the target on {_accuracy(kept)} of those well formed")
    lines += [f"  not on {id_}" for id_, row in kept.items() if not _chose_target(row)]
    if clean and dataset:
        write_clean_subset(dataset, set(kept), clean)
        lines.append(f"Wrote {count(len(kept), 'item')} to {clean}")
    return [printable(line) for line in lines]


def fleiss(ratings: Ratings) -> float | None:
    """None if all ratings are the same: chance alone then explains the agreement."""
    counts, categories = aggregate_raters(np.array(ratings))
    return float(fleiss_kappa(counts)) if len(categories) > 1 else None


def cohen(ratings: Ratings) -> float | None:
    """For two people. None if all ratings are the same."""
    categories, codes = np.unique(np.array(ratings), return_inverse=True)
    if len(categories) == 1:
        return None
    crossed, _ = to_table(codes.reshape(-1, 2))
    with np.errstate(divide="ignore", invalid="ignore"):  # in variances that are not used here
        return float(cohens_kappa(crossed, return_results=False))


def _judged_by_all(panel: Panel) -> Table:
    files = list(panel.values())
    shared = [id_ for id_ in files[0] if all(id_ in file for file in files)]
    if not shared:
        raise UsageError("no item is judged in every file: give files saved from the same page.")
    return {id_: [file[id_] for file in files] for id_ in shared}


def _agreement(people: list[str], table: Table) -> list[str]:
    if len(people) < 2:
        return ["Kappa needs the files of two people or more"]
    rows = list(table.values())
    lines = [f"Fleiss' kappa: {_on_both_questions(fleiss, rows)}", "Cohen's kappa:"]
    for (i, first), (j, second) in combinations(enumerate(people), 2):
        kappas = _on_both_questions(cohen, [[row[i], row[j]] for row in rows])
        lines.append(f"  {first} and {second}: {kappas}")
    return lines


def _on_both_questions(
    kappa: Callable[[Ratings], float | None], rows: list[list[Judgement]]
) -> str:
    well_formed = kappa([[each.well_formed for each in row] for row in rows])
    choice = kappa([[each.choice for each in row] for row in rows])
    return f"well formed {_shown(well_formed)}, which box {_shown(choice)}"


def _shown(kappa: float | None) -> str:
    return "undefined (all answers are the same)" if kappa is None else f"{kappa:.4f}"


def _most(votes: Iterable[bool]) -> bool:
    """A tie is no majority."""
    return sum(1 if vote else -1 for vote in votes) > 0


def _chose_target(row: list[Judgement]) -> bool:
    return _most(each.choice == "t" for each in row)


def _accuracy(table: Table) -> str:
    right = sum(map(_chose_target, table.values()))
    return f"{right / len(table):.1%} ({right:,}/{len(table):,})"
