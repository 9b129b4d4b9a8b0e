"""From pytest's parsed arguments to the engine's options."""

import pytest

from hitbox.analysis.gate.criteria import parse_criteria
from hitbox.core.errors import UsageError
from hitbox.plugin.arguments import add_arguments
from hitbox.running.conditions import CONTROLS, PLAIN
from hitbox.running.options import Options


def pytest_addoption(parser: pytest.Parser) -> None:
    add_arguments(parser.getgroup("hitbox", "scoring models with hitbox").addoption)


def read_options(config: pytest.Config) -> Options:
    option = config.option
    typed = [name.strip().lower() for names in option.condition for name in names.split(",")]
    conditions = dict.fromkeys([*(CONTROLS if option.controls else ()), *typed])
    if option.max_drop is not None and not (option.baseline or option.resume):
        raise UsageError("--max-drop has nothing to compare with: add --baseline=DIR.")
    return Options(
        models=option.model or ["ocr"],
        base_url=option.base_url,
        prompt=option.prompt,
        planner=option.planner,
        datasets=option.dataset or ["primitives"],
        limit=option.limit,
        conditions=[name for name in conditions if name not in ("", PLAIN)],
        steer_from=option.steer_from,
        shard=option.shard,
        keyword=option.keyword,
        marker=option.markexpr,
        report_dir=option.report_dir,
        resume=option.resume,
        max_cost=option.max_cost,
        resample=option.resample,
        baseline=option.baseline,
        criteria=parse_criteria(option.max_drop, option.min_accuracy, option.fail_on_miss),
    )
