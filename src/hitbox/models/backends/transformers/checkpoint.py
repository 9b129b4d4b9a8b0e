"""Finds a checkpoint, checks it and loads it."""

from pathlib import Path
from typing import Any, NamedTuple

import torch
import transformers
from huggingface_hub.errors import GatedRepoError
from transformers import AutoConfig, AutoModelForImageTextToText, AutoProcessor, GenerationConfig

from hitbox.core.errors import UsageError
from hitbox.core.text import first_line
from hitbox.models.backends.transformers import TransformersCard
from hitbox.models.backends.transformers.encoding import Encoder

_DTYPES = ("auto", "bfloat16", "float16", "float32")


class Checkpoint(NamedTuple):
    card: TransformersCard
    model: Any
    encoder: Encoder


def examine(card: TransformersCard) -> tuple[Any, Encoder]:
    """Returns the configuration and the encoder, which can be checked without the weights."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    if card.dtype not in _DTYPES:
        raise UsageError(
            f"the card {card.name} has dtype {card.dtype!r}: choose from {', '.join(_DTYPES)}."
        )
    _device(card)
    config = _read_config(card)
    return config, Encoder(card, _read_processor(card), config.model_type)


def load(card: TransformersCard) -> Checkpoint:
    config, encoder = examine(card)
    loaded: Any = AutoModelForImageTextToText.from_pretrained(
        card.source,
        config=config,
        dtype=card.dtype,
        device_map=_device(card),
        output_loading_info=True,
        **_options(card),
    )
    model, report = loaded
    if missing := sorted(report["missing_keys"]):
        # transformers fills them in at random, and the score would be that of another model.
        raise ValueError(f"it lacks {len(missing)} of its weights, such as {missing[0]}")
    model.generation_config = greedy(model.generation_config, encoder.tokenizer)
    return Checkpoint(card, model.eval(), encoder)


def greedy(published: GenerationConfig, tokenizer: Any) -> GenerationConfig:
    """Keeps the tokens that end a reply, and none of the sampling, beams or penalties."""
    listed = published.eos_token_id
    ends = [*(listed if isinstance(listed, list) else [listed]), tokenizer.eos_token_id]
    return GenerationConfig(
        do_sample=False,
        eos_token_id=sorted({end for end in ends if end is not None}),
        pad_token_id=tokenizer.pad_token_id,
    )


def _options(card: TransformersCard) -> dict[str, Any]:
    # An explicit False: left unsaid, transformers would ask on the terminal.
    return {"revision": card.revision or "main", "trust_remote_code": card.trust_remote_code}


def _device(card: TransformersCard) -> str:
    """Returns the card's device. `auto` spreads the layers over all GPUs."""
    device = card.device or ("cuda" if torch.cuda.is_available() else "cpu")
    present = ["auto", "cpu"]
    if accelerator := torch.accelerator.current_accelerator(check_available=True):
        numbers = range(torch.accelerator.device_count())
        present += [accelerator.type, *(f"{accelerator.type}:{number}" for number in numbers)]
    if device not in present:
        raise UsageError(
            f"the card {card.name} asks for the device {device!r}, which torch does not find: "
            f"choose from {', '.join(present)}."
        )
    return device


def _read_config(card: TransformersCard) -> Any:
    folder = Path(card.source)
    if folder.is_dir():
        if not (folder / "config.json").exists():
            raise UsageError(
                f"{folder} has no config.json: name a whole checkpoint, with any adapter merged in."
            )
        if not any(folder.glob("*.safetensors")) and not any(folder.glob("pytorch_model*.bin")):
            raise UsageError(f"{folder} holds no weights: name a whole checkpoint.")
    try:
        config = AutoConfig.from_pretrained(card.source, **_options(card))
    except Exception as error:
        raise UsageError(_why_unread(card, error)) from None
    own_classes = getattr(config, "auto_map", {})
    remote = card.trust_remote_code and "AutoModelForImageTextToText" in own_classes
    if not remote and type(config) not in transformers.MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING:
        raise UsageError(
            f"{card.model} is a {config.model_type} model, which transformers cannot ask about an "
            "image: name another checkpoint, or a server with --base-url."
        )
    return config


def _read_processor(card: TransformersCard) -> Any:
    try:
        processor = AutoProcessor.from_pretrained(card.source, **_options(card), **card.processor)
        # Where files are missing, transformers makes do with a part, or with an empty vocabulary.
        if not hasattr(processor, "image_processor"):
            raise ValueError("it has no settings for images")
        if "click" not in processor.tokenizer.decode(processor.tokenizer.encode("click")):
            raise ValueError("its tokenizer knows no words")
    except Exception as error:
        raise UsageError(
            f"{card.model} has no usable processor ({first_line(error)}): "
            "put the base model's processor and tokenizer files beside the weights."
        ) from None
    return processor


def _why_unread(card: TransformersCard, error: Exception) -> str:
    if isinstance(error.__cause__, GatedRepoError):
        return f"{card.model} is gated: accept its licence on the Hub, and run hf auth login."
    if "trust_remote_code" in str(error):
        return (
            f"{card.model} comes with code of its own: if you trust it, set trust_remote_code in "
            f"the card {card.name}; or name a server with --base-url."
        )
    if isinstance(error, OSError) and not Path(card.source).is_dir():
        return (
            f"{card.model} is no folder, and no model that can be fetched from the Hub: "
            f"correct `model` or `revision` in the card {card.name}, or check the network."
        )
    return f"{card.model} cannot be read ({first_line(error)}): check its config.json."
