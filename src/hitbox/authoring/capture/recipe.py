"""Reads recipes, and checks all that it can before a browser or a program starts."""

import os
import re
import shlex
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args
from unicodedata import normalize
from urllib.parse import SplitResult, urlsplit

from msgspec.structs import asdict, replace

from hitbox.authoring.capture.pages import ACTIONS, ColorScheme, Page, PageItem, PageStep, Recipe
from hitbox.authoring.capture.programs.selectors import parse_selector
from hitbox.authoring.capture.spelling import check_hashes, known_keys, language_tag, one_of
from hitbox.core.actions import ActionName
from hitbox.core.errors import UsageError
from hitbox.core.files import convert, read_json
from hitbox.core.limits import MAX_IMAGE_PIXELS
from hitbox.core.yaml_files import read_yaml
from hitbox.datasets.item import PRIMITIVES

_FOR_THE_WEB = ("device", "login", "hide", "isolate")
_TEXTS = (
    *("application", "tags", "locale", "name", "command", "env", "home", "text", *ACTIONS),
    *("instruction", "target", "to", "id", "translates"),
)
_SETTINGS = {  # each with the actions that it goes with
    "at": ("click", "right_click", "hover"),
    "text": ("type",),
    "text_env": ("type",),
    "secret": ("type",),
}


NamedRecipe = tuple[str, Recipe]  # the name is for messages


def read_sources(arguments: list[str], overrides: dict[str, Any]) -> list[NamedRecipe]:
    """Makes one recipe of the URLs among the arguments, and another of each file."""
    suffixes = (".yaml", ".yml", ".json")
    files = [each for each in arguments if "://" not in each and each.lower().endswith(suffixes)]
    sources = [(file, _read_recipe(Path(file), overrides)) for file in files]
    if urls := [each for each in arguments if each not in files]:
        where = "the list of URLs"
        sources.insert(0, (where, _recipe({"pages": urls, **overrides}, where)))
    return sources


def _read_recipe(path: Path, overrides: dict[str, Any]) -> Recipe:
    check_hashes(path)
    keys = known_keys(read_yaml(path, _TEXTS), Recipe, str(path))
    if isinstance(keys.get("login"), str):
        keys["login"] = _beside(path, keys["login"])
    recipe = _recipe({**keys, **overrides}, str(path))
    pages = (replace(page, home=page.home and _beside(path, page.home)) for page in recipe.pages)
    return replace(recipe, pages=tuple(pages))


def _beside(recipe: Path, name: str) -> str:
    return str(recipe.parent / os.path.expanduser(name))  # noqa: PTH111


def _recipe(keys: dict[str, Any], where: str) -> Recipe:
    _read_each(keys, "pages", _page, f"{where}, page")
    if "locale" in keys:
        keys["locale"] = language_tag(keys["locale"], where)
    _choose(keys, "color_scheme", ColorScheme, where)
    recipe = convert(keys, Recipe, where)
    for page in recipe.pages:
        width, height = recipe.viewport_of(page)
        if width * height * recipe.ratio**2 > MAX_IMAGE_PIXELS:
            raise UsageError(
                f"{where} asks for a screenshot of over {MAX_IMAGE_PIXELS:,} pixels: "
                "lower the viewport or the pixel ratio."
            )
    for key in _FOR_THE_WEB:
        if getattr(recipe, key) and any(page.command for page in recipe.pages):
            raise UsageError(
                f"{where}: `{key}` works on web pages alone: remove it, "
                "or give the pages with a `command` a recipe of their own."
            )
    if recipe.login:
        saved_login(recipe.login)
    return recipe


def _read_each(keys: dict[str, Any], key: str, read: Callable[[Any, str], Any], where: str) -> None:
    if isinstance(keys.get(key), list):
        keys[key] = [read(each, f"{where} {n}") for n, each in enumerate(keys[key], start=1)]


def _choose(keys: dict[str, Any], key: str, choices: object, where: str) -> None:
    if key in keys:
        keys[key] = one_of(get_args(choices), key, keys[key], where)


def saved_login(path: str) -> Any:
    state = read_json(Path(path))
    if not (isinstance(state, dict) and isinstance(state.get("cookies"), list)):
        raise UsageError(
            f"{path} is no saved login: make one with `playwright open --save-storage=FILE URL`."
        )
    return state


def host_and_port(url: SplitResult) -> str:
    host = f"[{url.hostname}]" if ":" in (url.hostname or "") else url.hostname
    return f"{host}:{url.port or (443 if url.scheme == 'https' else 80)}"


def _page(value: object, where: str) -> Page:
    keys = known_keys({"url": value} if isinstance(value, str) else value, Page, where)
    _read_each(keys, "steps", _step, f"{where}, step")
    _read_each(keys, "items", _item, f"{where}, item")
    if isinstance(keys.get("command"), str):
        try:
            keys["command"] = shlex.split(keys["command"])
        except ValueError:
            raise UsageError(f"{where} has a command with an open quote: close it.") from None
    page = convert(keys, Page, where)
    if page.name and not re.fullmatch(r"\w[\w .-]{0,59}", normalize("NFC", page.name)):
        raise UsageError(
            f"{where} has a name that cannot be a file's: use up to 60 letters, digits and hyphens."
        )
    if page.primitives:
        chosen = (one_of(PRIMITIVES, "primitive", each, where) for each in page.primitives)
        page = replace(page, primitives=tuple(chosen))
    for instruction, times in Counter(item.instruction for item in page.items).items():
        if times > 1:  # one screen gives a model one answer to them all
            raise UsageError(f"{where} asks {instruction!r} {times} times: reword or remove one.")
    if bool(page.url) == bool(page.command):
        raise UsageError(f"{where} needs either a `url` or a `command`: give exactly one.")
    return _web_page(page, page.url.strip(), where) if page.url else _program_page(page, where)


def _web_page(page: Page, address: str, where: str) -> Page:
    if page.home or page.env:
        raise UsageError(f"{where}: `home` and `env` go with a `command` alone: remove them.")
    try:
        url = urlsplit(address)
        host_and_port(url)
    except ValueError:
        raise UsageError(f"{where} has a URL with a bad host or port: correct it.") from None
    if not (url.scheme == "file" or (url.scheme in ("http", "https") and url.hostname)):
        raise UsageError(f"{where} has no whole URL: begin it with http://, https:// or file://.")
    return replace(page, url=address)


def _program_page(page: Page, where: str) -> Page:
    if any(step.scroll_to for step in page.steps):
        raise UsageError(f"{where}: `scroll_to` works on web pages alone: use `press: PageDown`.")
    for selector in (*page.selectors, *(step.action[1] for step in page.steps if not step.press)):
        parse_selector(selector, where)
    return page


def _item(value: object, where: str) -> PageItem:
    keys = known_keys(value, PageItem, where)
    _choose(keys, "action", ActionName, where)
    for key in ("id", "translates", "instruction"):
        if isinstance(keys.get(key), str):
            keys[key] = keys[key].strip()
    item = convert({"action": "drag" if "to" in keys else "click", **keys}, PageItem, where)
    if not item.target and not item.absent:
        raise UsageError(f"{where} needs a `target` selector or `absent: true`: add one.")
    if item.action == "click" and (item.to or not item.ordered):
        raise UsageError(f"{where}: `to` and `ordered` go with `action: drag` alone: correct it.")
    if item.action == "drag" and bool(item.to) == item.absent:
        raise UsageError(f"{where} is a drag, so it needs either `to` or `absent: true`: give one.")
    return item


def _step(value: object, where: str) -> PageStep:
    keys = known_keys(value, PageStep, where)
    step = convert(keys, PageStep, where)
    given = {key for key, value in asdict(step).items() if value is not None}
    if len(given.intersection(ACTIONS)) != 1:
        raise UsageError(
            f"{where} needs exactly one of {', '.join(ACTIONS)}: "
            "give each a step of its own, and put a selector that begins with # in quotes."
        )
    for setting in given.intersection(_SETTINGS):
        if step.action[0] not in _SETTINGS[setting]:
            raise UsageError(f"{where}: `{setting}` does not go with {step.action[0]}: remove it.")
    if step.type and len(given & {"text", "text_env"}) != 1:
        raise UsageError(f"{where} must say what to type: give either `text` or `text_env`.")
    if step.text_env and not step.typed:
        # The value is not shown: it may be the secret itself, put there by mistake.
        raise UsageError(f"{where}: the variable that `text_env` names is not set: export it.")
    return step
