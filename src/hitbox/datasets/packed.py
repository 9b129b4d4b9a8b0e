"""Unpacks, once, the images that come in a zip or in parquet files."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

from hitbox.core.errors import UsageError
from hitbox.core.files import digest, digest_of, write_atomically
from hitbox.core.limits import MAX_IMAGE_BYTES, MAX_PARQUET_ROWS, MAX_UNPACKED_BYTES
from hitbox.datasets.paths import check_relative, file_name, portable
from hitbox.datasets.records import Record, UnknownLayoutError

# Each copy has its own key for an image's name.
_NAME_KEYS = ("file_name", "img_filename", "image_path", "image")


class ImageCache(ExitStack):
    """Keeps images in a folder of the Hub's cache, which is new when the packed files change."""

    def __init__(self, files: list[Path]) -> None:
        from huggingface_hub import cached_assets_path

        super().__init__()
        stamps = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
        self._source = files[0]
        self._bytes = 0
        self._locked = False
        try:
            self.folder = Path(cached_assets_path("hitbox", "images", digest_of(stamps)))
        except OSError as error:
            raise self._unwritable(error) from None

    def lacks(self, name: str, size: int) -> bool:
        check_relative(name or "/", str(self._source))
        self._bytes += size
        if size > MAX_IMAGE_BYTES or self._bytes > MAX_UNPACKED_BYTES:
            raise UsageError(f"{self._source} unpacks to too much at {name}: make it smaller.")
        return not (self.folder / name).exists()

    def put(self, name: str, data: bytes) -> None:
        """Holds the lock to the end of the `with` block, so that other workers find all done."""
        from filelock import FileLock

        try:
            if not self._locked:
                self.enter_context(FileLock(self.folder / ".lock"))
                self._locked = True
            (path := self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, data)
        except (OSError, ValueError) as error:
            raise self._unwritable(error) from None

    def _unwritable(self, error: Exception) -> UsageError:
        return UsageError(
            f"{self._source} cannot be unpacked ({error}): set HF_HOME to a folder with room."
        )


def unzip_images(archive: Path, names: set[str]) -> Path:
    """Unpacks the images of these paths, under any folder of the zip, and returns the folder."""
    try:
        with ImageCache([archive]) as cache, zipfile.ZipFile(archive) as opened:
            for member in opened.infolist():
                parts = portable(member.filename).split("/")
                ends = ("/".join(parts[start:]) for start in range(len(parts)))
                name = next((end for end in ends if end in names), None)
                if name and cache.lacks(name, member.file_size):
                    cache.put(name, opened.read(member))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise UsageError(f"{archive} cannot be unzipped ({error}): fetch it again.") from None
    return cache.folder


def unpack_parquet(files: list[Path]) -> tuple[list[Record], Path]:
    """Returns the records, with the image's name under every key in use, and the images' folder."""
    hashes: dict[str, str] = {}
    records = []
    with ImageCache(files) as cache:
        for file, where, fields in chain.from_iterable(map(_parquet_rows, files)):
            image = fields.pop("image", None)
            if not isinstance(image, dict) or not isinstance(data := image.get("bytes"), bytes):
                raise UnknownLayoutError(
                    f"{where} has no embedded image: use the JSON annotations."
                )
            content = digest(data)
            given = next(filter(None, map(fields.get, _NAME_KEYS)), image.get("path"))
            name = file_name(str(given or f"{content}.png"))
            if hashes.setdefault(name, content) != content:  # one name for two images
                name = f"{content}-{name}"
            if cache.lacks(name, len(data)):
                cache.put(name, data)
            records.append(Record(file, where, {**fields, **dict.fromkeys(_NAME_KEYS, name)}))
    return records, cache.folder


def _parquet_rows(file: Path) -> Iterator[Record]:
    try:
        from pyarrow import ArrowException, parquet
    except ImportError:
        raise UsageError(
            f"{file} needs pyarrow: install hitbox's parquet extra, or `pip install pyarrow`."
        ) from None
    try:
        # Without a buffer, pyarrow holds a whole row group, which may be every image.
        with parquet.ParquetFile(file, buffer_size=2**20, pre_buffer=False) as opened:
            if opened.metadata.num_rows > MAX_PARQUET_ROWS:
                raise UsageError(f"{file} has over {MAX_PARQUET_ROWS:,} rows: make it smaller.")
            batches = opened.iter_batches(batch_size=16, use_threads=False)
            rows = (row for batch in batches for row in batch.to_pylist())
            for number, fields in enumerate(rows, start=1):
                yield Record(file, f"{file}, row {number}", fields)
    except (ArrowException, OSError) as error:
        raise UsageError(f"{file} is no whole parquet file ({error}): fetch it again.") from None
