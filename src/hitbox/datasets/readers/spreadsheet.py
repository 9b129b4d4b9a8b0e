"""A spreadsheet with a row for each item: the keys of items.jsonl, with the box in columns."""

import os
import re
from typing import Any

from hitbox.core.errors import UsageError
from hitbox.datasets.keys import Keys
from hitbox.datasets.paths import portable
from hitbox.datasets.readers import own
from hitbox.datasets.reading import Reading, Source
from hitbox.datasets.tables import INSTRUCTION_COLUMNS

_SYNONYMS = {
    "screenshot": ("image", "file", "filename", "file_name", "image_path", "image_file", "path"),
    "instruction": INSTRUCTION_COLUMNS,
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
_FORMATS = {"xyxy": ("left", "top", "right", "bottom"), "xywh": ("left", "top", "width", "height")}
_BOXES = ("target", "distractor", "anchor")
_ABSENT = ("none", "null")
_NUMBER = re.compile(r"[-+]?([0-9]+([.,][0-9]*)?|[.,][0-9]+)([eE][-+]?[0-9]+)?")
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]?[.,][0-9]{3}")


def read(source: Source) -> Reading:
    aliases = {alias: key for key, names in _SYNONYMS.items() for alias in names}
    keys = Keys({*own.KEYS, *_SYNONYMS} - {"size", "polygon"}, aliases)
    records = [
        (where, _as_item(keys.take(cells, where), where)) for _, where, cells in source.records
    ]
    drafts = own.drafts_of(records, source.manifest)
    first = portable(drafts[0].item.screenshot)
    folders = (source.top / name for name in ("", "images", "screenshots"))
    root = next((folder for folder in folders if os.path.lexists(folder / first)), source.top)
    return Reading(drafts, root, notes=keys.notes(source.records[0].file.name))


def _as_item(cells: dict[str, str], where: str) -> dict[str, Any]:
    """The record that items.jsonl would hold."""
    fields: dict[str, Any] = {key: cell for key, cell in cells.items() if key in own.KEYS}
    for role in _BOXES:
        if cell := cells.get(role):
            fields[role] = _box(re.split(_separator(cell), cell.strip("[]() ")), where)
    if "target" not in cells:
        box_format = _format_of(cells, where)
        fields["target"] = _box([cells[column] for column in _FORMATS[box_format]], where)
        fields["box_format"] = box_format
    if cells.get("image_width") or cells.get("image_height"):
        fields["size"] = [_number(cells.get(f"image_{n}", ""), where) for n in ("width", "height")]
    if cells.get("scale"):
        fields["scale"] = _number(cells["scale"], where)
    return fields


def _format_of(cells: dict[str, str], where: str) -> str:
    """Beside corners, `width` and `height` are often the image's, so corners come first."""
    for box_format, columns in _FORMATS.items():
        if cells.keys() >= set(columns):
            return box_format
    raise UsageError(f"{where} has no box: add the columns x, y, width, height or x1, y1, x2, y2.")


def _separator(cell: str) -> str:
    """Between semicolons, a comma is a decimal one."""
    return r"\s*;\s*" if ";" in cell else r"[,\s]+"


def _box(cells: list[str], where: str) -> list[float] | None:
    if cells[0].lower() in _ABSENT and all(cell.lower() in ("", *_ABSENT) for cell in cells):
        return None
    if len(cells) != 4 or not all(cells):
        raise UsageError(
            f"{where} has no whole box: give four numbers, or write none if nothing fits."
        )
    return [_number(cell, where) for cell in cells]


def _number(cell: str, where: str) -> float:
    digits = cell.lower().removesuffix("px").strip()
    if not _NUMBER.fullmatch(digits):
        raise UsageError(f"{where}: {cell!r} is not a plain number: write it as in 1234.5.")
    if _THOUSANDS.fullmatch(digits):
        raise UsageError(
            f"{where}: {cell!r} may be thousands or decimals: "
            "save the numbers with no thousands separator, and not with three decimals."
        )
    return float(digits.replace(",", "."))
