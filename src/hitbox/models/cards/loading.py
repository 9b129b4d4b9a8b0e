"""Turns what follows `--model` into a checked card."""

import json
import os
from collections.abc import Collection
from pathlib import Path
from typing import Any

from hitbox.core.errors import UsageError, unknown
from hitbox.core.files import bundled, convert
from hitbox.models.backends import BACKENDS, DEFAULT_SERVED, keys_about
from hitbox.models.cards.card import About, Card, Essential
from hitbox.models.cards.keys import Keys, read_keys, split_spec, with_value

PAPER_PROMPT = "{image}{instruction}\nGive nothing but the pixel position to click, as click(x, y)."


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
    """Loads `NAME-or-PATH[,key=value...]`, or a card that is only `key=value,...`."""
    if prompt not in (None, "card", "paper"):
        raise UsageError(unknown("prompt", prompt, ("card", "paper")))
    return _load(*split_spec(spec), base_url, prompt)


def _load(name: str | None, settings: list[str], base_url: str | None, prompt: str | None) -> Card:
    path = None if name is None else find_card(name)
    where = f"--model={name}" if name and settings else str(path or "--model")
    keys, overrides = read_keys(path, settings, where)
    if path and not keys.get("name"):
        keys["name"] = path.stem
    typed = {route[0]: value for route, value in overrides if len(route) == 1}

    if base_url and typed.setdefault("base_url", base_url) != base_url:
        raise UsageError(f"{where} has a base_url, and --base-url gives another: keep one.")
    # Without a base_url, the backend decides which vendor gets the requests.
    other_backend = _word(typed.get("backend")) not in (None, _word(keys.get("backend")))
    if "base_url" in typed or (other_backend and not keys.get("base_url")):
        keys = _for_another_server(keys, typed.get("base_url"))
    if "model" in typed and path in bundled_cards().values():
        keys = _without(keys, keys_about(keys["backend"], About.WEIGHTS))
    if prompt == "paper":
        keys = _with_paper_prompt(keys)
    for route, value in overrides:
        keys = with_value(keys, route, value)
    return _checked(keys, where)


def card_with(spec: str | None, keys: Keys) -> Card:
    """Loads a card as `load_card` does, with overrides that are Python values."""
    try:
        settings = [f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in keys.items()]
    except TypeError as error:
        raise UsageError(f"a card's keys are plain data ({error}): correct that one.") from None
    name, typed = split_spec(spec) if spec else (None, [])
    return _load(name, [*typed, *settings], None, None)


def _for_another_server(keys: Keys, base_url: str | None) -> Keys:
    """Drops the card's credentials, which are for its own server alone."""
    backend = _word(keys.get("backend")) or DEFAULT_SERVED
    credentials = keys_about(backend, About.SERVER) | keys_about(DEFAULT_SERVED, About.SERVER)
    kept = _without(keys, credentials) | {"base_url": base_url}
    return kept | {"backend": BACKENDS[backend].served_by or backend} if base_url else kept


def _word(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _with_paper_prompt(keys: Keys) -> Keys:
    """The space stays the card's: a model that learnt a grid keeps to it when asked for pixels."""
    keys = {**keys, "prompt": PAPER_PROMPT, "system": None, "prefill": None, "tools": []}
    if isinstance(body := keys.get("extra_body"), dict):
        formats = ("tool_choice", "parallel_tool_calls", "response_format")
        keys["extra_body"] = _without(body, formats)
    reading = keys.get("under_paper_prompt")
    return {**keys, **reading} if isinstance(reading, dict) else keys


def _without(keys: Keys, names: Collection[str]) -> Keys:
    return {key: value for key, value in keys.items() if key not in names}


def _checked(keys: Keys, where: str) -> Card:
    """Checks the keys, and leaves out those of other backends."""
    # A key left blank takes its default. Only `temperature: null` means something else.
    keys = {key: value for key, value in keys.items() if value is not None or key == "temperature"}
    for key in ("backend", "model"):
        if key not in keys:
            raise UsageError(f"{where} has no {key}: every card needs a backend and a model.")
    backend = _word(keys["backend"])
    kind = BACKENDS[backend]
    card = _convert({"name": keys["model"], **keys, "backend": backend}, kind, where)
    for other in BACKENDS.built_in:
        for key, note in BACKENDS[other].annotations():
            if isinstance(note, Essential) and keys.get(key) and key not in kind.__struct_fields__:
                raise UsageError(f"{where}: the {backend} backend takes no {key}: {note.way_out}.")
    return card.tidied()


def stored_card(name: str, record: Keys, where: str) -> Card:
    """Reads a run folder's record of a card. The result can read replies, but ask no model."""
    return _convert({"backend": "unknown", "model": name, **record, "name": name}, Card, where)


def _convert(keys: Keys, kind: type[Card], where: str) -> Card:
    keys = keys | {key: _word(keys[key]) for key in ("space", "order", "resize") if key in keys}
    if str(keys.get("space")).isdecimal():
        keys["space"] = float(keys["space"])
    card = convert(keys, kind, where)
    faults = card.frame_faults() if kind is Card else card.faults()  # a record asks nothing
    if fault := next(faults, None):
        raise UsageError(f"{where}: {fault}")
    return card
