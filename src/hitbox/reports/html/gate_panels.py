"""These panels set a run against its baseline."""

from collections.abc import Iterator

from hitbox.analysis.summary import Check, Evidence, PartResult, Summary
from hitbox.analysis.wording import qualified
from hitbox.reports.html.panels import Chart, Panel, Section, bare, rates, slice_links
from hitbox.reports.sentences import subject
from hitbox.reports.tables import Table
from hitbox.reports.tables.gate import against_baseline


def gate_sections(summary: Summary) -> Iterator[Section]:
    for check in summary.checks:
        if evidence := check.evidence:
            settings = [[each.name, each.baseline, each.candidate] for each in evidence.settings]
            changed = Table("Settings that differ", ["setting", "baseline", "this run"], settings)
            result = summary.result(check.model, check.dataset, check.condition)
            assert result
            panels = [_changes(check, evidence, result), *bare([changed] if settings else [])]
            about = {"model": check.model, "dataset": check.dataset, "condition": check.condition}
            yield Section(f"{subject(check)}, against the baseline", panels, about=about)


def _changes(check: Check, evidence: Evidence, result: PartResult) -> Panel:
    changes, caveats = evidence.differences, ", ".join(evidence.caveats)
    series = [
        rates("this run", [each.after for each in changes]),
        rates("baseline", [each.before for each in changes], muted=True),
    ]
    chart = Chart("bars", [each.slice for each in changes], series, qualified("accuracy", caveats))
    shown, links = list(against_baseline(check)), slice_links(result)
    return Panel("Accuracy before and after", shown, chart, links=links, wide=True)
