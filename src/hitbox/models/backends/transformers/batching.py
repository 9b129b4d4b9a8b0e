"""Putting one picture's questions to a model in as few passes as memory allows."""

import gc
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

import psutil
import torch
from PIL import Image

from hitbox.core.errors import RequestError
from hitbox.core.text import first_line
from hitbox.models.backends.base import Reply
from hitbox.models.backends.local import Abandoned, Answers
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
            # Not inference_mode: a tensor that a model in training kept from it would be unusable.
            with torch.no_grad(), steered(model, prompts[0].steering):
                self._most = self._most or self._reckon_room()
                batch = batch[: self._most]
                return self._work(self._inputs(batch), batch)
        except RequestError as error:
            return [error] * len(batch)
        except Exception as error:
            if not _is_out_of_memory(error):
                return [self._failed(error)] * len(batch)
        # Out here the traceback is gone, and with it the last hold on the batch's tensors.
        release_memory()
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
        return _questions_that_fit(self._checkpoint.model, tokens)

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


MOST_QUESTIONS = 32  # in a batch; more gain little, and all wait for the longest reply


def _questions_that_fit(model: Any, tokens: int) -> int:
    """A GPU reports when it is full. A CPU's process is killed instead, so there it is reckoned."""
    if model.device.type != "cpu":
        return MOST_QUESTIONS
    text = model.config.get_text_config()
    cache_bytes = 2 * tokens * text.num_hidden_layers * text.hidden_size * model.dtype.itemsize
    room = psutil.virtual_memory().available // 4  # the rest is for activations and copies
    return int(min(max(room // cache_bytes, 1), MOST_QUESTIONS))


def _is_out_of_memory(error: Exception) -> bool:
    # Only CUDA's allocator has a class of its own; the CPU's and cuBLAS have only their words.
    signs = ("out of memory", "can't allocate memory", "not enough memory", "ALLOC_FAILED")
    return isinstance(error, torch.OutOfMemoryError | MemoryError) or any(
        sign in str(error) for sign in signs
    )


def release_memory() -> None:
    gc.collect()
    torch.cuda.empty_cache()


def generate_replies(
    checkpoint: Checkpoint, image: Image.Image, prompts: Sequence[Prompt], abandoned: Abandoned
) -> Answers:
    def nobody_waits(tokens: torch.Tensor, *_: Any, **__: Any) -> torch.Tensor:
        return torch.full((len(tokens),), abandoned(), device=tokens.device)

    def generate(inputs: dict[str, Any], batch: Sequence[Prompt]) -> list[Reply]:
        sequences = checkpoint.model.generate(
            **inputs,
            max_new_tokens=batch[0].max_tokens,
            stopping_criteria=[nobody_waits],
            use_cache=True,
        )
        generated = sequences[:, inputs["input_ids"].shape[1] :].tolist()
        lengths = inputs["attention_mask"].sum(dim=1).tolist()
        return [_reply(checkpoint, *each) for each in zip(batch, generated, lengths, strict=True)]

    return in_batches(checkpoint, image, prompts, generate)


def _reply(checkpoint: Checkpoint, prompt: Prompt, tokens: list[int], input_tokens: int) -> Reply:
    ends = checkpoint.model.generation_config.eos_token_id
    end = next((place for place, token in enumerate(tokens) if token in ends), None)
    # Special tokens stay: Qwen's box marks and PaliGemma's <loc> tokens are the answer.
    text = checkpoint.encoder.tokenizer.decode(
        tokens[:end], skip_special_tokens=False, clean_up_tokenization_spaces=False
    )
    return Reply(
        text=(prompt.prefill or "") + text,
        stop="length" if end is None else "end",
        input_tokens=input_tokens,
        output_tokens=len(tokens) if end is None else end + 1,
    )
