"""Reads Label Studio's JSON-MIN and CSV exports, which have a key for each control.

They drop the ids that join a text to its region, so only what has one reading is taken.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hitbox.core.errors import UsageError
from hitbox.core.files import convert, decode_json
from hitbox.datasets.readers import label_studio, spreadsheet, xlsx
from hitbox.datasets.readers.label_studio import Task
from hitbox.datasets.readers.spreadsheet import INSTRUCTION_KEYS
from hitbox.datasets.reading import Reader, ReaderInput, ReaderOutput, Record
from hitbox.datasets.records import plain_key
from hitbox.datasets.regions import ABSENT, LABELS, says_absent

_KEYS = ("annotation_id", "annotator", "lead_time")
_TEXTS = (*INSTRUCTION_KEYS, "transcription")  # the last is from Label Studio's OCR template
_KNOWN = {*_KEYS, *_TEXTS, ABSENT, "id", "created_at", "updated_at", "agreement", "history"}
_GEOMETRY = ("x", "y", "width", "height", "radiusX", "radiusY", "rotation", "points")
_JSON_CELL = re.compile(r'\[\s*[{"]|\{\s*"')
_PLAIN_BOX = re.compile(r"[\[(\s]*([-+.0-9]|none|null)", re.IGNORECASE)


def read(given: ReaderInput) -> ReaderOutput:
    return label_studio.read_tasks(_tasks(given), given)


def _tasks(given: ReaderInput) -> Iterator[tuple[Path, Task]]:
    for file, where, cells in given.records:
        fields = {plain_key(key): _decoded(cell, where) for key, cell in cells.items() if cell}
        results = _results(fields, where, by_label=LABELS in given.variants)
        annotation = {
            "id": fields.get("annotation_id"),
            "result": results + _absences(fields, where),
        }
        data = {
            key: value
            for key, value in fields.items()
            if key not in _KNOWN and not _is_drawn(value)
        }
        data["instruction"] = _only_text(fields)
        task = {"id": fields.get("id"), "data": data, "annotations": [annotation]}
        yield file, convert(task, Task, where)


def _decoded(cell: Any, where: str) -> Any:
    return decode_json(cell, where) if isinstance(cell, str) and _JSON_CELL.match(cell) else cell


def _results(fields: dict[str, Any], where: str, by_label: bool) -> list[dict[str, Any]]:
    """Rebuilds the results of the full export. A region's geometry stands in for its id."""
    drawn = {key: value for key, value in fields.items() if _is_drawn(value)}
    results, numbers = [], dict[str, int]()
    for value in (value for values in drawn.values() for value in values):
        number = numbers.setdefault(repr([*map(value.get, _GEOMETRY)]), len(numbers) + 1)
        size = {key: value.get(key) for key in ("original_width", "original_height")}
        results.append({"id": number, "type": "region", "value": value, **size})
    texts = next((fields[key] for key in _TEXTS if key in fields), None)
    if drawn and not by_label and texts is not None:
        texts = _listed(texts)
        if any(len(values) != len(numbers) for values in (texts, *drawn.values())):
            raise _unclear(where, "which text belongs to which region")
        results += (_text(n, "instruction", text) for n, text in enumerate(texts, start=1))
    return results


def _absences(fields: dict[str, Any], where: str) -> list[dict[str, Any]]:
    """A choice and a line of text look alike here."""
    answers = {
        key: _listed(value)
        for key, value in fields.items()
        if key not in _TEXTS and not _is_drawn(value)
    }
    if any(str(each).lower() in ("yes", "no", "true", "false") for each in answers.get(ABSENT, ())):
        raise _unclear(where, f"whether {ABSENT!r} holds a choice or an instruction")
    if any(map(says_absent, answers.values())):
        return [{"id": ABSENT, "type": "choices", "value": {"choices": [ABSENT]}}]
    return [_text(ABSENT, ABSENT, text) for text in answers.get(ABSENT, ())]


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _is_drawn(value: Any) -> bool:
    return (
        isinstance(value, list)
        and all(isinstance(each, dict) for each in value)
        and any(each.keys() & {"x", "points", "original_width"} for each in value)
        and not any("text" in each or "choices" in each for each in value)
    )


def _text(region: int | str, name: str, text: Any) -> dict[str, Any]:
    """A text area with several lines is an object, and one with a single line is that line."""
    lines = text.get("text") if isinstance(text, dict) else str(text)
    return {"id": region, "type": "textarea", "from_name": name, "value": {"text": lines}}


def _only_text(fields: dict[str, Any]) -> str | None:
    return next((fields[key] for key in _TEXTS if isinstance(fields.get(key), str)), None)


def _unclear(where: str, question: str) -> UsageError:
    return UsageError(
        f"{where}: Label Studio's JSON-MIN and CSV exports do not say {question}: "
        "export the project as JSON, and name that file."
    )


def _is_as_exported(record: Record) -> bool:
    """People also rework an export into hitbox's own columns, and keep the others."""
    boxes = (key for key in record.fields if spreadsheet.meaning_of(key) in ("left", "target"))
    cells = map(record.fields.get, boxes)
    return not any(cell is None or _PLAIN_BOX.match(str(cell)) for cell in cells)


READER = Reader(
    read,
    keys=_KEYS,
    accepts=_is_as_exported,
    parsers={**spreadsheet.READER.parsers, **xlsx.READER.parsers},
    variants=(LABELS,),
)
