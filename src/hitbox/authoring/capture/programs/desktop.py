"""A desktop is a private X display with its own home, message bus and window manager."""

import os
import re
import secrets
import select
import signal
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np

from hitbox.authoring.capture.programs import watchdog
from hitbox.authoring.capture.programs.clock import Clock
from hitbox.core.errors import UsageError
from hitbox.core.geometry import Point, Size
from hitbox.core.pixels import Pixels

PACKAGES = {"Xvfb": "xvfb", "openbox": "openbox", "dbus-daemon": "dbus", "xdotool": "xdotool"}
START_SECONDS = 30
# These would lead a program to the user's own screen, settings or language.
_OF_THE_SESSION = (
    *("DISPLAY", "WAYLAND_", "XAUTH", "XDG_", "DBUS_", "AT_SPI", "NO_AT_BRIDGE", "SESSION_"),
    *("GTK_", "GDK_", "QT_", "KDE_", "GNOME_", "DESKTOP_", "LANG", "LC_", "XMODIFIERS"),
)
_TOOLKITS = {
    "GDK_BACKEND": "x11",
    "GTK_MODULES": "gail:atk-bridge",
    "QT_QPA_PLATFORM": "xcb",
    "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1",
    "SAL_USE_VCLPLUGIN": "gtk3",  # LibreOffice has no tree without it
}
_STILL_GTK = "[Settings]\ngtk-enable-animations=false\ngtk-cursor-blink=false\n"
_MAXIMISING = """<openbox_config xmlns="http://openbox.org/3.4/rc">
<applications><application type="normal"><maximized>yes</maximized></application></applications>
</openbox_config>"""


class Desktop:
    def __init__(self, folder: Path, size: Size) -> None:
        self.folder, self.size, self.home = folder, size, folder / "home"
        self.processes: list[subprocess.Popen[bytes]] = []
        self.clock = Clock(self.members)
        kept = {
            key: each for key, each in os.environ.items() if not key.startswith(_OF_THE_SESSION)
        }
        self.env = kept | _TOOLKITS | {"LANG": "C.UTF-8", watchdog.MARK: str(folder)}
        self.env |= {"HOME": str(self.home), "XDG_RUNTIME_DIR": str(folder), "TMPDIR": str(folder)}
        self.env |= {"XAUTHORITY": str(folder / "Xauthority")}
        self.env |= {"XDG_CONFIG_DIRS": f"{folder / 'config'}:/etc/xdg"}

    def start_services(self) -> None:
        self.home.mkdir()
        for version in ("gtk-3.0", "gtk-4.0"):
            (self.folder / "config" / version).mkdir(parents=True)
            (self.folder / "config" / version / "settings.ini").write_text(_STILL_GTK)
        Path(self.env["XAUTHORITY"]).write_bytes(_new_authority())
        screen = ["-screen", "0", f"{self.size[0]}x{self.size[1]}x24", "-dpi", "96", "-nocursor"]
        private = ["-auth", self.env["XAUTHORITY"], "-nolisten", "tcp", "-noreset"]
        shared = ["-fbdir", str(self.folder), "-displayfd", "1"]
        self.env["DISPLAY"] = ":" + self._first_line(["Xvfb", *screen, *private, *shared])
        bus = ["--session", "--nofork", "--print-address", f"--address=unix:path={self.folder}/bus"]
        self.env["DBUS_SESSION_BUS_ADDRESS"] = self._first_line(["dbus-daemon", *bus])
        (settings := self.folder / "rc.xml").write_text(_MAXIMISING)
        self._first_line(["openbox", "--config-file", str(settings), "--startup", "echo up"])
        # Xvfb keeps its screen in a file, after a header, with four bytes to a pixel.
        memory = np.memmap(self.folder / "Xvfb_screen0", np.uint8, "r")
        width, height = self.size
        self.pixels: Pixels = memory[-4 * width * height :].reshape(height, width, 4)[..., 2::-1]

    def start(
        self, command: Sequence[str], env: Mapping[str, str] = {}, **options: Any
    ) -> subprocess.Popen[bytes]:
        with self._output(len(self.processes)).open("wb") as output:
            streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output, **options}
            process = subprocess.Popen(
                command, env={**self.env, **env}, start_new_session=True, **streams
            )
        self.processes.append(process)
        return process

    @property
    def last_words(self) -> str:
        """Returns the last line that the latest process printed."""
        output = self._output(len(self.processes) - 1).read_bytes()[-500:]
        lines = output.decode(errors="replace").splitlines()
        return next(filter(None, map(str.strip, reversed(lines))), "it printed nothing")

    def members(self) -> set[int]:
        """Returns the ids of the processes that run on this desktop, whoever started them."""
        sessions = {process.pid for process in self.processes}
        return {process.pid for process in watchdog.members(str(self.folder), sessions)}

    def xdotool(self, *arguments: object, typed: str = "") -> subprocess.CompletedProcess[str]:
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self.env, input=typed, capture_output=True, text=True)

    def move(self, point: Point) -> None:
        self.xdotool("mousemove", int(point[0]), int(point[1]))

    def windows(self) -> set[tuple[str, str]]:
        """Returns the id and the position of each window on the screen, tooltips included."""
        search = ("search", "--onlyvisible", "--maxdepth", 1, "--name", "^")
        listed = self.xdotool(*search, "getwindowgeometry", "--shell", "%@").stdout
        found = re.findall(r"WINDOW=(\d+)\nX=(-?\d+)\nY=(-?\d+)", listed)
        return {(window, f"{x},{y}") for window, x, y in found if int(y) < self.size[1]}

    def put_aside(self, window: str) -> None:
        self.xdotool("windowmove", window, 0, self.size[1])

    def _output(self, number: int) -> Path:
        return self.folder / f"output-{number}"

    def _first_line(self, command: list[str]) -> str:
        output = self.start(command, stdout=subprocess.PIPE).stdout
        assert output
        ready = select.select([output], [], [], START_SECONDS)[0]
        if not ready or not (line := output.readline().decode().strip()):
            raise UsageError(f"{command[0]} does not start ({self.last_words}): install it again.")
        return line


@contextmanager
def private_desktop(size: Size) -> Iterator[Desktop]:
    desktop = Desktop(Path(tempfile.mkdtemp(prefix="hitbox-")), size)
    command = [sys.executable, "-P", watchdog.__file__, str(desktop.folder)]
    try:
        with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True):
            desktop.start_services()
            yield desktop
    finally:
        for process in desktop.processes:
            with process:  # closes its pipe, and collects its status
                if process.returncode is None:  # so the id is still its own
                    with suppress(ProcessLookupError):  # after `env -i`, the watchdog sees no mark
                        os.killpg(process.pid, signal.SIGKILL)


def _new_authority() -> bytes:
    """Returns an Xauthority file with one cookie, for any address and any display number."""
    fields = (b"", b"", b"MIT-MAGIC-COOKIE-1", secrets.token_bytes(16))
    return b"\xff\xff" + b"".join(struct.pack(">H", len(each)) + each for each in fields)
