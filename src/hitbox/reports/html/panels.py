"""What the page is made of below its top: sections of panels, each a chart, tables, or both."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal
from urllib.parse import urlencode

import msgspec

from hitbox.analysis.figures import Score, Sound
from hitbox.analysis.wording import percent
from hitbox.reports.tables import Table

Interval = tuple[float, float]

_CHARACTERS_IN_HALF_A_PAGE = 85


class Series(msgspec.Struct, frozen=True):
    """One value for each of its chart's labels."""

    name: str
    values: Sequence[float | None]
    intervals: Sequence[Interval | None] | None = None
    across: Sequence[float | None] | None = None  # the x of a scatter
    texts: Sequence[str] = ()  # beside the bars, rounded as the tables are
    muted: bool = False  # it is only there for comparison


class Chart(msgspec.Struct, frozen=True, kw_only=True):
    """scripts/charts.js draws it."""

    kind: Literal["bars", "dots", "stack", "scatter", "heatmap"]
    labels: list[str]
    series: list[Series]
    x_title: str = ""
    y_title: str = ""
    percent: bool = True
    reference: float | None = None  # a dashed line at this x
    squared: bool = False  # the curve y = x * x
    joined: list[int] = []  # each of these rows is joined to the next by a dotted line


class Panel(msgspec.Struct, frozen=True, kw_only=True):
    title: str
    note: str = ""
    chart: Chart | None = None
    tables: list[Table]
    links: dict[str, str] = {}  # into the viewer, by a chart's label or a row's first cell
    wide: bool = False


class Section(msgspec.Struct, frozen=True):
    title: str
    panels: list[Panel]
    more: list[Panel] = []  # folded


def bare(tables: Iterable[Table], links: dict[str, str] | None = None) -> Iterator[Panel]:
    """A panel for each table."""
    for table in tables:
        columns = zip(table.header, *table.rows, strict=True)
        wide = sum(max(map(len, column)) + 2 for column in columns) > _CHARACTERS_IN_HALF_A_PAGE
        yield Panel(title=table.title, tables=[table], links=links or {}, wide=wide)


def rates(name: str, values: Sequence[float | None], muted: bool = False) -> Series:
    return Series(name, values, texts=[percent(value) for value in values], muted=muted)


def accuracies(name: str, scores: Sequence[Score | None]) -> Series:
    """Leaves a gap for a score that is withheld."""
    sound = [score if isinstance(score, Sound) else None for score in scores]
    return Series(
        name,
        [score.accuracy if score else None for score in sound],
        [(score.low, score.high) if score else None for score in sound],
        texts=[percent(score.accuracy) if score else "-" for score in sound],
    )


def clicks_link(**filters: str) -> str:
    return f"#clicks?{urlencode(filters)}"
