"""Finds where a card is written: in a file and those that it extends, or in a run's folder."""

import os
from pathlib import Path
from typing import Any, NamedTuple

from hitbox.core.errors import UsageError, unknown
from hitbox.core.files import bundled, read_json, read_text
from hitbox.core.limits import MAX_YAML_BYTES
from hitbox.core.yaml_files import parse_yaml
from hitbox.models.backends import BACKENDS

Keys = dict[str, Any]

RUN_INFO = "run.json"
_LONGEST_FAMILY = 16


class CardFile(NamedTuple):
    path: Path
    text: str
    keys: Keys  # as YAML reads them, and unchecked
    spelling: Keys


def bundled_cards() -> dict[str, Path]:
    paths = sorted(bundled("models").glob("*.yaml"), key=lambda path: path.stem)
    return {path.stem: path for path in paths}


def find_card(name: str) -> Path:
    if path := _located(name, Path()):
        return path
    if os.path.isfile(stored := Path(name, RUN_INFO)):  # noqa: PTH113
        return stored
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
    raise UsageError(unknown("model", name, bundled_cards()))


def _located(name: str, folder: Path) -> Path | None:
    if path := bundled_cards().get(name.lower()):
        return path
    path = folder / os.path.expanduser(name)  # noqa: PTH111 (pathlib's versions can raise)
    is_file = os.path.isfile(path) and not name.endswith(".py")  # noqa: PTH113
    return path if is_file or name.lower().endswith((".yaml", ".yml", RUN_INFO)) else None


def read_family(path: Path) -> list[CardFile]:
    """Returns the file at `path`, after those that it extends, the eldest first."""
    family = [_read_file(path)]
    while (name := family[0].keys.get("extends")) is not None:
        parent = _parent(name, family[0].path)
        line = " extends ".join(map(str, [*(file.path for file in reversed(family)), parent]))
        if any(parent.samefile(file.path) for file in family):
            raise UsageError(f"{line}, which makes a circle: take out one `extends`.")
        if len(family) == _LONGEST_FAMILY:
            raise UsageError(f"{path} extends a chain of {_LONGEST_FAMILY} or more: shorten it.")
        family.insert(0, _read_file(parent))
    return family


def _parent(name: object, child: Path) -> Path:
    if not isinstance(name, str):
        raise UsageError(f"{child}: extends takes one card: give its name or its path.")
    path = _located(name.strip(), child.parent)
    if path is None:
        hint = unknown("bundled card", name, bundled_cards())
        raise UsageError(f"{child} extends no file beside it, and an {hint}")
    if not os.path.isfile(path):  # noqa: PTH113
        raise UsageError(
            f"{child} extends {path}, which is no file: give the path from its folder."
        )
    return path


def _read_file(path: Path) -> CardFile:
    text = read_text(path, MAX_YAML_BYTES)
    keys, spelling = parse_yaml(text, str(path))
    if not isinstance(keys, dict):
        raise UsageError(f"{path} is not a card: write lines such as `backend: openai`.")
    return CardFile(path, text, keys, spelling)


def read_stored(path: Path, name: str | None) -> Keys:
    """Returns a card that a run stored. `name` chooses among its models and its planner."""
    match read_json(path):
        case {"cards": dict(cards), "planner": dict(planner)} if name == planner.get("name"):
            card = cards.get(name, planner)
        case {"cards": dict(cards)} if name in cards or len(cards) == 1:
            card = cards.get(name, next(iter(cards.values())))
        case {"cards": dict(cards)} if cards:
            raise UsageError(f"{path} holds {', '.join(cards)}: choose one by adding ,name=NAME.")
        case _:
            card = None
    if not isinstance(card, dict) or str(card.get("backend")) not in BACKENDS:
        raise UsageError(f"{path} holds no card of an installed backend: name a card instead.")
    # Earlier versions also stored keys that the backend never read.
    return {key: value for key, value in card.items() if key in BACKENDS[card["backend"]].takes()}
