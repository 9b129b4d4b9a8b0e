"""Reads Label Studio's JSON export, whose coordinates are percentages of the upright image."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import msgspec

from hitbox.core.errors import UsageError
from hitbox.core.files import convert
from hitbox.datasets import regions
from hitbox.datasets.readers import own
from hitbox.datasets.readers.label_studio_results import (
    Result,
    Value,
    labels_of,
    lines_of,
    shape_of,
    size_of,
    texts_of,
)
from hitbox.datasets.readers.spreadsheet import INSTRUCTION_KEYS
from hitbox.datasets.reading import Reader, ReaderInput, ReaderOutput
from hitbox.datasets.records import plain_key
from hitbox.datasets.references import LocalImages, path_in
from hitbox.datasets.regions import ABSENT, NOTHING, Region

_IMAGE = re.compile(r"\.(png|jpe?g|webp|gif|bmp|tiff?)$", re.IGNORECASE)
_PERCENT = 100


class Annotation(msgspec.Struct):
    id: int | None = None
    result: list[Result] | None = None
    was_cancelled: bool | None = None
    skipped: bool | None = None
    ground_truth: bool | None = None
    last_action: str | None = None


class Task(msgspec.Struct):
    """Its `drafts` and `predictions` are not labels."""

    data: dict[str, Any]
    id: int | str | None = None
    annotations: list[Annotation] = []


def read(given: ReaderInput) -> ReaderOutput:
    tasks = ((file, convert(fields, Task, where)) for file, where, fields in given.records)
    return read_tasks(tasks, given)


def read_tasks(tasks: Iterable[tuple[Path, Task]], given: ReaderInput) -> ReaderOutput:
    images, files = LocalImages(given.folder), dict[int | str, Path]()
    drawn: list[Region] = []
    empty, unread = [], set[str]()
    for number, (file, task) in enumerate(tasks, start=1):
        if task.id is not None and (other := files.setdefault(task.id, file)) != file:
            raise UsageError(f"{other} and {file} both hold task {task.id}: name the file to use.")
        name, before = f"task {task.id or number}", len(drawn)
        for annotation in _finished(task):
            where = f"{file}, {name}, annotation {annotation.id or 1}"
            order = annotation.id or len(drawn)
            found = _regions(annotation.result or [], task, where, images)
            drawn += [region._replace(annotation=order) for region in found]
        if len(drawn) == before:
            empty.append(name)
        unread.update(_unread_texts(task.data))
    if unread and regions.LABELS not in given.variants and regions.lack_texts(drawn):
        raise UsageError(
            f"{given.records[0].file} is a Label Studio export with no instructions, unless "
            f"{min(unread)!r} holds them: rename that key instruction, or add "
            f":{regions.LABELS} to the path to use the regions' labels."
        )
    drafts, notes = regions.drafts_of(drawn, given, _PERCENT)
    notes += regions.left_out(empty, "task", "submitted labels")
    return ReaderOutput(drafts, given.folder, notes=notes)


def _unread_texts(data: Mapping[str, Any]) -> set[str]:
    texts = {key for key, value in data.items() if value and isinstance(value, str | list | dict)}
    unknown = {key for key in texts if plain_key(key) not in own.FACETS}
    return unknown - _image_paths(data).keys() if len(unknown) > 1 else set()


def _finished(task: Task) -> list[Annotation]:
    submitted = [
        each
        for each in task.annotations
        if not (each.was_cancelled or each.skipped or each.last_action == "rejected")
    ]
    return [each for each in submitted if each.ground_truth] or submitted


def _regions(
    results: list[Result], task: Task, where: str, images: LocalImages
) -> Iterator[Region]:
    by_region = defaultdict(list)
    for number, result in enumerate(results, start=1):
        by_region[result.id or f"number {number}"].append(result)
    drawn = {key: same for key, same in by_region.items() if any(r.is_drawn for r in same)}
    whole = [result for key, same in by_region.items() if key not in drawn for result in same]
    data = {plain_key(key): value for key, value in task.data.items()}
    typed = {
        key: convert({"text": data[key]}, Value, where).text
        for key in INSTRUCTION_KEYS & data.keys()
    }
    stated = {key: lines for key, text in typed.items() if (lines := lines_of(text))}
    shared = texts_of(whole)
    absent = shared.pop(ABSENT, [])
    if any(regions.says_absent(each.value.choices) for each in whole):
        absent += _instructions([shared, stated], where)[0]
    if not (drawn or absent):
        return
    screenshot = images.find(_image(task, results, where), where)
    facets = {facet: data[facet] for facet in own.FACETS if facet in data}
    for key, same in drawn.items():
        place, labels = f"{where}, region {key}", labels_of(same)
        first = next(result for result in same if result.is_drawn)
        size = size_of(first)
        choices = (choice for result in same for choice in result.value.choices)
        is_absent = regions.says_absent([*labels, *choices])
        shape, label = (NOTHING, "") if is_absent else (shape_of(first, place), " ".join(labels))
        texts, named = _instructions([texts_of(same), shared, stated], place)
        for text in texts:
            yield Region(place, screenshot, size, shape, text, label, named, facets=facets)
    for text in dict.fromkeys(absent):
        yield Region(f"{where}, {ABSENT}", screenshot, None, NOTHING, text, facets=facets)


def _instructions(sources: list[dict[str, list[str]]], where: str) -> tuple[list[str], bool]:
    """Takes the nearest text named as an instruction (and says so), or else the only one."""
    for texts in sources:
        if key := next((key for key in INSTRUCTION_KEYS if key in texts), None):
            return list(dict.fromkeys(texts[key])), True
    texts = next(filter(None, sources), {"": [""]})
    if len(texts) > 1:
        raise UsageError(
            f"{where} has the texts {' and '.join(texts)}: name the right one instruction."
        )
    return list(dict.fromkeys(*texts.values())), False


def _image_paths(data: Mapping[str, Any]) -> dict[str, str]:
    texts = {key: text for key, text in data.items() if isinstance(text, str)}
    paths = {k: path_in(text) for k, text in texts.items() if plain_key(k) not in INSTRUCTION_KEYS}
    return {key: path for key, path in paths.items() if _IMAGE.search(path)}


def _image(task: Task, results: list[Result], where: str) -> str:
    """An export names the tag that shows the image, and not the key of the data that it shows."""
    paths = _image_paths(task.data)
    shown = {result.to_name for result in results if result.to_name} or {"image"}
    chosen = {paths.get(name) for name in shown} if len(paths) > 1 else {*paths.values()}
    if len(chosen) != 1 or not (path := chosen.pop()):
        raise UsageError(
            f"{where} does not name one image file among its data: "
            "give each task one screenshot, by a path or URL under the key image."
        )
    return path


READER = Reader(read, keys=("data", "annotations"), variants=(regions.LABELS,))
