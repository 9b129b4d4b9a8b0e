"""metrics.csv: one line for each slice, for dashboards."""

import csv
import io

from hitbox.analysis.summary import Summary
from hitbox.core.text import printable

COLUMNS = ("model", "dataset", "condition", "slice", "n", "accuracy", "low", "high", "complete")


def metrics_csv(summary: Summary) -> str:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(COLUMNS)
    for result in summary.results:
        for each in result.slices:
            score = each.score
            names = (result.model, result.dataset, result.condition, each.name)
            bounds = (score.low, score.high) if score.complete else (score.least, score.most)
            rates = [None if rate is None else round(rate, 6) for rate in (score.accuracy, *bounds)]
            # The one flag that a dashboard has, so it also withholds a score in the wrong frame.
            sound = score.complete and not result.audit_failed
            writer.writerow([*map(_as_text, names), score.n, *rates, str(sound).lower()])
    return out.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    cell = printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
