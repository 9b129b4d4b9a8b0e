"""Telling which harness wrote a file."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from hitbox.core.errors import UsageError
from hitbox.core.files import read_json
from hitbox.datasets.records import Record, array_values, as_records, json_records
from hitbox.runs.importers import gui_primitives, lmms_eval, screenspot_pro
from hitbox.runs.importers.result import Result

_READERS: dict[str, Callable[[Record], Result]] = {  # by a key that only its records have
    "pred": screenspot_pro.read,
    "pred_xy": gui_primitives.read,
    "filtered_resps": lmms_eval.read,
}


def read_results(file: Path) -> list[Result]:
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
