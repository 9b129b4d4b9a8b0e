"""Rows of simulated models, read as a card says, for the frame audit to judge."""

import random

from hitbox.core.geometry import centre, whole
from hitbox.datasets.item import Item
from hitbox.models.cards.loading import stored_card
from hitbox.models.frames.spaces import Frame
from hitbox.models.replies.answers import read_answer
from hitbox.runs.row import row_for

PIXELS = {"space": "pixel", "order": "xy"}


def simulate(model, card=PIXELS, screens=71, each=14, sizes=((1920, 1080),), box=(80, 28), seed=0):
    """`model(item, rng)` returns a reply."""
    rng = random.Random(seed)
    rows = []
    for screen in range(screens):
        size = sizes[screen % len(sizes)]
        sent = stored_card("m", card, "run.json").sent_size(size)
        frame = Frame(whole(size), sent, card["space"], card["order"])
        for number in range(each):
            across, down = (side * rng.uniform(0.6, 1.4) for side in box)
            x, y = rng.uniform(0, size[0] - across), rng.uniform(0, size[1] - down)
            item = Item(
                id=f"{screen}-{number}",
                screenshot=f"{screen}.png",
                size=size,
                instruction="it",
                target=(x, y, x + across, y + down),
            )
            reply = model(item, rng)
            row = row_for(item, "m", "d", "plain", reply=reply, region=frame.region, sent_size=sent)
            rows.append(row.judged(read_answer(reply, "end", frame)))
    return rows


def clicker(extent=None, order="xy", accuracy=0.6, noise=3):
    """Answers on axes that run to `extent`: two numbers, or a function of the screen's size."""

    def model(item, rng):
        if rng.random() < accuracy:
            point = [rng.gauss(side, noise) for side in centre(item.target)]
        else:
            point = [rng.uniform(0, side) for side in item.size]
        far = extent(item.size) if callable(extent) else extent or item.size
        x, y = (at * new / old for at, new, old in zip(point, far, item.size, strict=True))
        return f"click({x:.4g}, {y:.4g})" if order == "xy" else f"[{y:.4g}, {x:.4g}]"

    return model
