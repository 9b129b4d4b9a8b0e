"""Activation steering pushes a local model's hidden states from its misses towards its hits."""

import math
import re
from collections import Counter, defaultdict
from pathlib import Path
from typing import ClassVar

from hitbox.core.errors import RequestError, UsageError
from hitbox.core.files import convert
from hitbox.core.images import file_hash, read_image
from hitbox.core.text import count
from hitbox.datasets.catalog import load_dataset
from hitbox.datasets.item import Dataset
from hitbox.models.backends.base import Backend, Examples
from hitbox.models.cards.card import Card
from hitbox.models.cards.prompts import Steering, write_prompt
from hitbox.models.frames.view import View
from hitbox.running.conditions.base import Condition, Trial
from hitbox.runs.row import Row
from hitbox.runs.run import PLAIN, Run

# GUI-Primitives steers these layers of a decoder of this depth, Qwen2.5-VL-7B's.
PAPER_LAYERS = range(12, 20)
PAPER_DEPTH = 28

FEWEST = 10  # hits, and misses: a mean of fewer says more about the items than about the model
_SPAN = re.compile(r"([0-9]{1,3})(?:-([0-9]{1,3}))?")


class Steer(Condition, frozen=True):
    """Asks the plain question, with `strength` times a fitted vector added to each of `layers`."""

    needs_hidden_states: ClassVar[bool] = True
    takes_drags: ClassVar[bool] = False  # the vectors are fitted on clicks

    layers: str | None = None  # counted from 0: 16, 12-19 or 4+8+12-14
    strength: float = 4.0

    def __post_init__(self) -> None:
        if not math.isfinite(self.strength):
            raise ValueError("strength must be a finite number")
        if self.layers is not None:
            _read_layers(self.layers)

    def layers_of(self, depth: int) -> list[int]:
        """Returns the layers to steer in a decoder that has `depth` of them."""
        if self.layers is None:
            if depth >= PAPER_LAYERS.stop:
                return list(PAPER_LAYERS)
            return sorted({layer * depth // PAPER_DEPTH for layer in PAPER_LAYERS})
        layers = _read_layers(self.layers)
        if layers[-1] >= depth:
            raise UsageError(
                f"steer:layers={self.layers} names a layer that the model lacks: "
                f"choose from 0 to {depth - 1}."
            )
        return layers

    def fit(self, backend: Backend, source: Run, scored: list[Dataset]) -> bytes:
        """Every refusal comes before the weights load."""
        rows = _hits_and_misses(backend.card, source)
        _refuse_shared_screenshots(source, rows, scored)
        examples = _examples(backend.card, _find_screenshots(source, rows))
        try:
            return backend.mean_difference(examples, self.layers_of)
        except RequestError as error:
            raise UsageError(f"no steering vectors were fitted, because {error}") from None

    def prepare(self, trial: Trial) -> None:
        assert trial.vectors, "the vectors are fitted before the first item"
        trial.steering = Steering(trial.vectors, self.strength)


def _read_layers(setting: str) -> list[int]:
    layers: set[int] = set()
    for part in setting.split("+"):
        span = _SPAN.fullmatch(part.strip())
        numbers = span and range(int(span[1]), int(span[2] or span[1]) + 1)
        if not numbers:
            raise ValueError("layers are written as 16, 12-19 or 4+8+12-14")
        layers.update(numbers)
    return sorted(layers)


def _hits_and_misses(card: Card, source: Run) -> list[Row]:
    if not source.complete:
        raise UsageError(f"the run in {source.folder} is unfinished: finish it with --resume.")
    cards = source.cards
    same_weights = (name for name in cards if cards[name].model == card.model)
    model = card.name if card.name in cards else next(same_weights, None)
    if model is None:
        raise UsageError(
            f"the run in {source.folder} is of {', '.join(cards)}, not of {card.name}: "
            "give --steer-from a run of the model that is to be steered."
        )
    rows = [
        row
        for row in source.rows
        if (row.model, row.condition) == (model, PLAIN) and row.outcome in ("hit", "miss")
        if not row.wants_drag
    ]
    outcomes = Counter(row.outcome for row in rows)
    if min(outcomes["hit"], outcomes["miss"]) < FEWEST:
        raise UsageError(
            f"the run in {source.folder} has {count(outcomes['hit'], 'hit')} and "
            f"{count(outcomes['miss'], 'miss', 'misses')} of {model}, and steering needs "
            f"{FEWEST} of each: give --steer-from a run on more items."
        )
    return rows


def _refuse_shared_screenshots(source: Run, rows: list[Row], datasets: list[Dataset]) -> None:
    fitted = {row.image_hash for row in rows}
    for dataset in datasets:
        for screenshot in dataset.sizes:
            if file_hash(dataset.root / screenshot) in fitted:
                raise UsageError(
                    f"{screenshot} of {dataset.name} is also in the run in {source.folder}, so "
                    "the vectors would be scored on what they were fitted to: give --steer-from "
                    "a run on other screenshots, such as a set from hitbox generate --seed."
                )


def _find_screenshots(source: Run, rows: list[Row]) -> dict[Path, list[Row]]:
    """Groups rows by their file. Only a dataset's own images count, and only if unchanged."""
    specs = convert(source.info.options.get("dataset", []), list[str], str(source.folder))
    files = {
        file_hash(dataset.root / screenshot): dataset.root / screenshot
        for dataset in map(load_dataset, specs)
        for screenshot in dataset.sizes.keys() & {row.screenshot for row in rows}
    }
    screenshots = defaultdict(list)
    for row in rows:
        if row.image_hash not in files:
            raise UsageError(
                f"{row.screenshot}, as the run in {source.folder} saw it, is in none of that "
                "run's datasets now: restore it, or give --steer-from a new run."
            )
        screenshots[files[row.image_hash]].append(row)
    return screenshots


def _examples(card: Card, screenshots: dict[Path, list[Row]]) -> Examples:
    for file, rows in screenshots.items():
        size = card.sent_size(rows[0].size)
        picture = View.of(file, rows[0].size).render(read_image(file), size)
        sides = [(write_prompt(card, row.instruction, size), row.outcome == "hit") for row in rows]
        yield picture.open(), sides
