"""Putting one picture's questions to a model in as few passes as memory allows."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

import torch
from PIL import Image

from hitbox.core.errors import RequestError
from hitbox.models.backends.local import first_line
from hitbox.models.backends.transformers import memory
from hitbox.models.backends.transformers.checkpoint import Checkpoint
from hitbox.models.backends.transformers.prefix import SharedPrefix, can_share
from hitbox.models.backends.transformers.residual import steered
from hitbox.models.cards.prompts import Prompt, Steering

T = TypeVar("T")
Texts = dict[Prompt, str]
Work = Callable[[dict[str, Any], Sequence[Prompt]], Sequence[T]]  # from `generate`'s arguments


def in_batches(
    checkpoint: Checkpoint, image: Image.Image, prompts: Sequence[Prompt], work: Work[T]
) -> Iterator[tuple[Prompt, T | RequestError]]:
    """What `work` makes of each prompt. The prompts of a batch have the same token limit."""
    groups: dict[Steering | None, Texts] = defaultdict(dict)
    for prompt in prompts:
        try:
            groups[prompt.steering][prompt] = checkpoint.encoder.render(prompt)
        except RequestError as error:
            yield prompt, error
    for texts in groups.values():
        for group, shares in _by_prefix(checkpoint, texts):
            yield from _Group(checkpoint, image, group, shares, work).results()


def _by_prefix(checkpoint: Checkpoint, texts: Texts) -> Iterator[tuple[Texts, bool]]:
    """Each set that is the same up to the end of the image and can share that; then the rest."""
    rest = dict(texts)
    if checkpoint.card.batch_size != 1 and can_share(checkpoint.model):
        alike: dict[str, Texts] = defaultdict(dict)
        for prompt, text in texts.items():
            alike[checkpoint.encoder.split(text)[0]][prompt] = text
        for group in alike.values():
            if len(group) > 1:
                yield {prompt: rest.pop(prompt) for prompt in group}, True
    yield rest, False


class _Group(Generic[T]):
    """Questions that are steered alike, and so can go in one batch."""

    def __init__(
        self, checkpoint: Checkpoint, image: Image.Image, texts: Texts, shares: bool, work: Work[T]
    ) -> None:
        self._checkpoint = checkpoint
        self._image = image
        self._texts = texts
        self._work = work
        self._shares = shares
        self._most = checkpoint.card.batch_size

    def results(self) -> Iterator[tuple[Prompt, T | RequestError]]:
        waiting = sorted(self._texts, key=lambda each: (each.max_tokens, self._texts[each]))
        while waiting:
            batch = [each for each in waiting if each.max_tokens == waiting[0].max_tokens]
            results = self._attempt(batch)
            yield from zip(batch, results, strict=False)
            del waiting[: len(results)]

    def _attempt(self, prompts: Sequence[Prompt]) -> Sequence[T | RequestError]:
        """Results for the first few prompts, or none if a smaller batch has to be tried."""
        model, batch = self._checkpoint.model, prompts[: self._most]
        try:
            with torch.inference_mode(), steered(model, prompts[0].steering):
                self._most = self._most or self._reckon_room()
                batch = batch[: self._most]
                return self._work(self._inputs(batch), batch)
        except RequestError as error:
            return [error] * len(batch)
        except Exception as error:
            if not memory.is_out_of_memory(error):
                return [self._failed(error)] * len(batch)
        # Out here the traceback is gone, and with it the last hold on the batch's tensors.
        memory.release_memory()
        if len(batch) > 1:
            self._most = len(batch) // 2
            return []
        return [self._out_of_memory()]

    @cached_property
    def _prefix(self) -> SharedPrefix:
        return SharedPrefix(self._checkpoint, self._image, list(self._texts.values()))

    def _inputs(self, batch: Sequence[Prompt]) -> dict[str, Any]:
        model, texts = self._checkpoint.model, [self._texts[prompt] for prompt in batch]
        if self._shares:
            return self._prefix.continued(texts)
        inputs = self._checkpoint.encoder.encode(self._image, texts)
        return dict(inputs.to(model.device, dtype=model.dtype))

    def _reckon_room(self) -> int:
        if len(self._texts) == 1:
            return 1
        longest = max(self._texts, key=lambda prompt: len(self._texts[prompt]))
        tokens = self._inputs([longest])["input_ids"].shape[1]
        tokens += max(prompt.max_tokens for prompt in self._texts)
        return memory.questions_that_fit(self._checkpoint.model, tokens)

    def _failed(self, error: Exception) -> RequestError:
        return RequestError(
            f"{self._checkpoint.card.model} failed on {self._size} ({first_line(error)}): "
            "check that the card suits the checkpoint."
        )

    def _out_of_memory(self) -> RequestError:
        card = self._checkpoint.card
        rule = card.public()["resize"]
        cap = f"under the cap `resize: {rule}`" if rule else "with no `resize` cap"
        return RequestError(
            f"{card.name} ran out of memory on one question about {self._size}, {cap}: "
            "use a larger device, or lower the cap, which changes the score."
        )

    @property
    def _size(self) -> str:
        return f"a {self._image.width}x{self._image.height} image"
