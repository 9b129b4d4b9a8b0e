"""Answers a model that looks before it clicks, with a vendor's computer tool. No click is made."""

import asyncio
from abc import abstractmethod
from itertools import takewhile
from typing import Any, TypeVar

import msgspec
from PIL import Image

from hitbox.core.errors import RequestError, Tokens
from hitbox.core.geometry import Box, Size, intersection, whole
from hitbox.core.images import Picture, encode
from hitbox.core.text import count
from hitbox.models.backends.base import Reply, Shrunk
from hitbox.models.backends.served.backend import Body, ServedBackend, Turn
from hitbox.models.backends.served.endings import Act
from hitbox.models.cards.prompts import MOST_IMAGES_IN_A_TURN, Prompt, computer_tool

N = TypeVar("N", int, float)
_MOVES = ("move", "mouse_move")
_PRESSES = ("click", "left_click", "left_mouse_down")
# These leave the screen as it is. The first action of any other kind is the model's answer.
_LOOKS = ("screenshot", "zoom", "wait", "cursor_position", *_MOVES)
_SKIPPED = "Not executed: an earlier computer action in this turn failed."  # the API's set text


class ActionError(Exception):
    """An action cannot be done. The message is for the model."""


Result = Picture | str | ActionError


class Screen:
    """The screen never changes, and has a pointer."""

    def __init__(self, picture: Picture, drags: bool = False) -> None:
        self.picture = picture
        self._drags = drags
        self._pointer = [0, 0]
        self._gesture: list[Act] = []  # the acts so far that a drag may go on from

    @property
    def is_pressed(self) -> bool:
        """Tells whether there was a click or a press, which is the answer if no drag follows."""
        return any(act.name in _PRESSES for act in self._gesture)

    def written(self, *last: Act) -> str:
        """Writes the answer, after the acts that began it."""
        is_part = self.is_pressed or any("drag" in act.name for act in last)
        return "\n".join(map(str, [*(self._gesture if is_part else ()), *last]))

    def answer_in(self, acts: tuple[Act, ...]) -> tuple[tuple[Act, ...], Act | None]:
        """Returns the looks that begin a batch, and the act after them, if there is one."""
        looks = tuple(takewhile(self._goes_on_after, acts))
        for move in (act for act in looks if act.name == "mouse_move"):
            self._pointer = _numbers(move, "coordinate", tuple[int, int]) or self._pointer
        match acts[len(looks) :]:
            case ():
                return looks, None
            case (first, *_) if self._drags:
                return looks, first
            case (Act("left_mouse_down"), Act("left_mouse_up"), *_):
                return looks, Act("left_click", {"coordinate": self._pointer})
            case (Act(name, dict(given)), *_) if name.endswith("_click") and "x" not in given:
                # Claude's click has no coordinate if it is where the pointer stands.
                return looks, Act(name, {"coordinate": self._pointer, **given})
        return looks, acts[len(looks)]

    def _goes_on_after(self, act: Act) -> bool:
        """A drag may take several acts and turns, so each that could begin one is kept."""
        again = act.name in _PRESSES and any(each.name == act.name for each in self._gesture)
        if self._drags and act.call_id and act.name in (*_MOVES, *_PRESSES) and not again:
            self._gesture.append(act)
            return True
        return bool(act.call_id) and act.name in _LOOKS

    async def results(self, looks: tuple[Act, ...]) -> list[Result]:
        results: list[Result] = []
        for act in looks:
            try:
                results.append(await self._result(act, results))
            except ActionError as error:
                skipped = len(looks) - len(results) - 1
                return [*results, error, *[ActionError(_SKIPPED)] * skipped]
        return results

    async def _result(self, act: Act, earlier: list[Result]) -> Picture | str:
        images = sum(isinstance(each, Picture) for each in earlier)
        match act.name:
            case "screenshot" | "zoom" if images == MOST_IMAGES_IN_A_TURN:
                raise ActionError(f"One turn may ask for {images} images at most.")
            case "screenshot":
                return self.picture
            case "zoom":
                return await self._zoom(_numbers(act, "region", Box))
            case "cursor_position":
                return "X={},Y={}".format(*self._pointer)
        return "OK"

    async def _zoom(self, corners: list[Any] | None) -> Picture:
        picture = self.picture
        region = corners and intersection(tuple(corners), whole(picture.size))
        if not region:
            raise ActionError(f"The region must be [x0, y0, x1, y1], within {whole(picture.size)}.")
        source = await picture.source() if isinstance(picture, Shrunk) else picture
        return await asyncio.to_thread(_enlarged, source, region, picture.size)


def _numbers(act: Act, name: str, kind: Any) -> list[Any] | None:
    try:
        return list(msgspec.convert(act.arguments.get(name), kind, strict=False))
    except ValueError:
        return None


def _enlarged(source: Picture, region: Box, screen: Size) -> Picture:
    """Fits a region into the screen's size, which the vendor is known to take as it is."""
    left, top, right, bottom = region
    scale = min(screen[0] / (right - left), screen[1] / (bottom - top))
    size = (max(round((right - left) * scale), 1), max(round((bottom - top) * scale), 1))
    across, down = (full / sent for full, sent in zip(source.size, screen, strict=True))
    inside = (left * across, top * down, right * across, bottom * down)
    box = intersection(inside, whole(source.size))  # a product may round past the edge
    return encode(source.open().resize(size, Image.Resampling.LANCZOS, box))


class ComputerBackend(ServedBackend):
    """Without a computer tool in the card, it asks once, as any other backend does."""

    @abstractmethod
    async def follow_up(self, turn: Turn, screen: Screen) -> list[Body]:
        """Returns what a turn of looks adds to the conversation: itself, and then its results."""

    def tools(self, prompt: Prompt) -> list[Body]:
        """A planner is asked for words, so it gets no computer."""
        computer = computer_tool(self.card.tools)
        return [tool for tool in self.card.tools if prompt.turns or tool is not computer]

    async def reply(self, picture: Picture, prompt: Prompt) -> Reply:
        if not prompt.turns:
            return await super().reply(picture, prompt)
        replies: list[Reply] = []
        try:
            last = await self._converse(Screen(picture, bool(prompt.drags)), prompt, replies)
        except RequestError as error:
            bills = [*map(_tokens, replies), *([error.billed] if error.billed else [])]
            error.billed = _added(bills) if bills else None
            raise
        # A price can depend on a request's length, so each turn has its own.
        cost = _total([each.cost_under(self.card) for each in replies])
        tokens = _added([*map(_tokens, replies)])
        return Reply.using(
            tokens, text=last.text, stop=last.stop, served_as=last.served_as, cost=cost
        )

    async def _converse(self, screen: Screen, prompt: Prompt, replies: list[Reply]) -> Reply:
        """Returns the last of `replies`, with the whole conversation as its text."""
        since: list[Body] = []
        while True:
            turn = await self.turn(screen.picture, prompt, since)
            reply, acts = turn.reply, turn.said.acts
            on_the_way = [each.text for each in replies]
            replies.append(reply)
            if reply.stop != "end" or not (acts or screen.is_pressed):
                return _after(on_the_way, reply)
            looks, answer = screen.answer_in(acts)
            if answer:
                on_the_way += [turn.said.words or "", *map(str, looks)]
                return _after(on_the_way, reply, text=screen.written(answer))
            if screen.is_pressed and not acts:
                return _after([*on_the_way, reply.text], reply, text=screen.written())
            if len(replies) == prompt.turns:
                note = f"[No answer in {count(len(replies), 'turn')}: raise the card's max_turns.]"
                return _after([*on_the_way, reply.text], reply, text=note, stop="length")
            since += await self.follow_up(turn, screen)


def _after(on_the_way: list[str], reply: Reply, **changes: Any) -> Reply:
    """What came before the answer is written as a thought, in which the parser seeks no click."""
    reply = msgspec.structs.replace(reply, **changes)
    thought = "\n".join(filter(None, on_the_way))
    text = f"<think>\n{thought}\n</think>\n{reply.text}" if thought else reply.text
    return msgspec.structs.replace(reply, text=text)


def _tokens(reply: Reply) -> Tokens:
    cache = (reply.cached_tokens, reply.cache_write_tokens)
    return Tokens(reply.input_tokens, reply.output_tokens, *cache)


def _added(bills: list[Tokens]) -> Tokens:
    return Tokens._make(_total(list(counts)) for counts in zip(*bills, strict=True))


def _total(parts: list[N | None]) -> N | None:
    """If a part is unknown, so is the sum, and --max-cost then charges the most for it."""
    return None if None in parts else sum(part or 0 for part in parts)
