"""Reads and writes files, with errors that name the file."""

import codecs
import hashlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import msgspec

from hitbox.core.errors import UsageError
from hitbox.core.limits import MAX_DATA_BYTES

T = TypeVar("T")
_DIGITS = 32  # of a hash


def bundled(name: str) -> Path:
    """Finds `models`, `fixtures` or `benchmark_tests`, in a wheel or at the top of a checkout."""
    package = Path(__file__).parents[1]
    installed = package / "bundled" / name
    return installed if installed.is_dir() else package.parents[1] / name


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:_DIGITS]


def digest_of(value: object) -> str:
    """Returns a hash of plain data that is the same in every process."""
    return digest(msgspec.json.encode(value, order="deterministic"))


def digest_of_lines(path: Path) -> str:
    """Hashes a text file a line at a time. Git may have checked it out with Windows line ends."""
    hashed = hashlib.sha256()
    with _opened(path, MAX_DATA_BYTES) as file:
        for line in file:
            hashed.update(line.replace(b"\r\n", b"\n"))
    return hashed.hexdigest()[:_DIGITS]


def check_file(path: Path, limit: int) -> None:
    """Refuses a file that is too large, or a pipe, which would hang its reader."""
    if path.exists() and not path.is_file():
        raise UsageError(f"{path} is not an ordinary file: name a file instead.")
    if path.stat().st_size > limit:
        raise UsageError(f"{path} is over the limit of {limit >> 20} MiB: make it smaller.")


def read_bytes(path: Path, limit: int = MAX_DATA_BYTES) -> bytes:
    with _opened(path, limit) as file:
        return file.read()


@contextmanager
def _opened(path: Path, limit: int) -> Iterator[BinaryIO]:
    try:
        check_file(path, limit)
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise UsageError(f"{path} cannot be read ({error.strerror}): check the path.") from None


def read_text(path: Path, limit: int = MAX_DATA_BYTES) -> str:
    try:
        return codecs.decode(read_bytes(path, limit), "utf-8-sig")
    except UnicodeDecodeError:
        raise UsageError(f"{path} is not UTF-8 text: save it as UTF-8.") from None
    except MemoryError:
        raise UsageError(f"{path} does not fit in the free memory: make it smaller.") from None


def decode_json(text: str | bytes, where: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except RecursionError:
        raise UsageError(f"{where} is nested too deeply: flatten it.") from None
    except msgspec.MsgspecError as error:
        raise UsageError(f"{where} is not valid JSON ({error}): mend it there.") from None


def read_json(path: Path) -> Any:
    return decode_json(read_text(path), str(path))


def read_json_lines(path: Path) -> Iterator[tuple[str, Any]]:
    """Yields each record, after its place as an error should name it."""
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if line.strip():
            where = f"{path}, line {number}"
            yield where, decode_json(line, where)


def convert(value: object, kind: type[T], where: str) -> T:
    """Checks plain data against a type. Numbers may come as strings."""
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError as error:
        raise UsageError(f"{where}: {error}. Correct it there.") from None


def write_atomically(path: Path, content: bytes | str) -> None:
    write_pieces(path, [content.encode() if isinstance(content, str) else content])


def write_pieces(path: Path, pieces: Iterable[bytes]) -> None:
    """Leaves either the old file or the whole new one, whatever stops the process."""
    draft = path.with_name(f".{path.name}.part")
    draft.unlink(missing_ok=True)  # a link left under that name must not be followed
    with draft.open("wb") as file:
        file.writelines(pieces)
    draft.replace(path)


def write_json(path: Path, value: object) -> None:
    write_atomically(path, msgspec.json.format(msgspec.json.encode(value)) + b"\n")


def write_json_lines(path: Path, records: Iterable[object]) -> None:
    encode = msgspec.json.Encoder().encode
    write_pieces(path, (encode(record) + b"\n" for record in records))


def make_new_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise UsageError(f"{folder} is not empty, and is never overwritten: name a new folder.")
    except OSError as error:
        raise UsageError(f"{folder} cannot be made ({error.strerror}): name another.") from None
