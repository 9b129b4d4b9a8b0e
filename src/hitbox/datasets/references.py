"""Finds the local file for an image that a labelling tool names by its own URL or path."""

import base64
import os
import re
from collections import defaultdict
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from unicodedata import normalize
from urllib.parse import parse_qs, unquote

from hitbox.core.errors import UsageError
from hitbox.datasets.paths import portable

_URL = re.compile(r"https?://|/(data|tasks|storage-data)/", re.IGNORECASE)
_UPLOAD = re.compile(r"(?:.*/)?upload/(?:[0-9]+/)?[0-9a-f]{8}-([^/]+)")


def path_in(reference: str) -> str:
    """Returns the path that a URL stands for. A key in a bucket, as in s3://, is not encoded."""
    if not _URL.match(reference := reference.strip()):
        return portable(reference)
    path, _, query = reference.partition("?")
    given = {key: values[0] for key, values in parse_qs(query).items()}
    if "fileuri" in given:
        with suppress(ValueError):
            return base64.urlsafe_b64decode(given["fileuri"]).decode()
    key = "d" if path.rstrip("/").endswith("local-files") else "filepath"
    return portable(given.get(key) or unquote(path))


class LocalImages:
    """Looks at and below one folder, by the end of a path. It fetches nothing."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._found: dict[str, str] = {}
        self._owners: dict[str, str] = {}  # the path that each file was found for

    def find(self, path: str, where: str) -> str:
        if path not in self._found:
            self._found[path] = self.claim(self._only_match(path, where), path, where)
        return self._found[path]

    def claim(self, name: str, path: str, where: str) -> str:
        """Refuses one file for two images, which may share only their name."""
        if (other := self._owners.setdefault(name, path)) != path:
            raise UsageError(
                f"{where}: the images {other} and {path} would both be {self._folder / name}: "
                "give each a file of its own, with the folders and name that it has there."
            )
        return name

    def _only_match(self, path: str, where: str) -> str:
        parts = normalize("NFC", path).split("/")
        endings = ("/".join(parts[start:]) for start in range(len(parts)))
        matches = next(filter(None, map(self._by_ending.get, endings)), [])
        if upload := _UPLOAD.fullmatch(normalize("NFC", path)):
            matches = matches or self._by_upload_name.get(upload[1], [])
        if not matches:
            raise UsageError(
                f"{where}: {(upload[1] if upload else parts[-1])[:200]!r} is not in or below "
                f"{self._folder}: copy the image there, since hitbox looks nowhere else."
            )
        if path in matches:
            return path
        if len(matches) > 1:
            raise UsageError(
                f"{where}: the image {path} may be {matches[0]} or {matches[1]} in "
                f"{self._folder}: move the wrong one out."
            )
        return matches[0]

    @cached_property
    def _names(self) -> list[str]:
        return visible_files(self._folder)

    @cached_property
    def _by_ending(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for name in self._names:
            parts = normalize("NFC", name).split("/")
            for start in range(len(parts)):
                index["/".join(parts[start:])].append(name)
        return index

    @cached_property
    def _by_upload_name(self) -> dict[str, list[str]]:
        """Label Studio stores `a b (1).png` as `8f3a1c2e-a_b_1.png`."""
        index = defaultdict(list)
        for name in self._names:
            spaced = name.rpartition("/")[2].strip().replace(" ", "_")
            forms = {re.sub(r"[^-\w.]", "", normalize(form, spaced)) for form in ("NFC", "NFD")}
            for form in forms:
                index[form].append(name)
        return index


def visible_files(folder: Path) -> list[str]:
    """Lists the files at and below a folder, by their paths from it."""
    names: list[str] = []
    for top, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        below = Path(top).relative_to(folder).as_posix()
        names += (f"{below}/{name}".removeprefix("./") for name in files if name[0] != ".")
    return sorted(names)
