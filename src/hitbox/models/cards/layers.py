"""Lays a card's keys over those of the card that it extends, or that was named before them."""

from collections.abc import Collection
from pathlib import Path

import yaml

from hitbox.models.backends import BACKENDS, DEFAULT_SERVED, keys_about
from hitbox.models.cards.card import DRAG_KEYS, About
from hitbox.models.cards.keys import EXTENDS, WHEN_SERVED, read_keys, word
from hitbox.models.cards.sources import CardFile, Keys, read_family


def family_keys(family: list[CardFile], layers: list[Keys]) -> Keys:
    """Returns the keys of the last card of a family, with all that it inherits."""
    keys: Keys = {}
    for file, layer in zip(family, layers, strict=True):
        keys = for_model(keys, layer.get("model"))
        keys = _merged(inherited(keys, layer), layer) if keys else layer
        keys = keys | {"name": layer.get("name") or file.path.stem}
    return without(keys, [EXTENDS])


def _merged(keys: Keys, layer: Keys) -> Keys:
    """A mapping is merged, so that a new pixel cap does not lose the factor beside it."""
    mappings = (key for key in layer if type(layer[key]) is type(keys.get(key)) is dict)
    return keys | layer | {key: keys[key] | layer[key] for key in mappings}


def backend_of(keys: Keys) -> str:
    return word(keys.get("backend")) or DEFAULT_SERVED


def for_model(keys: Keys, model: str | None, but: Collection[str] = ()) -> Keys:
    """Drops the keys about one set of weights, if they were stated of another model."""
    if model is None or keys.get("model") in (None, model):
        return keys
    return without(keys, keys_about(backend_of(keys), About.WEIGHTS).difference(but))


def inherited(keys: Keys, changes: Keys) -> Keys:
    """Returns those of `keys` that still hold once `changes` are made."""
    if "order" in changes and (changes["order"] or "xy") != (keys.get("order") or "xy"):
        keys = without(keys, ["answer", "drag_answer"])  # a form says which number comes first
    if "system" in changes:
        keys = without(keys, ["drag_system"])
    if "prompt" in changes and changes.get("space") not in (None, keys.get("space", "pixel")):
        keys = without(keys, DRAG_KEYS)  # they would ask for numbers on the old scale
    backend = backend_of(keys)
    url = changes.get("base_url", keys.get("base_url"))
    successor = word(changes.get("backend")) or (url and BACKENDS[backend].served_by) or backend
    # Without a base_url, the backend decides which vendor gets the requests.
    if _address(url) != _address(keys.get("base_url")) or (successor != backend and not url):
        credentials = keys_about(backend, About.SERVER) | keys_about(DEFAULT_SERVED, About.SERVER)
        keys = without(keys, credentials)
    if BACKENDS[successor].served and not BACKENDS[backend].served:
        keys = _merged(without(keys, [WHEN_SERVED]), keys.get(WHEN_SERVED) or {})
    return keys | {"backend": successor} if successor != backend or url else keys


def _address(url: object) -> str:
    return str(url or "").strip().rstrip("/")


def without(keys: Keys, names: Collection[str]) -> Keys:
    return {key: value for key, value in keys.items() if key not in names}


def whole_text(path: Path) -> str:
    """Returns a card's file with what it inherits written out, so that a copy stands alone."""
    family = read_family(path)
    text = family[-1].text
    if len(family) == 1:
        return text
    keys = family_keys(family, read_keys(family, [], str(path))[0])
    comments = [line for line in text.splitlines(keepends=True) if line.startswith("#")]
    body = yaml.dump(without(keys, ["name"]), Dumper=_Dumper, sort_keys=False, width=100)
    return "".join([*comments, body])


class _Dumper(yaml.SafeDumper):
    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)
