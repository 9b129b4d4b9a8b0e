"""The files that lmms-eval writes with --log_samples."""

import msgspec

from hitbox.core.errors import UsageError
from hitbox.core.files import convert
from hitbox.core.geometry import Box, centre
from hitbox.datasets.item import Item, tags_of
from hitbox.datasets.reading import NO_SIZE
from hitbox.datasets.records import Record
from hitbox.runs.importers.imported import Imported

_WITH_BOXES = "screenspot_Center_ACC"
_FAILED = "[LMMS_EVAL_"  # how newer adapters log a failed request; older ones log nothing
_NO_REPLY = "lmms-eval stored an empty reply, as it does when a request fails"
_DATASETS = {
    "screenspot_pro": "screenspot-pro",
    "screenspot_v2": "screenspot-v2",
    "osworld_g": "osworld-g",
}


class Sample(msgspec.Struct):
    doc_id: int
    filtered_resps: str | tuple[str]


class _Metric(msgspec.Struct):
    correct: bool | None = None
    ui_type: str | None = None


class Boxes(msgspec.Struct):
    instruction: str
    ann_id: str  # the image's name
    bbox: Box
    pred: Box  # zeros where lmms-eval could not parse the reply


def read(record: Record) -> Imported:
    _, where, fields = record
    sample = convert(fields, Sample, where)
    replies = sample.filtered_resps
    reply = replies if isinstance(replies, str) else replies[0]
    failure = reply if reply.startswith(_FAILED) else None if reply else _NO_REPLY
    if _WITH_BOXES in fields:
        boxes = convert(fields[_WITH_BOXES], Boxes, where)
        return Imported(
            where=where,
            dataset="screenspot",
            item=_item(boxes.ann_id, boxes.instruction, boxes.bbox),
            reply=reply,
            point=centre(boxes.pred) if any(boxes.pred) else None,
            in_fractions=True,
            failure=failure,
            position=sample.doc_id,
            folder_names_model=True,
        )
    dataset, verdict = _task_of(record)
    instruction = convert(fields.get("target"), str, where)
    return Imported(
        where=where,
        dataset=dataset,
        item=_item("", instruction, None, tags_of(ui_type=verdict.ui_type)),
        has_target=False,
        reply=reply,
        has_point=False,
        failure=failure,
        correct=verdict.correct,
        position=sample.doc_id,
        folder_names_model=True,
    )


def _item(screenshot: str, instruction: str, box: Box | None, tags: tuple[str, ...] = ()) -> Item:
    return Item(
        id="", screenshot=screenshot, size=NO_SIZE, instruction=instruction, target=box, tags=tags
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
