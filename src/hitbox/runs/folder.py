"""Reading and writing the files of a run folder."""

import contextlib
import platform
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

import msgspec

from hitbox.core.errors import UsageError
from hitbox.core.files import convert, read_bytes, read_json, write_json, write_json_lines
from hitbox.models.cards.stored import reading_of
from hitbox.runs.row import Row
from hitbox.runs.run import FORMAT, Run, RunInfo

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
    stored = read_json(path)
    if isinstance(stored, dict) and str(stored.get("format", FORMAT)) != str(FORMAT):
        raise UsageError(f"{path} is in a format that this hitbox does not know: upgrade hitbox.")
    info = convert(stored, RunInfo, str(path))
    for name, card in info.cards.items():
        reading_of(card, f"{path}, the card of {name}")
    return info


def _refuse_links(folder: Path) -> None:
    """In a stranger's folder, a link could have any other file read, or written over."""
    own = [folder / name for name in (INFO, RESULTS, CALLS, BASELINE, STEERING, _LOCK)]
    for path in filter(Path.is_symlink, [*own, *folder.glob(f"{STEERING}/*")]):
        raise UsageError(f"{path} is a link to another file: replace it with a copy.")


def read_log(path: Path, kind: type[T]) -> Iterator[T]:
    """The records of a file that grows line by line. A last line torn by a crash is dropped."""
    if not path.exists():
        return
    decoder = msgspec.json.Decoder(kind)
    lines = read_bytes(path).removeprefix(b"\xef\xbb\xbf").split(b"\n")
    for number, line in enumerate(lines, start=1):
        try:
            if line.strip():
                yield decoder.decode(line)
        except (msgspec.MsgspecError, RecursionError, UnicodeDecodeError) as error:
            if number < len(lines):
                raise UsageError(
                    f"{path}, line {number}, is damaged ({error}): restore or delete that line."
                ) from None


def in_plan_order(info: RunInfo, rows: Iterable[Row]) -> list[Row]:
    """Each planned row once: the last that was written."""
    latest = {row.key: row for row in rows}
    keys = (key for part in info.plan for key in part.keys())  # noqa: SIM118
    return [latest.pop(key) for key in keys if key in latest]


def load_run(folder: Path, with_baseline: bool = True) -> Run:
    info = read_info(folder)
    run = Run(info, in_plan_order(info, read_log(folder / RESULTS, Row)), folder)
    if with_baseline and (folder / BASELINE / INFO).exists():
        run.baseline = load_run(folder / BASELINE, with_baseline=False)
    return run


def save_run(run: Run) -> None:
    run.folder.mkdir(parents=True, exist_ok=True)
    write_json_lines(run.folder / RESULTS, run.rows)
    if run.baseline:
        save_run(Run(run.baseline.info, run.baseline.rows, run.folder / BASELINE))
    write_json(run.folder / INFO, run.info)


@contextlib.contextmanager
def hold(folder: Path, *, new: bool) -> Iterator[None]:
    """Be the folder's only writer. With `new`, it must not hold a run already."""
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
