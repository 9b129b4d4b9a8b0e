"""Greedy replies to the questions about one picture."""

from collections.abc import Sequence
from typing import Any

import torch
from PIL import Image

from hitbox.models.backends.base import Reply
from hitbox.models.backends.local import Abandoned, Answers
from hitbox.models.backends.transformers.batching import in_batches
from hitbox.models.backends.transformers.checkpoint import Checkpoint
from hitbox.models.cards.prompts import Prompt


def generate_replies(
    checkpoint: Checkpoint, image: Image.Image, prompts: Sequence[Prompt], abandoned: Abandoned
) -> Answers:
    def nobody_waits(tokens: torch.Tensor, *_: Any, **__: Any) -> torch.Tensor:
        return torch.full((len(tokens),), abandoned(), device=tokens.device)

    def generate(inputs: dict[str, Any], batch: Sequence[Prompt]) -> list[Reply]:
        sequences = checkpoint.model.generate(
            **inputs, max_new_tokens=batch[0].max_tokens, stopping_criteria=[nobody_waits]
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
