"""Measures how far people agree on items, and writes out those that they find well formed."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import combinations
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from statsmodels.stats.inter_rater import aggregate_raters, cohens_kappa, fleiss_kappa, to_table

from hitbox.authoring.annotation.judgements import Vote, read_judgements
from hitbox.core.errors import UsageError
from hitbox.core.files import digest_of, make_new_folder
from hitbox.core.images import read_image
from hitbox.core.text import count
from hitbox.datasets.item import Dataset, self_contained
from hitbox.datasets.manifest import write_dataset

Ratings = Sequence[Sequence[Hashable]]  # a row for each item, a column for each person


def report(files: list[Path], dataset: Dataset | None, clean: Path | None) -> list[str]:
    """Returns lines to print. With `clean`, it writes the well-formed items to that folder."""
    if clean and dataset is None:
        raise UsageError("--clean copies items out of a dataset: name the one that was judged.")
    by_person = read_judgements(files, dataset)
    judged = list(by_person.values())
    shared = [id_ for id_ in judged[0] if all(id_ in votes for votes in judged)]
    if not shared:
        raise UsageError("no item is judged in every file: give files saved from the same page.")
    table = {id_: [votes[id_] for votes in judged] for id_ in shared}
    kept = {id_: row for id_, row in table.items() if _majority(each.well_formed for each in row)}
    lines = [f"{count(len(judged), 'file')} of judgements, on {count(len(table), 'item')}"]
    if partly_judged := len(set().union(*judged)) - len(table):
        lines.append(f"Left out, as not everyone judged them: {count(partly_judged, 'item')}")
    lines += _agreement(list(by_person), list(table.values()))
    lines.append(f"Well formed for a majority: {len(kept):,}; dropped: {len(table) - len(kept):,}")
    lines += [f"  dropped {id_}" for id_ in table if id_ not in kept]
    lines.append(f"The majority chose the target on {_accuracy(table)} of all items")
    if kept:
        lines.append(f"The majority chose the target on {_accuracy(kept)} of those well formed")
    lines += [f"  not on {id_}" for id_, row in kept.items() if not _chose_target(row)]
    if clean and dataset:
        _write_clean_subset(dataset, set(kept), clean)
        lines.append(f"Wrote {count(len(kept), 'item')} to {clean}")
    return lines


def fleiss(ratings: Ratings) -> float | None:
    """Returns Fleiss' kappa, or None if all ratings are the same, which chance alone explains."""
    counts, categories = aggregate_raters(np.array(ratings))
    return float(fleiss_kappa(counts)) if len(categories) > 1 else None


def cohen(ratings: Ratings) -> float | None:
    """Returns Cohen's kappa for two people, or None if all ratings are the same."""
    categories, codes = np.unique(np.array(ratings), return_inverse=True)
    if len(categories) == 1:
        return None
    crossed, _ = to_table(codes.reshape(-1, 2))
    with np.errstate(divide="ignore", invalid="ignore"):  # in variances that are not used here
        return float(cohens_kappa(crossed, return_results=False))


def _agreement(people: list[str], rows: list[list[Vote]]) -> list[str]:
    if len(people) < 2:
        return ["Kappa needs the files of two people or more"]
    lines = [f"Fleiss' kappa: {_on_both_questions(fleiss, rows)}", "Cohen's kappa:"]
    for (i, first), (j, second) in combinations(enumerate(people), 2):
        kappas = _on_both_questions(cohen, [[row[i], row[j]] for row in rows])
        lines.append(f"  {first} and {second}: {kappas}")
    return lines


def _on_both_questions(kappa: Callable[[Ratings], float | None], rows: list[list[Vote]]) -> str:
    def shown(ratings: Ratings) -> str:
        value = kappa(ratings)
        return "undefined (all answers are the same)" if value is None else f"{value:.4f}"

    well_formed = shown([[vote.well_formed for vote in row] for row in rows])
    choice = shown([[vote.choice for vote in row] for row in rows])
    return f"well formed {well_formed}, which box {choice}"


def _majority(votes: Iterable[bool]) -> bool:
    """Tells whether most vote yes. A tie is no majority."""
    return sum(1 if vote else -1 for vote in votes) > 0


def _chose_target(row: list[Vote]) -> bool:
    return _majority(each.choice == "t" for each in row)


def _accuracy(table: dict[str, list[Vote]]) -> str:
    right = sum(map(_chose_target, table.values()))
    return f"{right / len(table):.1%} ({right:,}/{len(table):,})"


def _write_clean_subset(dataset: Dataset, kept: set[str], folder: Path) -> None:
    items = [item for item in dataset.items if item.id in kept]
    if not items:
        raise UsageError("no item is well formed for a majority, so there is no subset to write.")
    make_new_folder(folder)
    twins = Counter(item.pair for item in items)
    items = [item if twins[item.pair] > 1 else replace(item, pair=None) for item in items]
    screenshots = sorted({item.screenshot for item in items})
    for name in screenshots:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(read_image(dataset.root / name))
    scenes = [dataset.scenes[name] for name in screenshots if name in dataset.scenes]
    name, version = f"{dataset.name}-clean", digest_of(items)[:8]
    write_dataset(folder, name, version, self_contained(items), scenes, dataset.offer_refusal)
