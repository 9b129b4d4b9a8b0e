"""Put one item to a condition, with Python functions for the model and the planner."""

import asyncio
from pathlib import Path

from hitbox.datasets.item import Dataset, Item
from hitbox.models.backends.base import Reply
from hitbox.models.cards.card import Card
from hitbox.running.conditions import Combination
from hitbox.running.conditions.base import Model, Trial

ITEM = Item(id="a", screenshot="a.png", size=(3840, 2160), instruction="save", target=(0, 0, 9, 9))


def model(reply, **card_keys):
    """`reply` is a function of the view and the prompt, or the replies in order."""
    replies = None if callable(reply) else iter(reply)

    async def ask(view, prompt):
        said = reply(view, prompt) if replies is None else next(replies)
        return said if isinstance(said, Reply) else Reply(text=said)

    return Model(Card(name="m", backend="python", model="m", **card_keys), ask)


def attempt(condition, grounder, planner=None, item=ITEM, dataset=None):
    """The answer, and the trial with its steps."""
    trial = Trial(item, dataset or Dataset("d", Path(), [item]), grounder, planner)
    return asyncio.run(Combination(condition).answer(trial)), trial
