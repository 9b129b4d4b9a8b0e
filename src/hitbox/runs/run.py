"""These types describe a run as its folder holds it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import msgspec

from hitbox.models.cards.card import Card
from hitbox.models.cards.loading import stored_card
from hitbox.models.replies.answers import read_reply
from hitbox.runs.row import Added, Call, Key, Row

FORMAT = 2
DEFAULT_MARGIN = 0.05
DEFAULT_MAX_INVALID = 0.2
PLAIN = "plain"  # the condition that changes nothing, and that the audits judge
# An import stores its rows as `plain`, whatever help the model had. These follow "the model".
Aid = Literal["chose between marks", "took several calls for an item", ""]
MARKED: Aid = "chose between marks"
SEARCHED: Aid = "took several calls for an item"


class Traits(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A condition declares what reports need to know of it, and the run stores that."""

    # A control takes away what the task needs, an ablation one kind of cue. A neutral change
    # should not matter. The others try to help.
    purpose: Literal["aid", "search", "control", "ablation", "neutral"] = "aid"
    label: str = ""  # what it does to the image, in two words
    shows: str = ""  # to follow "the model saw"
    hides_screen: bool = False
    asks_reasoning: bool = False
    only_resizes: bool = False  # so it is a point on the curve of accuracy against size


class Part(msgspec.Struct, frozen=True):
    """A part lists the items that a run owes for one model, dataset and condition."""

    model: str
    dataset: str
    condition: str
    items: tuple[str, ...]

    def row_keys(self) -> Iterator[Key]:
        return (Key(self.model, self.dataset, self.condition, item) for item in self.items)


Plan = tuple[Part, ...]


class DatasetInfo(msgspec.Struct, frozen=True, kw_only=True):
    digest: str
    version: str | None = None
    left_out: tuple[str, ...] = ()  # the items that the dataset has, but the run did not select
    refusal_offered_to: tuple[str, ...] = ()  # the models whose prompt it added the offer to


class Criteria(msgspec.Struct, frozen=True, kw_only=True):
    """Says what a run must meet. Accuracies and drops are fractions."""

    max_drop: float = 0.0  # a significant drop beyond this fails. 0 means that none was typed,
    zero_typed: bool = False  # unless this is set
    slice_drops: dict[str, float] = {}  # a slice's own margin, by primitive or tag
    floors: dict[str, float] = {}  # by primitive or tag; "overall" for all items
    fail_on_miss: bool = False
    gate_on: str = PLAIN  # the condition that the gate and the floors judge
    max_invalid: float | None = None  # None: none was typed

    @property
    def sets_a_bar(self) -> bool:
        """Tells whether a run is asked for more than a sound score."""
        return msgspec.structs.replace(self, max_invalid=None) != Criteria()

    @property
    def invalid_allowed(self) -> float:
        return DEFAULT_MAX_INVALID if self.max_invalid is None else self.max_invalid

    @property
    def has_margin(self) -> bool:
        return self.max_drop > 0 or self.zero_typed

    @property
    def margin(self) -> float:
        """Gives the drop that the gate must rule out in order to pass."""
        return self.max_drop if self.has_margin else DEFAULT_MARGIN


class EarlyFailure(msgspec.Struct, frozen=True):
    """Records the evidence on which --stop-early stopped a run."""

    model: str
    dataset: str
    items: int
    lost: int
    gained: int


class RunInfo(msgspec.Struct, frozen=True, kw_only=True):
    """This is the content of run.json."""

    format: int = FORMAT
    created: str  # ISO 8601, UTC
    cards: dict[str, dict[str, Any]]  # an import's card has no `space` unless one was declared
    planner: dict[str, Any] | None = None
    datasets: dict[str, DatasetInfo]
    conditions: dict[str, Traits] = {}
    criteria: Criteria = Criteria()
    shard: tuple[int, int] | None = None  # I of N, from 1
    step: int | None = None  # of training, at which the checkpoint was taken
    trained_on: dict[str, tuple[str, ...]] | None = None  # by dataset; None: no manifest was given
    options: dict[str, Any] = {}  # as typed
    versions: dict[str, str] = {}
    notes: tuple[str, ...] = ()  # sentences for the summary
    stopped: str | None = None  # why the run ended early
    failed_early: EarlyFailure | None = None
    served: dict[str, tuple[str, ...]] = {}  # by model, each name that its server reported
    resumable: bool = False  # from a run's start until it, or its shard, owes nothing more
    items_known: bool = True  # False: an import's plan holds only the items that its file names
    plan: Plan
    added: Added = msgspec.field(default=msgspec.UNSET, name="hitbox_added")

    @property
    def imported(self) -> bool:
        return "imported" in self.options

    @property
    def plain_parts(self) -> list[Part]:
        return self.parts_under(PLAIN)

    @property
    def gated_parts(self) -> list[Part]:
        return self.parts_under(self.criteria.gate_on)

    def parts_under(self, condition: str) -> list[Part]:
        return [part for part in self.plan if part.condition == condition and part.items]

    def judged_by(self, **criteria: Any) -> "RunInfo":
        changed = msgspec.structs.replace(self.criteria, **criteria)
        return msgspec.structs.replace(self, criteria=changed)

    @property
    def resample(self) -> str:
        return self.options.get("resample") or "screenshot"

    def traits(self, condition: str) -> Traits:
        return self.conditions.get(condition, Traits())

    def is_reported(self, condition: str) -> bool:
        """Releases report one look and searches. Other conditions change the task."""
        return condition == PLAIN or self.traits(condition).purpose == "search"

    def aid_in(self, rows: list[Row]) -> Aid:
        """Names the help that another harness gave, where the rows' condition does not tell."""
        if not self.imported or any(row.condition != PLAIN for row in rows):
            return ""
        if any(row.marks for row in rows):
            return MARKED
        return SEARCHED if any(row.calls > 1 for row in rows) else ""

    def offered_refusal(self, model: str, dataset: str) -> bool:
        """Tells whether the card or the dataset added the offer of a refusal to the prompt."""
        by_dataset = dataset in self.datasets and model in self.datasets[dataset].refusal_offered_to
        return by_dataset or bool(self.cards.get(model, {}).get("offer_refusal"))

    def declares_space(self, model: str) -> bool:
        return "space" in self.cards.get(model, {})


@dataclass
class Run:
    info: RunInfo
    rows: list[Row]  # in the plan's order, each once
    folder: Path | None  # None: the run is only in memory
    baseline: "Run | None" = None  # what the gate compares with, kept in `folder`/baseline
    calls: list[Call] = field(default_factory=list)

    @cached_property
    def by_key(self) -> dict[Key, Row]:
        return {row.key: row for row in self.rows}

    @property
    def name(self) -> str:
        return self.folder.resolve().name if self.folder else "in memory"

    @cached_property
    def cards(self) -> dict[str, Card]:
        where = self.folder / "run.json" if self.folder else self.name
        names = dict.fromkeys([*self.info.cards, *(part.model for part in self.info.plan)])
        return {
            name: stored_card(name, self.info.cards.get(name, {}), f"{where}, the card of {name}")
            for name in names
        }

    def reread(self, row: Row) -> Row:
        """Judges a row of one call again, with today's parser and this run's card."""
        if row.reply is None or row.outcome == "error" or not all(row.size):
            return row
        # Of an import's marks, only the stored point tells which box a number meant.
        if not self.info.declares_space(row.model) or (row.marks and self.info.imported):
            return row
        shown = (row.seen_region, row.seen_size, row.marks)
        card = self.cards[row.model]
        return row.judged(read_reply(card, row.reply, row.stop, *shown, row.action or "click"))

    def rows_of(self, part: Part) -> list[Row]:
        """Returns a part's rows, errors included. Rows that were never run are absent."""
        return [row for key in part.row_keys() if (row := self.by_key.get(key))]

    @property
    def unanswered(self) -> int:
        planned = sum(len(part.items) for part in self.info.plan)
        return planned - sum(row.outcome != "error" for row in self.rows)

    @property
    def complete(self) -> bool:
        return self.unanswered == 0


def served_names(calls: Iterable[Call]) -> dict[str, tuple[str, ...]]:
    names: dict[str, set[str]] = {}
    for call in calls:
        if call.reply.served_as:
            names.setdefault(call.model, set()).add(call.reply.served_as)
    return {model: tuple(sorted(own)) for model, own in names.items()}
