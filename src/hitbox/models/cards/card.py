"""A card holds, as data, all that decides a model's score."""

import datetime
import enum
import math
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self, get_type_hints

import msgspec
from msgspec import Meta

from hitbox.core.actions import ActionName
from hitbox.core.errors import unknown
from hitbox.core.geometry import Size
from hitbox.core.text import size_name
from hitbox.models.frames.resize import DOWNSCALES, Resize, rule_of
from hitbox.models.frames.spaces import SPACES, Order, Space
from hitbox.models.replies import answer_of, form_fault
from hitbox.models.replies.forms import drag_form_fault

if TYPE_CHECKING:
    from hitbox.models.backends.base import Backend

Text = Annotated[str, Meta(min_length=1)]
Positive = Annotated[int, Meta(ge=1)]
TokenLimit = Annotated[int, Meta(ge=1, le=1_000_000)]
Temperature = Annotated[float, Meta(ge=0, le=2)]
Price = Annotated[float, Meta(ge=0, le=1e6)]
REFUSAL = "NOT_FOUND"  # unless a card has a word of its own
PROMPT = "{image}Find this on the screenshot: {instruction}\nAnswer as click(x, y)."
DRAG_KEYS = ("drag_system", "drag_prompt", "drag_answer")
HIDDEN = "***"
_PLACEHOLDERS = ("image", "instruction", "width", "height")
_SMALLEST_USEFUL_CAP = 100_000  # pixels: about 420 by 240


class About(enum.Enum):
    """A key is annotated with what it is about, where that decides how it is treated."""

    PACE = "how fast replies come and what they cost: a resumed run or a shard may change it"
    PLACE = "where the model runs: shards may differ in it"
    SERVER = "one server: it is dropped when the card is pointed at another"
    WEIGHTS = "one model: it is not inherited by another"
    LOADING = "how weights are loaded in this process: a server's card may hold it, unread"
    REQUEST = "what goes to the model beside the image and the prompt"


class Prices(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Prices are in US dollars for a million tokens."""

    input: Price
    """The price of a million input tokens."""
    output: Price
    """The price of a million output tokens."""
    cached_input: Price | None = None
    """The price of a million tokens read from the prompt cache."""
    cache_write: Price | None = None
    """The price of a million tokens written to the prompt cache."""


class Axes(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A model may use another space or order for a prompt that is not its card's."""

    space: Space | None = None
    """The coordinate space under that prompt."""
    order: Order | None = None
    """The axis order under that prompt."""


class Card(msgspec.Struct, frozen=True, kw_only=True):
    """Every card has these keys. Each backend declares its own keys and traits in a subclass.

    The string under each key is its entry in the reference: run `make docs` after a change.
    """

    served: ClassVar[bool] = False  # requests leave the process, so they are limited and billed
    served_by: ClassVar[str | None] = None  # the backend that takes over when given a base_url
    uses_gpus: ClassVar[bool] = False
    has_hidden_states: ClassVar[bool] = False
    declines_unasked: ClassVar[bool] = False  # it needs no prompt to say that nothing fits
    drags_unasked: ClassVar[bool] = False  # its `prompt` serves for drags too
    reads_only_prompt: ClassVar[bool] = False  # so the keys about a REQUEST are refused

    name: Text
    """The name in results and reports. If you give none, it is the file's name, or else `model`."""
    backend: Text
    """How the model is called: one of the backends below, or one that a package adds."""
    model: Text
    """The model's name on the server, a Hub id, a folder, or `module:function`."""
    space: Space = "pixel"
    """The coordinate space of the replies, such as `pixel` or `thousand`, or the size of a grid."""
    order: Order = "xy"
    """The order of the numbers in a reply."""
    resize: Resize | str | None = None
    """How the image is resized before it is sent: a rule's name, or the keys below."""
    under_paper_prompt: Axes | None = None
    """How to read replies under `--prompt=paper`, if the model then answers differently."""

    system: Annotated[str | None, About.REQUEST] = None
    """The system prompt."""
    prompt: str = PROMPT
    """The user's message. It must hold `{instruction}`, unless `system` does."""
    prefill: Annotated[str | None, About.REQUEST] = None
    """Text that starts the model's reply. The model continues from it."""
    answer: str | None = None
    """The form of a reply, prefill included. With the default prompt it is `click({x}, {y})`."""
    drag_system: Annotated[str | None, About.REQUEST] = None
    """The system prompt for a drag. If it is unset, `system` is used."""
    drag_prompt: str | None = None
    """The user's message for a drag. A card with its own `prompt` needs this key to drag."""
    drag_answer: str | None = None
    """The form of a drag's reply. If it is unset, it is `drag({x}, {y}, {x2}, {y2})`."""
    tools: Annotated[list[dict[str, Any]], About.REQUEST] = []
    """Tool schemas in the backend's own format. A tool call is added to the reply as JSON."""
    refusal: Text = REFUSAL
    """What the model should say when nothing on the screen fits the instruction."""
    offer_refusal: bool | None = None
    """Whether the prompt tells the model how to refuse. If it is unset, the dataset decides."""
    temperature: Annotated[Temperature | None, About.REQUEST] = 0.0
    """The sampling temperature. With `null`, none is sent."""
    max_tokens: Annotated[TokenLimit, About.REQUEST] = 256
    """The token limit of a reply, reasoning included. A reply that reaches it is `invalid`."""

    concurrency: Annotated[int, Meta(ge=1, le=4096), About.PACE] = 32
    """The most requests in flight at one time, over all workers."""
    retries: Annotated[int, Meta(ge=0, le=1000), About.PACE] = 8
    """How many times a failed request is tried again."""
    timeout: Annotated[float, Meta(gt=0, le=86_400), About.PACE] = 120.0
    """The seconds to wait for each attempt."""
    prices: Annotated[Prices | None, About.PACE, About.WEIGHTS] = None
    """Your own prices, in US dollars."""
    image_tokens: Positive | None = None
    """For cost estimates: the tokens of one image, if every image costs the same."""
    image_token_factor: Annotated[float, Meta(gt=0, le=1000)] = 1.0
    """For cost estimates: a multiplier for the image tokens that the resize rule counts."""

    confirmed: bool | None = None
    """Whether the model's publisher states its coordinate convention. A run warns if `false`."""
    tested: Annotated[bool, About.WEIGHTS] = False
    """Whether the card has run against real weights or the real service."""
    retires: Annotated[datetime.date | None, About.SERVER, About.WEIGHTS] = None
    """The day when the vendor retires the model. From that day, a run warns."""
    needs: str | None = None
    """Anything else that the model needs, for `hitbox models` to show."""

    def create_backend(self) -> "Backend":
        """Imports the backend's libraries, which loading a card must not."""
        raise NotImplementedError

    @classmethod
    @cache
    def annotations(cls) -> list[tuple[str, object]]:
        hints = get_type_hints(cls, include_extras=True).items()
        return [(key, each) for key, hint in hints for each in getattr(hint, "__metadata__", ())]

    @classmethod
    def takes(cls) -> set[str]:
        """Names the keys that a card of this backend may set."""
        requests = {key for key, subject in cls.annotations() if subject is About.REQUEST}
        return set(cls.__struct_fields__) - (requests if cls.reads_only_prompt else set())

    @property
    def window(self) -> int:
        """Returns how many cases to keep under way, so that the model never waits for a picture."""
        return 2 * self.concurrency if self.served else 128

    @property
    def retired(self) -> bool:
        return self.retires is not None and self.retires <= datetime.date.today()

    @property
    def can_refuse(self) -> bool:
        """Tells whether the model is told how to say that nothing on the screen fits."""
        return self.offer_refusal or self.refusal in f"{self.system}{self.prompt}{self.tools}"

    @property
    def can_drag(self) -> bool:
        return self.drag_prompt is not None

    @property
    def drags_in_two_calls(self) -> bool:
        """Tells whether a drag begins with a move, after which the model can be made to go on."""
        in_two = "move" in (self.drag_answer or "").lower()
        return in_two and not (self.reads_only_prompt or self.most_turns)

    def asking(self, action: ActionName, offer_refusal: bool = False) -> Self:
        """Returns the card as it asks for an action, on a dataset that may offer the refusal."""
        card = self
        if action == "drag" and self.drag_prompt:
            begins_a_click = self.prefill and answer_of(self.prefill)
            card = msgspec.structs.replace(
                self,
                system=self.drag_system or self.system,
                prompt=self.drag_prompt,
                prefill=None if begins_a_click else self.prefill,
                drag_system=None,
                drag_prompt=None,  # so that a later change to `prompt` holds
            )
        if not offer_refusal or card.offer_refusal is not None or card.can_refuse:
            return card
        # A function that is given the bare instruction has its own way: it returns None.
        bare = card.prompt.replace("{image}", "").strip() == "{instruction}"
        return msgspec.structs.replace(card, offer_refusal=not (bare and card.declines_unasked))

    @property
    def most_turns(self) -> int | None:
        """Returns how often a model with a computer tool may be asked, or None without one."""
        return None

    def token_limit(self, asked: int) -> int | None:
        """Returns the limit that the model really gets, if any, when a prompt asks for this one."""
        return asked

    def sent_size(self, size: Size) -> Size:
        """Returns the size at which an image of `size` goes to the model."""
        return rule_of(self.resize).fit(size) if self.resize else size

    def public(self) -> dict[str, Any]:
        """Returns the card as a run folder records it, with nothing secret."""
        return dict(msgspec.json.decode(msgspec.json.encode(self)))

    def secrets(self) -> list[str]:
        """Returns the values to strike out of every message and reply."""
        return []

    def requirements(self) -> list[str]:
        """Lists what `hitbox models` says that the backend needs."""
        return []

    def fingerprint(self) -> str | None:
        """Returns a mark of the weights, if they can be seen, so that --resume notices new ones."""
        return None

    def tidied(self) -> Self:
        """Returns the card with what people paste into it cut down to what the backend takes."""
        return self

    def frame_faults(self) -> Iterator[str]:
        if isinstance(self.space, str):
            if self.space not in SPACES:
                yield unknown("space", self.space, SPACES)
        elif not 0 < self.space < math.inf:
            yield f"space is {self.space:g}: give the size of the grid, such as 999."
        if isinstance(self.resize, str) and self.resize not in DOWNSCALES:
            yield unknown("resize rule", self.resize, DOWNSCALES)

    def faults(self) -> Iterator[str]:
        """Yields what the types cannot refuse. Take only the first: later checks rely on it."""
        yield from self.frame_faults()
        yield from _prompt_faults(self, "prompt")
        if self.can_drag:
            yield from _prompt_faults(self.asking("drag"), "drag_prompt")
        if self.drag_answer is not None and (fault := drag_form_fault(self.drag_answer)):
            yield fault
        if self.answer is not None and (fault := form_fault(self.answer)):
            yield fault
        try:
            msgspec.json.encode(self)
        except (TypeError, ValueError):
            yield "a key or a value cannot be written as JSON: put it in quotes."
        if re.search(r"[\x00-\x1f\x7f-\x9f]", self.name):
            yield "name holds a control character: take it out."

    def warnings(self) -> list[str]:
        found = []
        cap = self.resize.max_pixels if isinstance(self.resize, Resize) else None
        if cap and cap < _SMALLEST_USEFUL_CAP:
            shrunk = size_name(self.sent_size((1920, 1080)))
            found.append(
                f"resize.max_pixels is {cap:,}, which shrinks 1920x1080 to {shrunk}: "
                "it counts pixels, so multiply a number of tokens by the factor squared."
            )
        if self.confirmed is False:
            found.append(
                "its publisher does not confirm the card's coordinate convention: "
                "check it with `hitbox calibrate`."
            )
        if self.retired:
            found.append(f"its vendor retired it on {self.retires}: choose a current model.")
        return [f"{self.name}: {warning}" for warning in found]


def _prompt_faults(card: Card, key: str) -> Iterator[str]:
    system = card.system or ""
    # Other words in braces stay: a publisher's prompt may show `{x}` as a part of the answer.
    for word in re.findall(r"\{ *(\w+) *\}", f"{system} {card.prompt}"):
        meant = [name for name in _PLACEHOLDERS if _resembles(word, name)]
        if meant and word not in _PLACEHOLDERS:
            yield f"{{{word}}} is not a placeholder: did you mean {{{meant[0]}}}?"
    if "{instruction}" not in system + card.prompt:
        yield f"the {key} has no {{instruction}}: put it where the item's words belong."
    if card.prompt.count("{image}") > 1 or "{image}" in system:
        yield f"{{image}} belongs in {key}, once: take out the other."


def _resembles(word: str, placeholder: str) -> bool:
    last = word.lower().rpartition("_")[2]  # as in a publisher's {screen_width}
    return SequenceMatcher(None, last, placeholder).ratio() > 0.75
