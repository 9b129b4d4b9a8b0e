"""Turns what follows `--model` into a checked card."""

import json
from pathlib import Path

import msgspec

from hitbox.core.errors import UsageError, unknown
from hitbox.core.files import convert
from hitbox.models.backends import BACKENDS
from hitbox.models.cards.card import DRAG_KEYS, HIDDEN, PROMPT, Card
from hitbox.models.cards.keys import (
    Override,
    read_keys,
    split_spec,
    typed_text,
    with_value,
    word,
)
from hitbox.models.cards.layers import (
    backend_of,
    family_keys,
    for_model,
    inherited,
    without,
)
from hitbox.models.cards.sources import (
    RUN_INFO,
    Keys,
    bundled_cards,
    find_card,
    read_family,
    read_stored,
)
from hitbox.models.cards.unread import harmless_keys, refuse_unread

__all__ = ["bundled_cards", "card_with", "load_card", "stored_card"]

PAPER_PROMPT = "{image}{instruction}\nGive nothing but the pixel position to click, as click(x, y)."
_AS_A_DRAG = "as drag(x1, y1, x2, y2). If it must pass through more points, give them all in order."
_DRAG_PROMPT = f"{{image}}Do this on the screenshot: {{instruction}}\nAnswer {_AS_A_DRAG}"
_PAPER_DRAG_PROMPT = f"{{image}}{{instruction}}\nGive nothing but the pixel positions, {_AS_A_DRAG}"


def load_card(spec: str, base_url: str | None = None, prompt: str | None = None) -> Card:
    """Loads `NAME-or-PATH[,key=value...]`, or a card that is only `key=value,...`."""
    if prompt not in (None, "card", "paper"):
        raise UsageError(unknown("prompt", prompt, ("card", "paper")))
    return _load(*split_spec(spec), base_url, prompt)


def _load(name: str | None, settings: list[str], base_url: str | None, prompt: str | None) -> Card:
    path = None if name is None else find_card(name)
    where = f"--model={name}" if name and settings else str(path or "--model")
    keys, overrides = _read(path, settings, where)
    typed = {route[0]: value for route, value in overrides if len(route) == 1}
    if base_url and typed.setdefault("base_url", base_url) != base_url:
        raise UsageError(f"{where} has a base_url, and --base-url gives another: keep one.")
    keys = inherited(keys, typed) | ({"base_url": base_url} if base_url else {})
    keys = without(keys, harmless_keys(backend_of(keys)))
    if prompt == "paper":
        keys = _with_paper_prompt(keys)
    for route, value in overrides:
        keys = with_value(keys, route, value)
    if path and path.name == RUN_INFO:
        _refuse_hidden(keys, path)
    return _checked(keys, where)


def _read(path: Path | None, settings: list[str], where: str) -> tuple[Keys, list[Override]]:
    """Returns the keys that the card brings, and the changes that were typed after it."""
    own: Keys = {}  # a user's own file keeps its prices and the like, whatever model is typed
    if path and path.name == RUN_INFO:
        keys = read_stored(path, typed_text(settings, "name"))
        _, overrides = read_keys([], settings, where, keys["backend"])
    else:
        family = read_family(path) if path else []
        layers, overrides = read_keys(family, settings, where)
        keys = family_keys(family, layers)
        if path and path not in bundled_cards().values():
            own = layers[-1]
    return for_model(keys, typed_text(settings, "model"), but=own), overrides


def card_with(spec: str | None, keys: Keys) -> Card:
    """Loads a card as `load_card` does, with overrides that are Python values."""
    try:
        settings = [f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in keys.items()]
    except TypeError as error:
        raise UsageError(f"a card's keys are plain data ({error}): correct that one.") from None
    name, typed = split_spec(spec) if spec else (None, [])
    return _load(name, [*typed, *settings], None, None)


def _with_paper_prompt(keys: Keys) -> Keys:
    """The space stays the card's: a model that learnt a grid keeps to it when asked for pixels."""
    usual = (keys.get("prompt") or PROMPT) == PROMPT or BACKENDS[backend_of(keys)].drags_unasked
    can_drag = usual or keys.get("drag_prompt")
    keys = {**keys, "prompt": PAPER_PROMPT, "system": None, "prefill": None, "tools": []}
    keys = without(keys, ["answer", *DRAG_KEYS])
    keys["drag_prompt"] = _PAPER_DRAG_PROMPT if can_drag else None
    if isinstance(body := keys.get("extra_body"), dict):
        formats = ("tool_choice", "parallel_tool_calls", "response_format")
        keys["extra_body"] = without(body, formats)
    reading = keys.get("under_paper_prompt")
    return {**keys, **reading} if isinstance(reading, dict) else keys


def _refuse_hidden(keys: Keys, path: Path) -> None:
    for key, value in without(keys, Card.__struct_fields__).items():
        if HIDDEN in str(value):
            raise UsageError(
                f"{path} does not store all of {key}, which may be secret: "
                f"type it again, as in --model={path},{key}=..."
            )


def _checked(keys: Keys, where: str) -> Card:
    # A key left blank takes its default. Only `temperature: null` means something else.
    keys = {key: value for key, value in keys.items() if value is not None or key == "temperature"}
    for key in ("backend", "model"):
        if key not in keys:
            raise UsageError(f"{where} has no {key}: every card needs a backend and a model.")
    backend = word(keys["backend"])
    refuse_unread(keys, backend, where)
    card = _convert({"name": keys["model"], **keys, "backend": backend}, BACKENDS[backend], where)
    if card.answer is None and ("prompt" not in keys or card.prompt == PAPER_PROMPT):
        first, second = card.order[0], card.order[1]  # both prompts ask for click(x, y)
        card = msgspec.structs.replace(card, answer=f"click({{{first}}}, {{{second}}})")
    return _with_drag_defaults(card).tidied()


def _with_drag_defaults(card: Card) -> Card:
    """A card with a prompt of its own may be for a model that only points, so it must say."""
    usual = _DRAG_PROMPT if card.prompt == PROMPT else card.prompt if card.drags_unasked else None
    card = msgspec.structs.replace(card, drag_prompt=card.drag_prompt or usual)
    if not card.can_drag:
        return msgspec.structs.replace(card, **dict.fromkeys(DRAG_KEYS))
    form = "drag({y}, {x}, {y2}, {x2})" if card.order == "yx" else "drag({x}, {y}, {x2}, {y2})"
    return msgspec.structs.replace(card, drag_answer=card.drag_answer or form)


def stored_card(name: str, record: Keys, where: str) -> Card:
    """Reads a run folder's record of a card. The result can read replies, but ask no model."""
    return _convert({"backend": "unknown", "model": name, **record, "name": name}, Card, where)


def _convert(keys: Keys, kind: type[Card], where: str) -> Card:
    keys = keys | {key: word(keys[key]) for key in ("space", "order", "resize") if key in keys}
    if str(keys.get("space")).isdecimal():
        keys["space"] = float(keys["space"])
    card = convert(keys, kind, where)
    faults = card.frame_faults() if kind is Card else card.faults()  # a record asks nothing
    if fault := next(faults, None):
        raise UsageError(f"{where}: {fault}")
    return card
