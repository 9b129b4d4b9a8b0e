"""From a run's rows to its summary."""

from collections.abc import Iterator

import msgspec

from hitbox.analysis.comparisons import Side, comparisons
from hitbox.analysis.diagnosis import diagnose
from hitbox.analysis.gate.checks import run_checks
from hitbox.analysis.gate.pairing import shortfall
from hitbox.analysis.gate.subject import subjects_of
from hitbox.analysis.notes import notes_of
from hitbox.analysis.results import result_of
from hitbox.analysis.statistics.columns import Columns
from hitbox.analysis.statistics.figures import ErrorType
from hitbox.analysis.statistics.intervals import Flags
from hitbox.analysis.statistics.misses import error_types, solved_items
from hitbox.analysis.summary import Diagnosis, Result, Summary
from hitbox.analysis.usage import spent
from hitbox.running.conditions import ABLATIONS, CONTROLS, PLAIN, kind_of
from hitbox.runs.folder import REPORT
from hitbox.runs.row import Row
from hitbox.runs.run import Run

Tables = dict[tuple[str, str, str], Columns]  # by model, dataset and condition


def summarise(run: Run) -> Summary:
    return analyse(run)[0]


def analyse(run: Run) -> tuple[Summary, list[Row]]:
    """The summary, and the run's rows with their error types."""
    resample = run.info.options.get("resample") or "screenshot"
    subjects = subjects_of(run)
    findings = {(each.part.model, each.part.dataset): each.finding for each in subjects}
    parts = {(part.model, part.dataset, part.condition): part for part in run.info.plan}
    tables: Tables = {}
    for key, part in parts.items():
        rows = run.rows_of(part)
        if part.items:
            tables[key] = Columns(rows, len(part.items) - len(rows), resample)

    sides: list[Side] = []
    typed: list[Row] = []
    for key, columns in tables.items():
        part = parts[key]
        finding = findings.get((part.model, part.dataset))
        plain = tables.get((part.model, part.dataset, PLAIN))
        helps = kind_of(part.condition) not in (PLAIN, *CONTROLS, *ABLATIONS)
        types = error_types(
            columns,
            solved=solved_items(plain) if plain and helps else (),
            rescued=set(finding.rescued) if finding and part.condition == PLAIN else (),
        )
        sides.append(Side(result_of(part, columns, types, finding is not None), columns.rows))
        typed += _with_types(columns.rows, types)

    results = [side.result for side in sides]
    checks = list(run_checks(run, subjects))
    complete = shortfall(run) is None
    answered, errors = sum(r.score.n for r in results), sum(r.score.errors for r in results)
    not_run = sum(result.score.not_run for result in results)
    left_to_merge = run.info.shard and not errors and not run.info.stopped
    summary = Summary(
        complete=complete,
        passed=complete and all(check.verdict == "pass" for check in checks),
        planned=answered + errors + not_run,
        answered=answered,
        errors=errors,
        not_run=not_run,
        shard=run.info.shard,
        stopped=run.info.stopped,
        resumable=run.info.resumable and not complete and not left_to_merge,
        resample=resample,
        results=results,
        comparisons=list(comparisons(sides)),
        checks=checks,
        diagnoses=list(_diagnoses(results, tables)),
        spent=spent(run),
        notes=notes_of(run, sides),
        report=str(run.folder / REPORT),
    )
    return summary, typed


def _with_types(rows: list[Row], types: dict[ErrorType, Flags]) -> Iterator[Row]:
    letters = [""] * len(rows)
    for letter, flags in types.items():
        for index in flags.nonzero()[0].tolist():
            letters[index] += letter
    for row, own in zip(rows, letters, strict=True):
        yield msgspec.structs.replace(row, error_types=own or None)


def _diagnoses(results: list[Result], tables: Tables) -> Iterator[Diagnosis]:
    for result in results:
        model, dataset = result.model, result.dataset
        # Every sentence quotes a rate, which a part of the items cannot vouch for.
        if result.condition == PLAIN and result.score.complete:
            others = [each for each in results if (each.model, each.dataset) == (model, dataset)]
            for kind, message in diagnose(tables[model, dataset, PLAIN], result, others):
                yield Diagnosis(model=model, dataset=dataset, kind=kind, message=message)
