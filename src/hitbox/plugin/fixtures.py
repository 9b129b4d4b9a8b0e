"""The fixtures that tests ask for."""

import pytest

from hitbox.core.errors import FatalError
from hitbox.datasets.item import Item
from hitbox.plugin.outcomes import ROW, NoAnswer
from hitbox.plugin.session import CASES
from hitbox.running.clicking import Clicker
from hitbox.running.setup import Case
from hitbox.runs.row import Row


@pytest.fixture
def item(hitbox_case: Case) -> Item:
    """Each item of each --dataset, for each --model and --condition."""
    return hitbox_case.item


@pytest.fixture
def answer(request: pytest.FixtureRequest, hitbox_case: Case) -> Row:
    """The model's answer to `item`, judged. If none was had, the test is an error."""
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
    """Each --model. `model.click(screenshot, instruction)` gives a point, or None."""
    cases = request.config.stash[CASES]
    return Clicker(cases.runner.model(hitbox_model_name), cases.loop)
