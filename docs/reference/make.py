"""Fills in the parts of the reference that come from the code. `make docs` runs it."""

import argparse
import ast
import importlib
import inspect
import itertools
import json
import textwrap
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import msgspec
from msgspec import inspect as types

from hitbox.cli import COMMANDS
from hitbox.models.backends import BACKENDS
from hitbox.models.cards.card import Card
from hitbox.models.cards.loading import bundled_cards, load_card

FOLDER = Path(__file__).parent
START = "<!-- `make docs` writes from here. To change this part, change the code. -->"
END = "<!-- `make docs` writes up to here. -->"
TYPE_NAMES = {
    types.StrType: "text",
    types.IntType: "integer",
    types.FloatType: "number",
    types.BoolType: "boolean",
    types.DateType: "date",
    types.ListType: "list",
    types.TupleType: "two integers",
    types.DictType: "mapping",
    types.StructType: "mapping",
}


def table(headings: list[str], rows: Iterable[list[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    cells = ((cell.replace("|", r"\|") for cell in line) for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def options() -> Iterator[str]:
    yield table(
        ["Command", "What it does"],
        ([f"[`{name}`](#hitbox-{name})", sentence(about)] for name, about in COMMANDS.items()),
    )
    for name in COMMANDS:
        module = importlib.import_module(f"hitbox.cli.{name}")
        parser = argparse.ArgumentParser(add_help=False)
        module.configure(parser)
        yield f"## hitbox {name}"
        for paragraph in module.__doc__.strip().split("\n\n"):
            is_example = paragraph.startswith(" ")
            yield f"```text\n{textwrap.dedent(paragraph)}\n```" if is_example else paragraph
        yield table(["Argument", "Meaning"], (argument(name, each) for each in parser._actions))


def argument(command: str, action: argparse.Action) -> list[str]:
    choices = "|".join(action.choices or ())
    value = (action.metavar or choices or action.dest.upper()) + " ..." * (action.nargs == "+")
    if not action.option_strings:
        usage = f"[{value}]" if action.nargs == "?" else value
    elif action.nargs == 0:
        usage = ", ".join(action.option_strings)
    else:
        usage = action.option_strings[0] + (" " if action.nargs == "+" else "=") + value
    if not action.help:
        raise ValueError(f"{usage} of `hitbox {command}` has no description: give it a `help`.")
    required = " Required." if action.required and action.option_strings else ""
    return [f"`{usage}`", sentence(action.help % vars(action)) + required]


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:].removesuffix('.')}."


def card_keys() -> Iterator[str]:
    """Groups the keys by the backends that take them."""
    backends: dict[tuple[str, ...], list[str]] = {}
    for name in BACKENDS.built_in:
        for row in key_rows(BACKENDS[name], BACKENDS[name].takes()):
            backends.setdefault(tuple(row), []).append(f"`{name}`")
    groups: dict[tuple[str, ...], list[list[str]]] = {}
    for row, names in backends.items():
        groups.setdefault(tuple(names), []).append(list(row))
    for names in sorted(groups, key=len, reverse=True):
        everyone = len(names) == len(BACKENDS.built_in)
        yield f"### For {'every backend' if everyone else ', '.join(names)}"
        yield table(["Key", "Type", "Default", "Meaning"], groups[names])


def key_rows(kind: type, taken: set[str] | None = None, prefix: str = "") -> Iterator[list[str]]:
    for field in types.type_info(kind).fields:
        if taken is not None and field.name not in taken:
            continue
        key = prefix + field.name
        if field.name not in meanings(kind):
            raise ValueError(f"{key} has no description: put a string under it in {kind.__name__}.")
        kinds = getattr(field.type, "types", [field.type])
        names = dict.fromkeys(filter(None, map(type_name, kinds)))
        yield [f"`{key}`", " or ".join(names), default(field), meanings(kind)[field.name]]
        for each in kinds:
            if isinstance(each, types.StructType):
                yield from key_rows(each.cls, prefix=f"{key}.")


@cache
def meanings(kind: type) -> dict[str, str]:
    """Reads the string under each field, in a class and its bases."""
    if kind is msgspec.Struct:
        return {}
    body = ast.parse(inspect.getsource(kind)).body[0].body
    return meanings(kind.__base__) | {
        field.target.id: " ".join(after.value.value.split())
        for field, after in itertools.pairwise(body)
        if isinstance(field, ast.AnnAssign) and isinstance(after, ast.Expr)
    }


def type_name(kind: types.Type) -> str | None:
    if isinstance(kind, types.LiteralType):
        return ", ".join(f"`{value}`" for value in kind.values)
    return None if isinstance(kind, types.NoneType) else TYPE_NAMES[type(kind)]


def default(field: types.Field) -> str:
    if field.default in (None, msgspec.NODEFAULT):
        return ""
    return "`" + json.dumps(field.default).strip('"') + "`"


def cards() -> Iterator[str]:
    headings = ["Card", "Backend", "Space", "Resize", "Drags"]
    yield table(headings, (card_row(load_card(name)) for name in bundled_cards()))


def card_row(card: Card) -> list[str]:
    space = f"`{card.space}`" + ("" if card.order == "xy" else f", order `{card.order}`")
    resize = card.public()["resize"]
    if isinstance(resize, dict):
        resize = json.dumps(resize).replace('"', "")
    drags = "Yes" if card.can_drag else "No"
    return [f"`{card.name}`", f"`{card.backend}`", space, f"`{resize}`" if resize else "", drags]


PAGES = {"options.md": options, "card-keys.md": card_keys, "cards.md": cards}


def fresh_text(page: str) -> str:
    text = (FOLDER / page).read_text("utf-8")
    before, after = text[: text.index(START)], text[text.index(END) :]
    return before + "\n\n".join([START, *PAGES[page](), after])


if __name__ == "__main__":
    for page in PAGES:
        (FOLDER / page).write_text(fresh_text(page), "utf-8")
