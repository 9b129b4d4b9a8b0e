"""The keys of a card."""

import datetime
import os
import re
from typing import Annotated, Any, Literal
from urllib.parse import quote_plus, unquote, urlsplit

import msgspec
from msgspec import Meta

from hitbox.core.geometry import Size
from hitbox.models.frames.resize import Resize, rule_of
from hitbox.models.frames.spaces import Order, Space

Text = Annotated[str, Meta(min_length=1)]
Price = Annotated[float, Meta(ge=0, le=1e6)]

REFUSAL = "NOT_FOUND"  # unless a card has a word of its own
HIDDEN = "***"
_VENDOR_URLS = {"openai": "https://api.openai.com/v1", "anthropic": "https://api.anthropic.com"}
_SHORTEST_SECRET = 6  # to strike out "1" or "true" would only garble a message
_SMALLEST_USEFUL_CAP = 100_000  # pixels: about 420 by 240


class Prices(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """US dollars for a million tokens."""

    input: Price
    output: Price
    cached_input: Price | None = None
    cache_write: Price | None = None


class Reading(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How a model answers another prompt than its card's, where that differs."""

    space: Space | None = None
    order: Order | None = None


class Card(msgspec.Struct, frozen=True, kw_only=True):
    name: Text
    backend: Literal["ocr", "openai", "anthropic", "transformers", "python"]
    model: Text

    space: Space = "pixel"
    order: Order = "xy"
    resize: Resize | str | None = None
    under_paper_prompt: Reading | None = None

    system: str | None = None
    prompt: str = "{image}Find this on the screenshot: {instruction}\nAnswer as click(x, y)."
    prefill: str | None = None
    tools: list[dict[str, Any]] = []  # in the backend's own format
    refusal: Text = REFUSAL  # what the model says when nothing on the screen fits
    offer_refusal: bool = False  # add a sentence to the prompt that asks for it
    temperature: Annotated[float, Meta(ge=0, le=2)] | None = 0.0  # None: not sent
    max_tokens: Annotated[int, Meta(ge=1, le=1_000_000)] = 256

    base_url: str | None = None
    api_key_env: str | None = None
    headers: dict[str, str] = {}
    headers_env: dict[str, str] = {}  # a header's name, and the variable that holds its value
    query: dict[str, str] = {}
    proxy: str | None = None
    extra_body: dict[str, Any] = {}  # a null takes a field out of the request
    max_tokens_field: Literal["max_tokens", "max_completion_tokens"] = "max_tokens"
    image_detail: Literal["auto", "low", "high", "original"] | None = None
    cache_image: bool | None = None  # None: yes for `anthropic`, no for `openai`
    concurrency: Annotated[int, Meta(ge=1, le=4096)] = 32
    retries: Annotated[int, Meta(ge=0, le=1000)] = 8
    timeout: Annotated[float, Meta(gt=0, le=86_400)] = 120.0
    prices: Prices | None = None
    image_tokens: Annotated[int, Meta(ge=1)] | None = None  # where every image costs the same
    image_token_factor: Annotated[float, Meta(gt=0, le=1000)] = 1.0  # billed, to the rule's count

    device: str | None = None
    dtype: str = "auto"
    trust_remote_code: bool = False
    revision: str | None = None
    processor: dict[str, Any] = {}  # options for the checkpoint's processor
    batch_size: Annotated[int, Meta(ge=1)] | None = None  # None: as many as memory holds

    confirmed: bool | None = None  # whether the model's publisher states its convention
    tested: bool = False  # whether the card has run against real weights or the real service
    retires: datetime.date | None = None
    needs: str | None = None  # beyond what the backend needs

    @property
    def served(self) -> bool:
        return self.backend in _VENDOR_URLS

    @property
    def url(self) -> str:
        """Where a served model's requests go."""
        return self.base_url or _VENDOR_URLS[self.backend]

    @property
    def variables(self) -> list[str]:
        """The names of the environment variables that hold the card's keys."""
        return [name for name in (self.api_key_env, *self.headers_env.values()) if name]

    @property
    def retired(self) -> bool:
        return self.retires is not None and self.retires <= datetime.date.today()

    @property
    def can_refuse(self) -> bool:
        """Whether the model is told how to say that nothing on the screen fits."""
        return self.offer_refusal or self.refusal in f"{self.system}{self.prompt}{self.tools}"

    def sent_size(self, size: Size) -> Size:
        """The size at which an image of `size` goes to the model."""
        return rule_of(self.resize).fit(size) if self.resize else size

    def public(self) -> dict[str, Any]:
        """The card as a run folder records it, with nothing secret."""
        shown = msgspec.structs.replace(
            self,
            base_url=self.base_url and without_login(self.base_url),
            proxy=self.proxy and without_login(self.proxy),
            headers=dict.fromkeys(self.headers, HIDDEN),
            query=dict.fromkeys(self.query, HIDDEN),
            extra_body=self.extra_body | dict.fromkeys(_keys_in(self.extra_body), HIDDEN),
        )
        return dict(msgspec.json.decode(msgspec.json.encode(shown)))

    def secrets(self) -> list[str]:
        """Values to strip from any message, the longest first, since one may hold another."""
        values = [os.environ.get(name, "").strip() for name in self.variables]
        values += [*_secret_values(self.headers), *_keys_in(self.extra_body).values()]
        values += [value.rpartition(" ")[2] for value in values]  # the token of "Bearer TOKEN"
        values += [form for key in _secret_values(self.query) for form in (key, quote_plus(key))]
        for url in map(urlsplit, (self.base_url or "", self.proxy or "")):
            login = url.password or url.username or ""
            values += [login, unquote(login)]
        found = {value for value in values if len(value) >= _SHORTEST_SECRET}
        return sorted(found, key=lambda value: (-len(value), value))

    def warnings(self) -> list[str]:
        found = []
        cap = self.resize.max_pixels if isinstance(self.resize, Resize) else None
        if cap and cap < _SMALLEST_USEFUL_CAP:
            width, height = self.sent_size((1920, 1080))
            found.append(
                f"resize.max_pixels is {cap:,}, which shrinks 1920x1080 to {width}x{height}: "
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


def _secret_values(fields: dict[str, str]) -> list[str]:
    """Not a team's name or a version, which a reply may hold too."""
    named = re.compile("auth|code|cookie|cred|key|pass|secret|sig|token", re.IGNORECASE)
    return [value for name, value in fields.items() if named.search(name) or len(value) >= 20]


def _keys_in(body: dict[str, Any]) -> dict[str, str]:
    """Gateways such as LiteLLM take a key in the body. An `eos_token` is none."""
    named = re.compile("(key|secret|password|(access|api|auth|session).?token|^token)$", re.I)
    return {name: text for name, text in body.items() if named.search(name) and type(text) is str}


def without_login(url: str) -> str:
    parts = urlsplit(url)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
