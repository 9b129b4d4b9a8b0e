"""Below its top, the page is made of sections of panels, each a chart, tables, or both."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal
from urllib.parse import urlencode

import msgspec

from hitbox.analysis.figures import Score, Slice, Sound
from hitbox.analysis.summary import PartResult
from hitbox.analysis.wording import percent
from hitbox.reports.tables import Table

_CHARACTERS_IN_HALF_A_PAGE = 85
_NO_ITEMS = ("0", "-", "not checked")
_DECORATION = re.compile(r" (\*|\([^()]*\))$")  # as in "containment *" and "blur (blurred)"

# Links into the viewer. A key is a chart's label or a row's first cell. For a part of that, it
# is paired with the name of a series, of a column or of a table.
Links = dict[str | tuple[str, str], str]


class Series(msgspec.Struct, frozen=True):
    """A series has one value for each of its chart's labels."""

    name: str
    values: Sequence[float | None]
    intervals: Sequence[tuple[float, float] | None] | None = None
    across: Sequence[float | None] | None = None  # the x of a scatter or a line
    texts: Sequence[str] = ()  # beside the bars, rounded as the tables are
    counts: Sequence[int | None] = ()  # the items behind each value
    muted: bool = False  # it is only there for comparison


class Chart(msgspec.Struct, frozen=True):
    """A chart is the data that scripts/charts.js draws."""

    kind: Literal["bars", "dots", "stack", "scatter", "lines", "heatmap"]
    labels: list[str]
    series: list[Series]
    x_title: str = ""
    y_title: str = ""
    percent: bool = True
    reference: float | None = None  # a dashed line at this x
    squared: bool = False  # the curve y = x * x
    ticks: list[str] | None = None  # shorter labels, for the axis


class Panel(msgspec.Struct, frozen=True):
    title: str
    tables: list[Table]
    chart: Chart | None = None
    note: str = ""
    links: Mapping[Any, str] = {}  # see Links
    wide: bool = False

    def link(self, label: str, part: str | None = None) -> str | None:
        for name in (label, _DECORATION.sub("", label)):
            if found := self.links.get(name if part is None else (name, part)):
                return found
        return None

    def cell_link(self, label: str, column: str, text: str) -> str | None:
        return None if text in _NO_ITEMS else self.link(label, column)

    def chart_links(self) -> list[list[str | None]]:
        """Returns a link for each value of each series."""
        assert self.chart
        return [
            [self.link(label, series.name) or self.link(label) for label in self.chart.labels]
            for series in self.chart.series
        ]


class Section(msgspec.Struct, frozen=True):
    title: str
    panels: list[Panel]
    more: list[Panel] = []  # folded
    more_title: str = "More tables"
    about: dict[str, str] = {}  # its model and dataset, which a saved chart or table names


def bare(tables: Iterable[Table], links: Mapping[Any, str] | None = None) -> Iterator[Panel]:
    """Gives each table a panel with no chart."""
    for table in tables:
        columns = zip(table.header, *table.rows, strict=True)
        wide = sum(max(map(len, column)) + 2 for column in columns) > _CHARACTERS_IN_HALF_A_PAGE
        yield Panel(table.title, [table], links=links or {}, wide=wide)


def rates(name: str, values: Sequence[float | None], muted: bool = False) -> Series:
    return Series(name, values, texts=[percent(value) for value in values], muted=muted)


def accuracies(name: str, scores: Sequence[Score | None]) -> Series:
    """Leaves a gap for a score that is withheld."""
    sound = [score if isinstance(score, Sound) else None for score in scores]
    values = [score.accuracy if score else None for score in sound]
    intervals = [(score.low, score.high) if score else None for score in sound]
    counts = [score.n if score else None for score in sound]
    return Series(name, values, intervals, texts=[*map(percent, values)], counts=counts)


def clicks_link(**filters: str | list[str]) -> str:
    return f"#clicks?{urlencode(filters, doseq=True)}"


def filters_of(each: Slice) -> dict[str, list[str]]:
    """Returns the viewer's filters that select a slice's items."""
    facet, _, label = (each.within or "overall").partition(":")
    filters: dict[str, list[str]] = {}
    for kind, value in ((each.facet, each.label), (facet, label)):
        if kind in ("primitive", "source", "tag"):
            filters.setdefault(kind, []).append(value)
        elif kind == "target_size":  # its label is a range, which differs from run to run
            filters[kind] = [each.name.partition(":")[2]]
        elif kind != "overall":
            filters.setdefault("tag", []).append(f"{kind}:{value}")
    return filters


def link_to(result: PartResult, **filters: str | list[str]) -> str:
    own = {"model": result.model, "dataset": result.dataset, "condition": result.condition}
    return clicks_link(**own | filters)


def slice_links(result: PartResult, **filters: str) -> Links:
    """Links each slice by its name, which is all that a paired test knows of it."""
    return {each.name: link_to(result, **filters_of(each), **filters) for each in result.slices}
