"""The terminal shows progress with the time left, and then the summary."""

import contextlib
import os
import shlex
import time
from collections.abc import Callable, Generator, Iterable
from datetime import timedelta

import pytest

from hitbox.core.text import count, printable
from hitbox.plugin import private
from hitbox.plugin.ending import CHECKS, Ending
from hitbox.plugin.options import is_own_suite, typed
from hitbox.plugin.selection import cases_of
from hitbox.running.dry_run import dry_run_lines
from hitbox.running.session import Session
from hitbox.runs.run import Run

_OWN_TESTS = ("benchmark_tests/", f"{CHECKS}::")
_PARSER_TESTS = "benchmark_tests/test_parsing.py"
_CASES_FOR_AN_ESTIMATE = 20  # the first few also wait for the model to load
_SECONDS_BETWEEN_LINES = {"terminal": 0.2, "log": 15.0}


def notifier(config: pytest.Config) -> Callable[[str], None]:
    """Returns a way to say something from any thread, while pytest captures a test's output."""
    stream = os.dup(2)
    config.add_cleanup(lambda: os.close(stream))
    fresh_line = "\r\x1b[K" if os.isatty(stream) else ""  # in place of the progress line

    def say(notice: str) -> None:
        with contextlib.suppress(OSError):  # its reader may have gone
            os.write(stream, f"{fresh_line}{printable(notice)}\n".encode())

    return say


class Display:
    def __init__(self, config: pytest.Config, session: Session, ending: Ending) -> None:
        self._config = config
        self._session = session
        self._ending = ending
        self._terminal: pytest.TerminalReporter = config.pluginmanager.getplugin("terminalreporter")
        self._total = self._done = self._parsed = self._errors = 0
        self._started = self._shown = time.monotonic()

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self) -> None:
        if not is_own_suite(self._config):
            return  # someone else's suite keeps its own look
        private.hide_file_names(self._terminal)
        if self._config.get_verbosity() >= 0:
            setup = self._session.setup
            names = (list(setup.cards), list(setup.datasets), list(setup.conditions))
            heading = "hitbox: {} on {}, under {}".format(*map(", ".join, names))
            self._terminal.write_line(printable(heading))

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool | None:
        self._count_cases(test.nodeid for test in session.items)
        self._started = self._shown = time.monotonic()
        if not typed(self._config, "dry-run"):
            return None
        for line in dry_run_lines(self._session.setup, cases_of(session.items)):
            self._terminal.write_line(printable(line))
        return True

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: list[str]) -> None:
        self._count_cases(ids)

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
        self._errors += report.failed and report.when != "call"
        if report.nodeid.startswith(_OWN_TESTS[0]) and report.when == "teardown":
            if report.nodeid.startswith(_PARSER_TESTS):
                self._parsed += 1
            else:
                self._done += 1
                self._show_progress()
            private.forget_quiet_phases(self._terminal)  # they take a quarter of a run's memory

    @pytest.hookimpl(wrapper=True, tryfirst=True)  # after pytest's own sections
    def pytest_terminal_summary(self) -> Generator[None]:
        # The summary says what each check found, so pytest need not say it too.
        repeated = (f"{CHECKS}::",) if is_own_suite(self._config) else ()
        with private.hiding_failures(self._terminal, repeated):
            yield
        if self._session.run is None:
            return
        self._terminal.section("hitbox")
        for line in self._closing_lines(self._session.run):
            self._terminal.write_line(printable(line))

    def _closing_lines(self, run: Run) -> Generator[str]:
        summary, ledger = self._ending.summary, self._session.ledger
        if summary:
            from hitbox.reports.terminal import summary_lines

            yield from summary_lines(summary, verbose=self._config.get_verbosity() > 0)
        if self._parsed:
            yield f"The count below includes {count(self._parsed, 'test')} of the reply parser."
        if self._session.options.resume:
            yield f"Reused {count(len(ledger.reused), 'reply', 'replies')} from calls.jsonl."
        if self._ending.trouble:
            yield self._ending.trouble
        if ledger.stopped and not summary:
            yield f"The run stopped: {ledger.stopped}"
        if not summary or summary.resumable:
            folder = shlex.quote(str(run.folder))
            yield f"To finish the run, repeat the command with --resume --report-dir={folder}"

    def _count_cases(self, ids: Iterable[str]) -> None:
        own = (each for each in ids if each.startswith(_OWN_TESTS[0]))
        self._total = sum(not each.startswith(_PARSER_TESTS) for each in own)

    def _show_progress(self) -> None:
        now, total = time.monotonic(), self._total
        live = self._terminal.isatty()
        due = now - self._shown >= _SECONDS_BETWEEN_LINES["terminal" if live else "log"]
        if self._config.get_verbosity() > 0 or not (due or self._done == total):
            return
        self._shown = now
        line = f"{self._done:,} of {total:,} cases, {count(self._errors, 'error')}"
        if self._done >= min(total, _CASES_FOR_AN_ESTIMATE):
            seconds = (now - self._started) / self._done * (total - self._done)
            line += f", {timedelta(seconds=round(seconds))} left"
        if live:
            self._terminal.rewrite(line, erase=True)
        else:
            self._terminal.write_line(line)
