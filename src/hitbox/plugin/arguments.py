"""hitbox's own command-line arguments."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from hitbox.running.conditions import CONDITIONS


def add_arguments(add: Callable[..., Any]) -> None:
    """`add` is pytest's `addoption`, or argparse's `add_argument`."""

    def many(name: str, metavar: str, purpose: str) -> None:
        add(name, action="append", default=[], metavar=metavar, help=f"{purpose} Repeatable.")

    def one(name: str, metavar: str, purpose: str, kind: Callable[[str], object] = str) -> None:
        add(name, metavar=metavar, type=kind, help=purpose)

    def flag(name: str, purpose: str) -> None:
        add(name, action="store_true", help=purpose)

    many(
        "--model",
        "CARD[,KEY=VALUE...]",
        "A name from `hitbox models` or a card's path, then any keys to override. Default: ocr.",
    )
    one("--base-url", "URL", "Send each model's requests to this server, without the card's key.")
    add("--prompt", choices=["paper"], help="Give every model one short prompt for pixels.")
    many("--dataset", "NAME|PATH", "A name from `hitbox datasets` or a path. Default: primitives.")
    one("--limit", "N", "Only the first N screenshots of a fixed, stratified order.", _positive)
    many(
        "--condition",
        "A,B",
        f"Also run under these: {', '.join(list(CONDITIONS)[1:])}. "
        "Settings follow a colon, as in reground:crop=768.",
    )
    flag("--controls", "Short for --condition=blank,shuffled,blur.")
    one("--planner", "CARD", "The model that guides the seeker condition.")
    one("--steer-from", "DIR", "A finished run on other screenshots, to fit `steer` on.", _path)
    one("--shard", "I/N", "Run share I of N, from 1. Join them with `hitbox merge`.", _shard)
    one("--report-dir", "DIR", "The run folder. Default: a new one under reports/.", _path)
    flag("--resume", "Continue the run in --report-dir, or the latest unfinished one.")
    flag("--dry-run", "Show the number of calls, their cost and one request. Send nothing.")
    one("--max-cost", "USD", "Stop before the run costs more, ready to resume.", _dollars)
    one("--baseline", "DIR", "Fail if worse than this run by more than noise.", _path)
    one("--max-drop", "POINTS%", "The drop from the baseline that still passes. Default: 0.")
    many("--min-accuracy", "[PRIMITIVE:]SHARE", "Fail below this, as in containment:0.4.")
    flag("--fail-on-miss", "Make every miss a failure.")
    add(
        "--resample",
        choices=["screenshot", "item", "anchor"],
        default="screenshot",
        help="The unit of the bootstrap intervals. Default: screenshot.",
    )
    many("--replies", "FILE", "More cases for `-k parsing`, one JSON object a line.")


def _path(text: str) -> Path:
    if not text:  # as an unset variable in a CI script leaves it
        raise argparse.ArgumentTypeError("it is empty: name a folder")
    return Path(text).expanduser()


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is no whole number above 0")
    return int(text)


def _dollars(text: str) -> float:
    if not re.fullmatch(r"\$?(\d+\.?\d*|\.\d+)", text):
        raise argparse.ArgumentTypeError(f"{text!r} is no amount: write one such as 2.50")
    return float(text.removeprefix("$"))


def _shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)/(\d+)", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise argparse.ArgumentTypeError(f"{text!r} is no shard: write 1/4 to 4/4 for four")
    return int(match[1]), int(match[2])
