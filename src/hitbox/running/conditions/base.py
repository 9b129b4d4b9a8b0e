"""A condition puts an item to a model in its own way, through a trial that traces every call."""

import bisect
import re
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

import msgspec

from hitbox.core.actions import Answer
from hitbox.core.errors import RequestError
from hitbox.core.geometry import Box, whole
from hitbox.datasets.item import Dataset, Item
from hitbox.models.backends.base import Backend, Reply
from hitbox.models.cards.card import Card
from hitbox.models.cards.prompts import Prompt, Steering, write_prompt
from hitbox.models.frames.view import View
from hitbox.models.replies import without_reasoning
from hitbox.models.replies.answers import HALF_A_DRAG, read_reply
from hitbox.runs.row import Step, StepRole
from hitbox.runs.run import Run, Traits

_READING = ("space", "order", "resize", "refusal", "answer", "drag_answer")
Ask = Callable[[View, Prompt], Awaitable[Reply]]
_BARE_ANSWER = re.compile(
    r""",?\ (?:and|with)\ nothing\ (?:else|more)
    |\ nothing\ but(?=\ )
    |(?:(?<=answer)|(?<=reply)|(?<=respond)|(?<=return)|(?<=output)|(?<=write)|(?<=give)|(?<=with))
        \ (?:only|just)(?=\ )
    |\bonly\ (?=answer|reply|respond|return|output)
    |\ ?\b(?:do\ not|don't|no)\ (?:\w+\ ){0,3}?(?:explain|explanations?|reasoning|other\ text)\b
        [^.{\n]{0,60}\.?""",
    re.IGNORECASE | re.VERBOSE,
)


class Model(NamedTuple):
    card: Card
    ask: Ask


@dataclass
class Trial:
    """One item is put to one model. A condition may change `screen`, `instruction` and `card`."""

    item: Item
    dataset: Dataset
    model: Model
    planner: Model | None = None
    vectors: bytes | None = None  # from the condition's `fit`
    steering: Steering | None = None
    marks: dict[str, Box] | None = None  # with these, a reply is read as a choice among them
    guidance: str = ""
    steps: list[Step] = field(default_factory=list)
    replies: list[Reply] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.screen = View.of(self.dataset.path_of(self.item.screenshot), self.item.size)
        self.instruction = self.item.instruction
        self.card = self.model.card.asking(self.item.action, self.dataset.offer_refusal)
        self._turns: list[int] = []
        self._asked: Counter[tuple[View, Prompt]] = Counter()

    def guide(self, guidance: str, **card_keys: Any) -> None:
        """Adds a paragraph to the prompt, and takes out any demand for a bare answer."""
        system, prompt = self.card.system, _BARE_ANSWER.sub("", self.card.prompt)
        self.card = msgspec.structs.replace(
            self.card, system=system and _BARE_ANSWER.sub("", system), prompt=prompt, **card_keys
        )
        self.guidance += f"\n\n{guidance}"

    def prompt(self, view: View, instruction: str | None = None) -> Prompt:
        size = self.card.sent_size(view.size)
        prompt = write_prompt(self.card, instruction or self.instruction, size, self.item.action)
        return msgspec.structs.replace(
            prompt, after_image=prompt.after_image + self.guidance, steering=self.steering
        )

    async def ground(self, view: View, prompt: Prompt | None = None) -> Answer:
        """Asks the model under test, and reads its reply in pixels of the screenshot."""
        if any(getattr(self.card, key) != getattr(self.model.card, key) for key in _READING):
            # The run stores one way to read a model, by which it is audited and rescored.
            raise RequestError(f"a condition may not change {', '.join(_READING)} in the card.")
        prompt = prompt or self.prompt(view)
        answer, reply = await self._look(view, prompt)
        if answer.reason == HALF_A_DRAG and self.card.drags_in_two_calls:
            # Such a model was trained to end its turn after each call.
            begun = f"{without_reasoning(reply).strip()}\n"
            answer, _ = await self._look(view, msgspec.structs.replace(prompt, prefill=begun))
        return answer

    async def _look(self, view: View, prompt: Prompt) -> tuple[Answer, str]:
        step = await self._call(self.model, "ground", view, prompt)
        shown = (step.region, step.sent_size, self.marks)
        answer = read_reply(self.card, step.reply, step.stop, *shown, self.item.action)
        step.point = answer.point
        return answer, step.reply

    async def consult(self, role: StepRole, view: View, prompt: Prompt) -> Step:
        assert self.planner, "a condition that consults the planner sets `needs_planner`"
        return await self._call(self.planner, role, view, prompt)

    def traced(self, answer: Answer | None) -> dict[str, Any]:
        """Returns a row's fields for the call that gave the answer, and the trace of any others."""
        looks = [step for step in self.steps if step.role == "ground"]
        if answer is None or not looks:
            return {"trace": tuple(self.steps) or None}
        step = next((look for look in reversed(looks) if look.point == answer.point), looks[-1])
        names = ("prompt", "region", "sent_size", "reply", "stop")
        trace = tuple(self.steps) if len(self.steps) > 1 else None
        return {name: getattr(step, name) for name in names} | {"trace": trace}

    async def _call(self, model: Model, role: StepRole, view: View, prompt: Prompt) -> Step:
        # Identical requests share one reply, but a model that samples is asked again on purpose.
        repeats = self._asked[view, prompt]
        self._asked[view, prompt] += 1
        if repeats and model.card.temperature != 0:
            prompt = msgspec.structs.replace(prompt, sample=repeats)
        turn = self._asked.total()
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
        # Calls that run side by side are traced in the order asked, which is how they are replayed.
        bisect.insort(self._turns, turn)
        self.steps.insert(self._turns.index(turn), step)
        self.replies.append(reply)
        return step


class Condition(msgspec.Struct, frozen=True, kw_only=True):
    """As it stands, this is `plain`. A subclass's fields are its settings: `reground:crop=768`."""

    traits: ClassVar[Traits] = Traits()
    combines: ClassVar[bool] = True  # with others, as in `blur+zoom`
    comes_first: ClassVar[bool] = False  # it would undo what another had done to the image
    reframes: ClassVar[bool] = False  # it changes the view's region or size, as a search does
    takes_drags: ClassVar[bool | None] = None  # None: unless it overrides `answer`
    needs_planner: ClassVar[bool] = False
    needs_hidden_states: ClassVar[bool] = False  # and a run from --steer-from to `fit` on

    @property
    def most_calls(self) -> int:
        """Returns the most that one item can cost beyond its `plain` call."""
        return 1

    def lacks(self, item: Item, dataset: Dataset) -> str | None:
        """Names what this item would need, such as "a distractor". Such an item is not planned."""
        return None

    def fit(self, backend: Backend, source: Run, scored: list[Dataset]) -> bytes:
        """Fits the `vectors` of each trial, once for each model, before the first item."""
        raise NotImplementedError

    def prepare(self, trial: Trial) -> None:
        """Changes what the model is shown or told."""

    async def answer(self, trial: Trial) -> Answer:
        """Gets the answer. Override it to ask more than once, or to change what was answered."""
        return await trial.ground(trial.screen)
