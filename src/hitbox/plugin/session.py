"""Hooks that every process needs: collecting cases, and starting work on them."""

import contextlib
import gc
import sys
from collections.abc import Generator, Iterator
from functools import cached_property

import pytest

from hitbox.core.errors import UsageError
from hitbox.core.text import printable
from hitbox.plugin import selection
from hitbox.plugin.roles import Role, take_role
from hitbox.running.loop import BackgroundLoop
from hitbox.running.plan import plan_for, share_of
from hitbox.running.runner import Runner
from hitbox.runs.run import Part

CASES = pytest.StashKey["Cases"]()

_ONLY_LOOKING = ("collectonly", "setuponly", "showfixtures", "show_fixtures_per_test", "dry_run")


@contextlib.contextmanager
def usage_errors() -> Iterator[None]:
    """pytest prints its own UsageError as one line, and exits 4."""
    try:
        yield
    except UsageError as error:
        raise pytest.UsageError(printable(str(error))) from None


class Cases:
    role: Role
    loop: BackgroundLoop

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._plan: tuple[Part, ...] = ()

    @cached_property
    def runner(self) -> Runner:
        return Runner(self.role.setup, self.role.keeper, self.loop, self.role.name)

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self) -> None:
        self.loop = BackgroundLoop()
        self._config.add_cleanup(self.loop.close)
        with usage_errors():
            self.role = take_role(self._config, self.loop)
        # --lf would drop cases while it collects, and the plan would never learn of them.
        if early_filter := self._config.pluginmanager.get_plugin("lfplugin-collwrapper"):
            self._config.pluginmanager.unregister(early_filter)

    @pytest.hookimpl(wrapper=True)
    def pytest_collection(self) -> Generator[None, object, object]:
        """Tests and the SDK's modules live to the end, so a search for garbage only costs time."""
        if not selection.is_own_suite(self._config):
            return (yield)
        gc.disable()
        try:
            return (yield)
        finally:
            gc.freeze()
            gc.enable()

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        selection.parametrize(metafunc, self.role.setup, self.role.replies)

    @pytest.hookimpl(wrapper=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> Generator[None]:
        """Around -k and -m, and inside --lf."""
        collected = list(items)
        if self._config.option.keyword:
            selection.add_tags_as_keywords(items)
        yield
        items[:] = selection.with_plain_twins(collected, items)
        cases = selection.cases_of(items)
        self._refuse_to_drop_checks(any_cases=bool(cases))
        self._plan = plan_for(self.role.setup, cases)
        if shard := self._config.option.shard:
            others = {case.key for case in cases} - {case.key for case in share_of(cases, shard)}
            items[:] = [t for t in items if not (c := selection.case_of(t)) or c.key not in others]
        if terminal := self._config.pluginmanager.get_plugin("terminalreporter"):
            kept = set(items)
            terminal.stats["deselected"] = [test for test in collected if test not in kept]

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_finish(self, session: pytest.Session) -> None:
        if self._config.option.dry_run and self._plan:
            with usage_errors():
                self.role.keeper.rehearse(self._plan)
        if any(self._config.getoption(option) for option in _ONLY_LOOKING):
            return
        if self._plan:
            with usage_errors():
                self.runner.check_models()
                self.runner.vectors = self.loop.run(self.role.keeper.begin(self._plan))
            self._favour_requests()
        self.role.start([selection.case_of(test) for test in session.items], self.runner)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_sessionfinish(self, exitstatus: int) -> Generator[None]:
        if "runner" in vars(self):
            self.runner.close(at_once=exitstatus == pytest.ExitCode.INTERRUPTED)
        yield

    def _refuse_to_drop_checks(self, *, any_cases: bool) -> None:
        option = self._config.option
        if any_cases and self._config.getoption("stepwise", False):
            raise pytest.UsageError("--stepwise would hide items from the checks: use --resume.")
        gated = option.baseline or option.min_accuracy or option.fail_on_miss
        # A mistyped -k may still match a parsing case, which would pass in place of the gate.
        meant = "parsing" in (option.keyword.strip(), option.markexpr.strip())
        if gated and not any_cases and not meant:
            raise pytest.UsageError("no item is selected for the checks to judge: mend -k or -m.")

    def _favour_requests(self) -> None:
        # Each socket call gives up the GIL, and by default waits 5 ms to get it back from pytest.
        interval = sys.getswitchinterval()
        self._config.add_cleanup(lambda: sys.setswitchinterval(interval))
        sys.setswitchinterval(0.0005)
