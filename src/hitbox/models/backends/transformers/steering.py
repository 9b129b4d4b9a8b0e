"""Steering vectors: how a model's hidden states differ between two kinds of question."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import torch
from PIL import Image

from hitbox.core.errors import RequestError
from hitbox.models.backends.base import Examples
from hitbox.models.backends.transformers.batching import in_batches
from hitbox.models.backends.transformers.checkpoint import Checkpoint
from hitbox.models.backends.transformers.residual import last_states, save_vectors
from hitbox.models.cards.prompts import Prompt


def mean_difference(checkpoint: Checkpoint, examples: Examples, layers: Sequence[int]) -> bytes:
    """For each layer, the mean state of the one side less that of the other, as safetensors."""
    sums: dict[tuple[bool, int], torch.Tensor] = defaultdict(lambda: torch.zeros(()))
    counts: Counter[bool] = Counter()
    for image, sides in examples:
        states = _states(checkpoint, image, [prompt for prompt, _ in sides], layers)
        for prompt, side in sides:
            counts[side] += 1
            for layer in layers:
                sums[side, layer] = sums[side, layer] + states[prompt][layer]
    return save_vectors(
        {
            layer: sums[True, layer] / counts[True] - sums[False, layer] / counts[False]
            for layer in layers
        }
    )


def _states(
    checkpoint: Checkpoint, image: Image.Image, prompts: Sequence[Prompt], layers: Sequence[int]
) -> dict[Prompt, Mapping[int, torch.Tensor]]:
    states: dict[Prompt, Mapping[int, torch.Tensor]] = {}
    for prompt, result in in_batches(
        checkpoint, image, prompts, lambda inputs, _: last_states(checkpoint.model, inputs, layers)
    ):
        if isinstance(result, RequestError):
            raise result
        states[prompt] = result
    return states
