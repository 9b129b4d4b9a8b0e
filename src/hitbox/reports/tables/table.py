"""A table of plain text."""

from collections.abc import Iterator
from typing import NamedTuple

from hitbox.analysis.statistics.figures import Score
from hitbox.analysis.statistics.wording import accuracy, span

INCOMPLETE = "? incomplete: the full score lies in this range."


class Table(NamedTuple):
    """The first column names the rows. Columns with nothing to say are left out."""

    title: str
    header: list[str]
    rows: list[list[str]]
    note: str = ""


def table_of(title: str, rows: list[dict[str, str]], note: str = "") -> Iterator[Table]:
    if rows:
        names = dict.fromkeys(name for row in rows for name in row)
        header = [name for name in names if any(row.get(name, "-") != "-" for row in rows)]
        cells = [[row.get(name, "-") for name in header] for row in rows]
        if any(cell.endswith("%?") for row in cells for cell in row):
            note = f"{INCOMPLETE} {note}".strip()
        yield Table(title, header, cells, note)


def score_cells(score: Score) -> dict[str, str]:
    interval = span(score.low, score.high) if score.complete else "-"
    return {"n": f"{score.n:,}", "accuracy": accuracy(score), "95% interval": interval}
