"""Chooses the reader for a path: first by the names of its files, then by a record's keys."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

import msgspec
from msgspec.structs import replace

from hitbox.core.errors import UsageError
from hitbox.core.files import convert, read_bytes, read_json
from hitbox.core.registry import Registry
from hitbox.datasets.item import Item
from hitbox.datasets.manifest import ITEMS_FILE, MANIFEST_FILE
from hitbox.datasets.packed import unpack_parquet
from hitbox.datasets.paths import ConfinedFolder
from hitbox.datasets.reading import Draft, Reader, ReaderInput, ReaderOutput
from hitbox.datasets.records import (
    Record,
    UnknownLayoutError,
    array_values,
    as_records,
    json_records,
    lookalike,
    plain_key,
)
from hitbox.datasets.references import visible_files
from hitbox.datasets.scene import SCENES_FILE

# They are tried in this order, so hitbox's own format comes first, but for an export that may
# have its key.
_MODULES = """
    label_studio_flat own gui_primitives ui_vision screenspot_pro osworld_g screenspot spreadsheet
    mmbench_gui showdown_clicks ui_i2e_bench webclick groundui venusbench_gd cuactspot
    label_studio labelme xlsx
"""
_READERS: Registry[Reader] = Registry(
    "reader", Reader, {name: f"hitbox.datasets.readers.{name}:READER" for name in _MODULES.split()}
)
_LAST_PATTERNS = (("*.jsonl", True), ("*.json", False), ("test/*.parquet", False))
_WORKBOOKS = (("*.[xX][lL][sS][xXmM]", True), ("*.xls|*.ods", False))
_NOT_DATA = (".", "~$")  # how hidden files and Excel's lock files begin


# The reader, the records, and the folder of any images that were embedded in them.
Layout = tuple[Reader, list[Record], Path | None]


def built_in_readers() -> list[Reader]:
    return [_READERS[name] for name in _READERS.built_in]


def added_readers() -> tuple[dict[str, Reader], list[str]]:
    """Returns other packages' readers, and the faults of any that do not load."""
    readers, faults = {}, []
    for name in sorted({*_READERS} - {*_READERS.built_in}):
        try:
            readers[name] = _READERS[name]
        except UsageError as fault:
            faults.append(f"Note: {fault}")
    return readers, faults


def recognise(path: Path) -> Layout:
    """Offers other packages only what hitbox does not know, so that none can change a score."""
    try:
        return _match(path, built_in_readers())
    except UnknownLayoutError as error:
        unknown = str(error)
    if (path / ITEMS_FILE).exists():  # a slip in it must not lead to some other file
        path /= ITEMS_FILE
    readers, notes = added_readers()
    layouts, faults = {}, []
    for name, reader in readers.items():
        parsers = {suffix: partial(_parse_guarded, name) for suffix in reader.parsers}
        guarded = replace(reader, read=partial(_read_guarded, name), parsers=parsers)
        try:
            layouts[name] = _match(path, [guarded])
        except UnknownLayoutError:
            continue
        except Exception as error:
            faults.append(_failure(name, path, error))
    if len(layouts) > 1:
        raise UsageError(f"the readers {' and '.join(layouts)} each read {path}: uninstall one.")
    if layouts:
        return layouts.popitem()[1]
    below = (_scattered(path, reader) for reader in built_in_readers())
    if found := next(filter(None, below), None):
        return found
    raise UsageError(" ".join([*(faults or [unknown]), *notes]))


def _match(path: Path, readers: list[Reader]) -> Layout:
    files = _annotation_files(path, readers) if path.is_dir() else [path]
    suffix = files[0].suffix.lower()
    parsing = [reader for reader in readers if suffix in reader.parsers]
    records: Iterable[Record]
    if parsing or suffix in (".json", ".jsonl", ".ndjson"):
        parse = parsing[0].parsers[suffix] if parsing else _json_records
        records, unpacked = (record for file in files for record in parse(file)), None
    elif suffix == ".parquet":
        records, unpacked = unpack_parquet(files)
    else:
        raise UnknownLayoutError(
            f"{path} is no kind of dataset that hitbox reads: name a folder, or a file that "
            "ends in .jsonl, .json, .csv, .xlsx or .parquet (save an .xls or .ods as .xlsx)."
        )
    rest = iter(records)
    if (first := next(rest, None)) is None:
        raise UsageError(f"{files[0]} holds no items: add some, or name another dataset.")
    # A reader with no keys takes any file that it can parse, so it is asked last.
    able = sorted(parsing, key=lambda reader: not reader.keys)
    for reader in able or (reader for reader in readers if reader.keys):
        if _takes(reader, first):
            return _scattered(path, reader) or (reader, [first, *rest], unpacked)
    keys = sorted(map(plain_key, first.fields))
    meant = next(filter(None, (lookalike(key, _READERS["own"].keys) for key in keys)), None)
    fix = f"did you mean {meant!r}?" if meant else "add 'screenshot', or install a reader for it."
    raise UnknownLayoutError(f"{first.where} is in no known layout, with keys {keys}: {fix}")


def _takes(reader: Reader, record: Record) -> bool:
    has_keys = {*map(plain_key, reader.keys)} <= {*map(plain_key, record.fields)}
    return has_keys and (not reader.accepts or reader.accepts(record))


def _json_records(file: Path) -> Iterator[Record]:
    """A JSON file that holds one object is one record."""
    if file.suffix.lower() != ".json":
        return json_records(file)
    value = read_json(file)
    values = [(str(file), value)] if isinstance(value, dict) else array_values(value, file)
    return as_records(values, file)


def _scattered(folder: Path, reader: Reader) -> Layout | None:
    """Gathers the files of a layout that has one for each image, wherever below they lie."""
    if not (reader.file_per_image and folder.is_dir()):
        return None
    records: list[Record] = []
    confined = ConfinedFolder(folder)
    for file in (folder / name for name in visible_files(folder)):
        if file.suffix.lower() == ".json" and _mentions(file, reader.keys):
            found = _json_records(confined.admit(file))
            for record in (each for each in found if each.fields.keys() & reader.keys):
                record.fields.update({k: bool(record.fields.get(k)) for k in reader.bulky_keys})
                records.append(record)
    return (reader, records, None) if any(_takes(reader, each) for each in records) else None


def _mentions(file: Path, keys: tuple[str, ...]) -> bool:
    """Passes over other programs' files, but not one of the layout's that is empty or cut short."""
    data = read_bytes(file)
    return not data.strip() or any(f'"{key}"'.encode() in data for key in keys)


def _annotation_files(folder: Path, readers: list[Reader]) -> list[Path]:
    declared = [(pattern, reader.one_file) for reader in readers for pattern in reader.patterns]
    for pattern, one_file in (*declared, *_LAST_PATTERNS, *_WORKBOOKS):
        found = {file for part in pattern.split("|") for file in folder.glob(part)}
        visible = (file for file in found if not file.name.startswith(_NOT_DATA))
        files = sorted(file for file in visible if file.name not in (MANIFEST_FILE, SCENES_FILE))
        if len(files) > 1 and one_file:
            raise UsageError(
                f"{folder} holds both {files[0].name} and {files[1].name}: name the file to use."
            )
        if files:
            return list(map(ConfinedFolder(folder).admit, files))
    raise UnknownLayoutError(
        f"{folder} holds no {ITEMS_FILE}, spreadsheet or known annotations: "
        "name the dataset's folder or its annotation file."
    )


def _parse_guarded(name: str, file: Path) -> list[Record]:
    try:
        return list(_READERS[name].parsers[file.suffix.lower()](file))
    except Exception as error:
        raise UsageError(_failure(name, file, error)) from None


def _read_guarded(name: str, given: ReaderInput) -> ReaderOutput:
    """Runs another package's reader, and checks the types in its items, as `Item()` does not."""
    try:
        output = _READERS[name].read(given)
        drafts = [
            Draft(where, convert(msgspec.to_builtins(item), Item, where), grid)
            for where, item, grid in output.drafts
        ]
        return output._replace(drafts=drafts, root=Path(output.root))
    except Exception as error:
        raise UsageError(_failure(name, given.records[0].file, error)) from None


def _failure(name: str, path: Path, error: Exception) -> str:
    """Words what another package's reader raised, which may be anything."""
    if isinstance(error, UsageError):
        return str(error)
    return (
        f"the reader {name!r} failed on {path} ({type(error).__name__}: {error}): "
        "correct the annotations, or upgrade or uninstall the reader's package."
    )
