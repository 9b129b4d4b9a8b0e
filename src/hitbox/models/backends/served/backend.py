"""Backends that talk to a server share their connections, caching and handling of faults."""

import asyncio
import contextlib
import logging
import os
import socket
import ssl
from abc import abstractmethod
from collections.abc import AsyncIterator, Iterator, Sequence
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import aiohttp
import httpx2
import msgspec

from hitbox.core.errors import RequestError, Tokens, TransientError, UnreachableError, UsageError
from hitbox.core.images import Picture
from hitbox.models.backends.base import Backend, Reply
from hitbox.models.backends.served import ServedCard, without_login
from hitbox.models.backends.served.endings import Said, UnfinishedError, reply_of
from hitbox.models.backends.served.faults import Faults, error_in, message_in, parsed
from hitbox.models.cards.prompts import Prompt

Body = dict[str, Any]
_CHECK_SECONDS = 2
_CONNECT_SECONDS = 10
_NO_CONNECTION = (
    aiohttp.ClientConnectorError,
    aiohttp.ConnectionTimeoutError,
    aiohttp.ClientHttpProxyError,
)


class Turn(NamedTuple):
    reply: Reply
    said: Said
    body: Body


class ServedBackend(Backend):
    """Bodies go through the SDK as bytes: its typed methods would double the CPU per request."""

    card: ServedCard
    sdk: Any  # the two SDKs come from one generator, and have the same shape
    path: str
    marks: tuple[str, str]  # the field that holds an answer, and what a response calls itself
    caches_by_default: bool

    def __init__(self, card: ServedCard) -> None:
        super().__init__(card)
        self.key, self.headers = card.credentials()
        self.caches = self.caches_by_default if card.cache_image is None else card.cache_image
        self._who = f"{card.name} at {_origin(card.url)}"
        self._speaks_the_api = False
        self._client: Any = None
        self._address = without_login(card.url).rstrip("/") + self.path  # the SDK joins them slowly
        self._cache_writes: dict[object, asyncio.Event] = {}

    @abstractmethod
    def connect(self, **options: Any) -> Any:
        """Returns the SDK's client, with nothing in it from the environment."""

    @abstractmethod
    def write(self, picture: Picture, prompt: Prompt) -> Body:
        """Returns the fields of a request, but for its limit. Those that are None are not sent."""

    @abstractmethod
    def read(self, body: Body) -> Said:
        """Reports what a response says, and raises ValueError if it has another shape."""

    @abstractmethod
    def count(self, usage: object) -> Tokens:
        """Reads the `usage` of a response, which may be anything."""

    async def check(self) -> None:
        url = urlsplit(self.card.proxy or self.card.url)
        address = (url.hostname, url.port or (443 if url.scheme == "https" else 80))
        try:
            connection = await asyncio.to_thread(socket.create_connection, address, _CHECK_SECONDS)
        except OSError as error:
            raise UsageError(self._unreachable(error.strerror or str(error))) from None
        connection.close()

    async def reply(self, picture: Picture, prompt: Prompt) -> Reply:
        return (await self.turn(picture, prompt)).reply

    async def turn(self, picture: Picture, prompt: Prompt, since: Sequence[Body] = ()) -> Turn:
        """Sends one request: the prompt, and all that has been said `since`."""
        async with self._after_cache_write(picture, prompt):
            response = await self._post(self._encode(picture, prompt, since))
        body = parsed(response.text)
        tokens = self.count(body.get("usage"))
        faults = Faults(self._who, self.card, picture.size, response, tokens)
        said = self._said(body, response, faults)
        try:
            reply = reply_of(said, tokens, self.card.token_limit(prompt.max_tokens), prompt.prefill)
        except UnfinishedError as sign:
            raise faults.unfinished(str(sign)) from None
        name = body["model"] if isinstance(body.get("model"), str) else None
        return Turn(msgspec.structs.replace(reply, served_as=name), said, body)

    async def close(self) -> None:
        client, self._client = self._client, None
        if client:
            await client.close()

    def _said(self, body: Body, response: httpx2.Response, faults: Faults) -> Said:
        if not response.is_success:
            raise faults.refused()
        field, kind = self.marks
        ours = field in body or kind in (body.get("object"), body.get("type"))
        self._speaks_the_api |= ours
        if error := error_in(body, ours):
            raise faults.reported(error)
        # Once the server has answered, a stray page is a gateway's, and may pass.
        if not self._speaks_the_api and (body or response.text.lstrip()[:1] not in "{["):
            raise faults.foreign()
        try:
            said = self.read(body)
        except (ValueError, RecursionError):
            raise faults.unfinished(message_in(response.text)) from None
        if error := error_in({"error": said.error}, ours):
            raise faults.reported(error)
        return said

    def _encode(self, picture: Picture, prompt: Prompt, since: Sequence[Body]) -> bytes:
        """Stands apart from `_post`, so that a request in flight holds one copy of its image."""
        card = self.card
        fields = self.write(picture, prompt)
        fields[card.conversation] += since
        fields |= {card.limit_field: prompt.max_tokens, **card.extra_body}
        body = {key: value for key, value in fields.items() if value is not None}
        return msgspec.json.encode(body)

    async def _post(self, body: bytes) -> httpx2.Response:
        self._client = self._client or self._open()
        keyless = not self.key and "authorization" not in map(str.lower, self.headers)
        try:
            response: httpx2.Response = await self._client.post(
                self._address,
                cast_to=httpx2.Response,
                content=body,
                options={"headers": {"Authorization": self.sdk.omit} if keyless else {}},
            )
        except self.sdk.APIStatusError as error:
            response = error.response
        except (self.sdk.APIError, aiohttp.ClientError, httpx2.HTTPError, OSError) as error:
            raise self._lost(error) from None
        return response

    def _open(self) -> Any:
        for name in (self.sdk.__name__, "httpx2"):  # below this level they log URLs and headers
            logging.getLogger(name).setLevel(logging.WARNING)
        transport = self.sdk.DefaultAioHttpClient(
            trust_env=False,
            verify=self._trusted(),
            follow_redirects=False,
            proxy=self.card.proxy,
            limits=httpx2.Limits(max_connections=self.card.concurrency),
        )
        # No argument stops an SDK from adding the headers in this variable.
        with _unset(f"{self.sdk.__name__.upper()}_CUSTOM_HEADERS"):
            return self.connect(
                api_key=self.key or "none",  # without one, an SDK would look for a key of its own
                base_url=without_login(self.card.url),
                default_headers=self.headers,
                default_query=self.card.query,
                http_client=transport,
                max_retries=0,
                timeout=httpx2.Timeout(self.card.timeout, connect=_CONNECT_SECONDS, pool=None),
            )

    def _trusted(self) -> ssl.SSLContext:
        if urlsplit(self.card.url).scheme == "http" and not self.card.proxy:
            return ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # trusts nobody, and loads at once
        return httpx2.create_ssl_context()  # a company's SSL_CERT_FILE still counts

    @contextlib.asynccontextmanager
    async def _after_cache_write(self, picture: Picture, prompt: Prompt) -> AsyncIterator[None]:
        """Requests that leave together would all pay to write the cache, and none read it."""
        written = asyncio.Event()
        if self.caches:
            prefix = (picture.digest, prompt.system, prompt.before_image)
            if (first := self._cache_writes.setdefault(prefix, written)) is not written:
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(first.wait(), self.card.timeout / 4)
        try:
            yield
        finally:
            written.set()

    def _lost(self, error: BaseException) -> RequestError:
        """The SDK's own error calls a reset a timeout, so look for aiohttp's beneath it."""
        while error.__cause__ and not isinstance(error, aiohttp.ClientError):
            error = error.__cause__
        # The text of an error about a response would hold the whole address.
        words = error.message if isinstance(error, aiohttp.ClientResponseError) else str(error)
        cause = message_in(words or type(error).__name__)
        if isinstance(error, _NO_CONNECTION):
            return UnreachableError(self._unreachable(cause))
        lost = TransientError(f"{self._who} gave no answer ({cause}).")
        lost.billed = Tokens()
        return lost

    def _unreachable(self, cause: str) -> str:
        if self.card.proxy:
            proxy = _origin(self.card.proxy)
            return f"{self._who} cannot be reached through {proxy} ({cause}): check the proxy."
        way_out = "start the server, or correct the card's base_url or proxy"
        return f"{self._who} cannot be reached ({cause}): {way_out}."


def opening(prompt: Prompt, image: Body, text_type: str = "text") -> list[Body]:
    """Returns the user's turn, in the prompt's own order, and any prefill."""
    before, after = (
        [{"type": text_type, "text": text}] if text.strip() else []
        for text in (prompt.before_image, prompt.after_image)
    )
    prefill = [{"role": "assistant", "content": prompt.prefill}] if prompt.prefill else []
    return [{"role": "user", "content": [*before, image, *after]}, *prefill]


def _origin(url: str) -> str:
    """Returns as much of an address as a message may show, since its path can hold a token."""
    parts = urlsplit(without_login(url))
    return f"{parts.scheme}://{parts.netloc}"


@contextlib.contextmanager
def _unset(variable: str) -> Iterator[None]:
    value = os.environ.pop(variable, None)
    try:
        yield
    finally:
        if value is not None:
            os.environ[variable] = value
