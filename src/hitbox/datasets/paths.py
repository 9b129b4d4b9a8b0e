"""Keeping a dataset's files inside its folder, so that a stranger's cannot name any other."""

import os
import unicodedata
from pathlib import Path, PureWindowsPath

from hitbox.core.errors import UsageError


def portable(name: str) -> str:
    """A path as an annotation spells it, with forward slashes and without `./`."""
    return "/".join(part for part in name.strip().replace("\\", "/").split("/") if part != ".")


def check_relative(name: str, where: str) -> None:
    if name.startswith("/") or ".." in name.split("/") or (":" in name and _has_drive(name)):
        raise UsageError(
            f"{where}: the screenshot {name!r} must lie below the dataset's folder: "
            "put it there, and give its path from that folder, without '..'."
        )


def _has_drive(name: str) -> bool:
    return bool(PureWindowsPath(name).drive)


class Fence:
    """The folder `below` `top`. The user chose `top`, so only links under it are in doubt."""

    def __init__(self, top: Path, below: str = "") -> None:
        self.folder = top / below
        real = Path(os.path.realpath(top))
        allowed = [real / below, *_blobs_of(real)]
        self._allowed = tuple(str(folder).rstrip(os.sep) + os.sep for folder in allowed)
        self._listings: dict[Path, dict[str, str]] = {}

    def admit(self, path: Path) -> Path:
        if not os.path.realpath(path).startswith(self._allowed):
            raise UsageError(
                f"{path} leads out of {self.folder} by a link: put a copy or a hard link "
                "of the file there instead."
            )
        return path

    def image(self, name: str) -> Path:
        """The file of a screenshot. macOS stores an accent apart from its letter."""
        spellings = [name] if name.isascii() else [name, *_both_forms(name)]
        paths = [self.folder / spelling for spelling in spellings]
        try:
            return self.admit(next(filter(os.path.lexists, paths), paths[0]))
        except ValueError:
            raise UsageError(
                f"{name!r} cannot be a file name here: rename it, or set PYTHONUTF8=1."
            ) from None

    def meant_by(self, missing: Path) -> str | None:
        """The name of a file beside it that a person would take for the same."""
        folder = missing.parent
        if folder not in self._listings:
            files = sorted(folder.iterdir()) if os.path.isdir(folder) else []  # noqa: PTH112
            self._listings[folder] = {
                _as_seen(name): file.name for file in files for name in (file.stem, file.name)
            }
        names = self._listings[folder]
        return names.get(_as_seen(missing.name)) or names.get(_as_seen(missing.stem))


def _as_seen(name: str) -> str:
    """Windows ignores case, and macOS puts a narrow space before a screenshot's AM or PM."""
    return unicodedata.normalize("NFKC", name).casefold()


def _both_forms(name: str) -> list[str]:
    return [unicodedata.normalize("NFC", name), unicodedata.normalize("NFD", name)]


def _blobs_of(folder: Path) -> list[Path]:
    """A snapshot in the Hub's cache is made of links to its own blobs, or to the cache's."""
    repositories = (up.parent for up in folder.parents if up.name == "snapshots")
    return [
        owner / "blobs"
        for repository in repositories
        if repository.name.startswith("datasets--")
        for owner in (repository, repository.parent)
    ]
