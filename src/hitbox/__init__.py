"""hitbox tests whether a vision-language model can click the right thing on a screenshot.

Each name is imported on first use, so that the commands start quickly.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hitbox.api import Result, UsageError, evaluate, from_function, from_transformers, load_run
    from hitbox.models.frames.spaces import parse_click

__all__ = [
    "Result",
    "UsageError",
    "evaluate",
    "from_function",
    "from_transformers",
    "load_run",
    "parse_click",
]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'hitbox' has no attribute {name!r}")
    module = "models.frames.spaces" if name == "parse_click" else "api"
    return getattr(importlib.import_module(f"hitbox.{module}"), name)


def __dir__() -> list[str]:
    return __all__
