"""Fitting the `steer` condition's vectors to the hits and misses of a run on other screenshots."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from hitbox.core.errors import RequestError, UsageError
from hitbox.core.files import convert
from hitbox.core.images import file_hash, read_image
from hitbox.core.text import count
from hitbox.datasets.catalog import load_dataset
from hitbox.datasets.item import Dataset
from hitbox.models.backends.transformers import TransformersBackend
from hitbox.models.cards.card import Card
from hitbox.models.cards.prompts import write_prompt
from hitbox.models.frames.view import View
from hitbox.running.conditions import PLAIN
from hitbox.running.conditions.steer import Steer
from hitbox.runs.row import Row
from hitbox.runs.run import Run

if TYPE_CHECKING:
    from hitbox.models.backends.transformers.contrast import Examples

FEWEST = 10  # hits, and misses: a mean of fewer says more about the items than about the model


def fit_vectors(card: Card, condition: Steer, source: Run, datasets: list[Dataset]) -> bytes:
    """`datasets` hold the items to be scored. Every refusal comes before the weights load."""
    backend = TransformersBackend(card)
    rows = _hits_and_misses(card, source)
    _refuse_shared_screenshots(source, rows, datasets)
    screenshots = _find_screenshots(source, rows)

    from hitbox.models.backends.transformers.checkpoint import examine
    from hitbox.models.backends.transformers.contrast import mean_difference

    config, _ = examine(card)
    layers = condition.layers_of(config.get_text_config().num_hidden_layers)
    try:
        backend.ensure_loaded()
        return mean_difference(backend.checkpoint, _examples(card, screenshots), layers)
    except RequestError as error:
        raise UsageError(f"no steering vectors were fitted, because {error}") from None
    finally:
        backend.release()


def _hits_and_misses(card: Card, source: Run) -> list[Row]:
    if not source.complete:
        raise UsageError(f"the run in {source.folder} is unfinished: finish it with --resume.")
    cards = source.info.cards
    same_weights = (name for name in cards if cards[name].get("model") == card.model)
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
    """The rows by their file. Only a dataset's own images count, and only if they are unchanged."""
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


def _examples(card: Card, screenshots: dict[Path, list[Row]]) -> Iterator["Examples"]:
    for file, rows in screenshots.items():
        size = card.sent_size(rows[0].size)
        picture = View.of(file, rows[0].size).render(read_image(file), size)
        sides = [(write_prompt(card, row.instruction, size), row.outcome == "hit") for row in rows]
        yield picture.open(), sides
