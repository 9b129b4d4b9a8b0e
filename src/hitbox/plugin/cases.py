"""Hooks that every process needs: collecting cases, and starting work on them."""

import pickle
import sys
import threading
from collections.abc import Generator

import pytest

from hitbox.models.replies.cases import ParsingCase
from hitbox.plugin import private, selection
from hitbox.plugin.display import Display, notifier
from hitbox.plugin.ending import Ending
from hitbox.plugin.options import is_own_suite, read_options, typed, usage_errors
from hitbox.running.controller import ENDED_EARLY, INTERRUPTED
from hitbox.running.loop import BackgroundLoop, hold_interrupt
from hitbox.running.opening import new_run
from hitbox.running.options import Options
from hitbox.running.runner import Runner
from hitbox.running.session import Session
from hitbox.running.setup import Setup, share_of
from hitbox.runs.run import Plan

CASES = pytest.StashKey["Cases"]()

_ONLY_LOOKING = ("collectonly", "setuponly", "showfixtures", "show_fixtures_per_test")


class Cases:
    """Runs in every process. It has the session, unless it is one of xdist's workers."""

    options: Options
    setup: Setup
    runner: Runner
    replies: list[ParsingCase]

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._plan: Plan = ()
        self._session: Session | None = None

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self) -> None:
        config = self._config
        if given := getattr(config, "workerinput", None):
            from hitbox.plugin.distributed.link import RemoteController

            # A worker gets the cards, the items and the images, and so needs no files.
            self.options, self.setup, self.replies = pickle.loads(given["hitbox_shared"])
            controller, loop = RemoteController(given["hitbox_calls"]), BackgroundLoop()
            config.add_cleanup(loop.close)
            self.runner = Runner(self.setup, controller, loop, given["workerid"])
        else:
            with usage_errors():
                self._open_session()
        kinds = (kind for each in self.setup.conditions.values() for kind in each.kinds)
        selection.register_markers(config, kinds)
        private.collect_past_last_failed(config)

    def _open_session(self) -> None:
        config = self._config
        self.options = read_options(config)
        self.replies = selection.parsing_cases(typed(config, "replies"))
        self._session = session = Session(self.options, notifier(config))
        config.add_cleanup(session.close)
        self.setup, self.runner = session.setup, session.runner
        ending = Ending(config, session)
        config.pluginmanager.register(ending, "hitbox-ending")
        config.pluginmanager.register(Display(config, session, ending), "hitbox-display")
        if config.pluginmanager.has_plugin("dsession"):
            from hitbox.plugin.distributed import Distributor

            shared = pickle.dumps((self.options, self.setup, self.replies))
            config.pluginmanager.register(Distributor(config, session, shared), "hitbox-xdist")

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        selection.parametrize(metafunc, self.setup, self.replies)

    @pytest.hookimpl(wrapper=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> Generator[None]:
        """Takes the plan from what -k and -m leave, before --lf cuts it down."""
        collected = list(items)
        if self._config.option.keyword:
            selection.add_tags_as_keywords(items)
        yield
        items[:] = selection.with_plain_twins(collected, items)
        cases = selection.cases_of(items)
        self._refuse_to_drop_checks(any_cases=bool(cases))
        self._plan = self.setup.plan_for(cases)
        if shard := self.options.shard:
            others = {case.key for case in cases} - {case.key for case in share_of(cases, shard)}
            items[:] = [t for t in items if not (c := selection.case_of(t)) or c.key not in others]
        kept = set(items)
        private.set_deselected(self._config, [test for test in collected if test not in kept])

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_finish(self, session: pytest.Session) -> None:
        config, dry_run = self._config, typed(self._config, "dry-run")
        with usage_errors():
            if dry_run and self._plan:  # to refuse the floors and the baseline that a run would
                new_run(self.setup, self.options, self._plan)
            # After an error in collection, pytest runs no test. xdist's workers go on.
            broken = session.testsfailed and not config.option.continue_on_collection_errors
            if (broken and self._session) or dry_run or any(map(config.getoption, _ONLY_LOOKING)):
                return
            if self._plan:
                self.runner.start(self._plan)
                self._favour_requests()
        cases = [selection.case_of(test) for test in session.items]
        if self._session is None:
            assignments = config.workerinput["hitbox_assignments"]  # type: ignore[attr-defined]
            assignments.setcallback(
                lambda indices: self.runner.look_ahead(filter(None, (cases[i] for i in indices)))
            )
            assignments.send([case and (case.model, *case.screen) for case in cases])
            return
        self.runner.look_ahead(filter(None, cases))
        if not is_own_suite(config):  # before Ctrl-C can break off a test's own import of numpy
            self._session.prepare_reports()

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_sessionfinish(self, exitstatus: int) -> Generator[None]:
        if self._session is None:
            reason = INTERRUPTED if exitstatus == pytest.ExitCode.INTERRUPTED else ENDED_EARLY
            with hold_interrupt(cut_short := threading.Event()):
                self.runner.close(reason, cut_short)
        yield

    def _refuse_to_drop_checks(self, *, any_cases: bool) -> None:
        option = self._config.option
        if any_cases and self._config.getoption("stepwise", False):
            raise pytest.UsageError("--stepwise would hide items from the checks: use --resume.")
        gated = self.options.baseline or self.options.criteria.sets_a_bar
        # A mistyped -k may still match a parsing case, which would pass in place of the gate.
        meant = "parsing" in (option.keyword.strip(), option.markexpr.strip())
        if gated and not any_cases and not meant:
            raise pytest.UsageError("no item is selected for the checks to judge: mend -k or -m.")

    def _favour_requests(self) -> None:
        # Each socket call gives up the GIL, and by default waits 5 ms to get it back from pytest.
        interval = sys.getswitchinterval()
        self._config.add_cleanup(lambda: sys.setswitchinterval(interval))
        sys.setswitchinterval(0.0005)
