"""Turn another harness's results into a run folder, with hitbox's statistics, audit and report.

It reads the result files of ScreenSpot-Pro, MAI-UI, KV-Ground, GUI-Primitives and lmms-eval.
hitbox scores the stored points again. With --space, it parses the stored replies instead. No
image is needed. Exit 0 means that the run is complete and its checks pass.

    hitbox import log.json --dataset=screenspot-pro --name=step2000 --report-dir=reports/old
    hitbox import diagnostic.jsonl iv_som.jsonl --report-dir=reports/with-marks
"""

import argparse
from pathlib import Path

from msgspec.structs import replace

from hitbox.cli._deriving import (
    add_convention,
    add_max_invalid,
    add_report_dir,
    convention,
    with_max_invalid,
    write_run,
)
from hitbox.core.errors import UsageError
from hitbox.datasets.catalog import load_dataset
from hitbox.running.options import parse_step
from hitbox.runs.importers import import_run


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="the results of one model's run"
    )
    add_report_dir(parser)
    parser.add_argument(
        "--dataset",
        help="the run's dataset, which supplies image sizes and ids, and shows missing items",
    )
    parser.add_argument("--name", help="the model's name (default: from the file's path)")
    parser.add_argument("--step", metavar="N", help="the training step of this checkpoint")
    add_convention(parser)
    add_max_invalid(parser)


def main(args: argparse.Namespace) -> int:
    declared = convention(args)
    if args.order and not args.space:
        raise UsageError("--order applies to replies, which are read only with --space: add it.")
    dataset = load_dataset(args.dataset, need_images=False) if args.dataset else None
    run = import_run(args.files, args.report_dir, dataset, args.name, declared)
    run.info = replace(run.info, step=parse_step(args.step))
    return write_run(with_max_invalid(run, args), dataset=dataset)
