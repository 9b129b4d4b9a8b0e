"""What a card's types cannot say. No message repeats a value that may be a secret."""

import math
import os
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from urllib.parse import urlsplit

import msgspec

from hitbox.core.errors import unknown
from hitbox.models.cards.card import Card
from hitbox.models.frames.resize import DOWNSCALES
from hitbox.models.frames.spaces import SPACES

_PLACEHOLDERS = ("image", "instruction", "width", "height")
_SET_BY_HITBOX = ("model", "messages", "stream")


def faults(card: Card) -> Iterator[str]:
    """Take only the first: a later check may rely on an earlier one."""
    yield from _frame_faults(card)
    yield from _prompt_faults(card)
    yield from _connection_faults(card)
    yield from _body_faults(card)
    if re.search(r"[\x00-\x1f\x7f-\x9f]", card.name):
        yield "name holds a control character: take it out."


def is_header_value(text: str) -> bool:
    return text.isascii() and text.isprintable()


def is_web_address(text: str) -> bool:
    try:
        url = urlsplit(text)
        # An "@" further on means that a password holds a "/", "?" or "#" that is not escaped.
        sound = url.port != 0 and "@" not in url.path + url.fragment and text.isprintable()
        host = (url.hostname or "").encode("idna")
    except ValueError:
        return False
    return sound and url.scheme in ("http", "https") and bool(re.fullmatch(rb"[\w.:-]+", host))


def _frame_faults(card: Card) -> Iterator[str]:
    if isinstance(card.space, str):
        if card.space not in SPACES:
            yield unknown("space", card.space, SPACES)
    elif not 0 < card.space < math.inf:
        yield f"space is {card.space:g}: give the size of the grid, such as 999."
    if isinstance(card.resize, str) and card.resize not in DOWNSCALES:
        yield unknown("resize rule", card.resize, DOWNSCALES)


def _prompt_faults(card: Card) -> Iterator[str]:
    system = card.system or ""
    # Other words in braces stay: a publisher's prompt may show `{x}` as a part of the answer.
    for word in re.findall(r"\{ *(\w+) *\}", f"{system} {card.prompt}"):
        meant = [name for name in _PLACEHOLDERS if _resembles(word, name)]
        if meant and word not in _PLACEHOLDERS:
            yield f"{{{word}}} is not a placeholder: did you mean {{{meant[0]}}}?"
    if "{instruction}" not in system + card.prompt:
        yield "the prompt has no {instruction}: put it where the item's words belong."
    if card.prompt.count("{image}") > 1 or "{image}" in system:
        yield "{image} belongs in prompt, once: take out the other."


def _resembles(word: str, placeholder: str) -> bool:
    last = word.lower().rpartition("_")[2]  # as in a publisher's {screen_width}
    return SequenceMatcher(None, last, placeholder).ratio() > 0.75


def _connection_faults(card: Card) -> Iterator[str]:
    for key, url in (("base_url", card.base_url), ("proxy", card.proxy)):
        if url is not None and not is_web_address(url):
            yield f"{key} is not a web address: write it like http://127.0.0.1:8000/v1."
    if card.api_key_env and card.base_url and urlsplit(card.base_url).username:
        yield "api_key_env and the login in base_url need the same header: keep one."
    if card.base_url and not card.served:
        yield (
            f"the {card.backend} backend takes no base_url: "
            "for a server, choose another --model, or set `backend: openai`."
        )
    if any(map(_looks_like_a_key, card.variables)):
        yield (
            "api_key_env and headers_env take the name of an environment variable, and one holds "
            "what looks like a key: export the key, and give the variable's name."
        )
    if not all(re.fullmatch(r"[\w-]+", name, re.ASCII) for name in card.headers | card.headers_env):
        yield "a header's name may hold only letters, digits and hyphens: correct it."
    if not all(map(is_header_value, card.headers.values())):
        yield "a header's value may hold only plain ASCII on one line: correct it."


def _looks_like_a_key(name: str) -> bool:
    if name in os.environ:
        return False
    mixed = len(name) >= 20 and all(re.search(kind, name) for kind in ("[a-z]", "[A-Z]", r"\d"))
    is_name = re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII) and not re.search(r"[^_]{24}", name)
    return mixed or not is_name or name in os.environ.values()  # the shell expanded $NAME


def _body_faults(card: Card) -> Iterator[str]:
    for key in _SET_BY_HITBOX:
        if key in card.extra_body:
            yield f"extra_body sets {key}, which hitbox decides: take it out."
    try:
        msgspec.json.encode(card)
    except (TypeError, ValueError):
        yield "a key or a value cannot be written as JSON: put it in quotes."
