"""A run against its baseline: the rows to set side by side, and the gate's panels."""

from collections.abc import Iterator

from hitbox.analysis.summary import Check, Evidence, Summary
from hitbox.analysis.wording import p_value, percent, qualified, signed
from hitbox.reports.html.clicks import Before
from hitbox.reports.html.panels import Chart, Panel, Section, bare, clicks_link, rates
from hitbox.reports.tables import Table
from hitbox.runs.row import Key
from hitbox.runs.run import PLAIN, Run


def rows_before(run: Run, summary: Summary) -> dict[Key, Before]:
    """Only where the gate could compare the runs, and flipped as the gate found them."""
    found = {}
    for check in summary.checks:
        if run.baseline and (evidence := check.evidence):
            flips = {flip.item: "lost" for flip in evidence.lost}
            flips |= {flip.item: "gained" for flip in evidence.gained}
            theirs = (evidence.baseline_model, evidence.baseline_dataset, PLAIN)
            for row in run.baseline.rows:
                if (row.model, row.dataset, row.condition) == theirs:
                    key = Key(check.model, check.dataset, PLAIN, row.item)
                    found[key] = Before(row, flips.get(row.item))
    return found


def gate_sections(summary: Summary) -> Iterator[Section]:
    for check in summary.checks:
        if evidence := check.evidence:
            settings = [[each.name, each.baseline, each.candidate] for each in evidence.settings]
            changed = Table("Settings that differ", ["setting", "baseline", "this run"], settings)
            yield Section(
                f"{check.model} on {check.dataset}, against the baseline",
                [_changes(check, evidence), *bare([changed] if settings else [])],
            )


def _changes(check: Check, evidence: Evidence) -> Panel:
    changes, caveats = evidence.differences, ", ".join(evidence.caveats)
    rows = [
        [
            *(each.slice, f"{each.n:,}", percent(each.before), percent(each.after)),
            *(signed(each.change), f"{each.lost:,}", f"{each.gained:,}", p_value(each.adjusted_p)),
            "fail" if each.slice in evidence.worse else "-",
        ]
        for each in changes
    ]
    header = ["slice", "n", "baseline", "this run", "change", "lost", "gained", "p", "gate"]
    note = "p: the chance of such a drop from noise alone, by screenshot and Holm-corrected."
    own = {"model": check.model, "dataset": check.dataset, "condition": PLAIN}
    return Panel(
        title="Accuracy before and after",
        chart=Chart(
            kind="bars",
            labels=[each.slice for each in changes],
            series=[
                rates("this run", [each.after for each in changes]),
                rates("baseline", [each.before for each in changes], muted=True),
            ],
            x_title=qualified("accuracy", caveats),
        ),
        tables=[Table(qualified("Against the baseline", caveats), header, rows, note, caveats)],
        links={each.slice: clicks_link(**own, **_selecting(each.slice)) for each in changes},
        wide=True,
    )


def _selecting(name: str) -> dict[str, str]:
    if name == "overall":
        return {}
    return {"tag" if name.startswith("group:") else "primitive": name}
