"""A run's reports: for programs, for a pull request, for dashboards and for people."""

import msgspec

from hitbox.analysis.analyse import analyse
from hitbox.analysis.summary import Summary
from hitbox.core.files import write_atomically, write_json
from hitbox.reports.html import write_report
from hitbox.reports.markdown import markdown
from hitbox.reports.metrics import metrics_csv
from hitbox.runs.folder import MARKDOWN, METRICS, REPORT, SUMMARY, save_run
from hitbox.runs.run import Run


def publish(run: Run) -> Summary:
    """Give the run's rows their error types, save it, and write every report into its folder."""
    summary, rows = analyse(run)
    run.rows = rows
    run.by_key.update((row.key, row) for row in rows)
    save_run(run)
    write_json(run.folder / SUMMARY, msgspec.structs.replace(summary, report=REPORT))
    write_atomically(run.folder / MARKDOWN, markdown(summary))
    write_atomically(run.folder / METRICS, metrics_csv(summary))
    write_report(run, summary)
    return summary
