"""These are the parts of a recipe: its pages, and each page's steps and items."""

import os
from collections.abc import Sequence
from typing import Annotated, Literal

import msgspec

from hitbox.core.actions import ActionName
from hitbox.core.geometry import Size

Pixels = Annotated[int, msgspec.Meta(ge=100, le=16384)]
Text = Annotated[str, msgspec.Meta(min_length=1)]
Limit = Annotated[int, msgspec.Meta(ge=0)]
ColorScheme = Literal["light", "dark", "no-preference"]

ACTIONS = ("click", "right_click", "hover", "type", "press", "scroll_to", "wait_for")
WEB_VIEWPORT = (1280, 800)
PROGRAM_VIEWPORT = (1920, 1080)


class PageStep(msgspec.Struct, frozen=True, kw_only=True):
    """A step is one action. Its value is a selector or, for `press`, a key."""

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


class PageItem(msgspec.Struct, frozen=True, kw_only=True):
    """An item of the user's own has selectors where a dataset's item has boxes."""

    instruction: Text
    target: Text | None = None  # with `absent`, it must match nothing
    absent: bool = False
    action: ActionName = "click"
    to: Text | None = None
    ordered: bool = True
    id: Text | None = None
    translates: Text | None = None
    tags: tuple[Text, ...] = ()


class Page(msgspec.Struct, frozen=True, kw_only=True):
    """A page is one screenshot: of a web page, or of a desktop program."""

    url: Text | None = None
    command: tuple[str, ...] = ()
    home: Text | None = None  # a folder, of which the program gets a copy as its home
    env: dict[str, str] = {}
    name: Text | None = None  # of the screenshot; never the URL, which may hold a token
    viewport: tuple[Pixels, Pixels] | None = None
    steps: tuple[PageStep, ...] = ()
    primitives: tuple[str, ...] | None = None  # if given, nothing else is mined
    items: tuple[PageItem, ...] = ()

    @property
    def selectors(self) -> list[str]:
        return [selector for item in self.items for selector in (item.target, item.to) if selector]


class Recipe(msgspec.Struct, frozen=True, kw_only=True):
    pages: Annotated[tuple[Page, ...], msgspec.Meta(min_length=1)]
    application: Text | None = None
    tags: tuple[Text, ...] = ()
    device: Text | None = None  # one of Playwright's, which gives the next two their defaults
    viewport: tuple[Pixels, Pixels] | None = None
    pixel_ratio: Annotated[float, msgspec.Meta(ge=0.5, le=4)] | None = None
    locale: Text | None = None
    color_scheme: ColorScheme | None = None
    pairs: Limit = 2  # of each primitive on a page, at most
    direct: Limit = 6  # items on a page that name their target, at most
    login: Text | None = None  # a file of Playwright's storage state
    hide: tuple[Text, ...] = ()
    isolate: bool = False  # reach no host and port but those of the pages

    @property
    def secrets(self) -> list[str]:
        return [step.typed for page in self.pages for step in page.steps if step.is_secret]

    @property
    def ratio(self) -> float:
        return self.pixel_ratio or 1.0

    def viewport_of(self, page: Page) -> Size:
        usual = PROGRAM_VIEWPORT if page.command else WEB_VIEWPORT
        return page.viewport or self.viewport or usual

    def tags_for(self, own: Sequence[str] = ()) -> tuple[str, ...]:
        facets = {
            "application": self.application,
            "device": self.device,
            "language": self.locale and self.locale.partition("-")[0],
            "theme": self.color_scheme,
        }
        defaults = [f"{facet}:{value}" for facet, value in facets.items() if value]
        return with_defaults((*self.tags, *own), defaults)


def with_defaults(tags: Sequence[str], defaults: Sequence[str]) -> tuple[str, ...]:
    """Adds the defaults of other facets, so that no item is in two languages or themes."""
    given = {tag.partition(":")[0] for tag in tags}
    return (*(tag for tag in defaults if tag.partition(":")[0] not in given), *tags)
