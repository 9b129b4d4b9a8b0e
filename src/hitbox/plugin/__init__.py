"""This pytest plugin drives a `Session`. Get it with `pytest_plugins = ["hitbox.plugin"]`.

Other packages may use `options`.

PYTEST_DONT_REWRITE: it asserts nothing for users, and `hitbox run` imports it before pytest does.
"""

import pytest

from hitbox.models.cards.loading import load_card
from hitbox.plugin.cases import CASES, Cases
from hitbox.plugin.fixtures import answer, item, model, pytest_runtest_makereport
from hitbox.plugin.options import is_own_suite, pytest_addoption, typed, usage_errors
from hitbox.plugin.selection import register_markers
from hitbox.plugin.thrift import Thrift
from hitbox.running.conditions import CONDITIONS

__all__ = ["answer", "item", "model", "pytest_addoption", "pytest_runtest_makereport"]

pytest_plugins = ["hitbox.plugin.unknown_options"]

MOST_RESTARTS = 4  # a model that runs out of memory would otherwise be loaded for ever


def pytest_configure(config: pytest.Config) -> None:
    if typed(config, "dry-run"):
        config.option.dist = "no"
    if is_own_suite(config) and config.getoption("maxworkerrestart", None) is None:
        config.option.maxworkerrestart = max(MOST_RESTARTS, len(config.getoption("tx", ())))
    config.stash[CASES] = Cases(config)
    config.pluginmanager.register(config.stash[CASES], "hitbox-cases")
    if is_own_suite(config):
        config.pluginmanager.register(Thrift(), "hitbox-thrift")
    register_markers(config, CONDITIONS.built_in)


@pytest.hookimpl(optionalhook=True, tryfirst=True)
def pytest_xdist_auto_num_workers(config: pytest.Config) -> int | None:
    from hitbox.plugin.distributed import visible_gpus

    with usage_errors():
        cards = [load_card(spec, typed(config, "base-url")) for spec in typed(config, "model")]
    return (len(visible_gpus()) or 1) if any(card.uses_gpus for card in cards) else None
