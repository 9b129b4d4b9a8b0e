"""Rows as the click viewer takes them: each item and each prompt once, to keep the page small."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from hitbox.analysis.figures import ERROR_TYPES
from hitbox.runs.row import Key, Row, Step
from hitbox.runs.run import Traits
from hitbox.runs.screenshots import SCREENSHOTS, kept_screenshots, stem_of

LONGEST_TEXT = 20_000

_OF_AN_ITEM = (
    *("dataset", "primitive", "relation", "pair", "source", "tags", "instruction"),
    *("screenshot", "size", "target", "polygon", "distractor", "anchor"),
)
_OF_AN_ANSWER = (
    *("model", "condition", "outcome", "point", "reason", "error_types", "marks"),
    *("region", "sent_size", "calls", "input_tokens", "output_tokens", "seconds"),
)
_OF_A_STEP = ("role", "region", "sent_size", "point", "note")


Plain = dict[str, Any]


class Before(NamedTuple):
    """The baseline's answer to the same item."""

    row: Row
    flip: str | None  # "lost" or "gained"


def describe_clicks(
    rows: Iterable[Row],
    before: Mapping[Key, Before],
    conditions: Mapping[str, Traits],
    folder: Path,
) -> Plain:
    images = kept_screenshots(folder)
    prompts = _Prompts()
    numbers: dict[tuple[str, str], int] = {}
    items: list[Plain] = []
    answers: list[Plain] = []
    for row in rows:
        number = numbers.setdefault((row.dataset, row.item), len(items))
        if number == len(items):
            item = _fields(row, _OF_AN_ITEM) | {"id": row.item}
            if image := images.get(stem_of(row.dataset, row.screenshot)):
                item["image"] = f"{SCREENSHOTS}/{image.name}"
            items.append(item)
        answer = _answer(row, prompts) | {"item": number}
        if before and (old := before.get(row.key)):
            answer |= {"before": _answer(old.row, prompts), "flip": old.flip}
        answers.append(answer)
    return {
        "items": items,
        "answers": answers,
        "prompts": list(prompts.numbers),
        "error_types": ERROR_TYPES,
        "pixels_shown": {
            condition: f"Under {condition} the model saw {traits.shows}. Here is the original."
            for condition, traits in conditions.items()
            if traits.shows
        },
    }


class _Prompts:
    """Each prompt as the pieces round its instruction, which most rows of a run share."""

    def __init__(self) -> None:
        self.numbers: dict[tuple[str, ...], int] = {}

    def number(self, prompt: str, instruction: str) -> int:
        text = _clipped(prompt)
        pieces = tuple(text.split(instruction)) if instruction else (text,)
        return self.numbers.setdefault(pieces, len(self.numbers))


def _answer(row: Row, prompts: _Prompts) -> Plain:
    def words(call: Row | Step) -> Plain:
        return {
            "prompt": None if call.prompt is None else prompts.number(call.prompt, row.instruction),
            "reply": call.reply and _clipped(call.reply),
        }

    answer = _fields(row, _OF_AN_ANSWER) | words(row)
    if row.trace:
        answer["trace"] = [_fields(step, _OF_A_STEP) | words(step) for step in row.trace]
    return answer


def _fields(record: Row | Step, names: tuple[str, ...]) -> Plain:
    return {name: value for name in names if (value := getattr(record, name)) is not None}


def _clipped(text: str) -> str:
    """Both ends, since an answer usually comes last."""
    if len(text) <= LONGEST_TEXT:
        return text
    half = LONGEST_TEXT // 2
    gap = f"\n[{len(text) - LONGEST_TEXT:,} more characters are in results.jsonl]\n"
    return text[:half] + gap + text[-half:]
