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
        "The model to score: a name from `hitbox models` or the path of a card, then any card keys "
        "to change. Default: ocr.",
    ),
    "base-url": _one(
        "URL", "Send the requests to this server. The card's API key is not sent to it."
    ),
    "prompt": _one(
        "paper", "Replace each card's prompt with one short prompt that asks for pixel coordinates."
    ),
    "dataset": _many(
        "NAME|PATH",
        "A name from `hitbox datasets`, or a path. Separate several with commas. `standard` means "
        "the five benchmarks that model releases report. Default: primitives.",
    ),
    "limit": _one("N", "Use only N screenshots. The sample is balanced, and always the same."),
    "condition": _many(
        "A,B",
        f"Also run under these conditions: {', '.join(list(CONDITIONS.built_in)[1:])}. "
        "Settings follow a colon, as in scale:factor=0.25,0.5. "
        "A plus sign combines two conditions, as in blur+reground.",
    ),
    "controls": _flag(f"Short for --condition={','.join(CONTROLS)}."),
    "planner": _one("CARD", "The model that guides the seeker condition."),
    "steer-from": _one(
        "DIR", "A finished run on other screenshots. The steer condition fits its vectors on it."
    ),
    "shard": _one("I/N", "Run only part I of N, counting from 1. `hitbox merge` joins the parts."),
    "step": _one("N", "The checkpoint's training step. `hitbox report` plots accuracy by step."),
    "trained-on": _many(
        "DIR",
        "A folder from `hitbox export`. A score is withheld if one of its screenshots is in that "
        "training set.",
    ),
    "report-dir": _one("DIR", "The run folder to write. Default: a new one under reports/."),
    "resume": _flag("Continue the run in --report-dir, or else the latest unfinished run."),
    "dry-run": _flag("Show the number of calls, their cost and one request. Send nothing."),
    "max-cost": _one("USD", "Stop before the run costs more than this. You can resume it."),
    "baseline": _one(
        "DIR", "Gate against this run: pass only if any drop in accuracy is within --max-drop."
    ),
    "max-drop": _many(
        "[SLICE:]SHARE",
        "The largest drop in accuracy that you accept, as in 3%% or ui_type:icon:5%%. Without it, "
        "any significant drop fails, and a pass must show that the drop is within 5 points.",
    ),
    "stop-early": _flag("Stop once it is clear that the gate fails. --resume finishes the run."),
    "min-accuracy": _many(
        "[SLICE:]SHARE", "Fail if accuracy is below this, as in 40%% or containment:40%%."
    ),
    "gate-on": _one(
        "CONDITION", "Also run this condition. The gate and --min-accuracy judge it, and not plain."
    ),
    "max-invalid": _one(
        "SHARE",
        "Withhold the score if more than this share of the replies look broken, such as cut off "
        "or empty. Default: 20%%.",
    ),
    "fail-on-miss": _flag("Fail the run if any item is a miss or has an invalid reply."),
    "resample": _one(
        "UNIT", "The unit that confidence intervals resample: screenshot (default), item or anchor."
    ),
    "replies": _many("FILE", "A JSON Lines file of your own test cases for `-k parsing`."),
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
