"""The pytest plugin. A project gets it with `pytest_plugins = ["hitbox.plugin"]`.

PYTEST_DONT_REWRITE: it asserts nothing for users, and `hitbox run` imports it before pytest does.
"""

import pytest

from hitbox.models.cards.loading import load_card
from hitbox.plugin.fixtures import answer, item, model
from hitbox.plugin.options import pytest_addoption
from hitbox.plugin.outcomes import pytest_runtest_makereport
from hitbox.plugin.selection import register_markers
from hitbox.plugin.session import CASES, Cases, usage_errors

__all__ = ["answer", "item", "model", "pytest_addoption", "pytest_runtest_makereport"]

MOST_RESTARTS = 4  # a model that runs out of memory would otherwise be loaded for ever


def pytest_configure(config: pytest.Config) -> None:
    register_markers(config)
    if config.option.dry_run:
        config.option.dist = "no"
    if config.getoption("maxworkerrestart", None) is None:
        config.option.maxworkerrestart = max(MOST_RESTARTS, len(config.getoption("tx", ())))
    config.stash[CASES] = Cases(config)
    config.pluginmanager.register(config.stash[CASES], "hitbox-cases")


@pytest.hookimpl(optionalhook=True, tryfirst=True)
def pytest_xdist_auto_num_workers(config: pytest.Config) -> int | None:
    from hitbox.plugin.distributed.gpus import visible_gpus

    with usage_errors():
        cards = [load_card(spec, config.option.base_url) for spec in config.option.model]
    if any(card.backend == "transformers" for card in cards):
        return len(visible_gpus()) or 1
    return None
