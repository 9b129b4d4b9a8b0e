"""Adds hitbox's options to pytest, and reads them back.

Each is also spelt --hitbox-NAME. Where another plugin has taken the short spelling, it keeps it.
"""

import argparse
import contextlib
import os
import shlex
from collections.abc import Generator, Iterator
from typing import Any

import pytest

from hitbox.core.errors import UsageError
from hitbox.core.files import bundled
from hitbox.core.text import printable
from hitbox.models.cards.loading import load_card
from hitbox.running.conditions import CONDITIONS, CONTROLS
from hitbox.running.options import Options, parse_options


def _one(metavar: str, purpose: str) -> dict[str, Any]:
    return {"metavar": metavar, "help": purpose}


def _many(metavar: str, purpose: str) -> dict[str, Any]:
    return _one(metavar, f"{purpose} Repeatable.") | {"action": "append", "default": []}


def _flag(purpose: str) -> dict[str, Any]:
    return {"action": "store_true", "help": purpose}


ARGUMENTS = {
    "model": _many(
        "CARD[,KEY=VALUE...]",
        "A name from `hitbox models` or a card's path, then any keys to override. Default: ocr.",
    ),
    "base-url": _one("URL", "Send each model's requests to this server, without the card's key."),
    "prompt": _one("paper", "Give every model one short prompt for pixels."),
    "dataset": _many(
        "NAME|PATH", "A name from `hitbox datasets`, a path, a,b or standard. Default: primitives."
    ),
    "limit": _one("N", "Only the first N screenshots of a fixed, stratified order."),
    "condition": _many(
        "A,B",
        f"Also run under these: {', '.join(list(CONDITIONS.built_in)[1:])}. "
        "Settings follow a colon, and a plus sign combines: blur+reground:crop=768. "
        "A setting takes several values: scale:factor=0.25,0.5.",
    ),
    "controls": _flag(f"Short for --condition={','.join(CONTROLS)}."),
    "planner": _one("CARD", "The model that guides the seeker condition."),
    "steer-from": _one("DIR", "A finished run on other screenshots, to fit `steer` on."),
    "shard": _one("I/N", "Run share I of N, from 1. Join them with `hitbox merge`."),
    "step": _one("N", "The training step of this checkpoint, for `hitbox report` to draw."),
    "trained-on": _many(
        "DIR", "Withhold a score whose screenshots are in the training set of this export."
    ),
    "report-dir": _one("DIR", "The run folder. Default: a new one under reports/."),
    "resume": _flag("Continue the run in --report-dir, or the latest unfinished one."),
    "dry-run": _flag("Show the number of calls, their cost and one request. Send nothing."),
    "max-cost": _one("USD", "Stop before the run costs more, ready to resume."),
    "baseline": _one("DIR", "Pass only if shown to be no worse than this run, within --max-drop."),
    "max-drop": _many(
        "[SLICE:]SHARE",
        "The drop that the gate must rule out, as in 3%% or ui_type:icon:5%%. "
        "Without it, any significant drop fails and a pass rules out 5 points.",
    ),
    "stop-early": _flag("Stop asking once the gate is shown to fail. --resume finishes the run."),
    "min-accuracy": _many("[PRIMITIVE:]SHARE", "Fail below this, as in containment:0.4."),
    "gate-on": _one("CONDITION", "Run this condition too, and have the gate and floors judge it."),
    "max-invalid": _one(
        "SHARE", "Withhold a score if more replies show a fault outside the model. Default: 20%%."
    ),
    "fail-on-miss": _flag("Make every miss a failure."),
    "resample": _one("UNIT", "What the intervals resample: screenshot (default), item or anchor."),
    "replies": _many("FILE", "More cases for `-k parsing`, one JSON object a line."),
}


class Arguments:
    """Adds the options after all other plugins have added theirs."""

    def __init__(self, parser: pytest.Parser, *, at_once: bool) -> None:
        self.taken: list[str] = []
        self._parser = parser
        self._added = False
        if at_once:
            self._add()

    @pytest.hookimpl(wrapper=True)
    def pytest_load_initial_conftests(self) -> Generator[None]:
        yield
        if not self._added:
            self._add()

    @pytest.hookimpl(tryfirst=True)
    def pytest_cmdline_main(self, config: pytest.Config) -> None:
        """Takes the value of a shared option where it can only be meant for hitbox."""
        parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
        for name in self.taken if is_own_suite(config) else {"base-url"} & {*self.taken}:
            parser.add_argument(f"--{name}", dest=_dest(name), **ARGUMENTS[name])
        words = [*config.getini("addopts"), *shlex.split(os.environ.get("PYTEST_ADDOPTS", ""))]
        shared, _ = parser.parse_known_args([*words, *config.invocation_params.args])
        for dest, value in vars(shared).items():
            if value and not getattr(config.option, dest) and _for_hitbox(config):
                setattr(config.option, dest, value)

    def pytest_report_header(self, config: pytest.Config) -> list[str]:
        return [
            f"hitbox: another plugin has --{name}, so hitbox's is --hitbox-{name}"
            for name in self.taken
            if not is_own_suite(config)
        ]

    def _add(self) -> None:
        self._added = True
        add = self._parser.getgroup("hitbox", "scoring models with hitbox").addoption
        for name, settings in ARGUMENTS.items():
            try:
                add(f"--{name}", f"--hitbox-{name}", dest=_dest(name), **settings)
            except argparse.ArgumentError:
                add(f"--hitbox-{name}", dest=_dest(name), **settings)
                self.taken.append(name)


def pytest_addoption(parser: pytest.Parser, pluginmanager: pytest.PytestPluginManager) -> None:
    # Under a conftest, the installed plugins have had their turn. Under -p, they have not.
    late = any(name.endswith("conftest.py") for name, _ in pluginmanager.list_name_plugin())
    pluginmanager.register(Arguments(parser, at_once=late), "hitbox-arguments")


def typed(config: pytest.Config, name: str) -> Any:
    return getattr(config.option, _dest(name))


def read_options(config: pytest.Config) -> Options:
    names = (name for name in ARGUMENTS if name not in ("dry-run", "replies"))
    given = {name.replace("-", "_"): typed(config, name) for name in names}
    return parse_options(**given, keyword=config.option.keyword, marker=config.option.markexpr)


def is_own_suite(config: pytest.Config) -> bool:
    """Tells hitbox's suite from a project that borrows its fixtures."""
    return config.rootpath == bundled("benchmark_tests").parent


def _dest(name: str) -> str:
    return f"hitbox_{name.replace('-', '_')}"


def _for_hitbox(config: pytest.Config) -> bool:
    """In another project, a shared --base-url is for models that name no server, but could."""
    if is_own_suite(config):
        return True
    try:
        cards = list(map(load_card, typed(config, "model")))
    except UsageError:
        return True  # it may have keys that only a server takes; other faults show again later
    servable = all(card.served or card.served_by for card in cards)
    return bool(cards) and servable and not any(card.public().get("base_url") for card in cards)


@contextlib.contextmanager
def usage_errors() -> Iterator[None]:
    """Passes bad usage on as pytest's own, which it prints as one line before it exits 4."""
    try:
        yield
    except UsageError as error:
        raise pytest.UsageError(printable(str(error))) from None
