"""The key and the headers that a card gives its server, and nothing else from the environment."""

import base64
import contextlib
import os
from collections.abc import Iterator
from urllib.parse import unquote, urlsplit

from hitbox.core.errors import UsageError
from hitbox.models.cards.card import Card
from hitbox.models.cards.checks import is_header_value


def read_credentials(card: Card) -> tuple[str | None, dict[str, str]]:
    if not card.base_url and not card.variables:
        raise UsageError(
            f"{card.name} names no server and no key: "
            "set base_url for your own server, or api_key_env for the vendor's."
        )
    key = _variable(card, card.api_key_env) if card.api_key_env else None
    from_variables = {header: _variable(card, name) for header, name in card.headers_env.items()}
    # Left in the address, a login would be sent twice, which aiohttp refuses.
    login = {"Authorization": f"Basic {token}"} if (token := _encoded_login(card.url)) else {}
    return key, login | card.headers | from_variables


def secrets_sent(card: Card) -> list[str]:
    """The card's secrets, and its logins as a header carries them, which a server may repeat."""
    logins = filter(None, map(_encoded_login, (card.url, card.proxy or "")))
    return [*logins, *card.secrets()]


@contextlib.contextmanager
def unset(variable: str) -> Iterator[None]:
    value = os.environ.pop(variable, None)
    try:
        yield
    finally:
        if value is not None:
            os.environ[variable] = value


def _variable(card: Card, name: str) -> str:
    value = os.environ.get(name, "").strip()
    if not value:
        raise UsageError(f"{card.name} needs a key in {name}, which is not set: export it.")
    if not is_header_value(value):
        raise UsageError(f"{name} holds a character that no key has: export the key again.")
    return value


def _encoded_login(url: str) -> str | None:
    parts = urlsplit(url)
    login = unquote(f"{parts.username}:{parts.password or ''}").encode()
    return base64.b64encode(login).decode() if parts.username else None
