"""A model that its owner has loaded, and may be training, is borrowed and then put back."""

import copy
from typing import Any

import torch
from transformers import PreTrainedModel

from hitbox.core.errors import UsageError
from hitbox.core.files import digest_of
from hitbox.models.backends.transformers import TransformersBackend, TransformersCard
from hitbox.models.backends.transformers.checkpoint import Checkpoint, greedy
from hitbox.models.backends.transformers.encoding import Encoder

_SAMPLED_VALUES = 64  # of each parameter, for the fingerprint


class LoadedBackend(TransformersBackend):
    UNREAD = frozenset({"device", "dtype", "processor", "revision", "trust_remote_code"})

    def __init__(self, card: TransformersCard, model: Any, processor: Any) -> None:
        super().__init__(card)
        self._model = _unwrapped(model)
        if not hasattr(processor, "image_processor"):
            raise UsageError(
                "the processor has no settings for images: "
                "pass processor=AutoProcessor.from_pretrained(...)."
            )
        # A copy, since the encoder sets the tokenizer's padding.
        self._encoder = Encoder(card, copy.deepcopy(processor), self._model.config.model_type)
        self._as_found: list[tuple[dict[Any, Any], dict[Any, Any]]] = []

    def configuration(self) -> Any:
        return self._model.config

    def fingerprint(self) -> str:
        samples = (
            weights.detach().flatten()[:: max(weights.numel() // _SAMPLED_VALUES, 1)].tolist()
            for weights in self._model.parameters()
        )
        return digest_of(list(samples))

    def load(self) -> None:
        # A module's attributes hold its mode and its caches, and the tables among them its hooks.
        states = [vars(module) for module in self._model.modules()]
        tables = [each for state in states for each in state.values() if isinstance(each, dict)]
        self._as_found = [(table, dict(table)) for table in (*states, *tables)]
        model = self._model
        model.generation_config = greedy(model.generation_config, self._encoder.tokenizer)
        self.checkpoint = Checkpoint(self.card, model.eval(), self._encoder)

    def unload(self) -> None:
        for table, as_found in self._as_found:
            table.clear()
            table.update(as_found)
        self._as_found = []
        super().unload()


def _unwrapped(model: Any) -> Any:
    """Finds the model inside DistributedDataParallel, torch.compile or a LoRA adapter."""
    modules = model.modules() if isinstance(model, torch.nn.Module) else ()
    inner = next((each for each in modules if isinstance(each, PreTrainedModel)), None)
    if inner is None or not inner.can_generate():
        raise UsageError(
            f"a {type(model).__name__} cannot generate: pass AutoModelForImageTextToText's model."
        )
    if len(list(inner.parameters())) < len(list(model.parameters())):
        raise UsageError(
            f"this {type(model).__name__} has weights outside its transformers model, which would "
            "be left out: call it from a function, and score that."
        )
    return inner
