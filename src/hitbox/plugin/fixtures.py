"""Tests ask for these fixtures. None of the four outcomes builds a traceback, which is slow."""

from dataclasses import dataclass
from pathlib import Path

import pytest

from hitbox.core.errors import FatalError
from hitbox.core.geometry import Point
from hitbox.core.text import printable
from hitbox.datasets.item import Item
from hitbox.plugin.cases import CASES
from hitbox.plugin.options import typed
from hitbox.running.runner import Runner
from hitbox.running.setup import Case
from hitbox.runs.row import Row

ROW = pytest.StashKey[Row]()


class NoAnswer(Exception):
    """A fixture raises this, where pytest and JUnit call it an error and not a failure."""


@dataclass
class Clicker:
    name: str
    _runner: Runner

    def click(self, screenshot: str | Path, instruction: str) -> Point | None:
        """Returns a point in pixels of the screenshot. Raises RequestError if none was had."""
        return self._runner.click(self.name, Path(screenshot).absolute(), instruction)


@pytest.fixture
def item(hitbox_case: Case) -> Item:
    """Gives each item of each --dataset, for each --model and --condition."""
    return hitbox_case.item


@pytest.fixture
def answer(request: pytest.FixtureRequest, hitbox_case: Case) -> Row:
    """Gives the model's judged answer to `item`. If none was had, the test is an error."""
    try:
        row = request.config.stash[CASES].runner.row(hitbox_case)
    except FatalError as error:
        request.session.shouldfail = "the run stopped early"
        raise NoAnswer(str(error)) from None
    if row.outcome == "error":
        raise NoAnswer(row.reason)
    request.node.stash[ROW] = row
    return row


@pytest.fixture
def model(request: pytest.FixtureRequest, hitbox_model_name: str) -> Clicker:
    """Gives each --model. `model.click(screenshot, instruction)` gives a point, or None."""
    return Clicker(hitbox_model_name, request.config.stash[CASES].runner)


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
    if missed and not typed(item.config, "fail-on-miss"):
        report.outcome, report.wasxfail = "skipped", reason
    else:
        report.outcome, report.longrepr = "failed", reason
    return report
