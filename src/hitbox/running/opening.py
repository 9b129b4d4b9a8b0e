"""Takes hold of a run's folder, new or resumed, once all that could refuse it has passed."""

import contextlib
import shlex
from contextlib import ExitStack
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from urllib.parse import quote

import msgspec

from hitbox.analysis.gate.criteria import check_gated_rows, check_slices_exist
from hitbox.core.errors import UsageError
from hitbox.core.files import read_bytes, write_atomically
from hitbox.core.images import file_hash
from hitbox.datasets.exported import trained_hashes
from hitbox.models.backends import changed_keys
from hitbox.models.cards.card import About
from hitbox.models.cards.prompts import most_it_costs, write_prompt
from hitbox.running.controller import Vectors
from hitbox.running.options import REPORTS_FOLDER, Options
from hitbox.running.setup import Case, Setup
from hitbox.runs.folder import (
    INFO,
    REPORTS,
    STEERING,
    hold,
    now,
    package_versions,
    read_info,
    read_run,
)
from hitbox.runs.row import Call
from hitbox.runs.run import Criteria, DatasetInfo, Plan, Run, RunInfo


def new_run(setup: Setup, options: Options, plan: Plan) -> Run:
    """Returns a run with no rows and no folder, if its floors and its baseline fit the plan."""
    setup.check_drags(plan)
    info = _describe(setup, options, plan)
    check_gated_rows(info)
    check_slices_exist(options.criteria, [case.item for case in setup.cases_in(plan)])
    baseline = options.baseline
    if isinstance(baseline, Path):
        baseline = read_run(baseline, rows_only=True)
    if baseline:
        from hitbox.analysis.gate.pairing import check_baseline

        check_baseline(baseline, info, setup.datasets)
    return Run(info, [], None, baseline and Run(baseline.info, baseline.rows, baseline.folder))


def open_folder(run: Run, setup: Setup, options: Options, held: ExitStack) -> Run:
    """Gives the run a folder of its own, or returns the stored run that it continues."""
    if not options.resume:
        folder = options.report_dir or _new_folder(REPORTS_FOLDER)
        held.enter_context(hold(folder, new=True))
        return replace(run, folder=folder)
    folder = _folder_to_resume(options.report_dir, REPORTS_FOLDER)
    held.enter_context(hold(folder, new=False))
    stored = read_run(folder)
    _refuse_changed_cards(stored.info, run.info, folder)
    change = _change(stored.info, run.info) or _changed_screenshot(stored, setup)
    if stored.baseline and run.baseline and stored.baseline.rows != run.baseline.rows:
        change = "--baseline now names another run"
    if change:
        raise UsageError(
            f"the run in {folder} cannot be resumed, as {change}: repeat the options that "
            "started it, or start a new run."
        )
    for report in REPORTS:
        (folder / report).unlink(missing_ok=True)
    # A resumed run keeps its gate, whether or not the options for it are typed again.
    kept = {
        name: getattr(stored.info, name)
        for name in ("created", "criteria", "failed_early", "added")
    }
    untyped = (name for name in ("step", "trained_on") if getattr(run.info, name) is None)
    kept |= {name: getattr(stored.info, name) for name in untyped}
    info = msgspec.structs.replace(run.info, **kept)
    return replace(stored, info=info, baseline=run.baseline or stored.baseline)


def _describe(setup: Setup, options: Options, plan: Plan) -> RunInfo:
    planned = {(part.dataset, item) for part in plan for item in part.items}
    weights = {name: setup.backends.get(name, card) for name, card in setup.every_card.items()}
    checkpoints = {name: mark for name, each in weights.items() if (mark := each.fingerprint())}
    return RunInfo(
        created=now(),
        cards={name: card.public() for name, card in setup.cards.items()},
        planner=setup.planner.public() if setup.planner else None,
        datasets={
            name: DatasetInfo(
                digest=dataset.digest,
                version=dataset.version,
                left_out=tuple(item.id for item in dataset.items if (name, item.id) not in planned),
                refusal_offered_to=setup.offered_by(dataset),
            )
            for name, dataset in setup.datasets.items()
        },
        conditions={name: each.traits for name, each in setup.conditions.items()},
        criteria=options.criteria,
        shard=options.shard,
        step=options.step,
        trained_on=_trained_on(setup, options, planned),
        options=options.recorded() | {"checkpoints": checkpoints},
        versions=package_versions(),
        notes=tuple(setup.notes),
        resumable=True,
        plan=plan,
    )


def _trained_on(
    setup: Setup, options: Options, planned: set[tuple[str, str]]
) -> dict[str, tuple[str, ...]] | None:
    """Names each dataset's planned screenshots that an export has in its training set."""
    if not options.trained_on:
        return None
    hashes = set[str]().union(*map(trained_hashes, options.trained_on))
    found = {}
    for name, dataset in setup.datasets.items():
        shown = {item.screenshot for item in dataset.items if (name, item.id) in planned}
        found[name] = tuple(
            each for each in sorted(shown) if file_hash(dataset.root / each) in hashes
        )
    return found


def _new_folder(reports: Path) -> Path:
    stamp = datetime.now().strftime("%Y%m%d-%H%M%S")
    folder, number = reports / stamp, 1
    while True:
        with contextlib.suppress(FileExistsError):
            folder.mkdir(parents=True)
            return folder
        number += 1
        folder = reports / f"{stamp}-{number}"


def _folder_to_resume(given: Path | None, reports: Path) -> Path:
    if given and not (given / INFO).exists():
        raise UsageError(f"{given} holds no run to resume: drop --resume to start one there.")
    if given and not read_info(given).resumable:
        raise UsageError(f"the run in {given} is finished: drop --resume and pick a new folder.")
    if given:
        return given
    for path in sorted(reports.glob(f"*/{INFO}"), key=lambda path: -path.stat().st_mtime):
        if read_info(path.parent).resumable:
            return path.parent
    raise UsageError(f"{reports} holds no unfinished run: name one with --report-dir.")


def _refuse_changed_cards(stored: RunInfo, wanted: RunInfo, folder: Path) -> None:
    pairs = [("model", name, card, wanted.cards.get(name)) for name, card in stored.cards.items()]
    if stored.planner:
        pairs.append(("planner", str(stored.planner.get("name")), stored.planner, wanted.planner))
    for option, name, old, new in pairs:
        if new and (keys := changed_keys(old, new, About.PACE)):
            spec = f"{folder / INFO},name={name}" if len(pairs) > 1 else str(folder / INFO)
            raise UsageError(
                f"the run in {folder} cannot be resumed, as the card of {name} has changed in "
                f"{', '.join(keys)}: start a new run or, if the folder is your own, finish with "
                f"the card that it stored, by giving --{option}={shlex.quote(spec)} instead."
            )


def _change(stored: RunInfo, wanted: RunInfo) -> str | None:
    if list(stored.cards) != list(wanted.cards):
        return f"it scores {', '.join(stored.cards)}, not {', '.join(wanted.cards)}"
    if stored.options.get("checkpoints") != wanted.options["checkpoints"]:
        return "the weights of a checkpoint have changed"
    if bool(stored.planner) != bool(wanted.planner):
        return "the planner has changed"
    if list(stored.datasets) != list(wanted.datasets):
        return f"it is on {', '.join(stored.datasets)}, not {', '.join(wanted.datasets)}"
    for name, dataset in stored.datasets.items():
        typed = wanted.datasets[name]
        if (dataset.digest, dataset.version) != (typed.digest, typed.version):
            return f"the items of {name} have changed"
        if dataset.refusal_offered_to != typed.refusal_offered_to:
            was = f"{'' if dataset.refusal_offered_to else 'not '}offered"
            return f"the refusal was {was} on {name}, which a card's offer_refusal can overrule"
    if (stored.plan, stored.shard) != (wanted.plan, wanted.shard):
        return "-k, -m, --limit, --condition or --shard now select other rows"
    if wanted.criteria not in (stored.criteria, Criteria()):
        return "--max-drop, --min-accuracy or another option of its checks has changed"
    return None


def _changed_screenshot(stored: Run, setup: Setup) -> str | None:
    hashes = {(row.dataset, row.screenshot): row.image_hash for row in stored.rows}
    for (name, screenshot), image_hash in hashes.items():
        dataset = setup.datasets[name]
        # The stored name is used only if the dataset has it: the folder may be a stranger's.
        path = dataset.root / screenshot
        if screenshot not in dataset.sizes or image_hash not in (None, file_hash(path)):
            return f"{path} has changed"
    return None


def fit_vectors(
    setup: Setup, cases: list[Case], source: Path | None, folder: Path | None
) -> Vectors:
    """Fits steering vectors once, and keeps them with the run."""
    steered = [case for case in cases if setup.conditions[case.condition].fitted]
    scored = [
        replace(dataset, items=list({case.item: None for case in steered if case.dataset == name}))
        for name, dataset in setup.datasets.items()
    ]
    vectors = {}
    for model, name in dict.fromkeys((case.model, case.condition) for case in steered):
        path = folder and folder / STEERING / quote(f"{model}.{name}.safetensors", safe="=")
        condition = setup.conditions[name].fitted
        assert condition
        assert source
        if path and path.exists():
            vectors[model, name] = read_bytes(path)
            continue
        vectors[model, name] = condition.fit(setup.backend(model), read_run(source), scored)
        if path:
            path.parent.mkdir(exist_ok=True)
            write_atomically(path, vectors[model, name])
    return vectors


def spent_on(calls: list[Call], setup: Setup) -> float:
    """Adds up earlier calls. One whose server reported no usage cost the most that it could."""
    items = {item.size: item for items in setup.items.values() for item in items}.values()
    spent = 0.0
    for name, card in setup.every_card.items():
        sent = ((card.sent_size(item.size), item.instruction) for item in items)
        most = max(most_it_costs(card, size, write_prompt(card, text, size)) for size, text in sent)
        for call in (call for call in calls if call.model == name):
            known = (call.reply.cost, call.reply.cost_under(card), call.estimate, most)
            spent += next(cost for cost in known if cost is not None)
    return spent
