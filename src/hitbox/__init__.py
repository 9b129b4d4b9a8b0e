"""hitbox tests whether a vision-language model can click the right thing on a screenshot.

Each name is imported on first use, so that the commands start quickly.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hitbox.api import Result, UsageError, evaluate, from_function, from_transformers, load_run
    from hitbox.models.frames.spaces import parse_click
    from hitbox.models.replies.answers import parse_drag
    from hitbox.training.adapters import (
        SwiftReward,
        easyr1_reward,
        load_export,
        trl_reward,
        verl_reward,
    )
    from hitbox.training.callback import ScoringCallback as ScoringCallback
    from hitbox.training.rewards import reward, shaped_reward

__all__ = [
    "Result",
    "SwiftReward",
    "UsageError",
    "easyr1_reward",
    "evaluate",
    "from_function",
    "from_transformers",
    "load_export",
    "load_run",
    "parse_click",
    "parse_drag",
    "reward",
    "shaped_reward",
    "trl_reward",
    "verl_reward",
]
_ADAPTERS = ("SwiftReward", "easyr1_reward", "load_export", "trl_reward", "verl_reward")
# The callback needs transformers, so `from hitbox import *` leaves it out.
_MODULES = dict.fromkeys(__all__, "api") | {
    **dict.fromkeys(_ADAPTERS, "training.adapters"),
    "UsageError": "core.errors",
    "parse_click": "models.frames.spaces",
    "parse_drag": "models.replies.answers",
    "reward": "training.rewards",
    "shaped_reward": "training.rewards",
    "ScoringCallback": "training.callback",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'hitbox' has no attribute {name!r}")
    return getattr(importlib.import_module(f"hitbox.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
