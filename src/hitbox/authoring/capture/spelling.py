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
_AFTER_A_VALUE = (
    *(yaml.KeyToken, yaml.BlockEndToken, yaml.StreamEndToken),
    *(yaml.FlowEntryToken, yaml.FlowMappingEndToken),
)


def check_hashes(path: Path) -> None:
    """To YAML, `hide: #clock` is empty and `Open invoice #7` is cut short, and neither fails."""
    text = read_text(path, MAX_YAML_BYTES)
    tokens: list[Any] = [None, None]
    with suppress(yaml.YAMLError, ValueError):  # the reader says what else is wrong
        for token in yaml.scan(text, yaml.SafeLoader):
            key, colon = tokens[-2:]
            tokens.append(token)
            is_key = isinstance(key, yaml.ScalarToken) and isinstance(colon, yaml.ValueToken)
            if is_key and _loses_text(text, key.value.lower(), colon, token):
                raise UsageError(
                    f"{path}, line {key.start_mark.line + 1}: YAML takes # for the start of a "
                    f"comment: put the value of `{key.value}` in quotes."
                )


def _loses_text(text: str, name: str, colon: Any, following: Any) -> bool:
    if isinstance(following, _AFTER_A_VALUE):
        lost = _HASH_FOR_VALUE.match(text, colon.end_mark.index)
        return bool(lost) and name in (*_OF_AN_ITEM, "hide")
    is_plain = name in _OF_AN_ITEM and getattr(following, "plain", False)
    return bool(is_plain and _HASH_IN_VALUE.match(text, following.end_mark.index))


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
