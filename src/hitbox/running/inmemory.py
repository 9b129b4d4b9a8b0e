"""Running cases and keeping their run folder, with no knowledge of pytest."""

from hitbox.datasets.item import Dataset
from hitbox.models.cards.card import Card
from hitbox.running.conditions import PLAIN, parse_condition
from hitbox.running.keeper import Keeper
from hitbox.running.loop import BackgroundLoop
from hitbox.running.options import Options
from hitbox.running.runner import Runner
from hitbox.running.setup import Setup
from hitbox.runs.row import Row


def evaluate(card: Card, dataset: Dataset, condition: str = PLAIN) -> list[Row]:
    """The rows of one model under one condition, with no run folder."""
    setup = Setup(
        {card.name: card}, {dataset.name: dataset}, {condition: parse_condition(condition)}
    )
    loop = BackgroundLoop()
    runner = Runner(setup, Keeper(setup, Options()), loop)
    try:
        runner.check_models()
        runner.look_ahead(setup.cases)
        return [runner.row(case) for case in setup.cases]
    finally:
        runner.close()
        loop.close()
