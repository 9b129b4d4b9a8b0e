"""Taking hold of a run's folder, new or resumed, once all that could refuse it has passed."""

from contextlib import ExitStack
from dataclasses import replace
from datetime import datetime
from itertools import count
from pathlib import Path

import msgspec

from hitbox.analysis.gate.criteria import check_floors_apply
from hitbox.core.files import digest_of
from hitbox.running.options import REPORTS_FOLDER, Options
from hitbox.running.plan import planned_cases
from hitbox.running.resuming import check_unchanged, folder_to_resume
from hitbox.running.setup import Setup
from hitbox.runs.folder import REPORTS, hold, load_run, now, package_versions
from hitbox.runs.run import DatasetInfo, Part, Run, RunInfo


def check_gate(
    setup: Setup, options: Options, plan: tuple[Part, ...]
) -> tuple[RunInfo, Run | None]:
    """The new run's description and its baseline, if the floors and the baseline fit the plan."""
    info = _describe(setup, options, plan)
    check_floors_apply(options.criteria, [case.item for case in planned_cases(setup, plan)])
    return info, _baseline(options.baseline, info, setup)


def open_run(setup: Setup, options: Options, plan: tuple[Part, ...], held: ExitStack) -> Run:
    info, baseline = check_gate(setup, options, plan)
    if not options.resume:
        folder = options.report_dir or _new_folder(REPORTS_FOLDER)
        held.enter_context(hold(folder, new=True))
        return Run(info, [], folder, baseline)
    folder = folder_to_resume(options.report_dir, REPORTS_FOLDER)
    held.enter_context(hold(folder, new=False))
    stored = load_run(folder)
    check_unchanged(stored, info, setup)
    for report in REPORTS:
        (folder / report).unlink(missing_ok=True)
    # A resumed run keeps its gate, whether or not the options for it are typed again.
    info = msgspec.structs.replace(info, created=stored.info.created, criteria=stored.info.criteria)
    return replace(stored, info=info, baseline=baseline or stored.baseline)


def _describe(setup: Setup, options: Options, plan: tuple[Part, ...]) -> RunInfo:
    return RunInfo(
        created=now(),
        cards={name: card.public() for name, card in setup.cards.items()},
        planner=setup.planner.public() if setup.planner else None,
        datasets={
            name: DatasetInfo(digest=dataset.digest, version=dataset.version)
            for name, dataset in setup.datasets.items()
        },
        criteria=options.criteria,
        shard=options.shard,
        options=options.recorded() | {"checkpoints": _checkpoints(setup)},
        versions=package_versions(),
        notes=tuple(setup.notes),
        resumable=True,
        plan=plan,
    )


def _checkpoints(setup: Setup) -> dict[str, str]:
    """A mark of each local checkpoint's files, so that --resume notices new weights in old ones."""
    marks = {}
    for name, card in setup.every_card.items():
        if card.backend == "transformers" and (folder := Path(card.model).expanduser()).is_dir():
            files = sorted((path.name, path.stat()) for path in folder.iterdir() if path.is_file())
            marks[name] = digest_of([(file, s.st_size, s.st_mtime_ns) for file, s in files])
    return marks


def _baseline(folder: Path | None, info: RunInfo, setup: Setup) -> Run | None:
    if folder is None:
        return None
    from hitbox.analysis.gate.baseline import load_baseline

    return load_baseline(folder, info, list(setup.datasets.values()))


def _new_folder(reports: Path) -> Path:
    stamp = datetime.now().strftime("%Y%m%d-%H%M%S")
    for number in count(1):
        folder = reports / (stamp if number == 1 else f"{stamp}-{number}")
        try:
            folder.mkdir(parents=True)
        except FileExistsError:
            continue
        break
    return folder
