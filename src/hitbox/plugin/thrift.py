"""hitbox's own suite may have 100,000 tests, so it spares what pytest would spend on them."""

import gc
from collections.abc import Generator

import pytest

from hitbox.plugin import private

_OBJECTS_BETWEEN_COLLECTIONS = 20_000  # Python's own 700 cost 7% of a run with a quick server


class Thrift:
    @pytest.hookimpl(wrapper=True)
    def pytest_collection(self, session: pytest.Session) -> Generator[None, object, object]:
        """Collection makes no garbage worth a search, and nor do the modules that it imports."""
        private.remember_no_test_ids(session.config)
        usual = gc.get_threshold()
        session.config.add_cleanup(lambda: gc.set_threshold(*usual))
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        gc.disable()
        try:
            return (yield)
        finally:
            gc.freeze()
            gc.enable()

    def pytest_runtestloop(self, session: pytest.Session) -> bool | None:
        """Runs the tests as pytest does, but lets each go, since they take most of the memory."""
        config, tests = session.config, session.items
        distributed = hasattr(config, "workerinput") or config.pluginmanager.has_plugin("dsession")
        if distributed or session.testsfailed or config.option.collectonly:
            return None
        while tests:
            test = tests[0]
            config.hook.pytest_runtest_protocol(item=test, nextitem=next(iter(tests[1:2]), None))
            test.keywords = dict(test.keywords)  # its own keywords refer to it, and would keep it
            del tests[0]
            if session.shouldfail:
                raise session.Failed(session.shouldfail)
            if session.shouldstop:
                raise session.Interrupted(session.shouldstop)
        return True
