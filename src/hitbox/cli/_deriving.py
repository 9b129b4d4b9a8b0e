"""The commands import, rescore and merge each make a new run folder, with no model call."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from hitbox.analysis.gate.criteria import parse_max_invalid
from hitbox.core.errors import UsageError
from hitbox.datasets.item import Dataset
from hitbox.models.frames.spaces import ORDERS, PLAIN_SPACES, check_convention
from hitbox.runs.folder import carry_over, hold
from hitbox.runs.run import Run
from hitbox.runs.screenshots import keep_screenshots


def add_report_dir(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--report-dir", type=Path, required=True, metavar="NEW", help="the run folder to write"
    )


def add_max_invalid(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--max-invalid",
        metavar="SHARE",
        help="withhold the score if more than this share of the replies look broken "
        "(default: the run's own limit, or 20%%)",
    )


def with_max_invalid(run: Run, args: argparse.Namespace) -> Run:
    allowed = parse_max_invalid(args.max_invalid)
    return run if allowed is None else replace(run, info=run.info.judged_by(max_invalid=allowed))


def add_convention(parser: argparse.ArgumentParser) -> None:
    spaces = f"{', '.join(PLAIN_SPACES)}, a grid's size, or a padded space"
    parser.add_argument("--space", help=f"read the replies in this space: {spaces}")
    parser.add_argument("--order", help=f"read the coordinates in this order: {', '.join(ORDERS)}")


def convention(args: argparse.Namespace) -> dict[str, Any]:
    """Returns those of --space and --order that were given, as a card's keys."""
    try:
        space, order = check_convention(args.space or "pixel", args.order or "xy")
    except ValueError as error:
        raise UsageError(str(error)) from None
    return {key: value for key, value in (("space", space), ("order", order)) if vars(args)[key]}


def write_run(run: Run, sources: Sequence[Path] = (), dataset: Dataset | None = None) -> int:
    """Prints the summary, and returns the exit code. Screenshots come from either of the others."""
    from hitbox.reports.terminal import summary_lines  # it needs numpy, and --help does not
    from hitbox.running.session import publish  # `compare` shares an option, and runs nothing

    assert run.folder
    with hold(run.folder, new=True):
        carry_over(sources, run.folder, run.calls)
        if dataset:
            files = {(dataset.name, name): dataset.root / name for name in dataset.sizes}
            keep_screenshots(run.folder, files)
        summary, _ = publish(run)
    print("\n".join(summary_lines(summary)))
    return summary.exit_code
