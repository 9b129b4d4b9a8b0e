"""The same work as an lmms-eval task. It is given paths, which is its quickest way."""

import os
import re
from functools import cache
from pathlib import Path

import resizing
from lmms_eval.protocol import ChatMessages


@cache
def start_resizing():
    """It would encode each image again, on one thread, so its encoder is replaced."""
    paths = sorted(Path(os.environ["ITEMS_FOLDER"]).glob("*.png"), key=lambda path: int(path.stem))
    pictures = resizing.start(paths)
    ChatMessages.encode_image = lambda self, path, *settings: pictures[path].result()


def visual(item):
    if resizing.WANTED:
        start_resizing()
    return [f"{os.environ['ITEMS_FOLDER']}/{item['screenshot']}"]


def text(item, lmms_eval_specific_kwargs=None):
    return item["instruction"]


def score(item, replies):
    x, y = map(float, re.findall(r"\d+", replies[0]))
    x1, y1, x2, y2 = item["target"]
    return {"accuracy": int(x1 <= x <= x2 and y1 <= y <= y2)}
