"""What the terminal shows: progress with the time left, then the summary."""

import time
from collections.abc import Generator
from datetime import timedelta

import pytest

from hitbox.core.text import count, printable
from hitbox.plugin.selection import cases_of, is_own_suite
from hitbox.plugin.verdict import CHECKS, Verdict
from hitbox.running.dry_run import dry_run_lines
from hitbox.running.setup import Setup

_OWN_TESTS = ("benchmark_tests/", f"{CHECKS}::")
_SECONDS_BETWEEN_LINES = {"terminal": 0.2, "log": 15.0}


class Display:
    def __init__(self, config: pytest.Config, setup: Setup, verdict: Verdict) -> None:
        self._config = config
        self._setup = setup
        self._verdict = verdict
        self._terminal: pytest.TerminalReporter = config.pluginmanager.getplugin("terminalreporter")
        self._done = self._parsed = 0
        self._started = self._shown = time.monotonic()

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self) -> None:
        if not is_own_suite(self._config):
            return  # someone else's suite keeps its own look
        self._terminal.showfspath = False
        if self._config.get_verbosity() >= 0:
            setup = self._setup
            names = (list(setup.cards), list(setup.datasets), list(setup.conditions))
            heading = "hitbox: {} on {}, under {}".format(*map(", ".join, names))
            self._terminal.write_line(printable(heading))

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool | None:
        self._session = session
        self._started = self._shown = time.monotonic()
        if not self._config.option.dry_run:
            return None
        for line in dry_run_lines(self._setup, cases_of(session.items)):
            self._terminal.write_line(printable(line))
        return True

    @pytest.hookimpl(wrapper=True)
    def pytest_report_teststatus(
        self, report: pytest.TestReport
    ) -> Generator[None, pytest.TestShortLogReport, pytest.TestShortLogReport]:
        """The progress line stands in for thousands of dots."""
        category, letter, word = yield
        if report.nodeid.startswith(f"{CHECKS}::") and not report.failed:
            category = word = ""  # "497 passed" should count hits
        return pytest.TestShortLogReport(
            category, "" if report.nodeid.startswith(_OWN_TESTS) else letter, word
        )

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.nodeid.startswith(_OWN_TESTS[0]) and report.when == "teardown":
            self._done += 1
            self._parsed += "parsing" in report.keywords
            self._show_progress()

    @pytest.hookimpl(wrapper=True, tryfirst=True)  # after pytest's own sections
    def pytest_terminal_summary(self) -> Generator[None]:
        yield
        keeper, summary = self._verdict.keeper, self._verdict.summary
        if keeper.run is None:
            return
        self._terminal.section("hitbox")
        if summary:
            from hitbox.reports.terminal import summary_lines

            for line in summary_lines(summary):
                self._terminal.write_line(line)
        for line in self._closing_lines():
            self._terminal.write_line(printable(line))

    def _closing_lines(self) -> Generator[str]:
        keeper = self._verdict.keeper
        assert keeper.run
        if self._parsed:
            yield f"The count below includes {count(self._parsed, 'case')} of the reply parser."
        if self._config.option.resume:
            yield f"Reused {count(len(keeper.reused), 'reply', 'replies')} from calls.jsonl."
        if self._verdict.trouble:
            yield self._verdict.trouble
        if keeper.stopped and not self._verdict.summary:
            yield f"The run stopped: {keeper.stopped}"
        if self._verdict.trouble or not keeper.share_answered:
            yield (
                "To ask only for what is missing, repeat the command with "
                f"--resume --report-dir={keeper.run.folder}"
            )

    def _show_progress(self) -> None:
        now, total = time.monotonic(), self._session.testscollected
        live = self._terminal.isatty()
        due = now - self._shown >= _SECONDS_BETWEEN_LINES["terminal" if live else "log"]
        if self._config.get_verbosity() > 0 or not (due or self._done == total):
            return
        self._shown = now
        left = timedelta(seconds=round((now - self._started) / self._done * (total - self._done)))
        errors = len(self._terminal.stats.get("error", ()))
        line = f"{self._done:,} of {total:,} cases, {count(errors, 'error')}, {left} left"
        if live:
            self._terminal.rewrite(line, erase=True)
        else:
            self._terminal.write_line(line)
