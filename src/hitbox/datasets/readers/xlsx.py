"""Reads an Excel workbook onto the rows that its sheet would give as CSV."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any
from xml.parsers import expat

from hitbox.core.errors import UsageError
from hitbox.core.files import read_bytes
from hitbox.core.limits import MAX_WORKBOOK_BYTES, MAX_WORKBOOK_RATIO
from hitbox.core.text import first_line
from hitbox.datasets.readers import own, spreadsheet
from hitbox.datasets.reading import Reader
from hitbox.datasets.records import Record, UnknownLayoutError

_LAST_ROW = 2**20  # that Excel has
_WORDS = {*own.KEYS} - {"scale"}  # the other known columns hold numbers
_UNCALCULATED = re.compile(rb'fullCalcOnLoad="(1|true)"')


def _records(file: Path) -> list[Record]:
    from openpyxl import load_workbook

    packed = io.BytesIO(read_bytes(file))
    try:
        with zipfile.ZipFile(packed) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of styles and extensions that openpyxl does not keep
            _check_size(archive, file)
            book = load_workbook(packed, read_only=True, data_only=True, keep_links=False)
            sheet, start, header = _only_sheet(book.worksheets, file)
            settings = (name for name in archive.namelist() if name.endswith("workbook.xml"))
            calculated = not any(_UNCALCULATED.search(archive.read(name)) for name in settings)
            return list(_rows(sheet, start, header, file, calculated))
    except UsageError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise UnknownLayoutError(
            f"{file} is no whole xlsx workbook ({first_line(error)}): "
            "save it again as .xlsx, with no password."
        ) from None


def _check_size(archive: zipfile.ZipFile, file: Path) -> None:
    """zipfile never yields more than a member's stated size."""
    size = sum(member.file_size for member in archive.infolist())
    if size > min(MAX_WORKBOOK_BYTES, MAX_WORKBOOK_RATIO * file.stat().st_size):
        raise UsageError(f"{file} unpacks to {size >> 20} MiB: save its sheet as CSV UTF-8.")


def _only_sheet(sheets: list[Any], file: Path) -> tuple[Any, int, list[str]]:
    """Returns the visible sheet that has a header, with that row's number and names."""
    headed = []
    for sheet in (sheet for sheet in sheets if sheet.sheet_state == "visible"):
        sheet.reset_dimensions()  # some programs state too few rows
        rows = ([_shown(cell) for cell in row] for row in sheet.iter_rows())
        if found := spreadsheet.header_among(rows, file):
            headed.append((sheet, *found))
    if not headed:
        raise spreadsheet.no_header(file, " on a visible sheet")
    whole = [each for each in headed if "screenshot" in map(spreadsheet.meaning_of, each[2])]
    if len(whole) > 1:
        raise UsageError(
            f"{file} has items on the sheets {whole[0][0].title!r} and {whole[1][0].title!r}: "
            "put them on one, or hide all but the one to use."
        )
    return (whole or headed)[0]


def _rows(
    sheet: Any, start: int, header: list[str], file: Path, calculated: bool
) -> Iterator[Record]:
    markup = _Markup(sheet)
    columns = [(at, name, spreadsheet.meaning_of(name)) for at, name in enumerate(header) if name]
    merged: dict[int, tuple[int, str]] = {}  # by column, the last row and the text
    for number, cells in _stored_rows(sheet, start, len(header)):
        where, fields, above = f"{file}, sheet {sheet.title!r}, row {number}", {}, {}
        for at, name, meaning in columns:
            place, cell = (number, at + 1), cells[at]
            no_result = place in markup.formulas and _lacks_result(cell, calculated)
            if meaning and (fault := _NO_RESULT if no_result else _fault(cell, meaning)):
                raise UsageError(f"{where}: the cell under {name!r} {fault}.")
            fields[name] = _shown(cell, exact=bool(meaning) and meaning not in _WORDS)
            if place in markup.merged:
                merged[at] = markup.merged[place], fields[name]
            elif at in merged and number <= merged[at][0]:
                above[name] = merged[at][1]
        if any(fields.values()):
            yield Record(file, where, fields | above)


def _stored_rows(sheet: Any, start: int, width: int) -> Iterator[tuple[int, Any]]:
    """Drops the rows that openpyxl makes up: a million, if one cell at the bottom has a style."""
    from openpyxl.cell.read_only import EMPTY_CELL

    rows = enumerate(islice(sheet.iter_rows(max_col=width), start, _LAST_ROW), start=start + 1)
    return (row for row in rows if any(cell is not EMPTY_CELL for cell in row[1]))


_NO_RESULT = (
    "is a formula with no stored result: "
    "open the file in Excel or LibreOffice, recalculate, and save it"
)


def _lacks_result(cell: Any, calculated: bool) -> bool:
    """Libraries that cannot calculate store nothing, or 0. An empty text is a result."""
    return cell.data_type == "n" if cell.value is None else cell.value == 0 and not calculated


def _fault(cell: Any, meaning: str) -> str | None:
    retype = "format the column as Text, and type it again"
    if cell.data_type == "e":
        return f"holds the error {cell.value}: correct it"
    if cell.data_type == "d":
        return f"has been turned into a date or time: {retype}"
    is_number = cell.data_type == "n" and cell.value is not None
    if is_number and meaning == "instruction" and cell.number_format not in ("General", "0", "@"):
        return f"has been turned into a formatted number: {retype}"
    return None


def _shown(cell: Any, exact: bool = False) -> str:
    """With `exact`, 1.234 gains a 0, since a number's point cannot be a thousands separator."""
    value = cell.value
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, int | float):
        return "" if value is None else _unescaped(str(value)).strip()
    style = cell.number_format or ""
    unit = "%" if style.endswith("%") else ""
    digits = f"{value * 100 if unit else value:.15g}"
    if exact and len(digits.partition(".")[2]) == 3:
        digits += "0"
    return digits.zfill(0 if style.strip("0") else len(style)) + unit


def _unescaped(text: str) -> str:
    """Excel stores a carriage return so, and openpyxl leaves it."""
    return text.replace("_x000D_", "\r")


class _Markup:
    """Finds what openpyxl's streaming mode leaves out. Its other mode holds every merged cell."""

    def __init__(self, sheet: Any) -> None:
        self.formulas: set[tuple[int, int]] = set()  # row and column
        self.merged: dict[tuple[int, int], int] = {}  # the last row, by the first cell
        self._cell = ""
        parser = expat.ParserCreate(namespace_separator=" ")
        parser.StartElementHandler = self._start
        with sheet._get_source() as source:
            parser.ParseFile(source)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if name.endswith("main c"):
            self._cell = attributes.get("r", "")
        elif name.endswith("main f") and self._cell:
            self.formulas.add(_span(self._cell)[0])
        elif name.endswith("main mergeCell"):
            first, last_row = _span(attributes["ref"])
            self.merged[first] = last_row


def _span(reference: str) -> tuple[tuple[int, int], int]:
    from openpyxl.utils import range_boundaries

    column, row, _, last_row = range_boundaries(reference)
    return (row or 1, column or 1), last_row or _LAST_ROW


READER = Reader(
    spreadsheet.read, parsers={".xlsx": _records, ".xlsm": _records}, obeys_manifest=True
)
