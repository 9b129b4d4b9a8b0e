"""Works out a run's summary from its rows."""

import dataclasses
import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import msgspec
import numpy as np

from hitbox.analysis.comparisons import comparisons
from hitbox.analysis.diagnosis import diagnose
from hitbox.analysis.figures import ERROR_TYPES, Choices, Usage
from hitbox.analysis.gate.checks import all_pass, run_checks
from hitbox.analysis.official import official_of
from hitbox.analysis.reply_audit import NO_IMAGE
from hitbox.analysis.robustness.flips import flips_of, languages_of
from hitbox.analysis.robustness.sizes import size_curve
from hitbox.analysis.statistics import slices
from hitbox.analysis.statistics.actions import drags, refusals
from hitbox.analysis.statistics.misses import asymmetries, distances
from hitbox.analysis.summary import Check, Diagnosis, PartResult, RunVerdict, Summary
from hitbox.analysis.trust import ScoredPart, scored_parts
from hitbox.analysis.wording import qualified, some_of
from hitbox.core.actions import Target
from hitbox.core.text import count
from hitbox.models.backends.base import Reply
from hitbox.models.cards.prompts import token_mismatch
from hitbox.runs.folder import REPORT
from hitbox.runs.row import Row, total
from hitbox.runs.run import PLAIN, Run, RunInfo

# A gap between two words, or a CJK character. Coordinates, tags and tool calls have next to none.
_PROSE = re.compile(r"[^\W\d_][,.;:]?\s(?=[^\W\d_])|[\u3040-\u9fff]")
_LEAST_PROSE = 8
_REASONS_KEPT = 10


def analyse(run: Run) -> tuple[Summary, Run]:
    """Returns the summary, and a copy of the run whose rows have their error types."""
    info, parts = run.info, scored_parts(run)
    results = [_result(each, parts) for each in parts]
    checks = list(run_checks(run, parts))
    answered, errors = sum(r.score.n for r in results), sum(r.score.errors for r in results)
    not_run = sum(result.score.not_run for result in results)
    complete = not errors and not not_run
    failed = any(check.verdict == "fail" for check in checks)
    passed = complete and all_pass(checks)
    gated = run.baseline is not None or info.criteria.sets_a_bar
    left_to_merge = bool(info.shard) and not (complete or gated or errors or info.resumable)
    summary = Summary(
        complete=None if complete and not info.items_known else complete,
        passed=passed,
        verdict=_verdict(info, checks, complete),
        items_known=info.items_known,
        left_to_merge=left_to_merge,
        exit_code=0 if passed or (left_to_merge and not failed) else 1,
        planned=answered + errors + not_run,
        answered=answered,
        errors=errors,
        not_run=not_run,
        shard=info.shard,
        step=info.step,
        stopped=info.stopped,
        resumable=info.resumable and not complete,
        resample=info.resample,
        results=results,
        comparisons=list(comparisons(parts)),
        checks=checks,
        diagnoses=list(_diagnoses(parts, results)),
        spent=_spent(run),
        notes=list(dict.fromkeys(_notes(run, parts, results))),
        report=str(run.folder / REPORT) if run.folder else None,
    )
    typed = [row for each in parts for row in _with_error_types(each)]
    return summary, dataclasses.replace(run, rows=typed)


def _verdict(info: RunInfo, checks: list[Check], complete: bool) -> RunVerdict:
    if any(check.verdict == "fail" for check in checks) and (complete or info.failed_early):
        return "failed"
    if not complete:
        return "incomplete"
    if not all_pass(checks):
        return "inconclusive"
    if not info.items_known:
        return "unverified"
    return "finished" if all(check.is_audit for check in checks) else "passed"


def _with_error_types(scored: ScoredPart) -> Iterator[Row]:
    letters = [""] * len(scored.rows)
    for letter, flags in scored.error_types.items():
        for index in flags.nonzero()[0].tolist():
            letters[index] += letter
    for row, own in zip(scored.rows, letters, strict=True):
        yield msgspec.structs.replace(row, error_types=own or None)


def _diagnoses(parts: list[ScoredPart], results: list[PartResult]) -> Iterator[Diagnosis]:
    for scored, result in zip(parts, results, strict=True):
        model, dataset = result.model, result.dataset
        if result.condition == PLAIN:
            others = [each for each in results if (each.model, each.dataset) == (model, dataset)]
            caveats = ", ".join(scored.trust.caveats)  # since the sentences quote accuracies
            for kind, message in diagnose(scored.columns, result, others):
                yield Diagnosis(model, dataset, kind, qualified(message, caveats))


def _notes(run: Run, parts: list[ScoredPart], results: list[PartResult]) -> Iterator[str]:
    yield from run.info.notes
    for model, names in run.info.served.items():
        if model in run.cards and names != (asked := (run.cards[model].model,)):
            yield f"{model} asks for {asked[0]}, and its server reports {some_of(list(names))}."
    cut = Counter(row.model for row in run.rows if row.stop == "length")
    for model, number in sorted(cut.items()):
        yield (
            f"{model} had {count(number, 'reply', 'replies')} cut off by the token limit. "
            "They count as invalid: raise max_tokens in its card."
        )
    for model, card in run.cards.items():
        own = [each for each in parts if (each.part.model, each.part.condition) == (model, PLAIN)]
        rows = (r for each in own if NO_IMAGE not in each.reply_audit.signs for r in each.rows)
        calls = [(r.sent_size, r.input_tokens or 0) for r in rows if r.sent_size and r.calls == 1]
        if warning := token_mismatch(card, calls):
            yield warning
    for scored, result in zip(parts, results, strict=True):
        if result.condition == PLAIN:
            yield from _dataset_notes(result.dataset, result.sources, scored.rows)


def _dataset_notes(dataset: str, sources: list[str], rows: list[Row]) -> Iterator[str]:
    if len(sources) > 1:
        pooled = " and ".join(sources)
        yield f"{dataset} mixes {pooled} items. A figure covers all, unless it names one."
    for facet, groups in slices.by_tag(rows).items():
        if len(groups) > slices.MOST_GROUPS:
            yield f"{dataset} has over {slices.MOST_GROUPS} {facet!r} tags, so they get no table."


def _result(scored: ScoredPart, parts: list[ScoredPart]) -> PartResult:
    part, columns = scored.part, scored.columns
    traits = scored.run.info.traits(part.condition)
    groups = slices.groups_of(columns, tags=traits.purpose != "control")
    sliced = [slices.slice_of(columns, group) for group in groups]
    answered = [row for row in columns.rows if row.outcome != "error"]
    chances = [1 / len(row.marks) for row in answered if row.marks]
    return PartResult(
        model=part.model,
        dataset=part.dataset,
        condition=part.condition,
        score=sliced[0].score,
        official=official_of(scored),
        flips=flips_of(scored),
        sizes=size_curve(scored, parts),
        languages=list(languages_of(scored)),
        audit_failed=scored.trust.withheld == "frame audit failed",
        traits=traits,
        sources=sorted({row.source for row in columns.rows if row.source}),
        screenshots=len(np.unique(columns.screenshot)),
        slices=sliced,
        group_averages=list(slices.group_averages(groups, sliced)),
        asymmetries=list(asymmetries(columns)),
        distances=distances(columns),
        error_types={kind: int(np.sum(scored.error_types.get(kind, 0))) for kind in ERROR_TYPES},
        unchecked_error_types=[kind for kind in ERROR_TYPES if kind not in scored.error_types],
        invalid_reasons=_reasons(columns.rows, "invalid"),
        error_reasons=_reasons(columns.rows, "error"),
        choices=_choices(answered),
        usage=_usage(answered, calls=sum(row.calls for row in answered)),
        chance=statistics.fmean(chances) if chances else None,
        reasoned=sum(map(_reasoned, answered)) if traits.asks_reasoning else None,
        drags=drags(columns),
        refusals=refusals(columns, bool(scored.run.info.imported)),
    )


def _reasons(rows: list[Row], outcome: str) -> dict[str, int]:
    reasons = sorted(row.reason or "no reason given" for row in rows if row.outcome == outcome)
    return dict(Counter(reasons).most_common(_REASONS_KEPT))


def _choices(rows: list[Row]) -> Choices | None:
    chosen = [row for row in rows if row.passed_over and not (row.wants_drag or row.path)]
    in_doubt = Counter(
        row.outcome == "hit"
        for row in chosen
        if any(Target.of(row).holds(p) != (row.outcome == "hit") for p in row.passed_over or ())
    )
    found = Choices(n=len(chosen), hits_in_doubt=in_doubt[True], misses_in_doubt=in_doubt[False])
    return found if chosen else None


def _reasoned(row: Row) -> bool:
    reply = row.reply or ""
    # Some services bill reasoning that they do not show.
    unseen = (row.output_tokens or 0) - len(reply.encode())
    return max(len(_PROSE.findall(reply)), unseen) >= _LEAST_PROSE


def _usage(answers: Sequence[Row | Reply], calls: int) -> Usage:
    seconds = [each.seconds for each in answers if each.seconds is not None]
    return Usage(
        rows=len(answers),
        calls=calls,
        input_tokens=total(each.input_tokens for each in answers),
        output_tokens=total(each.output_tokens for each in answers),
        seconds=total(seconds),
        median_seconds=statistics.median(seconds) if seconds else None,
        cost=total(each.cost for each in answers),
    )


def _spent(run: Run) -> dict[str, Usage]:
    """Adds up the log of calls, since rows share calls and would count them twice."""
    calls = defaultdict(list)
    for call in run.calls:
        calls[call.model].append(call)
    return {
        model: msgspec.structs.replace(
            _usage([call.reply for call in own], len(own)),
            rows=sum(call.failure is None for call in own),
        )
        for model, own in sorted(calls.items())
    }
