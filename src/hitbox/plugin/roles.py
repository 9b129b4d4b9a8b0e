"""A process either owns the run, alone or as xdist's controller, or works for its owner."""

import pickle
from typing import Any, Protocol, cast

import pytest

from hitbox.models.replies.cases import ParsingCase
from hitbox.plugin.display import Display
from hitbox.plugin.options import read_options
from hitbox.plugin.selection import parsing_cases
from hitbox.plugin.verdict import Verdict
from hitbox.running.keeper import Keeper
from hitbox.running.loop import BackgroundLoop
from hitbox.running.runner import Runner
from hitbox.running.setup import Case, Setup, prepare


class Role(Protocol):
    name: str
    setup: Setup
    replies: list[ParsingCase]
    keeper: Keeper

    def start(self, cases: list[Case | None], runner: Runner) -> None:
        """Set the runner going. `cases` has an entry for each test, in order."""


class Owner:
    def __init__(self, config: pytest.Config, loop: BackgroundLoop) -> None:
        options = read_options(config)
        self.name = "owner"
        self.setup = prepare(options)
        self.replies = parsing_cases(config.option.replies)
        self.keeper = Keeper(self.setup, options)
        config.add_cleanup(self.keeper.close)
        verdict = Verdict(config, self.keeper, loop)
        config.pluginmanager.register(verdict, "hitbox-verdict")
        config.pluginmanager.register(Display(config, self.setup, verdict), "hitbox-display")
        if config.pluginmanager.has_plugin("dsession"):
            from hitbox.plugin.distributed.controller import Controller

            shared = pickle.dumps((self.setup, self.replies))
            controller = Controller(config, self.setup, shared, self.keeper, loop)
            config.pluginmanager.register(controller, "hitbox-controller")

    def start(self, cases: list[Case | None], runner: Runner) -> None:
        runner.look_ahead(filter(None, cases))


class Worker:
    """Gets the cards, the items and the images from the owner, and so needs no files."""

    def __init__(self, given: dict[str, Any]) -> None:
        from hitbox.plugin.distributed.link import Caller

        self.name = given["workerid"]
        self.setup, self.replies = pickle.loads(given["hitbox_shared"])
        self.keeper = cast(Keeper, Caller(given["hitbox_keeper"]))
        self._assignments = given["hitbox_assignments"]

    def start(self, cases: list[Case | None], runner: Runner) -> None:
        self._assignments.setcallback(
            lambda indices: runner.look_ahead(filter(None, (cases[i] for i in indices)))
        )
        self._assignments.send([case and (case.model, *case.screen) for case in cases])


def take_role(config: pytest.Config, loop: BackgroundLoop) -> Role:
    given = getattr(config, "workerinput", None)
    return Worker(given) if given else Owner(config, loop)
