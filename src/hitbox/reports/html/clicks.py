"""Prepares rows for the click viewer, with each item and prompt once to keep the page small."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from msgspec import UNSET, Raw, json

from hitbox.analysis.figures import DRAG_FAULTS, ERROR_TYPES
from hitbox.analysis.statistics.actions import drag_fault, is_false_refusal, is_missed_refusal
from hitbox.analysis.statistics.columns import Outcomes
from hitbox.analysis.statistics.slices import by_target_size
from hitbox.analysis.summary import Summary
from hitbox.reports.tables.results import LANDINGS
from hitbox.runs.row import Key, Row, Step
from hitbox.runs.run import Run, Traits
from hitbox.runs.screenshots import SCREENSHOTS, kept_screenshots, stem_of

LONGEST_TEXT = 20_000
FALSE_REFUSAL, MISSED_REFUSAL = "false refusal", "missed refusal"

_OF_AN_ITEM = (
    *("dataset", "primitive", "relation", "pair", "source", "tags", "instruction"),
    *("screenshot", "size", "target", "polygon", "distractor", "anchor"),
    *("action", "to", "ordered", "waypoints", "banned"),
)
_OF_AN_ANSWER = (
    *("model", "condition", "outcome", "point", "path", "reason", "error_types", "marks"),
    *("passed_over", "region", "sent_size", "calls", "input_tokens", "output_tokens", "seconds"),
)
_OF_A_STEP = ("role", "region", "sent_size", "point", "note")

Json = dict[str, Any]
Before = dict[Key, tuple[Row, str | None]]  # the baseline's row, and "lost" or "gained"
Prompts = dict[tuple[str, ...], int]  # the pieces round an instruction, which most rows share


def rows_before(run: Run, summary: Summary) -> Before:
    """Returns the baseline's rows where the gate compared them, with the flips that it found."""
    found = {}
    for check in summary.checks:
        if run.baseline and (evidence := check.evidence):
            flips = {flip.item: "lost" for flip in evidence.lost}
            flips |= {flip.item: "gained" for flip in evidence.gained}
            theirs = (evidence.baseline_model, evidence.baseline_dataset, check.condition)
            for row in run.baseline.rows:
                if (row.model, row.dataset, row.condition) == theirs:
                    key = Key(check.model, check.dataset, check.condition, row.item)
                    found[key] = (row, flips.get(row.item))
    return found


def describe_clicks(
    rows: Iterable[Row], before: Before, conditions: Mapping[str, Traits], folder: Path
) -> Json:
    rows = list(rows)
    images = kept_screenshots(folder)
    prompts: Prompts = {}
    numbers: dict[tuple[str, str], int] = {}
    items: list[Raw] = []  # as text, which takes a quarter of the memory
    answers: list[Raw] = []
    for row, bars in zip(rows, _bars(rows), strict=True):
        number = numbers.setdefault((row.dataset, row.item), len(items))
        if number == len(items):
            item = _fields(row, _OF_AN_ITEM) | {"id": row.item}
            if image := images.get(stem_of(row.dataset, row.screenshot)):
                item["image"] = f"{SCREENSHOTS}/{image.name}"
            items.append(Raw(json.encode(item)))
        answer = _answer(row, prompts) | bars | {"item": number}
        if before and row.key in before:
            old, flip = before[row.key]
            answer |= {"before": _answer(old, prompts), "flip": flip}
        answers.append(Raw(json.encode(answer)))
    return {
        "items": items,
        "answers": answers,
        "prompts": list(prompts),
        "error_types": ERROR_TYPES,
        "pixels_shown": {
            condition: f"Under {condition} the model saw {traits.shows}. Here is the original."
            for condition, traits in conditions.items()
            if traits.shows
        },
    }


def _bars(rows: list[Row]) -> list[Json]:
    """Says where each row counts in the charts of target sizes and of where the clicks landed."""
    found: list[Json] = [{} for _ in rows]
    parts = defaultdict(list)
    for number, row in enumerate(rows):
        parts[row.model, row.dataset, row.condition].append(number)
    for numbers in parts.values():
        columns = Outcomes([rows[number] for number in numbers])
        for group in by_target_size(columns):
            quartile = group.name.partition(":")[2]
            for index in group.members.tolist():
                found[numbers[index]]["target_size"] = quartile
        counted = columns.answered & columns.target.present & columns.distractor.present
        for index in counted.nonzero()[0].tolist():
            found[numbers[index]]["landing"] = LANDINGS[columns.strict_choice[index]]
    return found


def _answer(row: Row, prompts: Prompts) -> Json:
    def words(call: Row | Step) -> Json:
        number = None
        if call.prompt is not None:
            text = _clipped(call.prompt)
            pieces = tuple(text.split(row.instruction)) if row.instruction else (text,)
            number = prompts.setdefault(pieces, len(prompts))
        return {"prompt": number, "reply": call.reply and _clipped(call.reply)}

    answer = _fields(row, _OF_AN_ANSWER) | words(row)
    if fault := _fault(row):
        answer["fault"] = fault
    if row.trace:
        answer["trace"] = [_fields(step, _OF_A_STEP) | words(step) for step in row.trace]
    return answer


def _fault(row: Row) -> str | None:
    if kind := drag_fault(row):
        return DRAG_FAULTS.get(kind)
    if is_false_refusal(row):
        return FALSE_REFUSAL
    return MISSED_REFUSAL if is_missed_refusal(row) else None


def _fields(record: Row | Step, names: tuple[str, ...]) -> Json:
    values = ((name, getattr(record, name)) for name in names)
    return {name: value for name, value in values if value is not None and value is not UNSET}


def _clipped(text: str) -> str:
    """Keeps both ends, since an answer usually comes last."""
    if len(text) <= LONGEST_TEXT:
        return text
    half = LONGEST_TEXT // 2
    gap = f"\n[{len(text) - LONGEST_TEXT:,} more characters are in results.jsonl]\n"
    return text[:half] + gap + text[-half:]
