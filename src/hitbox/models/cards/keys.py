"""Reads a card's keys as people type them, in a file or after a model's name."""

import re
from functools import cache
from typing import Any, cast

from msgspec import inspect

from hitbox.core.errors import UsageError, unknown
from hitbox.core.yaml_files import parse_yaml
from hitbox.models.backends import BACKENDS, DEFAULT_SERVED, keys_about
from hitbox.models.cards.card import About, Card
from hitbox.models.cards.sources import CardFile, Keys

Override = tuple[list[str], Any]  # the path of keys in `resize.max_pixels=1003520`, and the value

# These two are for files alone, and are used up in loading.
EXTENDS = "extends"
WHEN_SERVED = "when_served"

_KEY = r"\s*[\w.-]+\s*="


def read_keys(
    family: list[CardFile], settings: list[str], where: str, backend: str | None = None
) -> tuple[list[Keys], list[Override]]:
    """Returns the keys in each file, and the `key=value` settings that were typed after them."""
    backends = [(str(file.path), file.keys.get("backend")) for file in family]
    typed = typed_text(settings, "backend")
    schema = _schema([*backends, (where, backend), (where, typed)])
    in_files = inspect.StructType(Card, (*schema.fields, *_file_fields()))
    layers = [_tidy(file.keys, file.spelling, in_files, "", str(file.path)) for file in family]
    return layers, [_read_override(setting, schema, where) for setting in settings]


def typed_text(settings: list[str], key: str) -> str | None:
    """Returns what was typed for one key, for a choice that comes before the rest can be read."""
    typed = {name.strip(): text for name, _, text in (each.partition("=") for each in settings)}
    return typed[key].strip(" '\"") if key in typed else None


def word(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


@cache
def _file_fields() -> tuple[inspect.Field, ...]:
    # Which server it will be is not known, so nothing that belongs to one may wait for it.
    barred = keys_about(DEFAULT_SERVED, About.SERVER, About.PLACE) | {"name", "backend", "model"}
    served = tuple(each for each in _fields(BACKENDS[DEFAULT_SERVED]) if each.name not in barred)
    kinds = {EXTENDS: inspect.StrType(), WHEN_SERVED: inspect.StructType(Card, served)}
    return tuple(inspect.Field(name, name, kind) for name, kind in kinds.items())


def _schema(backends: list[tuple[str, object]]) -> inspect.StructType:
    """Knows the keys of every built-in backend too, since one card may serve for several."""
    kinds = [BACKENDS[name] for name in BACKENDS.built_in]
    for where, backend in backends:
        if (name := str(backend or "").strip(" '\"").lower()) not in ("", "null"):
            if name not in BACKENDS:
                raise UsageError(f"{where}: {unknown('backend', name, BACKENDS)}")
            kinds.append(BACKENDS[name])
    return inspect.StructType(Card, tuple(field for kind in kinds for field in _fields(kind)))


@cache
def _fields(kind: type[Card]) -> tuple[inspect.Field, ...]:
    return cast(inspect.StructType, inspect.type_info(kind)).fields


def split_spec(spec: str) -> tuple[str | None, list[str]]:
    """Returns the card that `NAME-or-PATH[,key=value...]` names, if any, and each `key=value`."""
    first, *rest = re.split(rf",(?={_KEY})", spec.strip().removesuffix(","))
    pieces = [first]
    for place, piece in enumerate(rest):
        if _goes_on(pieces[-1].partition("=")[2].strip() or pieces[-1], rest[place:]):
            pieces[-1] += f",{piece}"
        else:
            pieces.append(piece)
    if re.match(_KEY, first) and not first.lower().endswith((".yaml", ".yml")):
        return None, pieces
    return pieces[0].strip(), pieces[1:]


def _goes_on(value: str, later: list[str]) -> bool:
    """Tells whether the comma after a value is inside its quotes or its brackets."""
    if value.startswith(("'", '"')):
        quote = value[0]
        return quote not in value[1:] and any(piece.rstrip().endswith(quote) for piece in later)
    inside_brackets = sum(map(value.count, "([{")) > sum(map(value.count, ")]}"))
    return inside_brackets and bool(re.search(r"[)\]}]", later[0]))


def _read_override(setting: str, kind: inspect.Type, where: str) -> Override:
    dotted, _, text = (part.strip() for part in setting.partition("="))
    path = dotted.split(".")
    for depth, key in enumerate(path):
        kind = _kind_of(key, kind, "".join(f"{parent}." for parent in path[:depth]), where)
    quoted = len(text) > 1 and text[0] == text[-1] and text[0] in "'\""
    if _is_text(kind) and not quoted and text not in ("", "null"):
        return path, text
    value, spelling = parse_yaml(text, f"{where}: the value of {dotted}")
    return path, _tidy(value, spelling, kind, f"{dotted}.", where)


def with_value(keys: Keys, path: list[str], value: Any) -> Keys:
    key, *deeper = path
    if deeper:
        value = with_value(keys[key] if isinstance(keys.get(key), dict) else {}, deeper, value)
    return {**keys, key: value}


def _tidy(value: Any, spelling: Any, kind: inspect.Type, prefix: str, where: str) -> Any:
    """Refuses unknown keys, and keeps the spelling of text that YAML reads as a number or date."""
    if isinstance(value, dict) and _option(kind, inspect.StructType, inspect.DictType):
        return {
            key: _tidy(
                child,
                spelling.get(key, child),  # a key from a merge (<<) has no spelling here
                _kind_of(str(key), kind, prefix, where),
                f"{prefix}{key}.",
                where,
            )
            for key, child in value.items()
        }
    if value is None:
        return None
    if isinstance(choices := _option(kind, inspect.LiteralType), inspect.LiteralType):
        choice = str(spelling).strip().lower()
        if choice not in choices.values:
            raise UsageError(f"{where}: {unknown(prefix[:-1], choice, map(str, choices.values))}")
        return choice
    if isinstance(kind, inspect.StructType):
        raise UsageError(f"{where}: {prefix[:-1]} holds keys: write it as {{key: value}}.")
    if _is_text(kind) and not isinstance(spelling, str):
        raise UsageError(f"{where}: {prefix[:-1]} is text that YAML misreads: put it in quotes.")
    return spelling if _is_text(kind) else value


def _kind_of(key: str, parent: inspect.Type, prefix: str, where: str) -> inspect.Type:
    match _option(parent, inspect.StructType, inspect.DictType, inspect.AnyType):
        case inspect.StructType(fields=fields):
            kinds = {prefix + field.name: field.type for field in fields}
            if prefix + key not in kinds:
                secret = re.search("(?i)(key|token|secret|password)$", key)
                hint = " For an API key, export it and name its variable in api_key_env."
                raise UsageError(
                    f"{where}: {unknown('key', prefix + key, kinds)}{hint * bool(secret)}"
                )
            return kinds[prefix + key]
        case inspect.DictType(value_type=kind) | (inspect.AnyType() as kind):
            return kind
    raise UsageError(f"{where}: {prefix[:-1]} holds no keys: set it as a whole.")


def _options(kind: inspect.Type) -> tuple[inspect.Type, ...]:
    return kind.types if isinstance(kind, inspect.UnionType) else (kind,)


def _option(kind: inspect.Type, *wanted: type) -> inspect.Type | None:
    return next((option for option in _options(kind) if isinstance(option, wanted)), None)


def _is_text(kind: inspect.Type) -> bool:
    return all(isinstance(option, inspect.StrType | inspect.NoneType) for option in _options(kind))
