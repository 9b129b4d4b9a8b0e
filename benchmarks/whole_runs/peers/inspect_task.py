"""The same work as an Inspect AI task: ask, read the click, and test it against the box."""

import asyncio
import json
import re
from pathlib import Path

import resizing
from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageUser, ContentImage, ContentText
from inspect_ai.scorer import Score, accuracy, scorer
from inspect_ai.solver import generate, solver


@scorer(metrics=[accuracy()])
def in_box():
    async def score(state, target):
        x, y = map(float, re.findall(r"\d+", state.output.completion))
        x1, y1, x2, y2 = state.metadata["box"]
        return Score(value=int(x1 <= x <= x2 and y1 <= y <= y2))

    return score


@solver
def resize(paths):
    pictures = resizing.start(paths)

    async def solve(state, generate):
        encoded = await asyncio.wrap_future(pictures[state.metadata["path"]])
        state.messages[0].content.insert(0, ContentImage(image=f"data:image/png;base64,{encoded}"))
        return state

    return solve


def sample(folder, item):
    path = str(folder / item["screenshot"])
    image = [] if resizing.WANTED else [ContentImage(image=path)]
    message = ChatMessageUser(content=[*image, ContentText(text=item["instruction"])])
    return Sample([message], metadata={"box": item["target"], "path": path})


@task
def grounding(folder):
    lines = (Path(folder) / "items.jsonl").read_text().splitlines()
    samples = [sample(Path(folder), json.loads(line)) for line in lines]
    steps = [resize([each.metadata["path"] for each in samples])] if resizing.WANTED else []
    return Task(samples, solver=[*steps, generate()], scorer=in_box())
