"""Tables hold a summary's figures as plain text, for any report to lay out and escape."""

from collections.abc import Mapping
from typing import NamedTuple

from hitbox.analysis.figures import Score, Sound
from hitbox.analysis.summary import Verdict
from hitbox.analysis.wording import accuracy, qualified, span

INCOMPLETE = "?: the run is incomplete, and the full score lies in this range."


class Table(NamedTuple):
    title: str
    header: list[str]  # the first column names the rows
    rows: list[list[str]]
    note: str = ""
    doubts: str = ""  # about all its figures; the title has them too
    verdicts: Mapping[str, Verdict] = {}  # of the rows that a page marks, by their first cell


def table_of(
    title: str, rows: list[dict[str, str]], note: str = "", doubts: str = ""
) -> list[Table]:
    """Returns one table, or none without rows. Columns with nothing to say are left out."""
    names = dict.fromkeys(name for row in rows for name in row)
    header = [name for name in names if any(row.get(name, "-") != "-" for row in rows)]
    cells = [[row.get(name, "-") for name in header] for row in rows]
    if any(cell.endswith("%?") for row in cells for cell in row):
        note = f"{INCOMPLETE} {note}".strip()
    return [Table(qualified(title, doubts), header, cells, note, doubts)] if rows else []


def score_cells(score: Score) -> dict[str, str]:
    interval = span(score.low, score.high) if isinstance(score, Sound) else "-"
    return {"n": f"{score.n:,}", "accuracy": accuracy(score), "95% interval": interval}
