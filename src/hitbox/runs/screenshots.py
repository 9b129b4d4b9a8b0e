"""A run folder keeps its screenshots, so that its report shows them wherever it is moved."""

import contextlib
import io
import math
import os
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

from PIL import Image

from hitbox.core.errors import UsageError
from hitbox.core.files import digest_of, write_atomically
from hitbox.core.images import decode, read_image, read_size

Files = dict[tuple[str, str], Path]  # by dataset and screenshot
SCREENSHOTS = "screenshots"
BUDGET_BYTES = 200_000_000  # for them all, so that the folder uploads as a CI artefact

_KEPT_NAME = re.compile(r"[0-9a-f]{32}\.(png|jpg|webp)")
_SUFFIXES = {0x89: "png", 0xFF: "jpg", ord("R"): "webp"}  # by a file's first byte
_SHRUNK_SIDE = 1920
_SHRUNK_BYTES = 200_000
_SMALLEST_SIDE = 320
_MOST_THREADS = 8  # each holds a decoded screenshot


def stem_of(dataset: str, screenshot: str) -> str:
    """A dataset's own file names may be unsafe, or clash on another file system."""
    return digest_of((dataset, screenshot))


def kept_screenshots(folder: Path) -> dict[str, Path]:
    """Maps stems to files, but for links: in a stranger's folder they could lead anywhere."""
    kept_in = folder / SCREENSHOTS
    if kept_in.is_symlink() or not kept_in.is_dir():
        return {}
    return {
        path.stem: path
        for path in kept_in.iterdir()
        if _KEPT_NAME.fullmatch(path.name) and path.is_file() and not path.is_symlink()
    }


def keep_screenshots(folder: Path, files: Files, stop: Event | None = None) -> None:
    """Keeps each file, unless the folder has it already."""
    _keep(folder, {stem_of(*key): path for key, path in files.items()}, stop)


def carry_screenshots(sources: Sequence[Path], folder: Path) -> None:
    files = {stem: path for source in sources for stem, path in kept_screenshots(source).items()}
    _keep(folder, files)


def _keep(folder: Path, files: dict[str, Path], stop: Event | None = None) -> None:
    files = {stem: path for stem, path in files.items() if path.is_file()}
    if not files:
        return
    kept_in = folder / SCREENSHOTS
    if kept_in.is_symlink():
        kept_in.unlink()
    kept_in.mkdir(parents=True, exist_ok=True)
    kept = kept_screenshots(folder)
    allowances = _allowances({stem: path.stat().st_size for stem, path in files.items()})

    def keep(stem: str) -> None:
        if stem in kept or (stop and stop.is_set()):
            return
        # A file that is no image is the run's to report. Its boxes are drawn on a blank frame.
        with contextlib.suppress(UsageError):
            read_size(files[stem])
            data = read_image(files[stem])
            # Browsers turn a PNG or a JPEG upright by its EXIF tag, but not a WebP.
            if len(data) > allowances[stem] or (data.startswith(b"RIFF") and b"EXIF" in data):
                data = _shrink(decode(data), allowances[stem])
            write_atomically(kept_in / f"{stem}.{_SUFFIXES[data[0]]}", data)

    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as threads:
        list(threads.map(keep, files))


def _allowances(sizes: dict[str, int]) -> dict[str, float]:
    """Allots bytes to each file. As many as can stay whole do, since shrinking is slow."""
    least = min(BUDGET_BYTES / len(sizes), _SHRUNK_BYTES)
    spare = BUDGET_BYTES - sum(min(size, least) for size in sizes.values())
    allowances = {}
    for stem in sorted(sizes, key=sizes.__getitem__):
        spare -= max(sizes[stem] - least, 0)
        allowances[stem] = max(sizes[stem], least) if spare >= 0 else least
    return allowances


def _shrink(image: Image.Image, allowance: float) -> bytes:
    image = image.reduce(math.ceil(max(image.size) / _SHRUNK_SIDE))
    while True:
        buffer = io.BytesIO()
        image.save(buffer, "JPEG", quality=45, optimize=True)  # WebP takes seven times as long
        if buffer.tell() <= allowance or max(image.size) <= _SMALLEST_SIDE:
            return buffer.getvalue()
        side = max(_SMALLEST_SIDE, 0.9 * max(image.size) * math.sqrt(allowance / buffer.tell()))
        image.thumbnail((side, side), Image.Resampling.BILINEAR)
