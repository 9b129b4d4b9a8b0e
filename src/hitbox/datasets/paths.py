"""Keeps a dataset's paths inside its folder, so that a stranger's cannot name any other file."""

import os
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from typing import TypeVar
from unicodedata import normalize

from hitbox.core.errors import UsageError
from hitbox.core.files import convert, read_json

T = TypeVar("T")


def portable(name: str) -> str:
    """Returns a path with forward slashes and without `./`."""
    return "/".join(part for part in name.strip().replace("\\", "/").split("/") if part != ".")


def file_name(screenshot: str) -> str:
    return portable(screenshot).rpartition("/")[2]


def check_relative(name: str, where: str) -> None:
    has_drive = ":" in name and PureWindowsPath(name).drive
    if has_drive or name.startswith("/") or ".." in name.split("/"):
        raise UsageError(
            f"{where}: the screenshot {name!r} must lie below the dataset's folder: "
            "put it there, and give its path from that folder, without '..'."
        )


class ConfinedFolder:
    """Admits only files in a folder at or below `top`, which the user chose and may be a link."""

    def __init__(self, top: Path, folder: Path | None = None) -> None:
        self.folder = folder or top
        if not self.folder.is_relative_to(top):  # hitbox unpacked the images itself
            top = self.folder
        real = Path(os.path.realpath(top))
        allowed = [real / self.folder.relative_to(top), *_blobs_of(real)]
        self._allowed = tuple(str(folder).rstrip(os.sep) + os.sep for folder in allowed)

    def admit(self, path: Path) -> Path:
        if not os.path.realpath(path).startswith(self._allowed):
            raise UsageError(
                f"{path} leads out of {self.folder} by a link: put a copy or a hard link "
                "of the file there instead."
            )
        return path

    def image(self, name: str) -> Path:
        """Finds a screenshot's file. macOS stores an accent apart from its letter."""
        spellings = dict.fromkeys([name, normalize("NFC", name), normalize("NFD", name)])
        paths = [self.folder / spelling for spelling in spellings]
        try:
            return self.admit(next(filter(os.path.lexists, paths), paths[0]))
        except ValueError:
            raise UsageError(
                f"{name!r} cannot be a file name here: rename it, or set PYTHONUTF8=1."
            ) from None

    def optional_json(self, path: Path, kind: type[T]) -> T:
        """Reads a file that may be absent, which counts as an empty object."""
        return convert(read_json(self.admit(path)) if path.exists() else {}, kind, str(path))


def similar_name(missing: Path) -> str | None:
    """Returns the name of a file beside it that a person would take for the same."""
    files = sorted(missing.parent.iterdir()) if os.path.isdir(missing.parent) else []  # noqa: PTH112
    files = [file for file in files if file.suffix != ".json"]  # an image's own annotation
    names = {_as_seen(name): file.name for file in files for name in (file.stem, file.name)}
    return names.get(_as_seen(missing.name)) or names.get(_as_seen(missing.stem))


def _as_seen(name: str) -> str:
    """Windows ignores case, and macOS puts a narrow space before a screenshot's AM or PM."""
    return normalize("NFKC", name).casefold()


def _blobs_of(folder: Path) -> Iterator[Path]:
    """A snapshot in the Hub's cache is made of links to its own blobs, or to the cache's."""
    for up in folder.parents:
        if up.name == "snapshots" and up.parent.name.startswith("datasets--"):
            yield from (up.parent / "blobs", up.parent.parent / "blobs")
