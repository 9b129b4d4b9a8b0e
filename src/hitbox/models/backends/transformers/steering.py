"""Reads and changes the residual stream: what each decoder layer hands to the next."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

import safetensors.torch
import torch

from hitbox.models.cards.prompts import Steering

LayerStates = dict[int, torch.Tensor]  # by layer, counted from 0


@contextmanager
def steered(model: Any, steering: Steering | None) -> Iterator[None]:
    """Adds each layer's vector to its output, at every position."""
    if steering is None:
        yield
        return
    stored = safetensors.torch.load(steering.vectors)
    pushes = {int(layer): steering.strength * vector for layer, vector in stored.items()}

    def push(layer: int, module: Any, inputs: Any, states: torch.Tensor) -> torch.Tensor:
        pushes[layer] = pushes[layer].to(states)  # layers may lie on different GPUs
        return states + pushes[layer]

    with _hooked(model, pushes, push):
        yield


def last_states(model: Any, inputs: Mapping[str, Any], layers: Iterable[int]) -> list[LayerStates]:
    """Returns each row's stream at its prompt's last token, from which the reply starts."""
    seen: LayerStates = {}

    def note(layer: int, module: Any, inputs: Any, states: torch.Tensor) -> None:
        seen[layer] = states[:, -1].to("cpu", torch.float32, copy=True)

    with _hooked(model, layers, note):
        model.generate(**inputs, max_new_tokens=1)
    return [dict(zip(seen, row, strict=True)) for row in zip(*seen.values(), strict=True)]


@contextmanager
def _hooked(model: Any, layers: Iterable[int], hook: Callable[..., Any]) -> Iterator[None]:
    with ExitStack() as hooks:
        for layer in layers:
            module = model.get_decoder().layers[layer]
            hooks.enter_context(module.register_forward_hook(partial(hook, layer)))
        yield
