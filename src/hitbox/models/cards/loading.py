"""From what follows `--model` to a checked card."""

import os
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import msgspec

from hitbox.core.errors import UsageError, unknown
from hitbox.core.files import bundled, convert
from hitbox.models.cards.card import Card
from hitbox.models.cards.checks import faults
from hitbox.models.cards.keys import Keys, read_keys, read_override, split_spec, with_value

PAPER_PROMPT = "{image}{instruction}\nGive nothing but the pixel position to click, as click(x, y)."

_FOR_ONE_SERVER = ("api_key_env", "headers", "headers_env", "query", "proxy", "retires")
_FOR_ONE_MODEL = ("prices", "retires", "tested")


def bundled_cards() -> dict[str, Path]:
    paths = sorted(bundled("models").glob("*.yaml"), key=lambda path: path.stem)
    return {path.stem: path for path in paths}


def find_card(name: str) -> Path:
    cards = bundled_cards()
    if name.lower() in cards:
        return cards[name.lower()]
    is_file = os.path.isfile(name) and not name.endswith(".py")  # noqa: PTH113
    if is_file or name.lower().endswith((".yaml", ".yml")):
        return Path(os.path.expanduser(name))  # noqa: PTH111 (pathlib's versions can raise)
    if "," in name:
        raise UsageError("only key=value may follow a model's name: for another, repeat --model.")
    if "/" in name and not name.endswith(".py"):
        raise UsageError(
            f"{name!r} is no card: for a checkpoint, name the card of its family "
            f"from `hitbox models`, as in --model=qwen25vl,model={name}."
        )
    if ":" in name or name.endswith(".py"):
        raise UsageError(
            f"{name!r} is no card: write --model=backend=python,model=MODULE:FUNCTION for a "
            "Python function, or --model=CARD,model=NAME for a server's model."
        )
    raise UsageError(unknown("model", name, cards))


def load_card(spec: str, base_url: str | None = None, prompt: str | None = None) -> Card:
    """`spec` is `NAME-or-PATH[,key=value...]`, or only `key=value,...`."""
    if prompt not in (None, "card", "paper"):
        raise UsageError(unknown("prompt", prompt, ("card", "paper")))
    name, settings = split_spec(spec)
    path = None if name is None else find_card(name)
    keys = read_keys(path) if path else {}
    if path and not keys.get("name"):
        keys["name"] = path.stem
    where = f"--model={name}" if name and settings else str(path or "--model")
    overrides = [read_override(setting, where) for setting in settings]
    typed = {route[0]: value for route, value in overrides if len(route) == 1}

    if base_url and typed.setdefault("base_url", base_url) != base_url:
        raise UsageError(f"{where} has a base_url, and --base-url gives another: keep one.")
    # Without a base_url, the backend decides which vendor gets the requests.
    other_backend = typed.get("backend") not in (None, keys.get("backend"))
    if "base_url" in typed or (other_backend and not keys.get("base_url")):
        keys = _for_another_server(keys, typed.get("base_url"))
    if "model" in typed and path in bundled_cards().values():
        keys = _without(keys, _FOR_ONE_MODEL)
    if prompt == "paper":
        keys = _with_paper_prompt(keys)
    for route, value in overrides:
        keys = with_value(keys, route, value)
    return _checked(keys, where)


def _for_another_server(keys: Keys, base_url: str | None) -> Keys:
    """A card's credentials are for its own server alone."""
    kept = _without(keys, _FOR_ONE_SERVER)
    if base_url and kept.get("backend") in (None, "transformers"):
        kept["backend"] = "openai"
    return {**kept, "base_url": base_url}


def _with_paper_prompt(keys: Keys) -> Keys:
    """The space stays the card's: a model that learnt a grid keeps to it when asked for pixels."""
    keys = {**keys, "prompt": PAPER_PROMPT, "system": None, "prefill": None, "tools": []}
    if isinstance(body := keys.get("extra_body"), dict):
        formats = ("tool_choice", "parallel_tool_calls", "response_format")
        keys["extra_body"] = _without(body, formats)
    reading = keys.get("under_paper_prompt")
    return {**keys, **reading} if isinstance(reading, dict) else keys


def _without(keys: Keys, names: tuple[str, ...]) -> Keys:
    return {key: value for key, value in keys.items() if key not in names}


def _checked(keys: Keys, where: str) -> Card:
    # A key left blank takes its default. Only `temperature: null` means something else.
    keys = {key: value for key, value in keys.items() if value is not None or key == "temperature"}
    for key in ("backend", "model"):
        if key not in keys:
            raise UsageError(f"{where} has no {key}: every card needs a backend and a model.")
    for key in ("space", "resize"):
        if isinstance(keys.get(key), str):
            keys[key] = keys[key].strip().lower()
    if str(keys.get("space")).isdecimal():
        keys["space"] = float(keys["space"])
    card = convert({"name": keys["model"], **keys}, Card, where)
    for fault in faults(card):
        raise UsageError(f"{where}: {fault}")
    return _with_bare_url(card) if card.base_url else card


def _with_bare_url(card: Card) -> Card:
    """People paste the whole address of an endpoint, as Azure's portal shows it."""
    url = urlsplit(card.url.strip())
    path = url.path.rstrip("/").removesuffix("/chat/completions")
    if card.backend == "anthropic":
        path = path.removesuffix("/messages").removesuffix("/v1")  # the SDK's paths begin with it
    return msgspec.structs.replace(
        card,
        base_url=url._replace(path=path, query="", fragment="").geturl(),
        query={**dict(parse_qsl(url.query)), **card.query},
    )
