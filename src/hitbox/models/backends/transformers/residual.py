"""Reading and changing the residual stream: what each decoder layer hands to the next."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

import safetensors.torch
import torch

from hitbox.models.cards.prompts import Steering

Vectors = dict[int, torch.Tensor]  # by layer, counted from 0


def save_vectors(vectors: Mapping[int, torch.Tensor]) -> bytes:
    return safetensors.torch.save({str(layer): vector for layer, vector in vectors.items()})


@contextmanager
def steered(model: Any, steering: Steering | None) -> Iterator[None]:
    """Add each layer's vector to its output, at every position."""
    if steering is None:
        yield
        return
    stored = safetensors.torch.load(steering.vectors)
    pushes = {int(layer): steering.strength * vector for layer, vector in stored.items()}

    def push(layer: int, states: torch.Tensor) -> torch.Tensor:
        pushes[layer] = pushes[layer].to(states)  # layers may lie on different GPUs
        return states + pushes[layer]

    with _hooked(model, pushes, push):
        yield


def last_states(model: Any, inputs: Mapping[str, Any], layers: Iterable[int]) -> list[Vectors]:
    """For each row, the stream at its prompt's last token, from which the reply starts."""
    seen: Vectors = {}

    def note(layer: int, states: torch.Tensor) -> torch.Tensor:
        seen[layer] = states[:, -1].to("cpu", torch.float32, copy=True)
        return states

    with _hooked(model, layers, note):
        model.generate(**inputs, max_new_tokens=1)
    return [dict(zip(seen, row, strict=True)) for row in zip(*seen.values(), strict=True)]


@contextmanager
def _hooked(
    model: Any, layers: Iterable[int], change: Callable[[int, torch.Tensor], torch.Tensor]
) -> Iterator[None]:
    def hook(layer: int, module: torch.nn.Module, inputs: Any, output: torch.Tensor) -> Any:
        return change(layer, output)

    with ExitStack() as hooks:
        for layer in layers:
            module = model.get_decoder().layers[layer]
            hooks.enter_context(module.register_forward_hook(partial(hook, layer)))
        yield
