"""In the built-in baseline, RapidOCR reads the screenshot, and plain geometry picks a label."""

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from hitbox.core.cores import usable_cores
from hitbox.core.images import Picture
from hitbox.models.backends.base import Backend, Reply
from hitbox.models.backends.local import Abandoned, Answers, LocalBackend
from hitbox.models.backends.ocr.labels import Label
from hitbox.models.backends.ocr.pointing import point_at
from hitbox.models.cards.card import Card
from hitbox.models.cards.prompts import Prompt

if TYPE_CHECKING:
    from hitbox.models.backends.ocr.reading import LabelReader

MOST_THREADS = 8  # each needs some hundreds of MiB while it reads


class OcrCard(Card, frozen=True):
    declines_unasked: ClassVar[bool] = True
    reads_only_prompt: ClassVar[bool] = True

    @property
    def can_drag(self) -> bool:
        return False

    def create_backend(self) -> Backend:
        return OcrBackend(self)


class OcrBackend(LocalBackend):
    _reader: "LabelReader"

    def __init__(self, card: Card) -> None:
        super().__init__(card, threads=min(usable_cores(), MOST_THREADS))
        self._readings: dict[str, list[Label]] = {}
        self._being_read: dict[str, threading.Lock] = {}

    def load(self) -> None:
        from hitbox.models.backends.ocr.reading import LabelReader

        self._reader = LabelReader()

    def unload(self) -> None:
        del self._reader

    def answer(self, picture: Picture, prompts: Sequence[Prompt], abandoned: Abandoned) -> Answers:
        # A picture is read once in a run, though a control may show it again, even meanwhile.
        with self._being_read.setdefault(picture.digest, threading.Lock()):
            if picture.digest not in self._readings:
                self._readings[picture.digest] = self._reader.read(picture.open())
        for prompt in prompts:
            # Further lines are advice on how to answer, whose words of place would mislead.
            instruction = (prompt.before_image + prompt.after_image).strip().partition("\n")[0]
            point = point_at(instruction, self._readings[picture.digest])
            text = f"click({point[0]:.0f}, {point[1]:.0f})" if point else self.card.refusal
            yield prompt, Reply(text=text)
