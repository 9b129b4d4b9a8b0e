"""Lays out labelled text and tables for a terminal."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from textwrap import TextWrapper

from rich.cells import cell_len

from hitbox.analysis.summary import Check
from hitbox.core.text import printable

WIDTH = 80
MARGIN = len("INCONCLUSIVE ")


def labelled(label: str, texts: Iterable[str]) -> list[str]:
    """Starts each text on a new line, with the label before the first."""
    lines: list[str] = []
    for text in texts:
        lines += wrap(text, ("" if lines else label).ljust(MARGIN), " " * (MARGIN + 2))
    return lines


def wrap(text: str, first: str, rest: str) -> list[str]:
    # Paths, options and card lines such as `space: pixel` stay whole, so that they can be copied.
    wrapper = TextWrapper(WIDTH, first, rest, break_long_words=False, break_on_hyphens=False)
    lines = wrapper.wrap(printable(text).replace(": ", ":\0"))
    return [line.replace("\0", " ") for line in lines]


def unwrapped(label: str, lines: Iterable[str]) -> list[str]:
    return [f"{'' if n else label:<{MARGIN}}{line}" for n, line in enumerate(lines)]


def check_lines(checks: Iterable[tuple[str, Check]], in_full: bool = False) -> Iterator[str]:
    """Unless `in_full`, only the first of several gates has its details."""
    gates = 0
    for name, check in checks:
        gates += bool(check.evidence)
        details = check.details if in_full or not check.evidence or gates == 1 else []
        yield from labelled(check.verdict.upper(), [f"{name}: {check.message}", *details])


def in_parts(rows: Sequence[Sequence[str]]) -> Iterator[list[str]]:
    """Aligns a table in parts that fit the terminal. Each part repeats the first column."""
    room = max(WIDTH, shutil.get_terminal_size().columns)
    names, *columns = zip(*rows, strict=True)
    part = [names]
    for column in columns:
        if len(part) > 1 and cell_len(aligned(zip(*part, column, strict=True))[0]) > room:
            yield aligned(zip(*part, strict=True))
            part = [names]
        part.append(column)
    yield aligned(zip(*part, strict=True))


def aligned(cells: Iterable[Sequence[str]]) -> list[str]:
    """Aligns the first column to the left, and the others to the right."""
    rows = [[printable(cell) for cell in row] for row in cells]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def line(row: list[str]) -> str:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        return "  ".join([row[0] + gaps[0], *map(str.__add__, gaps[1:], row[1:])])

    return list(map(line, rows))
