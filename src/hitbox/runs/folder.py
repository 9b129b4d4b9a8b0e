"""Reads and writes the files of a run folder."""

import contextlib
import platform
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from hitbox.core import files
from hitbox.core.errors import UsageError
from hitbox.runs.migrations import migrated
from hitbox.runs.row import Call, Row
from hitbox.runs.run import FORMAT, Run, RunInfo
from hitbox.runs.screenshots import carry_screenshots

INFO = "run.json"
RESULTS = "results.jsonl"
CALLS = "calls.jsonl"
BASELINE = "baseline"
STEERING = "steering"
SUMMARY = "summary.json"
MARKDOWN = "summary.md"
METRICS = "metrics.csv"
REPORT = "report.html"
REPORTS = (SUMMARY, MARKDOWN, METRICS, REPORT)

_LOCK = ".lock"
_PACKAGES = ("hitbox", "pillow", "openai", "anthropic", "rapidocr", "torch", "transformers")

_KNOWN = {kind: set(kind.__struct_fields__) - {"added"} for kind in (Row, RunInfo)}
_ROWS = msgspec.json.Decoder(Row)
T = TypeVar("T")


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def package_versions() -> dict[str, str]:
    from importlib import metadata

    versions = {"python": platform.python_version()}
    for package in _PACKAGES:
        with contextlib.suppress(metadata.PackageNotFoundError):
            versions[package] = metadata.version(package)
    return versions


def read_info(folder: Path) -> RunInfo:
    _refuse_links(folder)
    path = folder / INFO
    if not path.exists():
        raise UsageError(f"{folder} is not a run folder: name one that holds a {INFO}.")
    stored = files.convert(files.read_json(path), dict[str, Any], str(path))
    if str(stored.setdefault("format", 1)) not in map(str, range(1, FORMAT + 1)):
        raise UsageError(f"{path} is in a format that this hitbox does not know: upgrade hitbox.")
    return migrated(files.convert(_gathered(stored, RunInfo), RunInfo, str(path)))


def _gathered(record: dict[str, Any], kind: type[Row | RunInfo]) -> dict[str, Any]:
    """Moves the fields that hitbox does not know into `added`, so that they are not lost."""
    added = {key: record.pop(key) for key in [*record] if key not in _KNOWN[kind]}
    return record | {"hitbox_added": added} if added else record


def _spread(record: Row | RunInfo) -> object:
    if record.added is msgspec.UNSET:
        return record
    fields = msgspec.structs.asdict(record)
    added = fields.pop("added")
    return {key: value for key, value in fields.items() if value is not msgspec.UNSET} | added


def _refuse_links(folder: Path) -> None:
    """In a stranger's folder, a link could have any other file read, or written over."""
    own = [folder / name for name in (INFO, RESULTS, CALLS, BASELINE, STEERING, _LOCK)]
    for path in filter(Path.is_symlink, [*own, *folder.glob(f"{STEERING}/*")]):
        raise UsageError(f"{path} is a link to another file: replace it with a copy.")


def _read_log(path: Path, decode: Callable[[bytes], T]) -> Iterator[T]:
    """Yields the records of a file that grows by lines, but not a last one that a crash tore."""
    if not path.exists():
        return
    lines = files.read_bytes(path).removeprefix(b"\xef\xbb\xbf").split(b"\n")
    for number, line in enumerate(lines, start=1):
        try:
            if line.strip():
                yield decode(line)
        except (msgspec.MsgspecError, RecursionError, UnicodeDecodeError) as error:
            if number < len(lines):
                raise UsageError(
                    f"{path}, line {number}, is damaged ({error}): restore or delete that line."
                ) from None


def in_plan_order(info: RunInfo, rows: Iterable[Row]) -> list[Row]:
    """Returns each planned row once: the last that was written."""
    latest = {row.key: row for row in rows}
    keys = (key for part in info.plan for key in part.row_keys())
    return [latest.pop(key) for key in keys if key in latest]


def _decode_row(line: bytes) -> Row:
    try:
        return _ROWS.decode(line)
    except msgspec.ValidationError:  # it has an unknown field, or else it fails again
        return msgspec.convert(_gathered(msgspec.json.decode(line, type=dict), Row), Row)


def read_run(folder: Path, rows_only: bool = False) -> Run:
    """Reads a folder. With `rows_only` it leaves out the baseline and the log of calls."""
    info = read_info(folder)
    run = Run(info, in_plan_order(info, _read_log(folder / RESULTS, _decode_row)), folder)
    run.cards  # noqa: B018 (refuses a damaged card now, and not in the middle of a report)
    if not rows_only:
        run.calls = list(_read_log(folder / CALLS, msgspec.json.Decoder(Call).decode))
        if (folder / BASELINE / INFO).exists():
            run.baseline = read_run(folder / BASELINE, rows_only=True)
    return run


def save_run(run: Run, folder: Path) -> None:
    """Writes the rows, the baseline and run.json, in an order that a crash cannot spoil."""
    folder.mkdir(parents=True, exist_ok=True)
    files.write_json_lines(folder / RESULTS, map(_spread, run.rows))
    if run.baseline:
        save_run(run.baseline, folder / BASELINE)
    files.write_json(folder / INFO, _spread(run.info))


def carry_over(sources: Sequence[Path], folder: Path, calls: list[Call]) -> None:
    """Gives a run that is made from others their calls, steering vectors and screenshots."""
    if calls:
        files.write_json_lines(folder / CALLS, calls)
    for path in (path for source in sources for path in source.glob(f"{STEERING}/*.safetensors")):
        (folder / STEERING).mkdir(exist_ok=True)
        files.write_atomically(folder / STEERING / path.name, files.read_bytes(path))
    carry_screenshots(sources, folder)


class Log:
    """A log grows a line at a time, and survives a crash or a full disk."""

    def __init__(self, path: Path) -> None:
        self._file = path.open("ab")
        self._file.truncate(path.read_bytes().rfind(b"\n") + 1)  # a line that a crash tore

    def append(self, record: object) -> None:
        """After one OSError it writes no more, so that only the last line can be torn."""
        if self._file.closed:
            return
        try:
            self._file.write(msgspec.json.encode(record) + b"\n")
            self._file.flush()
        except OSError:
            self.close()
            raise

    def close(self) -> None:
        with contextlib.suppress(OSError):  # what could not be flushed has been reported
            self._file.close()


@contextlib.contextmanager
def hold(folder: Path, *, new: bool) -> Iterator[None]:
    """Makes the caller the folder's only writer. With `new`, it must not hold a run already."""
    from filelock import FileLock, Timeout

    lock = FileLock(folder / _LOCK, blocking=False, thread_local=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _refuse_links(folder)
        lock.acquire()
    except Timeout:
        raise UsageError(f"another run is writing {folder}: wait, or pick a new folder.") from None
    except OSError as error:
        raise UsageError(
            f"{folder} cannot be written ({error.strerror}): pick another --report-dir."
        ) from None
    try:
        if new and any((folder / name).exists() for name in (INFO, RESULTS, CALLS)):
            raise UsageError(
                f"{folder} already holds a run: pick a new --report-dir, or continue with --resume."
            )
        if new and (folder / BASELINE / INFO).exists():
            raise UsageError(
                f"{folder / BASELINE} holds a run, in the place where a new run in {folder} "
                "keeps its baseline: pick another --report-dir."
            )
        yield
    finally:
        lock.release()
