"""The brief summary leads with the answer, and adds the most useful of the rest while it fits."""

import math
import shlex
from collections.abc import Iterator
from enum import IntEnum, auto
from pathlib import Path

from rich.cells import cell_len

from hitbox.analysis.figures import Sound
from hitbox.analysis.summary import PartResult, Summary
from hitbox.analysis.wording import accuracy, counts, describe, margin, signed
from hitbox.core.text import count
from hitbox.reports import sentences
from hitbox.reports.tables import results as tables
from hitbox.reports.tables import robustness
from hitbox.reports.terminal.layout import MARGIN, WIDTH, aligned, check_lines, labelled, unwrapped

MOST_LINES = 17  # with pytest's lines above and below, that makes 20


class _Rank(IntEnum):
    """Orders the claims on the room."""

    ALWAYS = auto()  # the answer, what casts doubt on it, and what an option asked for
    FINDING = auto()
    SLICES = auto()
    EXTRA = auto()


_Block = tuple[_Rank, list[str]]
_DETAILS = {
    "Benchmark": _Rank.ALWAYS,
    "Errors": _Rank.ALWAYS,
    "Sources": _Rank.FINDING,
    "Drags": _Rank.FINDING,
    "Refusals": _Rank.FINDING,
    "Choices": _Rank.FINDING,
    "Usage": _Rank.EXTRA,
}


def summary_lines(summary: Summary) -> list[str]:
    blocks = list(_blocks(summary))
    room, kept = MOST_LINES, set()
    for index, (rank, lines) in sorted(enumerate(blocks), key=lambda each: each[1][0]):
        height = sum(math.ceil(cell_len(line) / WIDTH) for line in lines)
        if rank is _Rank.ALWAYS or height <= room:
            room -= height
            kept.add(index)
    return [line for index in sorted(kept) for line in blocks[index][1]]


def more(how: str) -> str:
    return f"{'More':<{MARGIN}}{how}"


def _blocks(summary: Summary) -> Iterator[_Block]:
    chapters = sentences.chapters(summary)
    status = labelled(summary.verdict.capitalize(), filter(None, [sentences.status(summary)]))
    verdict = (_Rank.ALWAYS, [*status, *check_lines(sentences.notable(summary.checks))])
    scores = [block for each in chapters for block in _chapter(each, alone=len(chapters) == 1)]
    # Where nothing was gated and nothing went wrong, the score is the answer.
    ungated = summary.verdict in ("finished", "unverified")
    yield from [*scores, verdict] if ungated else [verdict, *scores]
    yield _Rank.ALWAYS, labelled("Models", sentences.rivals(summary))
    yield _Rank.ALWAYS, labelled("Note", summary.notes)
    firsts = sentences.diagnoses(summary, most=1)
    for sentence in sentences.diagnoses(summary):
        yield (
            _Rank.FINDING if sentence in firsts else _Rank.EXTRA,
            labelled("Diagnosis", [sentence]),
        )
    yield _Rank.EXTRA, labelled("Whole run", sentences.spending(summary))
    if summary.report:
        command = f"hitbox report -v {shlex.quote(str(Path(summary.report).parent))}"
        yield _Rank.ALWAYS, [*unwrapped("Report", [summary.report]), more(command)]


def _chapter(chapter: sentences.Chapter, alone: bool) -> Iterator[_Block]:
    result = chapter.lead
    yield _Rank.ALWAYS, labelled("Accuracy", _score(result))
    for label, text in sentences.details(result).items():
        if label in _DETAILS:
            yield _DETAILS[label], labelled(label, [text])
    if alone and isinstance(result.score, Sound):
        yield _Rank.SLICES, _slices(result)
    yield _Rank.FINDING, labelled("Languages", _languages(result))
    conditions = [*sentences.conditions(chapter), *sentences.condition_notes(chapter)]
    yield _Rank.ALWAYS, labelled("Conditions", conditions)
    yield _Rank.ALWAYS, labelled("Image size", robustness.size_advice(result))


def _score(result: PartResult) -> list[str]:
    score, subject = result.score, sentences.subject(result)
    if not isinstance(score, Sound):
        return [f"{subject}: {describe(score)}"]
    figure = f"{accuracy(score)} ({margin(score)})"
    return [f"{figure} for {subject}", f"{count(score.n, 'item')}: {counts(score)}"]


def _languages(result: PartResult) -> Iterator[str]:
    worded = []
    for each in result.languages:
        if flips := each.flips:
            change = flips.change
            part = f" on {flips.n:,} of its {each.items:,} items" if flips.n < each.items else ""
            doubt = " (not significant)" if change.low <= 0 <= change.high else ""
            worded.append(f"{each.language} {signed(change.value)}{part}{doubt}")
    if worded:
        yield f"Change from the untranslated items, in points: {', '.join(worded)}"


def _slices(result: PartResult) -> list[str]:
    """Splits the score by the first facet that has several slices, and covers most of the items."""

    def splits(facet: str) -> bool:
        slices = result.facet(facet)
        return len(slices) > 1 and 2 * sum(each.score.n for each in slices) >= result.score.n

    facets = (facet for facet in ("primitive", *tables.facets(result)) if facet != "target_size")
    facet = next(filter(splits, facets), None)
    if facet is None:
        return []
    kinds = {
        kind.label: {each.label: accuracy(each.score) for each in own}
        for kind in reversed(result.facet("ui_type"))
        if (own := result.facet(facet, kind.name))
    }
    rows = [
        [each.label, accuracy(each.score), f"of {each.score.n:,}"]
        + [f"{kind} {scores.get(each.label, '-'):>6}" for kind, scores in kinds.items()]
        for each in result.facet(facet)
    ]
    label = f"By {facet.replace('_', ' ')}"
    return unwrapped(label if len(label) < MARGIN else "By tag", aligned(rows))
