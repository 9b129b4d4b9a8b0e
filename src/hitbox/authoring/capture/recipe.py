"""A recipe lists the pages to capture, and the steps that bring each to the state wanted."""

import os
import re
from pathlib import Path
from typing import Annotated, Any
from unicodedata import normalize
from urllib.parse import SplitResult, urlsplit

import msgspec
from msgspec.structs import asdict, replace

from hitbox.core.errors import UsageError, unknown
from hitbox.core.files import convert, read_json
from hitbox.core.limits import MAX_IMAGE_PIXELS
from hitbox.core.yaml_files import read_yaml
from hitbox.datasets.item import PRIMITIVES
from hitbox.datasets.records import plain_key

Pixels = Annotated[int, msgspec.Meta(ge=100, le=16384)]
Text = Annotated[str, msgspec.Meta(min_length=1)]

ACTIONS = ("click", "right_click", "hover", "type", "press", "scroll_to", "wait_for")
_SETTINGS = {  # each with the actions that it goes with
    "at": ("click", "right_click", "hover"),
    "text": ("type",),
    "text_env": ("type",),
    "secret": ("type",),
}


class PageStep(msgspec.Struct, frozen=True, kw_only=True):
    """A step is one action. Its value is a Playwright selector or, for `press`, a key."""

    click: Text | None = None
    right_click: Text | None = None
    hover: Text | None = None
    type: Text | None = None
    press: Text | None = None
    scroll_to: Text | None = None
    wait_for: Text | None = None
    at: tuple[float, float] | None = None  # from the element's top left corner
    text: str | None = None
    text_env: Text | None = None
    secret: bool | None = None  # what is typed is secret unless this is false

    @property
    def action(self) -> tuple[str, str]:
        return next((name, value) for name in ACTIONS if (value := getattr(self, name)))

    @property
    def typed(self) -> str:
        return os.environ.get(self.text_env, "") if self.text_env else self.text or ""

    @property
    def is_secret(self) -> bool:
        return bool(self.type) and self.secret is not False


class Page(msgspec.Struct, frozen=True, kw_only=True):
    url: Text
    name: Text | None = None  # of the screenshot; never the URL, which may hold a token
    viewport: tuple[Pixels, Pixels] | None = None
    steps: tuple[PageStep, ...] = ()
    primitives: tuple[str, ...] = PRIMITIVES


class Recipe(msgspec.Struct, frozen=True, kw_only=True):
    pages: Annotated[tuple[Page, ...], msgspec.Meta(min_length=1)]
    application: Text | None = None
    viewport: tuple[Pixels, Pixels] = (1280, 800)
    pixel_ratio: Annotated[float, msgspec.Meta(ge=0.5, le=4)] = 1.0
    pairs: Annotated[int, msgspec.Meta(ge=1)] = 2  # of each primitive on a page, at most
    login: Text | None = None  # a file of Playwright's storage state
    hide: tuple[Text, ...] = ()
    isolate: bool = False  # reach no host and port but those of the pages

    @property
    def secrets(self) -> list[str]:
        return [step.typed for page in self.pages for step in page.steps if step.is_secret]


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
    keys = _known_keys(read_yaml(path), Recipe, str(path))
    if isinstance(keys.get("login"), str):
        keys["login"] = str(path.parent / os.path.expanduser(keys["login"]))  # noqa: PTH111
    return _recipe({**keys, **overrides}, str(path))


def _recipe(keys: dict[str, Any], where: str) -> Recipe:
    """Checks everything, before a browser starts."""
    if isinstance(keys.get("pages"), list):
        pages = enumerate(keys["pages"], start=1)
        keys = {**keys, "pages": [_page(page, f"{where}, page {n}") for n, page in pages]}
    recipe = convert(keys, Recipe, where)
    for page in recipe.pages:
        width, height = page.viewport or recipe.viewport
        if width * height * recipe.pixel_ratio**2 > MAX_IMAGE_PIXELS:
            raise UsageError(
                f"{where} asks for a screenshot of over {MAX_IMAGE_PIXELS:,} pixels: "
                "lower the viewport or the pixel ratio."
            )
    if recipe.login:
        saved_login(recipe.login)
    return recipe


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
    keys = _known_keys({"url": value} if isinstance(value, str) else value, Page, where)
    if isinstance(keys.get("steps"), list):
        steps = enumerate(keys["steps"], start=1)
        keys["steps"] = [_step(step, f"{where}, step {n}") for n, step in steps]
    page = convert(keys, Page, where)
    if page.name and not re.fullmatch(r"\w[\w .-]{0,59}", normalize("NFC", page.name)):
        raise UsageError(
            f"{where} has a name that cannot be a file's: use up to 60 letters, digits and hyphens."
        )
    for primitive in page.primitives:
        if primitive not in PRIMITIVES:
            raise UsageError(f"{where}: {unknown('primitive', primitive, PRIMITIVES)}")
    try:
        url = urlsplit(page.url.strip())
        host_and_port(url)
    except ValueError:
        raise UsageError(f"{where} has a URL with a bad host or port: correct it.") from None
    if not (url.scheme == "file" or (url.scheme in ("http", "https") and url.hostname)):
        raise UsageError(f"{where} has no whole URL: begin it with http://, https:// or file://.")
    return replace(page, url=page.url.strip())


def _step(value: object, where: str) -> PageStep:
    keys = _known_keys(value, PageStep, where)
    if not isinstance(keys.get("text", ""), str):
        raise UsageError(f"{where} has a `text` that YAML does not read as text: put it in quotes.")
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


def _known_keys(value: object, kind: type[msgspec.Struct], where: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise UsageError(f"{where} is not a set of keys: write it as `key: value` lines.")
    keys = {plain_key(str(key)): each for key, each in value.items()}
    if len(keys) < len(value):
        raise UsageError(f"{where} has one key in two spellings: keep one.")
    for key in keys:
        if key not in kind.__struct_fields__:
            raise UsageError(f"{where}: {unknown('key', key, kind.__struct_fields__)}")
    return {key: each for key, each in keys.items() if each is not None}
