"""Refuses a key that the card's backend would ignore, unless it is known to be harmless."""

import msgspec

from hitbox.core.errors import UsageError
from hitbox.models.backends import BACKENDS, keys_about
from hitbox.models.cards.card import About
from hitbox.models.cards.keys import WHEN_SERVED
from hitbox.models.cards.sources import Keys


def harmless_keys(backend: str) -> set[str]:
    """Names what a file may hold unread, so that one card runs in process or behind a server."""
    kind = BACKENDS[backend]
    loading = {key for each in BACKENDS.built_in for key in keys_about(each, About.LOADING)}
    return (loading - kind.takes()) | (set() if kind.served else {WHEN_SERVED})


def refuse_unread(keys: Keys, backend: str, where: str) -> None:
    taken = BACKENDS[backend].takes()
    if keys.get("system"):
        taken.add("drag_system")  # it goes when `system` does, so only that is named
    if unread := [key for key in keys if key not in taken and _asks_for_more(key, keys[key])]:
        raise UsageError(
            f"{where}: the {backend} backend takes no {', '.join(unread)}: "
            f"{_way_out(backend, unread)}."
        )


def _asks_for_more(key: str, value: object) -> bool:
    fields = (each for name in BACKENDS.built_in for each in msgspec.structs.fields(BACKENDS[name]))
    return bool(value) and not any((each.name, each.default) == (key, value) for each in fields)


def _way_out(backend: str, unread: list[str]) -> str:
    if WHEN_SERVED in unread:
        return f"move the keys under {WHEN_SERVED} to the top of the card, or take them out"
    kind = BACKENDS[backend]
    unset = f"add {','.join(f'{key}=null' for key in unread)} after the card's name"
    local = [BACKENDS[name] for name in BACKENDS.built_in if BACKENDS[name].served_by == backend]
    if any(each.takes().issuperset(unread) for each in local):
        return f"start the server with the same settings, and then {unset}"
    if "base_url" in unread:
        return "for a server, choose another --model, or set `backend: openai`"
    if kind.served_by and BACKENDS[kind.served_by].takes().issuperset(unread):
        return f"name a server with --base-url, or {unset}"
    return f"take out what you do not need, or {unset}"
