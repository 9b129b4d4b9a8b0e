"""These panels set a run against its baseline."""

from collections.abc import Iterator

from hitbox.analysis.summary import Check, Evidence, Summary
from hitbox.analysis.wording import qualified
from hitbox.reports.html.panels import Chart, Panel, Section, bare, clicks_link, rates
from hitbox.reports.sentences import subject
from hitbox.reports.tables import Table
from hitbox.reports.tables.gate import against_baseline


def gate_sections(summary: Summary) -> Iterator[Section]:
    for check in summary.checks:
        if evidence := check.evidence:
            settings = [[each.name, each.baseline, each.candidate] for each in evidence.settings]
            changed = Table("Settings that differ", ["setting", "baseline", "this run"], settings)
            panels = [_changes(check, evidence), *bare([changed] if settings else [])]
            about = {"model": check.model, "dataset": check.dataset, "condition": check.condition}
            yield Section(f"{subject(check)}, against the baseline", panels, about=about)


def _changes(check: Check, evidence: Evidence) -> Panel:
    changes, caveats = evidence.differences, ", ".join(evidence.caveats)
    own = {"model": check.model, "dataset": check.dataset, "condition": check.condition}
    links = {each.slice: clicks_link(**own, **_selecting(each.slice)) for each in changes}
    series = [
        rates("this run", [each.after for each in changes]),
        rates("baseline", [each.before for each in changes], muted=True),
    ]
    chart = Chart("bars", [each.slice for each in changes], series, qualified("accuracy", caveats))
    return Panel(
        "Accuracy before and after", list(against_baseline(check)), chart, links=links, wide=True
    )


def _selecting(name: str) -> dict[str, str]:
    if name == "overall":
        return {}
    facet, colon, label = name.partition(":")
    if facet in ("source", "tag") and colon:
        return {facet: label}
    return {"tag" if colon else "primitive": name}
