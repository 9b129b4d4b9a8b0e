"""The end of a run: its reports, its checks as test cases, and the exit status."""

from typing import TYPE_CHECKING, Literal
from xml.etree.ElementTree import Element

import pytest
from _pytest.junitxml import xml_key

from hitbox.core.text import count, printable
from hitbox.running.keeper import Keeper
from hitbox.running.loop import BackgroundLoop
from hitbox.runs.run import Criteria, Run

if TYPE_CHECKING:
    from hitbox.analysis.summary import Summary

CHECKS = "checks"  # where they seem to come from, in test ids and JUnit

Outcome = Literal["passed", "failed", "skipped"]


class Verdict:
    def __init__(self, config: pytest.Config, keeper: Keeper, loop: BackgroundLoop) -> None:
        self.keeper = keeper
        self.summary: Summary | None = None
        self.trouble: str | None = None
        self._config = config
        self._loop = loop
        self._junit = config.stash.get(xml_key, None)
        self._interrupted = self._exited = False

    def pytest_runtest_logfinish(self) -> None:
        self.keeper.prepare_reports()

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        # pytest and xdist raise subclasses of it for reasons of their own, such as -x.
        self._interrupted = excinfo.type is KeyboardInterrupt
        self._exited = excinfo.errisinstance(pytest.exit.Exception)

    @pytest.hookimpl(tryfirst=True)  # before the JUnit file is written
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self.keeper.run is None:
            return
        if self._interrupted:
            self._loop.run(self.keeper.stop("it was interrupted."))
        try:
            self.summary = self._loop.run(self.keeper.finish(interrupted=self._interrupted))
        except OSError as error:
            self.trouble = f"The reports cannot be written ({error.strerror}): make room for them."
            self._report("reports", "failed", self.trouble)
        else:
            self._report_checks(self.keeper.run, self.summary)
        settled = (pytest.ExitCode.USAGE_ERROR, pytest.ExitCode.INTERNAL_ERROR)
        chosen = self._exited and session.exitstatus != pytest.ExitCode.OK
        if not (self._interrupted or chosen or session.exitstatus in settled):
            failed = session.testsfailed or not self.keeper.share_answered
            session.exitstatus = pytest.ExitCode.TESTS_FAILED if failed else pytest.ExitCode.OK

    def _report_checks(self, run: Run, summary: "Summary") -> None:
        from hitbox.reports.junit import properties

        # A shard that was asked to judge nothing has done its job once its share is answered.
        gated = run.baseline or run.info.criteria != Criteria()
        left_to_merge = run.info.shard and not gated and self.keeper.share_answered
        unsure: Outcome = "skipped" if left_to_merge else "failed"
        outcomes: dict[str, Outcome] = {"pass": "passed", "fail": "failed", "inconclusive": unsure}
        owed = f"{count(run.unanswered, 'planned row')} without an answer"
        self._report("complete", "passed" if summary.complete else unsure, owed)
        for check in summary.checks:
            about = [check.dataset, *([check.model] if len(run.info.cards) > 1 else [])]
            name = f"{check.name}[{'-'.join(about)}]"
            headline = f"{check.verdict}: {check.message}"
            self._report(name, outcomes[check.verdict], headline, *check.details)
        if self._junit:
            for key, value in properties(summary).items():
                self._junit.add_global_property(printable(key), value)

    def _report(self, name: str, outcome: Outcome, headline: str, *details: str) -> None:
        name, headline = printable(name), printable(headline)
        longrepr = {"passed": None, "failed": headline, "skipped": (CHECKS, 0, headline)}[outcome]
        identity = (f"{CHECKS}::{name}", (CHECKS, None, name))
        call = pytest.TestReport(*identity, {}, outcome, longrepr, "call")
        self._config.hook.pytest_runtest_logreport(report=call)
        if self._junit:
            # Jenkins' schema allows a test case no properties, so its figures go in as output.
            figures = Element("system-out")
            figures.text = "\n".join([headline, *map(printable, details)])
            self._junit.node_reporter(call).append(figures)
        teardown = pytest.TestReport(*identity, {}, "passed", None, "teardown")
        self._config.hook.pytest_runtest_logreport(report=teardown)
