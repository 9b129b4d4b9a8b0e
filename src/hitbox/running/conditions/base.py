"""What a condition is, and what it has to work with."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

import msgspec

from hitbox.core.geometry import Box, Point, Region, Size, whole
from hitbox.datasets.item import Dataset, Item
from hitbox.models.backends.base import Reply, Stop
from hitbox.models.cards.card import Card
from hitbox.models.cards.prompts import Prompt, write_prompt
from hitbox.models.frames.spaces import Frame
from hitbox.models.frames.view import View
from hitbox.models.replies.answers import Answer, read_answer

Ask = Callable[[View, Prompt], Awaitable[Reply]]


class Step(msgspec.Struct, kw_only=True):
    """One call in a row's trace."""

    role: Literal["ground", "plan", "check"]
    region: Region  # the part of the screenshot that the view stands for
    sent_size: Size
    prompt: str
    reply: str
    stop: Stop = "end"
    point: Point | None = None
    note: str | None = None  # what the method made of the reply

    def frame(self, card: Card) -> Frame:
        return Frame(self.region, self.sent_size, card.space, card.order)


@dataclass(frozen=True)
class Model:
    card: Card
    ask: Ask


@dataclass
class Trial:
    """One item put to one model. Every call made through it is traced and counted."""

    item: Item
    dataset: Dataset
    model: Model
    planner: Model | None = None
    vectors: bytes | None = None  # fitted for `steer`
    steps: list[Step] = field(default_factory=list)
    replies: list[Reply] = field(default_factory=list)
    marks: dict[str, Box] | None = None  # a condition that draws marks records them here

    @property
    def screen(self) -> View:
        return View.of(self.dataset.root / self.item.screenshot, self.item.size)

    def prompt(self, view: View, instruction: str | None = None, **card_keys: Any) -> Prompt:
        """The card's prompt, by default for the item's instruction, with any keys replaced."""
        card = msgspec.structs.replace(self.model.card, **card_keys)
        return write_prompt(card, instruction or self.item.instruction, card.sent_size(view.size))

    async def ground(self, view: View, prompt: Prompt | None = None) -> Answer:
        """Ask the model under test, and read its reply in pixels of the screenshot."""
        step = await self._call(self.model, "ground", view, prompt or self.prompt(view))
        card = self.model.card
        answer = read_answer(step.reply, step.stop, step.frame(card), card.refusal)
        step.point = answer.point
        return answer

    async def consult(self, role: Literal["plan", "check"], view: View, prompt: Prompt) -> Step:
        assert self.planner, "a condition that consults the planner sets `needs_planner`"
        return await self._call(self.planner, role, view, prompt)

    async def _call(
        self, model: Model, role: Literal["ground", "plan", "check"], view: View, prompt: Prompt
    ) -> Step:
        reply = await model.ask(view, prompt)
        # Another screenshot, of another size, stands for the whole of this one.
        region = view.region if view.canvas == self.item.size else whole(self.item.size)
        step = Step(
            role=role,
            region=region,
            sent_size=model.card.sent_size(view.size),
            prompt=prompt.text,
            reply=reply.text,
            stop=reply.stop,
        )
        self.steps.append(step)
        self.replies.append(reply)
        return step


class Condition(msgspec.Struct, frozen=True, kw_only=True):
    """A way to turn an item into an answer. Its fields are its settings: `reground:crop=768`."""

    needs_planner: ClassVar[bool] = False
    needs_hidden_states: ClassVar[bool] = False

    @property
    def most_calls(self) -> int:
        """The most that one item can cost beyond its `plain` call."""
        return 1

    def lacks(self, item: Item, dataset: Dataset) -> str | None:
        """What this item would need, such as "a distractor". Such an item is not planned."""
        return None

    async def answer(self, trial: Trial) -> Answer:
        raise NotImplementedError


class Plain(Condition, frozen=True):
    """The screenshot and the instruction as they are."""

    async def answer(self, trial: Trial) -> Answer:
        return await trial.ground(trial.screen)
