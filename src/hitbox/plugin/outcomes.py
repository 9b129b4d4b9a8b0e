"""How the four outcomes look to pytest. None of them builds a traceback, which is slow."""

import pytest

from hitbox.core.text import printable
from hitbox.runs.row import Row

ROW = pytest.StashKey[Row]()


class NoAnswer(Exception):
    """Raised in a fixture, where pytest and JUnit call it an error and not a failure."""


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> pytest.TestReport | None:
    if call.excinfo is None:
        return None
    error, row = call.excinfo.value, item.stash.get(ROW, None)
    missed = row and row.outcome != "hit" and isinstance(error, AssertionError)
    if not missed and not isinstance(error, NoAnswer):
        return None
    call.excinfo = None
    report = pytest.TestReport.from_item_and_call(item, call)
    reason = printable(f"{row.outcome}: {row.reason}" if row else str(error))
    if missed and not item.config.option.fail_on_miss:
        report.outcome, report.wasxfail = "skipped", reason
    else:
        report.outcome, report.longrepr = "failed", reason
    return report
