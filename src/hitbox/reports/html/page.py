"""Puts a page together from its top, its panels, its templates, styles and scripts."""

import re
from collections.abc import Iterator
from importlib.util import find_spec
from itertools import chain, groupby
from pathlib import Path

import jinja2
import msgspec

from hitbox.analysis import wording
from hitbox.analysis.figures import Sound
from hitbox.analysis.gate.criteria import OVERALL
from hitbox.analysis.leaderboard import Contender, Leaderboard, rank
from hitbox.analysis.summary import PartResult, Summary
from hitbox.core.files import write_pieces
from hitbox.core.text import count
from hitbox.reports import sentences
from hitbox.reports.html.clicks import FALSE_REFUSAL, MISSED_REFUSAL, describe_clicks, rows_before
from hitbox.reports.html.gate_panels import gate_sections
from hitbox.reports.html.leaderboard_panels import leaderboard_sections
from hitbox.reports.html.panels import Panel, Section, bare, link_to
from hitbox.reports.html.result_panels import result_section
from hitbox.reports.tables import Table
from hitbox.reports.tables import results as tables
from hitbox.runs.folder import REPORT
from hitbox.runs.run import PLAIN, Criteria, DatasetInfo, Run

_PIECE_BYTES = 2**20  # of the rows' data, of which a large run has no room for copies
_HERE = Path(__file__).parent
_FIGURE = re.compile(r"(?:[-+<\d$]|not identified$|not checked$|none$|withheld$)")
_TYPED = re.compile(r"(`hitbox [^`]*`|(?<!\S)--[a-z]\S*(?<![.,:;]))")  # a command, or an option
_TONES = {"passed": "pass", "failed": "fail", "finished": "finished"}


def write_report(run: Run, summary: Summary, folder: Path) -> None:
    chapters = sentences.chapters(summary)
    results = [chapter.lead for chapter in chapters]
    models = dict.fromkeys(result.model for result in results)
    datasets = dict.fromkeys(result.dataset for result in results)
    rivals: list[Section] = []
    if len(models) > 1:
        rivals += leaderboard_sections(rank([(run, summary)])[0])
        pairs = (each for each in summary.comparisons if each.kind == "model" and each.slices)
        by_slice = list(bare(table for each in pairs for table in tables.by_slice(each)))
        rivals.append(Section("Each pair of models", list(bare(tables.models(summary))), by_slice))
    _write(
        folder,
        describe_clicks(run.rows, rows_before(run, summary), run.info.conditions, folder),
        title=f"{', '.join(models)} on {', '.join(datasets)}",
        top=_top(summary, results),
        sections=[*gate_sections(summary), *map(result_section, chapters)],
        leaderboard=[section for section in rivals if section.panels],
        runs={"This run": run.info} | ({"Baseline": run.baseline.info} if run.baseline else {}),
    )


def write_leaderboard(
    folder: Path, leaderboard: Leaderboard, ranked: list[Contender], runs: list[Run]
) -> None:
    """Writes the page for several runs. Its viewer holds the ranked ones, which share items."""
    rows = (msgspec.structs.replace(row, model=each.name) for each in ranked for row in each.rows)
    _write(
        folder,
        describe_clicks(rows, {}, {}, folder),
        title=f"Leaderboard on {', '.join(board.dataset for board in leaderboard.boards)}",
        top=None,
        sections=[],
        leaderboard=list(leaderboard_sections(leaderboard)),
        runs={f"{n}. {run.name}": run.info for n, run in enumerate(runs, start=1)},
    )


def _top(summary: Summary, results: list[PartResult]) -> dict[str, object]:
    complete = f"The run is complete: {summary.answered:,} of {summary.planned:,} rows answered."
    return {
        "verdict": summary.verdict,
        "tone": _TONES.get(summary.verdict, "inconclusive"),
        "status": f"{complete if summary.complete else ''} {sentences.status(summary)}".strip(),
        "checks": list(sentences.named_checks(sentences.worst_first(summary.checks))),
        "gated": summary.items_known and not all(check.is_audit for check in summary.checks),
        "spending": sentences.spending(summary),
        "notes": summary.notes,
        "headlines": [_headline(summary, each) for each in results],
    }


def _headline(summary: Summary, result: PartResult) -> dict[str, object]:
    score = result.score
    diagnoses = [
        f"It {each.message}."
        for each in summary.diagnoses
        if (each.model, each.dataset) == (result.model, result.dataset)
    ]
    return {
        "result": result,
        "accuracy": score.accuracy if isinstance(score, Sound) else None,
        "margin": wording.margin(score),
        "gauge": (score.low, score.high) if isinstance(score, Sound) else (score.least, score.most),
        "diagnoses": diagnoses or [sentences.no_diagnosis([result])],
        "details": sentences.details(result),
        "links": _links(summary, result),
    }


def _links(summary: Summary, result: PartResult) -> dict[str, str]:
    plurals = {"hit": "hits", "miss": "misses", "invalid": "invalid", "error": "errors"}
    links = {
        count(number, outcome, plural): link_to(result, outcome=outcome)
        for outcome, plural in plurals.items()
        if (number := getattr(result.score, plural))
    }
    if found := result.refusals:
        rates = {FALSE_REFUSAL: found.false, MISSED_REFUSAL: found.missed}
        for fault, rate in rates.items():
            if rate and rate.count:
                links[count(rate.count, fault)] = link_to(result, fault=fault)
    for check in summary.checks:
        if check.evidence and (check.model, check.dataset) == (result.model, result.dataset):
            flips = {"lost": check.evidence.lost, "gained": check.evidence.gained}
            links |= {
                f"{len(items):,} {flip}": link_to(result, flip=flip, condition=check.condition)
                for flip, items in flips.items()
                if items
            }
    return links


def _write(folder: Path, clicks: object, **context: object) -> None:
    # The two large parts stay bytes, out of the template, since that is several times quicker.
    data = msgspec.json.encode(clicks)
    pieces = (data[at : at + _PIECE_BYTES] for at in range(0, len(data), _PIECE_BYTES))
    escaped = (piece.replace(b"<", rb"\u003c") for piece in pieces)
    top, middle, end = _TEMPLATE.render(context).encode().split(b"<slot></slot>")
    write_pieces(folder / REPORT, chain([top], escaped, [middle, _plotly(), end]))


def _compile() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["source"] = lambda name: (_HERE / name).read_text("utf-8")
    environment.filters["percent"] = wording.percent
    environment.filters["as_options"] = _as_options
    environment.filters["around_typed"] = _TYPED.split
    environment.filters["in_brief"] = _in_brief
    environment.filters["json"] = lambda value: msgspec.json.encode(value).decode()
    environment.filters["without_gaps"] = _without_gaps
    environment.filters["numeric_columns"] = _numeric_columns
    templates = {name: environment.get_template(name) for name in environment.list_templates()}
    return templates["page.html"]


def _as_options(criteria: Criteria) -> dict[str, str]:
    """Writes what a run was judged by as the options that set it."""
    drops = ({OVERALL: criteria.max_drop} if criteria.has_margin else {}) | criteria.slice_drops
    return {
        "--max-drop": _shares(drops),
        "--min-accuracy": _shares(criteria.floors),
        "--fail-on-miss": "yes" if criteria.fail_on_miss else "",
        "--gate-on": "" if criteria.gate_on == PLAIN else criteria.gate_on,
        "--max-invalid": _shares({OVERALL: criteria.invalid_allowed}),
    }


def _in_brief(dataset: DatasetInfo) -> dict[str, object]:
    """Cuts its lists short, since a limited run leaves out most of the items."""
    return {
        name: wording.some_of(list(value)) if isinstance(value, tuple) else value
        for name, value in msgspec.structs.asdict(dataset).items()
    }


def _shares(by_slice: dict[str, float]) -> str:
    typed = (f"{name}:{100 * share:g}%" for name, share in by_slice.items())
    return ", ".join(each.removeprefix(f"{OVERALL}:") for each in typed)


def _without_gaps(panels: list[Panel]) -> Iterator[Panel]:
    """Widens a narrow panel that has no partner, since they stand two in a row."""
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
    """Reads the browser's library, without the cost of importing the Python one."""
    package = find_spec("plotly")
    assert package
    assert package.origin
    return (Path(package.origin).parent / "package_data" / "plotly.min.js").read_bytes()


_TEMPLATE = _compile()  # on import, which a run does while it waits for replies
