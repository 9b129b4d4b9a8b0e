"""What a run made from others takes over from their folders."""

from pathlib import Path

from hitbox.core.files import read_bytes, write_atomically, write_json_lines
from hitbox.running.ledger import Call
from hitbox.runs.folder import CALLS, STEERING, read_log


def carry_files(sources: list[Path], folder: Path) -> None:
    """The replies as they arrived, and the steering vectors."""
    if calls := [call for source in sources for call in read_log(source / CALLS, Call)]:
        write_json_lines(folder / CALLS, calls)
    for source in sources:
        for path in source.glob(f"{STEERING}/*.safetensors"):
            (folder / STEERING).mkdir(exist_ok=True)
            write_atomically(folder / STEERING / path.name, read_bytes(path))
