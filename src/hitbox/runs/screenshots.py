"""A run folder keeps its screenshots, so that its report shows them wherever it is moved.

They are copies. Through a hard link, an edit to either file would change the other.
"""

import contextlib
import io
import itertools
import math
import re
import shutil
from collections.abc import Callable, Container, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

from PIL import Image

from hitbox.core.cores import usable_cores
from hitbox.core.errors import UsageError
from hitbox.core.files import digest_of, write_atomically
from hitbox.core.images import decode, read_image, read_size

Files = dict[tuple[str, str], Path]  # by dataset and screenshot
Progress = Callable[[], float]
SCREENSHOTS = "screenshots"
BUDGET_BYTES = 200_000_000  # for them all, so that the folder uploads as a CI artefact

_KEPT_NAME = re.compile(r"[0-9a-f]{32}\.(png|jpg|webp)")
_SUFFIXES = {0x89: "png", 0xFF: "jpg", ord("R"): "webp"}  # by a file's first byte
_SHRUNK_SIDE = 1920
_SHRUNK_BYTES = 200_000
_SMALLEST_SIDE = 320
_MOST_THREADS = 8  # each holds a decoded screenshot
_LAG = 1.25  # the share of files left may be this many times the share of the run that is left
_DISK_SHARE = 0.25  # of the free space, which copies over the budget may take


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


def keep_screenshots(
    folder: Path, files: Files, stop: Event | None = None, progress: Progress = lambda: 0
) -> None:
    """Keeps each file, unless the folder has it already.

    `progress` tells what share of a run is done. So as to end with that run, this copies files
    whole, over the budget, whenever shrinking them has fallen behind.
    """
    kept = kept_screenshots(folder)
    _keep(folder, {stem_of(*key): path for key, path in files.items()}, kept, stop, progress)


def carry_screenshots(sources: Sequence[Path], folder: Path) -> None:
    files = {stem: path for source in sources for stem, path in kept_screenshots(source).items()}
    _keep(folder, files, kept_screenshots(folder))


def shrink_screenshots(folder: Path, screens: Iterable[tuple[str, str]]) -> None:
    """Brings a folder's own copies of these screenshots within the budget."""
    if is_over_budget(folder):
        stems, kept = {stem_of(*screen) for screen in screens}, kept_screenshots(folder)
        _keep(folder, {stem: path for stem, path in kept.items() if stem in stems}, done=())


def is_over_budget(folder: Path) -> bool:
    return sum(path.stat().st_size for path in kept_screenshots(folder).values()) > BUDGET_BYTES


def _keep(
    folder: Path,
    files: dict[str, Path],
    done: Container[str],
    stop: Event | None = None,
    progress: Progress = lambda: 0,
) -> None:
    sizes = {stem: path.stat().st_size for stem, path in files.items() if path.is_file()}
    if not sizes:
        return
    kept_in = folder / SCREENSHOTS
    if kept_in.is_symlink():
        kept_in.unlink()
    kept_in.mkdir(parents=True, exist_ok=True)
    allowances = _allowances(sizes)
    has_room = sum(sizes.values()) < _DISK_SHARE * shutil.disk_usage(kept_in).free

    def keep(place: int, stem: str) -> None:
        if stem in done or (stop and stop.is_set()):
            return
        behind = 1 - place / len(sizes) > _LAG * (1 - progress())
        allowance = math.inf if behind and has_room else allowances[stem]
        # A file that is no image is the run's to report. Its boxes are drawn on a blank frame.
        with contextlib.suppress(UsageError):
            _copy(files[stem], kept_in / stem, allowance)

    with ThreadPoolExecutor(min(usable_cores(), _MOST_THREADS)) as threads:
        list(threads.map(keep, itertools.count(), allowances))


def _copy(source: Path, name: Path, allowance: float) -> None:
    read_size(source)
    data = read_image(source)
    # Browsers turn a PNG or a JPEG upright by its EXIF tag, but not a WebP.
    if len(data) > allowance or (data.startswith(b"RIFF") and b"EXIF" in data):
        data = _shrink(decode(data), allowance)
    copy = name.with_suffix(f".{_SUFFIXES[data[0]]}")
    write_atomically(copy, data)
    if source != copy and source.with_suffix("") == name:  # the folder's own, larger copy
        source.unlink()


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
