"""How many questions fit in memory, and what to do when they did not."""

import gc
from typing import Any

import psutil
import torch

MOST_QUESTIONS = 32  # in a batch; more gain little, and all wait for the longest reply


def questions_that_fit(model: Any, tokens: int) -> int:
    """A GPU reports when it is full. A CPU's process is killed instead, so there it is reckoned."""
    if model.device.type != "cpu":
        return MOST_QUESTIONS
    text = model.config.get_text_config()
    cache_bytes = 2 * tokens * text.num_hidden_layers * text.hidden_size * model.dtype.itemsize
    room = psutil.virtual_memory().available // 4  # the rest is for activations and copies
    return int(min(max(room // cache_bytes, 1), MOST_QUESTIONS))


def is_out_of_memory(error: Exception) -> bool:
    # Only CUDA's allocator has a class of its own; the CPU's and cuBLAS have only their words.
    signs = ("out of memory", "can't allocate memory", "not enough memory", "ALLOC_FAILED")
    return isinstance(error, torch.OutOfMemoryError | MemoryError) or any(
        sign in str(error) for sign in signs
    )


def release_memory() -> None:
    gc.collect()
    torch.cuda.empty_cache()
