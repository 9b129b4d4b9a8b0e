"""Takes a recipe's keys and values as people type them, and refuses what YAML would misread."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
import yaml

from hitbox.core.errors import UsageError, unknown
from hitbox.core.files import read_text
from hitbox.core.limits import MAX_YAML_BYTES
from hitbox.datasets.records import plain_key

_OF_AN_ITEM = ("instruction", "target", "to")
_LISTS = ("pages", "hide", "tags", "primitives")
_HASH_IN_VALUE = re.compile(r" #[^\s#]")  # a comment has two spaces before its sign, or one after
_HASH_FOR_VALUE = re.compile(r" +#[^\s#]")


def check_hashes(path: Path) -> None:
    """To YAML, `to: #paid` is empty and `Open invoice #7` is cut short. Both give a wrong item."""
    text = read_text(path, MAX_YAML_BYTES)
    tokens: list[Any] = [None, None]
    with suppress(yaml.YAMLError, ValueError):  # the reader says what else is wrong
        for token in yaml.scan(text, yaml.SafeLoader):
            key, colon = tokens[-2:]
            tokens.append(token)
            if _is_item_key(key, colon) and _is_cut_short(text, colon, token):
                raise UsageError(
                    f"{path}, line {key.start_mark.line + 1}: YAML takes # for the start of a "
                    f"comment: put the value of `{key.value}` in quotes."
                )


def _is_item_key(key: Any, colon: Any) -> bool:
    name = key.value.lower() if isinstance(key, yaml.ScalarToken) else None
    return isinstance(colon, yaml.ValueToken) and name in _OF_AN_ITEM


def _is_cut_short(text: str, colon: Any, value: Any) -> bool:
    in_value = getattr(value, "plain", False) and _HASH_IN_VALUE.match(text, value.end_mark.index)
    return bool(in_value or _HASH_FOR_VALUE.match(text, colon.end_mark.index))


def known_keys(value: object, kind: type[msgspec.Struct], where: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise UsageError(f"{where} is not a set of keys: write it as `key: value` lines.")
    keys = {plain_key(str(key)): each for key, each in value.items()}
    if len(keys) < len(value):
        raise UsageError(f"{where} has one key in two spellings: keep one.")
    for key, each in keys.items():
        if key not in kind.__struct_fields__:
            raise UsageError(f"{where}: {unknown('key', key, kind.__struct_fields__)}")
        if key in _LISTS and isinstance(each, str):
            keys[key] = [each]
        if key == "viewport" and isinstance(each, str):
            keys[key] = [side.strip() for side in re.split("[xX×,]", each)]
    return {key: each for key, each in keys.items() if each is not None}


def one_of(choices: Sequence[str], kind: str, typed: object, where: str) -> str:
    if (choice := str(typed).strip().lower()) not in choices:
        raise UsageError(f"{where}: {unknown(kind, str(typed), choices)}")
    return choice


def language_tag(typed: object, where: str) -> str:
    """Returns `ja-JP` for `JA_jp.UTF-8`, since a page may look its words up by that spelling."""
    language, *rest = re.split("[-_]", str(typed).strip().partition(".")[0].lower())
    cased = ({2: part.upper(), 4: part.title()}.get(len(part), part) for part in rest)
    if not re.fullmatch(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8})*", tag := "-".join([language, *cased])):
        raise UsageError(f"{where}: {typed!r} is no locale: write it like en-US or ja.")
    return tag
