"""Defines the figures of summary.json. Rates are fractions from 0 to 1; intervals hold 95%."""

from typing import Literal

import msgspec

from hitbox.core.actions import FaultKind

Reason = Literal["incomplete", "trained on", "reply audit failed", "frame audit failed"]
Caveat = Literal["not known to be complete", "reply audit skipped", "frame audit skipped"]
REFERENCE = 0.5  # the accuracy of a guess between two candidates
DETAILED = ("overall", "primitive", "source")  # the facets whose slices have every figure
ErrorType = Literal["A", "B", "C", "D", "E", "F"]

ERROR_TYPES: dict[ErrorType, str] = {
    "A": "on or near the anchor",
    "B": "near the twin's click",
    "C": "at one fixed spot",
    "D": "right without this condition",
    "E": "on the distractor",
    "F": "wrong coordinate frame",
}
DRAG_FAULTS: dict[FaultKind, str] = {
    "start": "start wrong",
    "end": "end wrong",
    "both": "both ends wrong",
    "reversed": "wrong way round",
    "clicked": "clicked instead",
    "banned": "in a banned region",
    "path": "waypoint missed",
}


class Figure(msgspec.Struct, frozen=True, kw_only=True):
    """A figure is plain data, which is written as JSON."""


class Counts(Figure, frozen=True, tag_field="status"):
    """Every score has these counts, and the range in which its true value lies."""

    n: int  # items answered: hits + misses + invalid
    hits: int
    misses: int
    invalid: int  # answered, with no click
    errors: int  # asked, with no answer
    not_run: int  # planned, with no row; the plan holds only ids, so any slice may own them all
    least: float  # the score if every item in doubt is wrong
    most: float  # and if every one is right


class Sound(Counts, frozen=True, kw_only=True, tag="sound"):
    """A sound score may be shown, always with its caveats."""

    accuracy: float  # hits / n
    low: float  # the interval of `accuracy`
    high: float
    caveats: tuple[Caveat, ...]
    _complete: bool = msgspec.field(default=True, name="complete")


class Withheld(Counts, frozen=True, kw_only=True, tag="withheld"):
    """A withheld score has a reason and a range, and no accuracy."""

    reason: Reason
    # In summary.json, both kinds of score have these keys.
    _accuracy: None = msgspec.field(default=None, name="accuracy")
    _low: None = msgspec.field(default=None, name="low")
    _high: None = msgspec.field(default=None, name="high")
    _complete: bool = msgspec.field(default=False, name="complete")


Score = Sound | Withheld


class Pairs(Figure, frozen=True, kw_only=True):
    """Counts twins, which are two items that differ in the relation word alone."""

    n: int  # pairs with both twins answered
    both_right: int
    consistency: float  # both_right / n
    expected: float  # of independent answers: the twins' accuracy, squared


class Candidates(Figure, frozen=True):
    """Counts where the clicks fell, on items that have a distractor."""

    n: int
    target: int
    distractor: int
    neither: int
    invalid: int
    selection: float | None  # target / (target + distractor)
    p: float | None  # two-sided binomial test of `selection` against 0.5


class Slice(Figure, frozen=True, kw_only=True):
    """A slice scores some items. Its last five fields are for overall, primitive and source.

    Where the score is withheld, the last four are empty, since each would give an accuracy away.
    """

    name: str  # "overall", "containment", "group:Dev", "group:Dev+ui_type:icon"
    facet: str  # "overall", "primitive", "source", "target_size", a tag's facet, or "tag"
    label: str  # for people: "containment", "Dev"
    within: str | None = None  # narrowed to "source:real" or "ui_type:icon"
    score: Score
    loose: Score | None = None  # within twice the target's diagonal of its centre; clicks only
    below_reference: bool = False  # two-candidate items, and the whole interval is under 0.5
    pairs: Pairs | None = None
    candidates: Candidates | None = None  # a click inside a box
    permissive: Candidates | None = None  # a click within one diagonal of a box's centre

    @property
    def is_detailed(self) -> bool:
        return self.facet in DETAILED


class GroupAverage(Figure, frozen=True, kw_only=True):
    """Averages a facet's accuracies. Each group counts once, whatever its size."""

    facet: str
    within: str | None = None
    groups: int
    overlapping: bool  # some item is in several groups
    accuracy: float
    complete: Literal[True] = True  # a withheld score has no averages


class Official(Figure, frozen=True, kw_only=True):
    """Averages a published benchmark as its owner does. It has the caveats of its score."""

    benchmark: str  # its title
    average: str  # which one this is: "average per item", "mean of basic and advanced"
    accuracy: float
    low: float
    high: float
    unofficial: str | None  # why it must not be quoted as the benchmark's score


class Asymmetry(Figure, frozen=True):
    """Compares the accuracies under opposite relation words."""

    first: str  # "left" or "above"
    second: str  # "right" or "below"
    first_score: Sound
    second_score: Sound
    gap: float  # first - second
    p: float  # two-sided, by screenshot


class Distances(Figure, frozen=True, kw_only=True):
    """Measures from each miss to the nearest edge of its target, in pixels."""

    n: int
    lower_quartile: float
    median: float
    upper_quartile: float


class Drags(Figure, frozen=True, kw_only=True):
    """Counts the items that ask for a drag. Figures that place a click leave them out."""

    n: int
    clicks: int  # the other items
    misses: dict[FaultKind, int]  # each miss once, but for those where nothing fits


class Rate(Figure, frozen=True, kw_only=True):
    n: int
    count: int
    rate: float  # count / n
    low: float
    high: float


class Refusals(Figure, frozen=True, kw_only=True):
    """Holds the two ways to be wrong about whether anything fits. None: no item can tell."""

    false: Rate | None  # said that nothing fits, of the items where something does
    missed: Rate | None  # acted, of the items where nothing fits
    right: int  # said that nothing fits, where nothing does


class Choices(Figure, frozen=True, kw_only=True):
    """Counts the replies that named several places, of which the reader had to choose one."""

    n: int
    hits_in_doubt: int  # another choice would have missed
    misses_in_doubt: int  # another choice would have hit


class Usage(Figure, frozen=True, kw_only=True):
    """Adds up calls. In a result, a shared call counts in each row. None means not reported."""

    rows: int  # answered; in `spent`, each call that did not fail is one
    calls: int
    input_tokens: int | None
    output_tokens: int | None
    seconds: float | None  # calls overlap, so this is more than the time on the clock
    median_seconds: float | None  # for one row
    cost: float | None  # US dollars


class Difference(Figure, frozen=True, kw_only=True):
    """Holds a paired test, on the items that both sides answered."""

    slice: str  # "overall", or the name of a primitive, source or group
    n: int
    before: float  # accuracy of the reference
    after: float
    change: float  # after - before
    lost: int  # right before, wrong after
    gained: int
    mcnemar_p: float  # two-sided, and blind to items that share a screenshot
    p: float  # what decides: screenshots are permuted wherever one holds several items
    adjusted_p: float  # `p` after Holm's correction
    significant: bool
