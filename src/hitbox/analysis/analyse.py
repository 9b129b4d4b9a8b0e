"""Works out a run's summary from its rows."""

import dataclasses
from collections import Counter
from collections.abc import Iterator
from typing import Literal

import msgspec

from hitbox.analysis.comparisons import Side, comparisons
from hitbox.analysis.diagnosis import diagnose
from hitbox.analysis.figures import ErrorType
from hitbox.analysis.gate.checks import all_pass, run_checks
from hitbox.analysis.results import result_of, spent
from hitbox.analysis.statistics.intervals import Flags
from hitbox.analysis.statistics.misses import error_types, solved_items
from hitbox.analysis.statistics.slices import MOST_GROUPS, by_tag
from hitbox.analysis.summary import Diagnosis, Result, Summary
from hitbox.analysis.trust import ScoredPart, scored_parts
from hitbox.core.text import count
from hitbox.models.cards.prompts import token_mismatch
from hitbox.runs.folder import REPORT
from hitbox.runs.row import Row
from hitbox.runs.run import PLAIN, Criteria, Run


def analyse(run: Run) -> tuple[Summary, Run]:
    """Returns the summary, and a copy of the run whose rows have their error types."""
    info, parts = run.info, scored_parts(run)
    sides: list[Side] = []
    typed: list[Row] = []
    for scored in parts:
        types = _error_types(scored)
        sides.append(Side(result_of(scored, types), scored.rows))
        typed += _with_types(scored.rows, types)
    results = [side.result for side in sides]
    checks = list(run_checks(run, [each for each in parts if each.part.condition == PLAIN]))
    answered, errors = sum(r.score.n for r in results), sum(r.score.errors for r in results)
    not_run = sum(result.score.not_run for result in results)
    complete = not errors and not not_run
    failed = any(check.verdict == "fail" for check in checks)
    passed = complete and all_pass(checks)
    gated = run.baseline is not None or info.criteria != Criteria()
    left_to_merge = bool(info.shard) and not (complete or gated or errors or info.resumable)
    summary = Summary(
        complete=complete,
        passed=passed,
        verdict=_verdict(complete, failed, passed),
        left_to_merge=left_to_merge,
        exit_code=0 if passed or (left_to_merge and not failed) else 1,
        planned=answered + errors + not_run,
        answered=answered,
        errors=errors,
        not_run=not_run,
        shard=info.shard,
        stopped=info.stopped,
        resumable=info.resumable and not complete,
        resample=info.options.get("resample") or "screenshot",
        results=results,
        comparisons=list(comparisons(sides)),
        checks=checks,
        diagnoses=list(_diagnoses(parts, results)),
        spent=spent(run),
        notes=_notes(run, sides),
        report=str(run.folder / REPORT) if run.folder else None,
    )
    return summary, dataclasses.replace(run, rows=typed)


def _verdict(
    complete: bool, failed: bool, passed: bool
) -> Literal["passed", "failed", "inconclusive", "incomplete"]:
    if not complete:
        return "incomplete"
    return "failed" if failed else "passed" if passed else "inconclusive"


def _error_types(scored: ScoredPart) -> dict[ErrorType, Flags]:
    helps = scored.run.info.traits(scored.part.condition).purpose in ("aid", "search")
    solved = solved_items(scored.plain.columns) if scored.plain and helps else ()
    return error_types(scored.columns, solved, scored.audit.rescued)


def _with_types(rows: list[Row], types: dict[ErrorType, Flags]) -> Iterator[Row]:
    letters = [""] * len(rows)
    for letter, flags in types.items():
        for index in flags.nonzero()[0].tolist():
            letters[index] += letter
    for row, own in zip(rows, letters, strict=True):
        yield msgspec.structs.replace(row, error_types=own or None)


def _diagnoses(parts: list[ScoredPart], results: list[Result]) -> Iterator[Diagnosis]:
    for scored, result in zip(parts, results, strict=True):
        model, dataset = result.model, result.dataset
        if result.condition == PLAIN:
            others = [each for each in results if (each.model, each.dataset) == (model, dataset)]
            for kind, message in diagnose(scored.columns, result, others):
                yield Diagnosis(model=model, dataset=dataset, kind=kind, message=message)


def _notes(run: Run, sides: list[Side]) -> list[str]:
    notes = [*run.info.notes, *_cut_off(run), *_resized_again(run)]
    for side in sides:
        if side.result.condition == PLAIN:
            notes += _dataset_notes(side)
    return list(dict.fromkeys(notes))


def _cut_off(run: Run) -> Iterator[str]:
    cut = Counter(row.model for row in run.rows if row.stop == "length")
    for model, number in sorted(cut.items()):
        yield (
            f"{model} had {count(number, 'reply', 'replies')} cut off by the token limit, "
            "scored as invalid: raise max_tokens in its card."
        )


def _resized_again(run: Run) -> Iterator[str]:
    for model, card in run.cards.items():
        calls = [
            (row.sent_size, row.input_tokens)
            for row in run.rows
            if row.model == model and row.condition == PLAIN and row.sent_size and row.input_tokens
        ]
        if warning := token_mismatch(card, calls):
            yield warning


def _dataset_notes(side: Side) -> Iterator[str]:
    result = side.result
    if len(result.sources) > 1:
        pooled = " and ".join(result.sources)
        yield f"{result.dataset} mixes {pooled} items: a figure that names no source pools them."
    for facet, groups in by_tag(side.rows).items():
        if len(groups) > MOST_GROUPS:
            yield f"{result.dataset} has over {MOST_GROUPS} {facet!r} tags, so they get no table."
