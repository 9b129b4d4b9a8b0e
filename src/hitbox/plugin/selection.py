"""Cases as pytest items: their names, their markers, and what -k and -m select."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import pytest

from hitbox.datasets.item import PRIMITIVES
from hitbox.models.replies.cases import ParsingCase, bundled_files, load_cases
from hitbox.running.conditions import Combination
from hitbox.running.setup import Case, Setup
from hitbox.runs.run import PLAIN

CASE = "hitbox_case"
MODEL_NAME = "hitbox_model_name"


def register_markers(config: pytest.Config, conditions: Iterable[str]) -> None:
    markers = {
        "parsing": "a reply with the click that it must give",
        "drag": "an item that asks for a drag",
        **dict.fromkeys(PRIMITIVES, "an item of this primitive"),
        **dict.fromkeys(conditions, "an item under this condition"),
    }
    for name, meaning in markers.items():
        if (line := f"{name}: {meaning}") not in config.getini("markers"):
            config.addinivalue_line("markers", line)


def parametrize(test: pytest.Metafunc, setup: Setup, replies: list[ParsingCase]) -> None:
    if "parsing_case" in test.fixturenames:
        test.parametrize("parsing_case", replies, ids=[reply.id for reply in replies])
    if CASE in test.fixturenames:
        names = [name for name in (CASE, MODEL_NAME) if name in test.fixturenames]
        test.parametrize(
            names,
            [
                pytest.param(
                    *(case, case.model)[: len(names)],
                    id=_name(case, several_models=len(setup.cards) > 1),
                    marks=_marks(
                        case.item.primitive, case.item.action, setup.conditions[case.condition]
                    ),
                )
                for case in setup.queue
            ],
        )
    elif MODEL_NAME in test.fixturenames:
        test.parametrize(MODEL_NAME, list(setup.cards))


def parsing_cases(files: list[str]) -> list[ParsingCase]:
    paths = [*bundled_files(), *map(Path, files)]
    return [case for path in paths for case in load_cases(path)]


def case_of(test: pytest.Item) -> Case | None:
    callspec = getattr(test, "callspec", None)
    case: Case | None = callspec.params.get(CASE) if callspec else None
    return case


def cases_of(tests: list[pytest.Item]) -> list[Case]:
    return [case for test in tests if (case := case_of(test))]


def add_tags_as_keywords(tests: list[pytest.Item]) -> None:
    for test in tests:
        if case := case_of(test):
            # Values only: with its facet, `ui_type:text` would answer to -k type.
            words = [tag.partition(":")[2] or tag for tag in case.item.tags]
            words += filter(None, [case.item.source, case.item.primitive])
            test.extra_keyword_matches.update("_".join(word.split()) for word in words)


def with_plain_twins(
    collected: list[pytest.Item], selected: list[pytest.Item]
) -> list[pytest.Item]:
    """Brings back each plain case that -k or -m dropped from under another condition."""
    cases = cases_of(selected)
    missing = {case._replace(condition=PLAIN).key for case in cases} - {case.key for case in cases}
    if not missing:
        return selected
    kept = set(selected)
    return [t for t in collected if t in kept or ((case := case_of(t)) and case.key in missing)]


def _name(case: Case, several_models: bool) -> str:
    # With one model it is left out, so that a dashboard's history outlives a checkpoint's name.
    name = f"{case.item.id}-{case.dataset}-{case.condition}"
    return f"{name}-{case.model}" if several_models else name


@cache
def _marks(
    primitive: str | None, action: str, condition: Combination
) -> list[pytest.MarkDecorator]:
    names = [*condition.kinds, *([primitive] if primitive in PRIMITIVES else [])]
    names += ["drag"] if action == "drag" else []  # -k click already means every `test_click`
    return [getattr(pytest.mark, name) for name in names if name]
