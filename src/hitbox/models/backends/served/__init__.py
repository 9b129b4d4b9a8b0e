"""These backends ask a server. Their cards are here, so that loading one imports no SDK."""

import base64
import os
import re
from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Literal, Self
from urllib.parse import parse_qsl, quote_plus, unquote, urlsplit

import msgspec

from hitbox.core.errors import UsageError, unknown
from hitbox.models.backends.base import Backend
from hitbox.models.backends.served import secrecy
from hitbox.models.backends.served.endings import count_in
from hitbox.models.cards.card import About, Card
from hitbox.models.cards.prices import TERMS, VENDORS, Listing
from hitbox.models.cards.prompts import computer_tool

Detail = Literal["auto", "low", "high", "original"]
_LIMITS = ("max_tokens", "max_completion_tokens", "max_output_tokens")
_VENDOR_AT = {host: vendor for vendor, host in VENDORS.items() if host}


class ServedCard(Card, frozen=True, kw_only=True):
    served: ClassVar[bool] = True
    vendor_url: ClassVar[str]
    endings: ClassVar[tuple[str, ...]] = ("/chat/completions",)  # that the SDK adds to a base_url
    conversation: ClassVar[str] = "messages"  # the field of a request that holds its turns

    base_url: Annotated[str | None, About.PLACE] = None
    """The server's address. If it is unset, the vendor's API is used, and a key is required."""
    api_key_env: Annotated[str | None, About.PACE, About.SERVER] = None
    """The name of the environment variable that holds the API key."""
    headers: Annotated[dict[str, str], About.PLACE, About.SERVER] = {}
    """HTTP headers to send with each request."""
    headers_env: Annotated[dict[str, str], About.SERVER] = {}
    """HTTP headers with secret values. Give the name of the variable that holds each value."""
    query: Annotated[dict[str, str], About.PLACE, About.SERVER] = {}
    """Query parameters to send with each request."""
    proxy: Annotated[str | None, About.PLACE, About.SERVER] = None
    """The address of an HTTP proxy."""
    extra_body: dict[str, Any] = {}
    """More fields for the request's body. A `null` value removes that field from the request."""
    cache_image: bool | None = None
    """Whether to ask the vendor to cache the screenshot. If unset, only `anthropic` does."""
    priced_by: Annotated[str | None, About.PACE, About.WEIGHTS] = None
    """The vendor whose listed prices apply. If it is unset, the server's address decides."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.public()})"

    @property
    def url(self) -> str:
        return self.base_url or self.vendor_url

    @property
    def variables(self) -> list[str]:
        """Names the environment variables that hold the card's keys."""
        return [name for name in (self.api_key_env, *self.headers_env.values()) if name]

    @property
    def listing(self) -> Listing | None:
        vendor = self.priced_by or _VENDOR_AT.get(urlsplit(self.url).hostname or "")
        terms = tuple((name, str(term)) for name in TERMS if (term := self.extra_body.get(name)))
        return Listing(vendor, self.model, terms) if vendor else None

    @property
    def limit_field(self) -> str:
        return "max_tokens"

    def token_limit(self, asked: int) -> int | None:
        """Of two limits in a request, the one in `extra_body` is what the user meant."""
        fields = {self.limit_field: asked} | self.extra_body
        limits = [count_in(fields, name) for name in fields if name in _LIMITS and fields[name]]
        return limits[-1] if limits else None

    def credentials(self) -> tuple[str | None, dict[str, str]]:
        """Returns the key and the headers. Nothing else is taken from the environment."""
        if not self.base_url and not self.variables:
            raise UsageError(
                f"{self.name} names no server and no key: "
                "set base_url for your own server, or api_key_env for the vendor's."
            )
        key = _variable(self, self.api_key_env) if self.api_key_env else None
        named = {header: _variable(self, name) for header, name in self.headers_env.items()}
        # Left in the address, a login would be sent twice, which aiohttp refuses.
        login = {"Authorization": f"Basic {token}"} if (token := _encoded_login(self.url)) else {}
        return key, login | self.headers | named

    def public(self) -> dict[str, Any]:
        return secrecy.shown_card(Card.public(self))

    def secrets(self) -> list[str]:
        values = [os.environ.get(name, "").strip() for name in self.variables]
        values += secrecy.secrets_in_fields(self.headers)
        values += [value.rpartition(" ")[2] for value in values]  # the token of "Bearer TOKEN"
        values += secrecy.secrets_in_body(self.extra_body)
        in_query = secrecy.secrets_in_fields(self.query)
        values += [*in_query, *map(quote_plus, in_query)]
        for address in filter(None, (self.base_url, self.proxy)):
            url = urlsplit(address)
            login = url.password or url.username or ""
            values += [login, unquote(login), _encoded_login(address) or ""]
            values += secrecy.secrets_in_path(address, self.model)
        return values

    def requirements(self) -> list[str]:
        keys = [name if os.environ.get(name) else f"{name} (not set)" for name in self.variables]
        return keys or [f"a server at {urlsplit(without_login(self.url)).netloc}"]

    def tidied(self) -> Self:
        if not self.base_url:
            return self
        url = urlsplit(self.base_url.strip())  # Azure's portal shows an endpoint's whole address
        path = url.path.rstrip("/")
        for ending in self.endings:
            path = path.removesuffix(ending)
        return msgspec.structs.replace(
            self,
            base_url=url._replace(path=path, query="", fragment="").geturl(),
            query={**dict(parse_qsl(url.query)), **self.query},
        )

    def faults(self) -> Iterator[str]:
        """No message repeats a value, since it may be a secret."""
        yield from super().faults()
        for key, url in (("base_url", self.base_url), ("proxy", self.proxy)):
            if url is not None and not _is_web_address(url):
                yield f"{key} is not a web address: write it like http://127.0.0.1:8000/v1."
        if self.api_key_env and urlsplit(self.url).username:
            yield "api_key_env and the login in base_url need the same header: keep one."
        if any(map(_looks_like_a_key, self.variables)):
            yield (
                "api_key_env and headers_env take the name of an environment variable, and one "
                "holds what looks like a key: export the key, and give the variable's name."
            )
        if not all(re.fullmatch(r"(?a)[\w-]+", name) for name in self.headers | self.headers_env):
            yield "a header's name may hold only letters, digits and hyphens: correct it."
        if not all(map(_is_header_value, self.headers.values())):
            yield "a header's value may hold only plain ASCII on one line: correct it."
        if self.priced_by and self.priced_by not in VENDORS:
            yield unknown("priced_by", self.priced_by, VENDORS)
        if computer_tool(self.extra_body.get("tools")):
            yield "extra_body holds a computer tool, whose calls need answers: move it to `tools`."
        for key in ("model", self.conversation, "stream"):
            if key in self.extra_body:
                yield f"extra_body sets {key}, which hitbox decides: take it out."


class OpenAICard(ServedCard, frozen=True, kw_only=True):
    vendor_url: ClassVar[str] = "https://api.openai.com/v1"

    max_tokens_field: Literal["max_tokens", "max_completion_tokens"] = "max_tokens"
    """The field of the request that carries `max_tokens`."""
    image_detail: Detail | None = None
    """The value of OpenAI's `detail` field for the image."""
    chat_template_kwargs: dict[str, Any] | None = None
    """Options for the chat template, such as `{enable_thinking: false}`."""

    @property
    def limit_field(self) -> str:
        return self.max_tokens_field

    def faults(self) -> Iterator[str]:
        yield from super().faults()
        if computer_tool(self.tools):
            yield (
                "Chat Completions has no computer tool: use the backend openai-responses or "
                "anthropic, or a card that asks in words, such as one that extends gpt-5."
            )

    def create_backend(self) -> Backend:
        from hitbox.models.backends.served.openai import OpenAIBackend

        return OpenAIBackend(self)


class ComputerCard(ServedCard, frozen=True, kw_only=True):
    """This card's API has a computer tool, which the card may declare among its `tools`."""

    max_turns: Annotated[int, msgspec.Meta(ge=1, le=20)] = 5
    """The most turns that a model with a computer tool may take for one answer."""

    @property
    def most_turns(self) -> int | None:
        return self.max_turns if computer_tool(self.tools) else None

    def faults(self) -> Iterator[str]:
        yield from super().faults()
        if self.prefill and self.most_turns:
            yield "a call to the computer tool cannot continue a prefill: take out one of them."


class ResponsesCard(ComputerCard, frozen=True, kw_only=True):
    vendor_url: ClassVar[str] = OpenAICard.vendor_url
    endings: ClassVar[tuple[str, ...]] = (*ServedCard.endings, "/responses")
    conversation: ClassVar[str] = "input"

    image_detail: Detail | None = None
    """The value of OpenAI's `detail` field for the image."""

    @property
    def limit_field(self) -> str:
        return "max_output_tokens"

    def faults(self) -> Iterator[str]:
        yield from super().faults()
        if self.prefill:
            yield "the Responses API cannot continue a prefill: take it out."
        if (tool := computer_tool(self.tools)) and tool["type"] != "computer":
            yield "the Responses API has one computer tool: write `tools: [{type: computer}]`."
        if "reasoning_effort" in self.extra_body:
            yield "the Responses API has no reasoning_effort: set extra_body.reasoning.effort."

    def create_backend(self) -> Backend:
        from hitbox.models.backends.served.responses import ResponsesBackend

        return ResponsesBackend(self)


class AnthropicCard(ComputerCard, frozen=True, kw_only=True):
    vendor_url: ClassVar[str] = "https://api.anthropic.com"
    endings: ClassVar[tuple[str, ...]] = (*ServedCard.endings, "/messages", "/v1")

    def create_backend(self) -> Backend:
        from hitbox.models.backends.served.anthropic import AnthropicBackend

        return AnthropicBackend(self)


def without_login(url: str) -> str:
    parts = urlsplit(url)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()


def _encoded_login(url: str) -> str | None:
    parts = urlsplit(url)
    login = unquote(f"{parts.username}:{parts.password or ''}").encode()
    return base64.b64encode(login).decode() if parts.username else None


def _variable(card: Card, name: str) -> str:
    value = os.environ.get(name, "").strip()
    if not value:
        raise UsageError(f"{card.name} needs a key in {name}, which is not set: export it.")
    if not _is_header_value(value):
        raise UsageError(f"{name} holds a character that no key has: export the key again.")
    return value


def _is_header_value(text: str) -> bool:
    return text.isascii() and text.isprintable()


def _is_web_address(text: str) -> bool:
    try:
        url = urlsplit(text)
        # An "@" further on means that a password holds a "/", "?" or "#" that is not escaped.
        sound = url.port != 0 and "@" not in url.path + url.fragment and text.isprintable()
        host = (url.hostname or "").encode("idna")
    except ValueError:
        return False
    return sound and url.scheme in ("http", "https") and bool(re.fullmatch(rb"[\w.:-]+", host))


def _looks_like_a_key(name: str) -> bool:
    if name in os.environ:
        return False
    mixed = len(name) >= 20 and all(re.search(kind, name) for kind in ("[a-z]", "[A-Z]", r"\d"))
    is_name = re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII) and not re.search(r"[^_]{24}", name)
    return mixed or not is_name or name in os.environ.values()  # the shell expanded $NAME
