"""Reads YAML as people type it, within the limits of size and nesting."""

from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from hitbox.core.errors import UsageError
from hitbox.core.files import read_text
from hitbox.core.limits import MAX_YAML_BYTES, MAX_YAML_DEPTH, MAX_YAML_NODES

_TOO_LARGE = f"is over {MAX_YAML_DEPTH} levels deep or {MAX_YAML_NODES:,} values: simplify it."


class Parsed(NamedTuple):
    value: Any
    spelling: Any  # the same, with every scalar as the text that was typed


def read_yaml(path: Path, verbatim: Collection[str] = ()) -> Any:
    """Under the `verbatim` keys, `No`, `010` and `12:30` stay the text that was typed."""
    return parse_yaml(read_text(path, MAX_YAML_BYTES), str(path), verbatim).value


def parse_yaml(text: str, where: str, verbatim: Collection[str] = ()) -> Parsed:
    try:
        loader = yaml.SafeLoader(text)
        _check_tree(tree := loader.get_single_node(), where)
        _keep_as_typed(tree, verbatim)
        spelling = tree and yaml.constructor.BaseConstructor().construct_document(tree)
        return Parsed(tree and loader.construct_document(tree), spelling)
    except RecursionError:
        raise UsageError(f"{where} {_TOO_LARGE}") from None
    except yaml.MarkedYAMLError as error:
        # The error's own text quotes the line, which may hold a secret.
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise UsageError(
            f"{where}, line {line}, is not valid YAML ({error.problem}): mend it there."
        ) from None
    except (yaml.YAMLError, ValueError):
        raise UsageError(f"{where} is not valid YAML: save it as plain UTF-8 text.") from None


def _keep_as_typed(node: yaml.Node | None, keys: Collection[str], inside: bool = False) -> None:
    if isinstance(node, yaml.SequenceNode):
        for child in node.value:
            _keep_as_typed(child, keys, inside)
    elif isinstance(node, yaml.MappingNode):
        for key, child in node.value:
            _keep_as_typed(child, keys, inside or str(key.value).lower() in keys)
    elif node and inside and not node.tag.endswith(":null"):
        node.tag = yaml.SafeLoader.DEFAULT_SCALAR_TAG


def _check_tree(root: yaml.Node | None, where: str) -> None:
    """Refuses a repeated key, of which PyYAML would keep the last, and aliases that explode."""
    pending = [(root, 0)]
    visited = 0
    while pending:
        node, depth = pending.pop()
        visited += 1
        if depth > MAX_YAML_DEPTH or visited > MAX_YAML_NODES:
            raise UsageError(f"{where} {_TOO_LARGE}")
        if isinstance(node, yaml.SequenceNode):
            pending += [(child, depth + 1) for child in node.value]
        elif isinstance(node, yaml.MappingNode):
            pending += [(child, depth + 1) for pair in node.value for child in pair]
            seen = set()
            for key in (key.value for key, _ in node.value if isinstance(key, yaml.ScalarNode)):
                if key in seen:
                    raise UsageError(f"{where} sets {key!r} twice: keep one.")
                seen.add(key)
