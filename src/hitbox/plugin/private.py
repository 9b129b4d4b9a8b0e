"""These are all the private names of pytest and xdist that hitbox uses. Each has a test.

pyproject.toml bounds both packages' versions, since any release may change them.
"""

import contextlib
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import Element

import pytest
from _pytest.junitxml import xml_key

if TYPE_CHECKING:  # pytest warns if xdist is imported before it loads that plugin itself
    from xdist.workermanage import WorkerController as Worker
else:
    Worker = Any

__all__ = ["Worker"]


def reword_usage_errors(parser: pytest.Parser, reword: Callable[[str], str]) -> None:
    """Under a conftest, the hooks that could catch the parser's error have already begun."""
    refuse = parser.optparser.error
    parser.optparser.error = lambda message: refuse(reword(message))  # type: ignore[method-assign]


def collect_past_last_failed(config: pytest.Config) -> None:
    """Stops --lf from dropping cases while it collects, before the plan learns of them."""
    if early_filter := config.pluginmanager.get_plugin("lfplugin-collwrapper"):
        config.pluginmanager.unregister(early_filter)


def remember_no_test_ids(config: pytest.Config) -> None:
    """For --nf, pytest stores the id of every test that it ever saw, and each run loads them."""
    if not config.getoption("newfirst", True):
        config.pluginmanager.unregister(name="nfplugin")


def set_deselected(config: pytest.Config, tests: list[pytest.Item]) -> None:
    """Corrects the count, since no hook takes back a test that -k has deselected."""
    if terminal := config.pluginmanager.get_plugin("terminalreporter"):
        terminal.stats["deselected"] = tests


def forget_quiet_phases(terminal: pytest.TerminalReporter) -> None:
    """Drops the reports of setups and teardowns that passed, which only --durations needs."""
    if terminal.config.getoption("durations") is None:
        terminal.stats.get("", []).clear()


def hide_file_names(terminal: pytest.TerminalReporter) -> None:
    terminal.showfspath = False


@contextlib.contextmanager
def hiding_failures(terminal: pytest.TerminalReporter, prefixes: tuple[str, ...]) -> Iterator[None]:
    """Leaves tests with such ids out of the section on failures, but not out of the last count."""
    failed = terminal.stats.get("failed", [])
    everything = failed.copy()
    failed[:] = [report for report in failed if not report.nodeid.startswith(prefixes)]
    try:
        yield
    finally:
        failed[:] = everything


def add_junit_properties(config: pytest.Config, properties: dict[str, str]) -> None:
    if junit := config.stash.get(xml_key, None):
        for name, value in properties.items():
            junit.add_global_property(name, value)


def add_junit_output(config: pytest.Config, report: pytest.TestReport, text: str) -> None:
    """Gives a test case its figures as output, since Jenkins' schema allows it no properties."""
    if junit := config.stash.get(xml_key, None):
        output = Element("system-out")
        output.text = text
        junit.node_reporter(report).append(output)


def replace_only_local_workers(config: pytest.Config, why_stop: Callable[[], str | None]) -> None:
    """Keeps xdist from dialling a lost host again, which crashes it. It asks `why_stop` instead."""
    session = config.pluginmanager.getplugin("dsession")
    restart = session._clone_node

    def replace(lost: Worker) -> None:
        if lost.gateway.spec.popen:
            restart(lost)
        else:
            session.shouldstop = session.shouldstop or why_stop()

    session._clone_node = replace
