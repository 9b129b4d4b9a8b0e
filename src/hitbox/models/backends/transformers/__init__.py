"""Runs a checkpoint in this process, on a CPU or GPU. torch loads in `check` at the earliest."""

import asyncio
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from hitbox.core.errors import UsageError
from hitbox.core.files import digest_of
from hitbox.core.images import Picture
from hitbox.models.backends import DEFAULT_SERVED
from hitbox.models.backends.base import Backend, Examples, Layers
from hitbox.models.backends.local import Abandoned, Answers, LocalBackend
from hitbox.models.cards.card import About, Card, Positive
from hitbox.models.cards.prompts import Prompt

if TYPE_CHECKING:
    from hitbox.models.backends.transformers.checkpoint import Checkpoint

_EXTRA = ("torch", "torchvision", "transformers", "accelerate")


class TransformersCard(Card, frozen=True, kw_only=True):
    served_by: ClassVar[str | None] = DEFAULT_SERVED
    uses_gpus: ClassVar[bool] = True
    has_hidden_states: ClassVar[bool] = True

    device: Annotated[str | None, About.PLACE, About.LOADING] = None
    """Such as `cpu` or `cuda:1`. `auto` uses all GPUs. If unset, it is `cuda` when available."""
    dtype: Annotated[str, About.LOADING] = "auto"
    """`bfloat16`, `float16` or `float32`. `auto` keeps the checkpoint's own type."""
    trust_remote_code: Annotated[bool, About.LOADING, About.WEIGHTS] = False
    """Whether to run the checkpoint's own code, which must offer `AutoModelForImageTextToText`."""
    revision: Annotated[str | None, About.WEIGHTS] = None
    """The branch, tag or commit on the Hub."""
    processor: dict[str, Any] = {}
    """Options for `AutoProcessor.from_pretrained`."""
    chat_template_kwargs: dict[str, Any] | None = None
    """Options for the chat template, such as `{enable_thinking: false}`."""
    batch_size: Annotated[Positive | None, About.PACE, About.LOADING] = None
    """The most questions in one batch. If it is unset, it is as many as fit in memory, up to 32."""

    @property
    def source(self) -> str:
        return str(Path(self.model).expanduser()) if self.model.startswith("~") else self.model

    def create_backend(self) -> Backend:
        return TransformersBackend(self)

    def requirements(self) -> list[str]:
        absent = "" if find_spec("transformers") else " (not installed)"
        return [f"the local extra{absent}, weights"]

    def fingerprint(self) -> str | None:
        if not (folder := Path(self.source)).is_dir():
            return None
        files = sorted((path.name, path.stat()) for path in folder.iterdir() if path.is_file())
        return digest_of([(file, stat.st_size, stat.st_mtime_ns) for file, stat in files])


class TransformersBackend(LocalBackend):
    card: TransformersCard
    checkpoint: "Checkpoint"

    def __init__(self, card: TransformersCard) -> None:
        super().__init__(card)
        if missing := [package for package in _EXTRA if not find_spec(package)]:
            raise UsageError(
                f"the model {card.name} needs {missing[0]}, which is not installed: "
                "run pip install '.[local]' in a clone of hitbox, or name a server with --base-url."
            )
        if card.temperature:
            raise UsageError(
                f"the card {card.name} has temperature {card.temperature:g}, but the transformers "
                "backend decodes greedily: set it to 0, or name a server with --base-url."
            )

    async def check(self) -> None:
        await asyncio.to_thread(self.configuration)

    def load(self) -> None:
        from hitbox.models.backends.transformers.checkpoint import load

        self.checkpoint = load(self.card)

    def unload(self) -> None:
        from hitbox.models.backends.transformers.batching import release_memory

        del self.checkpoint
        release_memory()

    def answer(self, picture: Picture, prompts: Sequence[Prompt], abandoned: Abandoned) -> Answers:
        from hitbox.models.backends.transformers.batching import generate_replies

        return generate_replies(self.checkpoint, picture.open(), prompts, abandoned)

    def mean_difference(self, examples: Examples, layers: Layers) -> bytes:
        from hitbox.models.backends.transformers.batching import mean_difference

        chosen = layers(self.configuration().get_text_config().num_hidden_layers)
        try:
            self.ensure_loaded()
            return mean_difference(self.checkpoint, examples, chosen)
        finally:
            self.release()

    def configuration(self) -> Any:
        """Checks all that can be checked without loading the weights."""
        from hitbox.models.backends.transformers.checkpoint import examine

        return examine(self.card)[0]
