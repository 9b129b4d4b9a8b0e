"""Starts a page's program, takes its steps, and shoots it once it has come to rest."""

import locale
import platform
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from jeepney.io.blocking import DBusConnection
from PIL import Image

from hitbox.authoring.capture.pages import Page, PageStep, Recipe
from hitbox.authoring.capture.programs.confirming import Confirmer
from hitbox.authoring.capture.programs.desktop import PACKAGES, Desktop, private_desktop
from hitbox.authoring.capture.programs.elements import Layout
from hitbox.authoring.capture.programs.tree import Node, accessibility_bus, read_tree, realign
from hitbox.authoring.capture.secrets import Secrets
from hitbox.authoring.capture.shot import Shot
from hitbox.core.errors import UsageError
from hitbox.core.geometry import Point, centre, rounded, width
from hitbox.core.pixels import Pixels

WINDOW_SECONDS = 120  # like all times here, by the desktop's own clock
STEP_SECONDS = 60
PAUSE_SECONDS = 0.5
RESTLESS_PIXELS = 1500  # fewer than these may keep changing, as in a caret or a clock
_KEYS = {"Enter": "Return", "Backspace": "BackSpace", "PageUp": "Prior", "PageDown": "Next"}
_KEYS |= {"Space": "space", **{f"Arrow{way}": way for way in ("Up", "Down", "Left", "Right")}}


def check_installed(recipe: Recipe, where: str) -> None:
    if not any(page.command for page in recipe.pages):
        return
    if platform.system() != "Linux":
        raise UsageError(f"{where} has a `command`, which needs Linux: capture it there.")
    if missing := [package for program, package in PACKAGES.items() if not shutil.which(program)]:
        raise UsageError(
            f"{where} needs system packages that are missing: "
            f"on Debian or Ubuntu, run `apt install {' '.join(missing)} at-spi2-core`."
        )
    for page in recipe.pages:
        if page.command and "/" not in page.command[0] and not shutil.which(page.command[0]):
            raise UsageError(f"{where}: {page.command[0]!r} is not on PATH: install its package.")
        if page.home and not Path(page.home).is_dir():
            raise UsageError(f"{where}: {page.home} is no folder: correct `home`.")
    _language(recipe, where)


@contextmanager
def visit_program(
    recipe: Recipe, page: Page, folder: Path, secrets: Secrets, where: str
) -> Iterator[Shot]:
    """The program runs on while the shot is in use, so that its boxes can be confirmed."""
    with running_program(recipe, page, folder, where) as program:
        for number, step in enumerate(page.steps, start=1):
            program.take(step, f"{where}, step {number}")
        yield program.shoot(page, secrets)


@contextmanager
def running_program(recipe: Recipe, page: Page, folder: Path, where: str) -> Iterator["Program"]:
    across, down = (round(side * recipe.ratio) for side in recipe.viewport_of(page))
    with (
        private_desktop((across, down)) as desktop,
        accessibility_bus(desktop.env["DBUS_SESSION_BUS_ADDRESS"]) as bus,
    ):
        if page.home:
            shutil.copytree(page.home, desktop.home, dirs_exist_ok=True)
        home = f"{desktop.home}/"
        command = [home + each[2:] if each.startswith("~/") else each for each in page.command]
        env = _language(recipe, where) | _looks(recipe) | page.env
        read_tree(bus)  # which starts the last of the desktop's own services
        services = desktop.members()
        try:
            process = desktop.start(command, env, cwd=folder)
        except (OSError, ValueError) as error:
            raise UsageError(f"{where} cannot be run ({error}): correct its command.") from None
        program = Program(desktop, bus, process, services, recipe.ratio, where)
        program.await_window()
        yield program


@dataclass
class Program:
    desktop: Desktop
    bus: DBusConnection
    process: subprocess.Popen[bytes]
    services: set[int]  # the processes that ran before it
    scale: float
    where: str
    pointer: Point | None = None  # where a `hover` step has left it

    def await_window(self) -> None:
        self.desktop.move(self._rest)
        clock = self.desktop.clock
        if not clock.wait_until(lambda: self.tree().children, WINDOW_SECONDS, PAUSE_SECONDS / 2):
            raise UsageError(
                f"{self.where} shows no window with an accessibility tree "
                f"({self.desktop.last_words}): capture a GTK or Qt program."
            )

    def tree(self) -> Node:
        self._check_running()
        try:
            root = read_tree(self.bus)
        except TimeoutError:
            return Node("desktop")
        realign(root)
        # On a scaled screen, some toolkits report points and others pixels.
        if all(width(each.box) * self.scale <= self.desktop.size[0] + 1 for each in root.children):
            for node in root.descendants():
                left, top, right, bottom = (side * self.scale for side in node.box)
                node.box = rounded((left, top, right, bottom))
        return root

    def take(self, step: PageStep, where: str) -> None:
        action, value = step.action
        self.pointer = None
        if action == "press":
            self._settled()
            keys = "+".join(_KEYS.get(key, key) for key in value.split("+"))
            if self.desktop.xdotool("key", "--", keys).stderr.strip():
                raise UsageError(f"{where}: {value!r} is no key: write it like Control+s or F5.")
            return
        node = self._find(value, where)
        if action == "wait_for":
            return
        if step.is_secret and node.role != "password text":
            raise UsageError(
                f"{where} types outside a password field, and a program's text cannot be masked: "
                "add `secret: false` if the screenshot may show it."
            )
        point = centre(node.box)
        if step.at:
            point = (node.box[0] + step.at[0] * self.scale, node.box[1] + step.at[1] * self.scale)
        self.desktop.move(point)
        if action == "hover":
            self.pointer = point
        else:
            self.desktop.xdotool("click", 3 if action == "right_click" else 1)
        if action == "type":
            self.desktop.xdotool("key", "ctrl+a", "type", "--file", "-", typed=step.typed)

    def shoot(self, page: Page, secrets: Secrets) -> Shot:
        self.desktop.move(self._rest)
        found = self.desktop.clock.wait_until(self._still_picture, STEP_SECONDS)
        if not found:
            trouble = "keeps changing" if self.tree().children else "has no window that answers"
            raise UsageError(f"{self.where} {trouble}: check its steps, or add a `wait_for` step.")
        root, pixels = found
        words = [each for n in root.descendants() for each in (n.name, n.description, n.text)]
        if secrets.mask(words) != words:
            raise UsageError(f"{self.where} shows a secret, which cannot be masked: hide it.")
        layout = Layout(root, self.desktop.size, self.scale)
        matches = {each: list(map(layout.match, layout.select(each))) for each in page.selectors}
        confirmer = Confirmer(self.desktop, layout, pixels, self._rest, self.scale)
        return Shot(Image.fromarray(pixels), layout.elements(), self.scale, matches, confirmer)

    @property
    def _rest(self) -> Point:
        return self.pointer or (self.desktop.size[0] // 4, 1)  # on the title bar

    def _check_running(self) -> None:
        if status := self.process.poll():
            raise UsageError(
                f"{self.where} ended with status {status} ({self.desktop.last_words}): "
                "correct its command."
            )
        # A launcher may end well, and leave the program running. One look can miss a fork.
        if status == 0 and all(self.desktop.members() <= self.services for _ in range(3)):
            raise UsageError(
                f"{self.where} ended and left no window ({self.desktop.last_words}): "
                "give a command that opens one, and no step that closes it."
            )

    def _find(self, selector: str, where: str) -> Node:
        def first() -> list[Node]:
            self._settled()
            return Layout(self.tree(), self.desktop.size, self.scale).select(selector)

        if not (found := self.desktop.clock.wait_until(first, STEP_SECONDS)):
            raise UsageError(f"{where}: nothing shown matches {selector!r}: correct the step.")
        return found[0]

    def _settled(self) -> bool:
        """Waits for the screen to stay the same over a pause."""

        def is_still() -> bool:
            before = self.desktop.pixels[::2, ::2, 1].copy()
            self.desktop.clock.pause(PAUSE_SECONDS)
            changed = np.count_nonzero(before != self.desktop.pixels[::2, ::2, 1])
            return 4 * int(changed) < RESTLESS_PIXELS

        return self.desktop.clock.wait_until(is_still, 10 * PAUSE_SECONDS)

    def _still_picture(self) -> tuple[Node, Pixels] | None:
        """Reads the tree before and after the picture, and keeps it if nothing has moved."""
        before = self.tree()
        if not before.children or not self._settled():
            return None
        pixels, after = self.desktop.pixels.copy(), self.tree()
        old, new = ([node.box for node in each.descendants()] for each in (before, after))
        return (after, pixels) if old == new else None


def _language(recipe: Recipe, where: str) -> dict[str, str]:
    if not recipe.locale:
        return {}
    wanted = recipe.locale.replace("-", "_")
    name = locale.normalize(wanted).partition(".")[0]
    installed = subprocess.run(["locale", "-a"], capture_output=True, text=True).stdout.split()
    if f"{name}.utf8" in installed:
        return {"LANG": f"{name}.UTF-8", "LANGUAGE": name}
    if wanted.startswith("en"):
        return {}
    raise UsageError(
        f"{where}: this system has no locale {name}.UTF-8: name a country too, as in ar-EG, "
        "and on Debian or Ubuntu run `apt install locales-all`."
    )


def _looks(recipe: Recipe) -> dict[str, str]:
    env = {"GTK_THEME": "Adwaita:dark"} if recipe.color_scheme == "dark" else {}
    if recipe.ratio != 1:
        env |= {"GDK_SCALE": f"{recipe.ratio:g}", "QT_SCALE_FACTOR": f"{recipe.ratio:g}"}
    return env
