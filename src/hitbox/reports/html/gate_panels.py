"""These panels set a run against its baseline."""

from collections.abc import Iterator

from hitbox.analysis.summary import Check, Evidence, Summary
from hitbox.analysis.wording import p_value, percent, qualified, signed
from hitbox.reports.html.panels import Chart, Panel, Section, bare, clicks_link, rates
from hitbox.reports.tables import Table
from hitbox.runs.run import PLAIN


def gate_sections(summary: Summary) -> Iterator[Section]:
    for check in summary.checks:
        if evidence := check.evidence:
            settings = [[each.name, each.baseline, each.candidate] for each in evidence.settings]
            changed = Table("Settings that differ", ["setting", "baseline", "this run"], settings)
            panels = [_changes(check, evidence), *bare([changed] if settings else [])]
            yield Section(f"{check.model} on {check.dataset}, against the baseline", panels)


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
    table = Table(qualified("Against the baseline", caveats), header, rows, note, caveats)
    own = {"model": check.model, "dataset": check.dataset, "condition": PLAIN}
    links = {each.slice: clicks_link(**own, **_selecting(each.slice)) for each in changes}
    series = [
        rates("this run", [each.after for each in changes]),
        rates("baseline", [each.before for each in changes], muted=True),
    ]
    chart = Chart("bars", [each.slice for each in changes], series, qualified("accuracy", caveats))
    return Panel("Accuracy before and after", [table], chart, links=links, wide=True)


def _selecting(name: str) -> dict[str, str]:
    if name == "overall":
        return {}
    return {"tag" if name.startswith("group:") else "primitive": name}
