"""Makes a run from another harness's results."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from hitbox.core.errors import UsageError
from hitbox.core.files import digest_of, read_json
from hitbox.core.text import count
from hitbox.datasets.item import Dataset
from hitbox.datasets.reading import NO_SIZE
from hitbox.datasets.records import Record, array_values, as_records, json_records
from hitbox.runs.folder import now, package_versions
from hitbox.runs.importers import gui_primitives, lmms_eval, screenspot_pro
from hitbox.runs.importers.imported import Imported, row_of
from hitbox.runs.importers.matching import owed_by_dataset, owed_by_file
from hitbox.runs.row import Row
from hitbox.runs.run import PLAIN, DatasetInfo, Part, Run, RunInfo, Traits

_MARKS_ALONE = (
    "The model chose between marks, so this score is an upper bound. "
    "Import the plain file with it to compare the two."
)


def import_run(
    files: list[Path],
    folder: Path,
    dataset: Dataset | None = None,
    name: str | None = None,
    convention: dict[str, Any] | None = None,
) -> Run:
    """With a `convention` (space and order) the replies are read; otherwise the stored points."""
    results = [result for file in files for result in read_results(file)]
    if not convention and (unread := next((r for r in results if not r.has_point), None)):
        raise UsageError(
            f"{unread.where} keeps a reply but no point: say how to read it with --space "
            "(unit for fractions, pixel, thousand), and name the annotations with --dataset."
        )
    model = name or (results[0].folder_names_model and files[0].absolute().parent.name)
    model = model or files[0].stem
    card = {"name": model, "backend": "import", "model": model, **(convention or {})}
    plan, rows, verdicts = [], [], []
    datasets: dict[str, DatasetInfo] = {}
    notes = [_MARKS_ALONE] if all(result.marked for result in results) else []
    for (called, condition), group in _groups(results, dataset).items():
        owed = owed_by_dataset(group, dataset) if dataset else owed_by_file(group)
        part = [row_of(i, owed.results.get(i.id), model, called, condition) for i in owed.items]
        verdicts += [getattr(owed.results.get(item.id), "correct", None) for item in owed.items]
        rows += part
        plan.append(Part(model, called, condition, tuple(item.id for item in owed.items)))
        notes += owed.notes
        version = dataset.version if dataset else None
        datasets.setdefault(called, DatasetInfo(digest=digest_of(owed.items), version=version))
    info = RunInfo(
        created=now(),
        cards={model: card},
        datasets=datasets,
        conditions={"marks": Traits(shows="a copy with marks drawn on it")},
        options={"imported": [file.name for file in files]},
        versions=package_versions(),
        notes=tuple(dict.fromkeys([*notes, *(dataset.notes if dataset else ())])),
        items_known=dataset is not None,
        plan=tuple(plan),
    )
    if convention:
        check_readable(rows)
        rows = list(map(Run(info, rows, folder).reread, rows))
    notes = [*info.notes, *_disagreements(rows, verdicts)]
    return Run(msgspec.structs.replace(info, notes=tuple(notes)), rows, folder)


def _groups(
    results: list[Imported], dataset: Dataset | None
) -> dict[tuple[str, str], list[Imported]]:
    """By dataset and condition, `plain` first. Marks alone stand as `plain`, which gates judge."""
    both = len({result.marked for result in results}) > 1
    groups = defaultdict(list)
    for result in sorted(results, key=lambda result: result.marked):
        condition = "marks" if both and result.marked else PLAIN
        groups[dataset.name if dataset else result.dataset, condition].append(result)
    return groups


def _disagreements(rows: list[Row], verdicts: list[bool | None]) -> list[str]:
    differing = [
        row.item
        for row, correct in zip(rows, verdicts, strict=True)
        if row.outcome != "error" and correct == (row.outcome != "hit")
    ]
    if not differing:
        return []
    return [
        f"hitbox and the file's own verdict differ on {count(len(differing), 'item')}, "
        f"such as {differing[0]}."
    ]


_READERS: dict[str, Callable[[Record], Imported]] = {  # by a key that only its records have
    "pred": screenspot_pro.read,
    "pred_xy": gui_primitives.read,
    "filtered_resps": lmms_eval.read,
}


def read_results(file: Path) -> list[Imported]:
    records = _records(file)
    if not records:
        raise UsageError(f"{file} holds no results: name another file.")
    read = next((read for key, read in _READERS.items() if key in records[0].fields), None)
    if read is None:
        raise UsageError(
            f"{file} is in no format that hitbox imports: name a log of ScreenSpot-Pro's script, "
            "or the results of MAI-UI, GUI-Primitives or lmms-eval --log_samples."
        )
    results = list(map(read, records))
    if any(result.marked for result in results):  # a failure does not keep its prompt
        return [replace(result, marked=True) for result in results]
    return results


def _records(file: Path) -> list[Record]:
    if file.suffix.lower() != ".json":
        return list(json_records(file))
    stored = read_json(file)
    details = stored.get("details") if isinstance(stored, dict) else stored
    return list(as_records(array_values(details, file), file))


def check_readable(imported: Iterable[Row]) -> None:
    """Raise unless the replies of these imported rows can be read in a declared space."""
    for row in imported:
        if row.outcome == "error":
            continue
        if row.size == NO_SIZE:
            raise UsageError(
                "the results have no image sizes, which --space needs: "
                "import them with --dataset and the name or path of the annotations."
            )
        if row.reply is None or row.calls > 1:
            raise UsageError(
                f"the result for {row.item} has no one reply about the whole screenshot, as after "
                "a search: drop --space to score the stored points."
            )
