"""Putting a page together from its templates, styles, scripts and data."""

import re
from collections.abc import Iterator
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

import jinja2
import msgspec

from hitbox.analysis.wording import percent
from hitbox.core.files import write_atomically
from hitbox.reports.html.panels import Panel
from hitbox.reports.tables import Table

_HERE = Path(__file__).parent
_FIGURE = re.compile(r"(?:[-+<\d$]|not identified$|none$)")


def write_page(path: Path, clicks: object, **context: object) -> None:
    # The two large parts stay bytes, out of the template, since that is several times quicker.
    data = msgspec.json.encode(clicks).replace(b"<", rb"\u003c")
    top, middle, end = _TEMPLATE.render(context).encode().split(b"<slot></slot>")
    write_atomically(path, b"".join([top, data, middle, _plotly(), end]))


def _compile() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["source"] = lambda name: (_HERE / name).read_text("utf-8")
    environment.filters["percent"] = percent
    environment.filters["json"] = lambda value: msgspec.json.encode(value).decode()
    environment.filters["without_gaps"] = _without_gaps
    environment.filters["numeric_columns"] = _numeric_columns
    templates = {name: environment.get_template(name) for name in environment.list_templates()}
    return templates["page.html"]


def _without_gaps(panels: list[Panel]) -> Iterator[Panel]:
    """Narrow panels stand two in a row, so one with no partner is made wide."""
    for _, alike in groupby(panels, lambda panel: panel.wide):
        *others, last = alike
        yield from others
        yield last if len(others) % 2 else msgspec.structs.replace(last, wide=True)


def _numeric_columns(table: Table) -> list[bool]:
    return [
        index > 0 and all(_FIGURE.match(row[index]) for row in table.rows)
        for index in range(len(table.header))
    ]


def _plotly() -> bytes:
    """The browser's library, found without the cost of importing the Python one."""
    package = find_spec("plotly")
    assert package
    assert package.origin
    return (Path(package.origin).parent / "package_data" / "plotly.min.js").read_bytes()


_TEMPLATE = _compile()  # on import, which a run does while it waits for replies
