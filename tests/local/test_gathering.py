"""How local backends gather questions, and cope with failure and cancellation."""

import asyncio
import threading

import pytest

from hitbox.core.errors import FatalError, RequestError
from hitbox.core.images import Picture
from hitbox.models.backends import local
from hitbox.models.backends.base import Reply
from hitbox.models.cards.card import Card
from hitbox.models.cards.prompts import Prompt
from support.local_models import ask_together


class Echo(local.LocalBackend):
    """Repeats each question, but works only while `gate` is open."""

    def __init__(self):
        super().__init__(Card(name="echo", backend="ocr", model="echo-1"))
        self.log = []
        self.busy, self.gate = threading.Event(), threading.Event()
        self.gate.set()

    def load(self):
        self.log.append("load")

    def unload(self):
        self.log.append("unload")

    def answer(self, picture, prompts, abandoned):
        self.log.append((picture.data, "".join(prompt.after_image for prompt in prompts)))
        self.busy.set()
        while not self.gate.wait(0.01):
            if abandoned():
                return
        for prompt in reversed(prompts):
            text = prompt.after_image
            if text == "!":
                raise ZeroDivisionError
            yield prompt, RequestError("no") if text == "?" else Reply(text=text)


def picture(data=b"A"):
    return Picture(data, "image/png", (1, 1))


def prompts(letters):
    return [Prompt(after_image=letter, max_tokens=1) for letter in letters]


async def start(backend, data, letters):
    tasks = [asyncio.create_task(backend.reply(picture(data), each)) for each in prompts(letters)]
    await asyncio.sleep(0)
    return tasks


async def held_up(backend):
    """A question that keeps the only thread busy until the gate opens."""
    backend.gate.clear()
    tasks = await start(backend, b"A", "a")
    await asyncio.to_thread(backend.busy.wait)
    return tasks


def test_questions_that_wait_are_answered_by_picture_in_order_of_arrival():
    backend = Echo()

    async def ask():
        tasks = await held_up(backend)
        for data, letters in (b"B", "bc"), (b"C", "d"), (b"B", "eb"), (b"A", "f"):
            tasks += await start(backend, data, letters)
        backend.gate.set()
        return [reply.text for reply in await asyncio.gather(*tasks)]

    assert asyncio.run(ask()) == list("abcdebf")
    assert backend.log == ["load", (b"A", "a"), (b"B", "bce"), (b"C", "d"), (b"A", "f")]


def test_an_idle_backend_lingers_for_the_rest_of_a_pictures_questions(monkeypatch):
    monkeypatch.setattr(local, "LINGER_SECONDS", 1.0)
    backend = Echo()

    async def ask():
        tasks = await start(backend, b"A", "a")
        await asyncio.sleep(0.01)
        await asyncio.gather(*tasks, *await start(backend, b"A", "b"))

    asyncio.run(ask())
    assert backend.log == ["load", (b"A", "ab")]


def test_cancelled_questions_are_not_asked():
    backend = Echo()

    async def ask():
        await held_up(backend)
        dropped = await start(backend, b"B", "b") + await start(backend, b"C", "cd")
        kept = await start(backend, b"C", "de")
        for task in dropped:
            task.cancel()
        await asyncio.wait(dropped)
        backend.gate.set()
        return [reply.text for reply in await asyncio.gather(*kept)]

    assert asyncio.run(ask()) == ["d", "e"]
    assert backend.log == ["load", (b"A", "a"), (b"C", "de")]


def test_work_that_nobody_waits_for_stops_and_a_closed_backend_loads_again():
    backend = Echo()

    async def interrupt():
        [task] = await held_up(backend)
        task.cancel()
        await backend.close()  # would never return, since the gate stays shut

    asyncio.run(interrupt())
    backend.gate.set()
    assert ask_together(backend, picture(), prompts("b")) == [Reply(text="b")]
    assert backend.log == ["load", (b"A", "a"), "unload", "load", (b"A", "b")]


def test_a_failure_reaches_only_the_questions_that_it_left_unanswered():
    answers = ask_together(Echo(), picture(), prompts("a!b?"))
    kinds = [ZeroDivisionError, ZeroDivisionError, Reply, RequestError]
    assert [type(answer) for answer in answers] == kinds


def test_weights_that_cannot_load_stop_the_run_and_are_tried_once():
    class Broken(Echo):
        def load(self):
            super().load()
            raise OSError("header too large.\nA long explanation")

    backend = Broken()
    for _ in range(2):
        with pytest.raises(FatalError, match=r"^echo-1 cannot be loaded \(header too large\): .*$"):
            asyncio.run(backend.reply(picture(), *prompts("a")))
    assert backend.log == ["load"]
