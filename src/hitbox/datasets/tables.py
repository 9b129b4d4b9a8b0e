"""CSV as spreadsheets save it."""

import csv
import io
from collections.abc import Iterator
from itertools import islice, zip_longest
from pathlib import Path

from hitbox.core.errors import UsageError
from hitbox.core.files import read_text
from hitbox.datasets.keys import plain_key
from hitbox.datasets.reading import Record

INSTRUCTION_COLUMNS = ("instruction", "instructions", "prompt")
_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 20  # rows; a title or Excel's `sep=;` may come first


def table_records(file: Path) -> Iterator[Record]:
    """A record for each row below the header that is not empty, numbered as in the spreadsheet."""
    text = read_text(file)
    try:
        delimiter, start, header = _find_header(text, file)
        for number, cells in islice(enumerate(_rows(text, delimiter), start=1), start, None):
            if any(cells):
                where = f"{file}, row {number}"
                yield Record(file, where, _by_column(header, cells, where))
    except csv.Error as error:
        raise UsageError(f"{file} is not valid CSV ({error}): look for a stray quote.") from None


def _rows(text: str, delimiter: str, strict: bool = True) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict):
        yield [cell.strip() for cell in cells]


def _find_header(text: str, file: Path) -> tuple[str, int, list[str]]:
    """The row that names the instruction's column, under the delimiter that sets it apart."""
    head = text[:65536]
    for delimiter in _DELIMITERS:
        rows = islice(_rows(head, delimiter, strict=False), _HEADER_WITHIN)
        for number, cells in enumerate(rows, start=1):
            names = [plain_key(cell) for cell in cells if cell]
            if len(names) > 1 and set(names).intersection(INSTRUCTION_COLUMNS):
                if repeated := [name for name in set(names) if names.count(name) > 1]:
                    raise UsageError(f"{file} has two columns named {repeated[0]!r}: rename one.")
                return delimiter, number, cells
    raise UsageError(
        f"{file} has no column named instruction: begin it with a header such as "
        "screenshot,instruction,x,y,width,height."
    )


def _by_column(header: list[str], cells: list[str], where: str) -> dict[str, str]:
    if any(cells[len(header) :]):
        raise UsageError(
            f"{where} has more cells than the header: put quotes round any cell with a comma in it."
        )
    return {name: cell for name, cell in zip_longest(header, cells, fillvalue="") if name}
