"""Makes a run from another harness's results."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from hitbox.core.actions import NO_CLICK, SAYS_ABSENT, Answer
from hitbox.core.errors import UsageError
from hitbox.core.files import digest_of
from hitbox.core.geometry import whole
from hitbox.core.limits import MAX_REPLY_CHARACTERS
from hitbox.core.text import count
from hitbox.datasets.flaws import mended
from hitbox.datasets.item import Dataset, Item
from hitbox.datasets.reading import NO_SIZE
from hitbox.models.replies.answers import EMPTY
from hitbox.runs.folder import now, package_versions
from hitbox.runs.importers.formats import read_results
from hitbox.runs.importers.matching import owed_by_dataset, owed_by_file
from hitbox.runs.importers.result import Imported
from hitbox.runs.row import Row, row_for
from hitbox.runs.run import PLAIN, DatasetInfo, Part, Run, RunInfo, Traits

_Groups = dict[tuple[str, str], list[Imported]]  # by dataset and condition
MISSING = "the file has no result that is surely for this item"
_ONE_POINT = (
    "the item asks for a drag, and the file keeps one point at most: "
    "import it with --space, so that the reply is read"
)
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
    """Scores the replies if given a `convention` (space and order), or else the stored points."""
    stored = [each for number, file in enumerate(files) for each in read_results(file, number)]
    results, mends = _mended(stored)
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
    notes = [*_cautions(results), *([] if dataset else mends)]  # a dataset notes its own
    for (called, condition), group in _groups(results, dataset).items():
        owed = owed_by_dataset(group, dataset) if dataset else owed_by_file(group)
        for item in owed.items:
            result = owed.results.get(item.id)
            if result and not convention and _cannot_tell(result, item):
                result = replace(result, failure=_ONE_POINT)
            rows.append(_row_of(item, result, model, called, condition))
            verdicts.append(result.correct if result else None)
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


def _mended(results: list[Imported]) -> tuple[list[Imported], list[str]]:
    """Results repeat their annotations, and so any damage to those."""
    items, notes = mended([result.item for result in results])
    return [replace(each, item=item) for each, item in zip(results, items, strict=True)], notes


def _cautions(results: list[Imported]) -> Iterator[str]:
    if all(result.marked for result in results):
        yield _MARKS_ALONE
    if searched := sum(result.calls > 1 for result in results):
        yield (
            f"{count(searched, 'result')} took several calls, as zooming in does: "
            "this is the score of that method, and not of one look."
        )


def _groups(results: list[Imported], dataset: Dataset | None) -> _Groups:
    """Groups results, `plain` first. Marks alone stand as `plain`, which gates judge."""
    both = len({result.marked for result in results}) > 1
    groups = defaultdict(list)
    for result in sorted(results, key=lambda result: result.marked):
        condition = "marks" if both and result.marked else PLAIN
        groups[dataset.name if dataset else result.dataset, condition].append(result)
    return groups


def _disagreements(rows: list[Row], verdicts: list[bool | None]) -> Iterator[str]:
    differing = [
        row.item
        for row, correct in zip(rows, verdicts, strict=True)
        if row.outcome != "error" and correct == (row.outcome != "hit")
    ]
    if differing:
        items = count(len(differing), "item")
        yield f"hitbox and the file's own verdict differ on {items}, such as {differing[0]}."


def check_readable(imported: Iterable[Row]) -> None:
    """Raises unless the replies of these imported rows can be read in a declared space."""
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


def _cannot_tell(result: Imported, item: Item) -> bool:
    """A harness for clicks stores a right drag as its first point, or as no answer."""
    return bool(item.to) and not result.failure and _answer(result, item).reason != SAYS_ABSENT


def _row_of(item: Item, result: Imported | None, model: str, dataset: str, condition: str) -> Row:
    row_with = partial(row_for, item, model, dataset, condition)
    if result is None:
        return row_with(calls=0).failed(MISSING)
    one_look = result.calls == 1 and item.size != NO_SIZE
    region, sent_size = (whole(item.size), item.size) if one_look else result.crop or (None, None)
    # The release did not save which mark stood on which of the two.
    boxes = {"target": item.target, "distractor": item.distractor}
    row = row_with(
        reply=result.reply and result.reply[:MAX_REPLY_CHARACTERS],
        region=region,
        sent_size=sent_size,
        marks={role: box for role, box in boxes.items() if box} if result.marked else None,
        calls=result.calls,
    )
    return row.failed(result.failure) if result.failure else row.judged(_answer(result, item))


def _answer(result: Imported, item: Item) -> Answer:
    if result.point is None or not math.isfinite(sum(result.point) * 2):
        if item.target is None and result.correct:  # a refusal leaves no point to judge
            return Answer(reason=SAYS_ABSENT)
        return Answer(reason=NO_CLICK if result.reply is None or result.reply.strip() else EMPTY)
    x, y = result.point
    if max(x, y) < 0:
        return Answer(reason=SAYS_ABSENT)
    return Answer.at((x * item.size[0], y * item.size[1]) if result.in_fractions else (x, y))
