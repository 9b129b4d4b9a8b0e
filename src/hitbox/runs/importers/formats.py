"""Reads the results of other harnesses, and tells their formats apart by their keys."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from hitbox.core.errors import UsageError
from hitbox.core.files import convert, read_json
from hitbox.core.geometry import Box, Point, Size, centre
from hitbox.datasets.item import Item, tags_of
from hitbox.datasets.paths import portable
from hitbox.datasets.readers.gui_primitives import Annotation
from hitbox.datasets.readers.screenspot_pro import TagFields, shape
from hitbox.datasets.reading import NO_SIZE
from hitbox.datasets.records import Record, array_values, as_records, json_records


@dataclass(frozen=True, kw_only=True)
class Imported:
    """Every format is read onto this record, which is then scored afresh."""

    where: str
    dataset: str  # the name that a live run on the same data has
    item: Item  # as far as the file tells: an id, a screenshot or a size may be missing
    has_target: bool = True  # False: the file does not say what the right answer is

    reply: str | None = None
    point: Point | None = None
    has_point: bool = True  # False: the harness did not store its reading of the reply
    in_fractions: bool = False  # the point and the target run from 0 to 1
    failure: str | None = None  # why no answer was had
    correct: bool | None = None  # the harness's own verdict

    calls: int = 1
    marked: bool = False  # the model chose between marks
    folder_names_model: bool = True  # and the file names the task
    position: int | None = None  # in the harness's own copy of the dataset


# Both scripts also run on other datasets in this layout. A part of the file's name tells which.
_RECAST = {
    "osworld-g_refined": "osworld-g:refined",
    "osworld-g": "osworld-g",
    "_v2": "screenspot-v2",
    "element_grounding": "ui-vision",
    "mmbench": "mmbench-gui",
}


class _LogLine(TagFields, kw_only=True):
    pred: Point | None
    raw_response: Any = None
    correctness: str | None = None
    id: str | int | None = None
    bbox: list[float] | None = None
    img_size: Size = NO_SIZE

    # The official script's names, then MAI-UI's.
    img_path: str = ""
    prompt_to_evaluate: str = ""
    task_filename: str = ""
    lang: str = "en"
    gt_type: str = "positive"
    img_filename: str = ""
    instruction: str = ""
    dataset_source: str = ""

    @property
    def dataset(self) -> str:
        file = (self.task_filename or self.dataset_source).lower()
        name = next((name for part, name in _RECAST.items() if part in file), "screenspot-pro")
        return f"{name}:cn" if self.lang == "cn" else name

    @property
    def screenshot(self) -> str:
        """A log has the whole path. These two datasets keep their images one folder deep."""
        depth = 2 if self.dataset.startswith(("screenspot-pro", "ui-vision")) else 1
        return portable(self.img_filename) or "/".join(portable(self.img_path).split("/")[-depth:])


def _screenspot_pro(record: Record) -> Imported:
    """Reads the log of ScreenSpot-Pro's script, or MAI-UI's lines, which wrap an annotation."""
    line = convert(record.fields, _LogLine, record.where)
    negative = line.gt_type == "negative"
    if line.bbox is None and not negative:
        raise UsageError(f"{record.where} has no bbox: restore it, or remove the record.")
    target, polygon = (None, None) if negative else shape(line.bbox or (), record.where)
    suffix = "-negative" if negative else ""
    item = Item(
        id="" if line.id is None else f"{line.id}{suffix}",
        screenshot=line.screenshot,
        size=line.img_size,
        instruction=line.prompt_to_evaluate or line.instruction,
        target=target,
        polygon=polygon,
        source="real",
        tags=line.tags,
    )
    reply = line.raw_response
    unanswered = reply is None and line.pred is None
    return Imported(
        where=record.where,
        dataset=line.dataset,
        item=item,
        reply=reply if isinstance(reply, str | None) else msgspec.json.encode(reply).decode(),
        point=line.pred,
        failure="the file holds neither a reply nor a point" if unanswered else None,
        correct=None if line.correctness is None else line.correctness.lower() == "correct",
        calls=max(len(reply), 2) if isinstance(reply, list) else 1,  # a search keeps each reply
        folder_names_model=False,
    )


class _Sizes(msgspec.Struct, frozen=True):
    image_wh: Size = NO_SIZE


class _Prediction(Annotation, kw_only=True):
    pred_xy: Point | None
    raw_text: str | None = None
    error: str | None = None
    meta: _Sizes | None = None


def _gui_primitives(record: Record) -> Imported:
    """Reads a prediction of the GUI-Primitives release, plain or with marks."""
    line = convert(record.fields, _Prediction, record.where)
    line.instruction, _, added = line.instruction.partition("\n")
    line.image_size = (line.meta or _Sizes()).image_wh
    unanswered = line.error is not None or (line.raw_text is None and line.pred_xy is None)
    return Imported(
        where=record.where,
        dataset="gui-primitives",
        item=line.item(splits=[]),
        reply=line.raw_text,
        point=line.pred_xy,
        failure=(line.error or "the request failed") if unanswered else None,
        marked="mark" in added,
    )


_WITH_BOXES = "screenspot_Center_ACC"
_FAILED = "[LMMS_EVAL_"  # how newer adapters log a failed request; older ones log nothing
_NO_REPLY = "lmms-eval stored an empty reply, as it does when a request fails"
_DATASETS = {
    "screenspot_pro": "screenspot-pro",
    "screenspot_v2": "screenspot-v2",
    "osworld_g": "osworld-g",
}


class _Sample(msgspec.Struct):
    doc_id: int
    filtered_resps: str | tuple[str]


class _Metric(msgspec.Struct):
    correct: bool | None = None
    ui_type: str | None = None


class _BoxMetric(msgspec.Struct):
    instruction: str
    ann_id: str  # the image's name
    bbox: Box
    pred: Box  # zeros where lmms-eval could not parse the reply


def _lmms_eval(record: Record) -> Imported:
    """Reads a sample that lmms-eval wrote with --log_samples."""
    _, where, fields = record
    sample = convert(fields, _Sample, where)
    replies = sample.filtered_resps
    reply = replies if isinstance(replies, str) else replies[0]
    failure = reply if reply.startswith(_FAILED) else None if reply else _NO_REPLY
    item = partial(Item, id="", size=NO_SIZE)
    result = partial(Imported, where=where, reply=reply, failure=failure, position=sample.doc_id)
    if _WITH_BOXES in fields:
        boxes = convert(fields[_WITH_BOXES], _BoxMetric, where)
        return result(
            dataset="screenspot",
            item=item(screenshot=boxes.ann_id, instruction=boxes.instruction, target=boxes.bbox),
            point=centre(boxes.pred) if any(boxes.pred) else None,
            in_fractions=True,
        )
    dataset, verdict = _task_of(record)
    instruction, tags = convert(fields.get("target"), str, where), tags_of(ui_type=verdict.ui_type)
    asked = item(screenshot="", instruction=instruction, target=None, tags=tags)
    return result(
        dataset=dataset, item=asked, has_target=False, has_point=False, correct=verdict.correct
    )


def _task_of(record: Record) -> tuple[str, _Metric]:
    """The names of a task's metrics begin with its own."""
    for key, value in record.fields.items():
        for task, dataset in _DATASETS.items():
            if key.startswith(task):
                return dataset, convert(value, _Metric, record.where)
    raise UsageError(
        f"{record.where} is of a task that hitbox does not import: it takes "
        f"{', '.join(_DATASETS)} and screenspot_rec_test."
    )


# A format is known by a key that only its records have.
_READERS = {"pred": _screenspot_pro, "pred_xy": _gui_primitives, "filtered_resps": _lmms_eval}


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
