"""Cards, resize rules, and the processor time that a served model's request costs."""

import asyncio
import random
import time

import pytest

from hitbox.core.images import Picture
from hitbox.models.cards.loading import bundled_cards, load_card
from hitbox.models.cards.prompts import token_mismatch, write_prompt
from hitbox.models.frames.resize import DOWNSCALES
from support.attempts import card_for
from support.server import Server, completion
from support.services import message

ANSWERS = {"openai": completion("click(1, 2)"), "anthropic": message("click(1, 2)")}


def test_load_one_card(benchmark):
    benchmark(load_card, "qwen25vl,name=step2000,resize.max_pixels=1003520")


def test_load_every_card(benchmark):
    benchmark(lambda: [load_card(name) for name in bundled_cards()])


@pytest.mark.parametrize("name", DOWNSCALES)
def test_fit_4k(benchmark, name):
    benchmark(DOWNSCALES[name].fit, (3840, 2160))


@pytest.mark.parametrize("calls", [1000, 100_000])
def test_token_mismatch(benchmark, calls):
    benchmark(token_mismatch, load_card("qwen25vl"), [((1316, 728), 1280)] * calls)


# The thread's own time leaves out the test server, which shares the process.
@pytest.mark.benchmark(timer=time.thread_time)
@pytest.mark.parametrize("kilobytes", [70, 2000])
@pytest.mark.parametrize("backend", ANSWERS)
def test_32_requests(benchmark, backend, kilobytes):
    picture = Picture(random.Random(0).randbytes(kilobytes * 1000), "image/png", (1920, 1080))
    with Server(lambda request: ANSWERS[backend]) as server, asyncio.Runner() as runner:
        model = card_for(server.url, backend).create_backend()
        prompt = write_prompt(model.card, "Save", picture.size)

        async def together():
            await asyncio.gather(*(model.reply(picture, prompt) for _ in range(32)))
            server.requests.clear()

        benchmark.pedantic(lambda: runner.run(together()), rounds=5, warmup_rounds=1)
        runner.run(model.close())
