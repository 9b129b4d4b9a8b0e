"""Reads from words.yaml what these pages need beyond the vocabulary of the drawn screens."""

from functools import cache
from pathlib import Path

import msgspec

from hitbox.core.files import convert
from hitbox.core.yaml_files import read_yaml


class Workspace(msgspec.Struct):
    views: dict[str, str]  # the title of each, the main one first
    sliders: list[str]


class Words(msgspec.Struct):
    workspaces: dict[str, Workspace]  # by the kind of application
    stages: list[str]
    cards: list[str]
    frames: list[str]
    notes: list[str]
    prose: list[list[str]]  # sentences on one topic, which make sense in any order


@cache
def words() -> Words:
    path = Path(__file__).with_suffix(".yaml")
    return convert(read_yaml(path), Words, str(path))
