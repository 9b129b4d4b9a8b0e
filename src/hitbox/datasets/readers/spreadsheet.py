"""Reads CSV with a row for each item: the keys of items.jsonl, with the box in columns."""

import csv
import io
import os
import re
from collections.abc import Iterator
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

from hitbox.core.errors import UsageError
from hitbox.core.files import read_text
from hitbox.datasets.manifest import Manifest
from hitbox.datasets.paths import portable
from hitbox.datasets.readers import own
from hitbox.datasets.readers.drags import is_idle
from hitbox.datasets.reading import Reader, ReaderInput, ReaderOutput
from hitbox.datasets.records import KnownKeys, Record, UnknownLayoutError, plain_key
from hitbox.datasets.sizes import states_size

INSTRUCTION_KEYS = ("instruction", "instructions", "prompt")
_SYNONYMS: dict[str, tuple[str, ...]] = {
    "screenshot": ("image", "file", "filename", "file_name", "image_path", "image_file", "path"),
    "instruction": INSTRUCTION_KEYS,
    "target": ("box", "bbox"),
    "left": ("x", "x1", "xmin", "x_min"),
    "top": ("y", "y1", "ymin", "y_min"),
    "right": ("x2", "xmax", "x_max"),
    "bottom": ("y2", "ymax", "y_max"),
    "width": ("w",),
    "height": ("h",),
    "image_width": (),
    "image_height": (),
}
_SYNONYMS |= {  # of the box that a drag ends in
    f"to_{key}": tuple(f"to_{name}" for name in _SYNONYMS[key])
    for key in ("left", "top", "right", "bottom", "width", "height")
}
_ALIASES = {alias: key for key, names in _SYNONYMS.items() for alias in names}
_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 20  # rows; a title or Excel's `sep=;` may come first
# Corners come first, since beside them `width` and `height` are often the image's.
_FORMATS = {"xyxy": ("left", "top", "right", "bottom"), "xywh": ("left", "top", "width", "height")}
_BOXES = ("target", "to", "distractor", "anchor")
_ABSENT = ("none", "null")
_PERCENT = 'declare {"grid": 100} in dataset.json'
_NUMBER = re.compile(r"[-+]?([0-9]+([.,][0-9]*)?|[.,][0-9]+)([eE][-+]?[0-9]+)?")
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]?[.,][0-9]{3}")


def read(given: ReaderInput) -> ReaderOutput:
    known = {*own.KEYS, *_SYNONYMS} - {"size", "polygon", "waypoints", "banned"}
    keys = KnownKeys(known, _ALIASES, states_size, is_idle)
    drafts = [
        own.draft_of(where, _as_item(keys.take(cells, where), where, given.manifest), given)
        for _, where, cells in given.records
    ]
    first = portable(drafts[0].item.screenshot)
    folders = (given.folder / name for name in ("", "images", "screenshots"))
    root = next((folder for folder in folders if os.path.lexists(folder / first)), given.folder)
    return ReaderOutput(drafts, root, notes=keys.notes(given.records[0].file.name))


def _as_item(cells: dict[str, str], where: str, manifest: Manifest) -> dict[str, Any]:
    """Returns the record that items.jsonl would hold."""
    grid = manifest.grid
    fields: dict[str, Any] = {key: cell for key, cell in cells.items() if key in own.KEYS}
    for role in _BOXES:
        if cell := cells.get(role):
            separator = r"\s*;\s*" if ";" in cell else r"[,\s]+"  # beside ; a comma is decimal
            fields[role] = _box(re.split(separator, cell.strip("[]() ")), where, grid)
    if "target" not in cells:
        fields["target"], fields["box_format"] = _in_columns(cells, "", where, grid)
    if any(cell for key, cell in cells.items() if key.startswith("to_")):
        if cells.get("to"):
            raise UsageError(f"{where} gives `to` both in one cell and in columns: keep one.")
        to, written = _in_columns(cells, "to_", where, grid)
        if to and written != (fields.get("box_format") or manifest.box_format):
            sign = 1 if written == "xywh" else -1  # all the boxes of a record have one format
            to[2:] = to[2] + sign * to[0], to[3] + sign * to[1]
        fields["to"] = to
    if cells.get("image_width") or cells.get("image_height"):
        fields["size"] = [_number(cells.get(f"image_{n}", ""), where) for n in ("width", "height")]
    if cells.get("scale"):
        fields["scale"] = _number(cells["scale"], where)
    return fields


def _in_columns(
    cells: dict[str, str], prefix: str, where: str, grid: float | None
) -> tuple[list[float] | None, str]:
    """Reads a box that has a column for each number, and returns its format too."""

    def named(*columns: str) -> list[str]:
        return [prefix + column for column in columns]

    box_format = next((key for key in _FORMATS if cells.keys() >= {*named(*_FORMATS[key])}), None)
    if not box_format:
        sized, cornered = named("x", "y", "width", "height"), named("x1", "y1", "x2", "y2")
        raise UsageError(
            f"{where} has no box: add the columns {', '.join(sized)} or {', '.join(cornered)}."
        )
    box = _box([cells[column] for column in named(*_FORMATS[box_format])], where, grid)
    if box and box_format == "xyxy" and (box[2] < box[0] or box[3] < box[1]):
        raise UsageError(  # the columns' names outrank dataset.json, so it is no way out
            f"{where}: the {'`to` ' if prefix else ''}box ends before it starts: correct it or, if "
            f"its last two numbers are its size, name their columns {prefix}width and "
            f"{prefix}height."
        )
    return box, box_format


def _box(cells: list[str], where: str, grid: float | None) -> list[float] | None:
    if cells[0].lower() in _ABSENT and all(cell.lower() in ("", *_ABSENT) for cell in cells):
        return None
    if len(cells) != 4 or not all(cells):
        raise UsageError(
            f"{where} has no whole box: give four numbers, or write none if nothing fits."
        )
    return [_number(cell, where, grid) for cell in cells]


def _number(cell: str, where: str, grid: float | None = None) -> float:
    if cell.isascii() and cell.isdigit():
        return float(cell)
    digits = cell.lower().removesuffix("%" if grid == 100 else "px").strip()
    if digits.endswith("%"):
        raise UsageError(f"{where}: {cell!r} is a percentage: write pixels, or {_PERCENT}.")
    if not _NUMBER.fullmatch(digits):
        raise UsageError(f"{where}: {cell!r} is not a plain number: write it as in 1234.5.")
    if _THOUSANDS.fullmatch(digits) and not (grid and grid < 1000):
        raise UsageError(
            f"{where}: {cell!r} may be thousands or decimals: "
            "save the numbers with no thousands separator, and not with three decimals. "
            f"If the boxes are percentages, {_PERCENT}."
        )
    return float(digits.replace(",", "."))


def _records(file: Path) -> Iterator[Record]:
    """Yields each row below the header that is not empty, numbered as in the spreadsheet."""
    text = read_text(file)
    try:
        delimiter, start, header = _find_header(text, file)
        for number, cells in islice(enumerate(_rows(text, delimiter), start=1), start, None):
            where = f"{file}, row {number}"
            if any(cells[len(header) :]):
                raise UsageError(
                    f"{where} has more cells than the header: "
                    "put quotes round any cell with a comma in it."
                )
            if any(cells):
                columns = zip_longest(header, cells, fillvalue="")
                yield Record(file, where, {name: cell for name, cell in columns if name})
    except csv.Error as error:
        raise UsageError(f"{file} is not valid CSV ({error}): look for a stray quote.") from None


def _rows(text: str, delimiter: str, strict: bool = True) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict):
        yield [cell.strip() for cell in cells]


def _find_header(text: str, file: Path) -> tuple[str, int, list[str]]:
    """Finds the row that names the instruction's column, and the delimiter that sets it apart."""
    head = text[:65536]
    for delimiter in _DELIMITERS:
        if found := header_among(_rows(head, delimiter, strict=False), file):
            return delimiter, *found
    raise no_header(file)


def header_among(rows: Iterator[list[str]], file: Path) -> tuple[int, list[str]] | None:
    """Returns the header's number and cells. Label Studio's export may have no instruction."""
    for number, cells in enumerate(islice(rows, _HEADER_WITHIN), start=1):
        names = [plain_key(cell) for cell in cells if cell]
        if len(names) > 1 and set(names).intersection([*INSTRUCTION_KEYS, "lead_time"]):
            if repeated := [name for name in set(names) if names.count(name) > 1]:
                raise UsageError(f"{file} has two columns named {repeated[0]!r}: rename one.")
            return number, cells
    return None


def no_header(file: Path, place: str = "") -> UnknownLayoutError:
    return UnknownLayoutError(
        f"{file} has no column named instruction{place}: begin it with a header such as "
        "screenshot,instruction,x,y,width,height."
    )


def meaning_of(column: str) -> str | None:
    """Returns the key that a column gives, or None for one that is not read."""
    name = plain_key(column)
    return _ALIASES.get(name, name if name in own.KEYS or name in _SYNONYMS else None)


READER = Reader(
    read,
    patterns=("*.[cCtT][sS][vV]",),
    one_file=True,
    parsers={".csv": _records, ".tsv": _records},
    obeys_manifest=True,
)
