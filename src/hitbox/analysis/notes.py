"""What a reader should know before trusting the figures."""

from collections import Counter
from collections.abc import Iterator

from hitbox.analysis.comparisons import Side
from hitbox.analysis.statistics.slices import MOST_GROUPS, by_tag
from hitbox.core.text import count
from hitbox.models.cards.cost import token_mismatch
from hitbox.running.conditions import PLAIN
from hitbox.runs.run import Run


def notes_of(run: Run, sides: list[Side]) -> list[str]:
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
    for model, card in run.info.cards.items():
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
