"""Decides what of an address or a request's body may be shown: only what is known to be harmless.

A hidden setting leaves a mark of 12 bits, so that a resumed run notices a change. That is too few
to give a key away. What is plainly a credential leaves none, so that it may be rotated.
"""

import hashlib
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any
from urllib.parse import unquote, urlsplit

from hitbox.models.cards.card import HIDDEN

# Text is shown if each name on the way to it is one of these.
_SETTINGS = re.compile(
    r"""(?x)
    reasoning | (reasoning_)?(effort|format|mode|summary) | (enable_)?thinking | display
    | thinking_(config|level|mode) | verbosity | output_(config|format) | generation_config
    | stop(_sequences)? | bad_words | (bos|eos|image|pad|stop)_token | samplers
    | chat_template(_kwargs)? | mm_processor_kwargs | media_resolution | detail | modalities
    | response_format | json_schema | structured_outputs | guided_decoding_backend
    | tool_choice | function | type | name | options | keep_alive | extra_body | google
    | safety_settings | category | threshold | service_tier | speed | inference_geo | transforms
    | cache_control | prompt_cache_(options|retention) | ttl
    | provider | order | only | ignore | quantizations | sort | data_collection
    """
)
# The names inside these are the user's own.
_FORMATS = re.compile(r"schema|(guided_)?(choice|ebnf|grammar|json|regex)")
_ROUTES = re.compile(
    r"v\d{1,2}([a-z]{1,5}\d?)?|api|openai|anthropic|deployments|endpoints|engines|inference"
    r"|compat|compatibility|compatible-mode|gateway|locations|models|paas|projects|proxy"
    r"|serving-endpoints|auth|key|token|"
)
_CREDENTIAL = re.compile(
    r"(?i)auth(?!or\b)|bearer|cookie|credential|pass(w|phrase)|secret|signature"
    r"|(^|access|api|private|session).?(keys?|token)$"
)
_SECRET_FIELD = re.compile(r"(?i)auth|code|cookie|cred|key|pass|pwd|secret|sig|token")
# These change by themselves, as the dates of a signed address do, and select no model.
_PASSING_FIELD = re.compile(r"(?i)^sk?[et]$|expir|\bdate$|nonce|trace|(request|correlation).?id")
_KEY_PREFIX = re.compile(r"\b(sk-|gsk_|xai-|hf_|AIza|Bearer )[\w-]{6}")
_RANDOM = re.compile(r"(?a)(?<![^\W_])(?=[^\W_]{12})(?=[^\W_]*\d)[^\W_]*[A-Za-z]")
_WORD = re.compile(r"[A-Za-z]?[a-z]{0,14}([A-Z][a-z]{2,9}|\d)?|[A-Z]{1,15}|\d{1,4}(d|x\d{1,4})?")
_SPECIAL_TOKEN = re.compile(r"<[|/a-z_]{1,30}>")
_SHORTEST_TOKEN = 8
_SHORTEST_KEY = 16  # `checkpoint2000` looks random too

Route = tuple[str, ...]  # the names on the way to a value
Hidden = list[tuple[Route, str]]


def shown_card(card: dict[str, Any]) -> dict[str, Any]:
    """Takes a served card as plain data, which may come from an old or damaged run folder."""
    shown = dict(card)
    for key, value in card.items():
        if key in ("base_url", "proxy") and isinstance(value, str):
            shown[key] = _shown_address(value, str(card.get("model")))
        elif key in ("headers", "query") and isinstance(value, dict):
            shown[key] = {name: _field_mark(str(name), str(text)) for name, text in value.items()}
        elif key == "extra_body":
            shown[key] = _shown(value, (), [])
    return shown


def secrets_in_body(body: dict[str, Any]) -> Iterator[str]:
    """Leaves out hidden values that an honest reply may hold too, such as `left_click`."""
    hidden: Hidden = []
    _shown(body, (), hidden)
    for route, text in hidden:
        token = re.sub(r"(?i)^(basic|bearer|token) ", "", text)
        runs = re.findall(r"[\w.~+=-]{8,}", token)
        keys = [*filter(_looks_like_a_key if " " in token else _is_no_word, runs)]
        if keys or token != text or (route and _CREDENTIAL.search(route[-1])):
            yield from (text, token, *keys)


def secrets_in_fields(fields: dict[str, str]) -> list[str]:
    """Picks the secrets, and not a team's name or a version, which a reply may hold too."""
    return [text for name, text in fields.items() if _SECRET_FIELD.search(name) or len(text) >= 20]


def secrets_in_path(address: str, model: str) -> Iterator[str]:
    """A plain word is a secret only where it stands in an address."""
    url = urlsplit(address)
    for before, segment in pairwise(f"{url.netloc}{url.path}".split("/")):
        if _is_route(segment, model):
            continue
        if not re.fullmatch(r"[a-z]{1,11}|\d{1,8}", segment):
            yield from (segment, unquote(segment))
        elif len(segment) >= _SHORTEST_TOKEN:
            yield from (f"{before.rpartition('@')[2]}/{segment}", f"/{segment}/")


def _shown_address(address: str, model: str) -> str:
    try:
        url = urlsplit(address)
    except ValueError:
        return HIDDEN
    path = "".join(
        "/" + (segment if _is_route(segment, model) else _mark((before,), segment))
        for before, segment in pairwise(url.path.split("/"))
    )
    return f"{url.scheme}://{url.netloc.rpartition('@')[2]}{path}"


def _is_route(segment: str, model: str) -> bool:
    """Azure and others put the model's name, which is shown anyway, in the path."""
    return bool(_ROUTES.fullmatch(segment)) or segment.lower() in model.lower()


def _shown(value: Any, route: Route, hidden: Hidden) -> Any:
    """Returns what may be shown of `value`, and adds the rest to `hidden`."""
    if isinstance(value, dict):
        fields = {}
        for name, child in zip(map(str, value), value.values(), strict=True):
            label = _hide(name, (), hidden) if _looks_like_a_key(name) else name
            fields[label] = _shown(child, (*route, name), hidden)
        return fields
    if isinstance(value, list):
        return [_shown(each, route, hidden) for each in value]
    return value if _is_harmless(value, route) else _hide(str(value), route, hidden)


def _hide(text: str, route: Route, hidden: Hidden) -> str:
    hidden.append((route, text))
    return _mark(route, text)


def _is_harmless(value: object, route: Route) -> bool:
    if value is None or value == "" or isinstance(value, float):
        return True
    if isinstance(value, int):  # YAML reads a key that is all digits as a number
        return "seed" in route or abs(value) < (10**5 if _names_a_key(route) else 10**9)
    if not isinstance(value, str) or _looks_like_a_key(value):
        return False
    if _SPECIAL_TOKEN.fullmatch(value):
        return True
    unknown = next((name for name in route if not _SETTINGS.fullmatch(name)), None)
    return unknown is None or (bool(_FORMATS.fullmatch(unknown)) and not _names_a_key(route[-1:]))


def _names_a_key(route: Route) -> bool:
    names = (name.lower() for name in route if not _SETTINGS.fullmatch(name))
    return any(_CREDENTIAL.search(name) or name.endswith(("key", "token")) for name in names)


def _looks_like_a_key(text: str) -> bool:
    return bool(_KEY_PREFIX.search(text) or _RANDOM.search(text))


def _is_no_word(text: str) -> bool:
    if re.fullmatch(r"-?\d{0,8}(\.\d+)?", text):
        return False
    if len(text) >= 24 or text.count("-") > 1 or _CREDENTIAL.search(text):
        return True
    return _looks_like_a_key(text) or not all(map(_WORD.fullmatch, re.split("[._=-]", text)))


def _field_mark(name: str, text: str) -> str:
    """Marks a header or a query parameter, which may select a model. Older runs have no mark."""
    is_key = _SECRET_FIELD.search(name) or (len(text) >= _SHORTEST_KEY and _looks_like_a_key(text))
    may_change = is_key or _PASSING_FIELD.search(name)
    return HIDDEN if may_change or text == HIDDEN else _mark((name,), text)


def _mark(route: Route, text: str) -> str:
    if _names_a_key(route) or _KEY_PREFIX.match(text):
        return HIDDEN
    return HIDDEN + hashlib.sha256(text.encode(errors="replace")).hexdigest()[:3]
