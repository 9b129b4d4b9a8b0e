"""Reads a card's keys as people type them, in a file or after a model's name."""

import re
from functools import cache
from pathlib import Path
from typing import Any, cast

import yaml
from msgspec import inspect

from hitbox.core.errors import UsageError, unknown
from hitbox.core.files import read_text
from hitbox.core.limits import MAX_YAML_BYTES
from hitbox.core.yaml_files import parse_yaml
from hitbox.models.backends import BACKENDS
from hitbox.models.cards.card import Card

Keys = dict[str, Any]
Override = tuple[list[str], Any]  # the path of keys in `resize.max_pixels=1003520`, and the value

_KEY = r"\s*[\w.-]+\s*="


def read_keys(path: Path | None, settings: list[str], where: str) -> tuple[Keys, list[Override]]:
    """Returns the keys in a card's file, and the `key=value` settings that were typed after it."""
    text = read_text(path, MAX_YAML_BYTES) if path else "{}"
    keys = parse_yaml(text, str(path))
    if not isinstance(keys, dict):
        raise UsageError(f"{path} is not a card: write lines such as `backend: openai`.")
    typed = {key.strip(): value for key, _, value in (each.partition("=") for each in settings)}
    schema = _schema([(str(path), keys.get("backend")), (where, typed.get("backend"))])
    keys = _tidy(keys, yaml.load(text, yaml.BaseLoader), schema, "", str(path))
    return keys, [_read_override(setting, schema, where) for setting in settings]


def _schema(backends: list[tuple[str, object]]) -> inspect.Type:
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
    for piece in rest:
        inside_brackets = sum(map(pieces[-1].count, "([{")) > sum(map(pieces[-1].count, ")]}"))
        if inside_brackets and re.search(r"[)\]}]", piece):
            pieces[-1] += f",{piece}"
        else:
            pieces.append(piece)
    if re.match(_KEY, first) and not first.lower().endswith((".yaml", ".yml")):
        return None, pieces
    return pieces[0].strip(), pieces[1:]


def _read_override(setting: str, kind: inspect.Type, where: str) -> Override:
    dotted, _, text = (part.strip() for part in setting.partition("="))
    path = dotted.split(".")
    for depth, key in enumerate(path):
        kind = _kind_of(key, kind, "".join(f"{parent}." for parent in path[:depth]), where)
    quoted = len(text) > 1 and text[0] == text[-1] and text[0] in "'\""
    if _is_text(kind) and not quoted and text not in ("", "null"):
        return path, text
    value = parse_yaml(text, f"{where}: the value of {dotted}")
    return path, _tidy(value, yaml.load(text, yaml.BaseLoader), kind, f"{dotted}.", where)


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
    if _is_text(kind) and not isinstance(spelling, str):
        raise UsageError(f"{where}: {prefix[:-1]} is text that YAML misreads: put it in quotes.")
    return spelling if _is_text(kind) else value


def _kind_of(key: str, parent: inspect.Type, prefix: str, where: str) -> inspect.Type:
    match _option(parent, inspect.StructType, inspect.DictType, inspect.AnyType):
        case inspect.StructType(fields=fields):
            kinds = {prefix + field.name: field.type for field in fields}
            if prefix + key not in kinds:
                raise UsageError(f"{where}: {unknown('key', prefix + key, kinds)}")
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
