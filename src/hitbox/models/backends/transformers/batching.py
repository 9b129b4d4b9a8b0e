"""Puts one picture's questions to a model in as few passes as memory allows."""

import gc
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

import psutil
import safetensors.torch
import torch
from PIL import Image

from hitbox.core.errors import RequestError
from hitbox.core.text import first_line, size_name
from hitbox.models.backends.base import Examples, Reply
from hitbox.models.backends.local import Abandoned, Answers
from hitbox.models.backends.transformers.checkpoint import Checkpoint
from hitbox.models.backends.transformers.prefix import SharedPrefix, can_share
from hitbox.models.backends.transformers.steering import LayerStates, last_states, steered
from hitbox.models.cards.prompts import Prompt, Steering

MOST_QUESTIONS = 32  # in a batch; more gain little, and all wait for the longest reply

T = TypeVar("T")
Texts = dict[Prompt, str]
Work = Callable[[dict[str, Any], Sequence[Prompt]], Sequence[T]]  # from `generate`'s arguments


def in_batches(
    checkpoint: Checkpoint, image: Image.Image, prompts: Sequence[Prompt], work: Work[T]
) -> Iterator[tuple[Prompt, T | RequestError]]:
    """Yields what `work` makes of each prompt. The prompts of a batch have the same token limit."""
    most = checkpoint.card.batch_size
    groups: dict[Steering | None, Texts] = defaultdict(dict)
    for prompt in prompts:
        try:
            groups[prompt.steering][prompt] = checkpoint.encoder.render(prompt)
        except RequestError as error:
            yield prompt, error
    for texts in groups.values():
        for group, shares in _by_prefix(checkpoint, texts):
            yield from _Questions(checkpoint, image, group, shares, work, most).results()


def _by_prefix(checkpoint: Checkpoint, texts: Texts) -> Iterator[tuple[Texts, bool]]:
    """Yields each set that can share a prefix up to the end of the image, and then the rest."""
    rest = dict(texts)
    if checkpoint.card.batch_size != 1 and can_share(checkpoint.model):
        alike: dict[str, Texts] = defaultdict(dict)
        for prompt, text in texts.items():
            alike[checkpoint.encoder.split(text)[0]][prompt] = text
        for group in alike.values():
            if len(group) > 1:
                yield {prompt: rest.pop(prompt) for prompt in group}, True
    yield rest, False


@dataclass
class _Questions(Generic[T]):
    """These questions are steered alike, and so can go in one batch."""

    checkpoint: Checkpoint
    image: Image.Image
    texts: Texts
    shares: bool
    work: Work[T]
    most: int | None  # in a batch

    def results(self) -> Iterator[tuple[Prompt, T | RequestError]]:
        waiting = sorted(self.texts, key=lambda each: (each.max_tokens, self.texts[each]))
        while waiting:
            batch = [each for each in waiting if each.max_tokens == waiting[0].max_tokens]
            results = self._attempt(batch)
            yield from zip(batch, results, strict=False)
            del waiting[: len(results)]

    def _attempt(self, prompts: Sequence[Prompt]) -> Sequence[T | RequestError]:
        """Returns results for the first few prompts, or none if a smaller batch has to be tried."""
        card, batch = self.checkpoint.card, prompts[: self.most]
        image = f"a {size_name(self.image.size)} image"
        try:
            # Not inference_mode: a tensor that a model in training kept from it would be unusable.
            with torch.no_grad(), steered(self.checkpoint.model, prompts[0].steering):
                self.most = self.most or self._reckon_room()
                batch = batch[: self.most]
                return self.work(self._inputs(batch), batch)
        except RequestError as error:
            return [error] * len(batch)
        except Exception as error:
            if not _is_out_of_memory(error):
                cause = f"{card.model} failed on {image} ({first_line(error)})"
                failure = RequestError(f"{cause}: check that the card suits the checkpoint.")
                return [failure] * len(batch)
        # Out here the traceback is gone, and with it the last hold on the batch's tensors.
        release_memory()
        if len(batch) > 1:
            self.most = len(batch) // 2
            return []
        rule = card.public()["resize"]
        cap = f"under the cap `resize: {rule}`" if rule else "with no `resize` cap"
        cause = f"{card.name} ran out of memory on one question about {image}, {cap}"
        way_out = "use a larger device, or lower the cap, which changes the score"
        return [RequestError(f"{cause}: {way_out}.")]

    @cached_property
    def _prefix(self) -> SharedPrefix:
        return SharedPrefix(self.checkpoint, self.image, list(self.texts.values()))

    def _inputs(self, batch: Sequence[Prompt]) -> dict[str, Any]:
        model, texts = self.checkpoint.model, [self.texts[prompt] for prompt in batch]
        if self.shares:
            return self._prefix.continued(texts)
        inputs = self.checkpoint.encoder.encode(self.image, texts)
        return dict(inputs.to(model.device, dtype=model.dtype))

    def _reckon_room(self) -> int:
        if len(self.texts) == 1:
            return 1
        longest = max(self.texts, key=lambda prompt: len(self.texts[prompt]))
        tokens = self._inputs([longest])["input_ids"].shape[1]
        tokens += max(prompt.max_tokens for prompt in self.texts)
        return _questions_that_fit(self.checkpoint.model, tokens)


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


def mean_difference(checkpoint: Checkpoint, examples: Examples, layers: Sequence[int]) -> bytes:
    """Returns, for each layer, one side's mean state less the other's, as safetensors."""
    sums: dict[tuple[bool, int], torch.Tensor] = defaultdict(lambda: torch.zeros(()))
    counts: Counter[bool] = Counter()

    def read(inputs: dict[str, Any], batch: Sequence[Prompt]) -> list[LayerStates]:
        return last_states(checkpoint.model, inputs, layers)

    for image, sides in examples:
        results = dict(in_batches(checkpoint, image, [prompt for prompt, _ in sides], read))
        for prompt, side in sides:
            if isinstance(states := results[prompt], RequestError):
                raise states
            counts[side] += 1
            for layer in layers:
                sums[side, layer] = sums[side, layer] + states[layer]
    means = {(side, layer): total / counts[side] for (side, layer), total in sums.items()}
    return safetensors.torch.save({str(n): means[True, n] - means[False, n] for n in layers})
