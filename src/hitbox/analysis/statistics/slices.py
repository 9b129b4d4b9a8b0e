"""Scores a result's items by primitive, source, tag, action and target size."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import NamedTuple

import msgspec
import numpy as np

from hitbox.analysis.figures import (
    DETAILED,
    REFERENCE,
    Candidates,
    GroupAverage,
    Pairs,
    Slice,
    Sound,
)
from hitbox.analysis.statistics.columns import Columns, Outcomes
from hitbox.analysis.statistics.intervals import Numbers
from hitbox.analysis.statistics.significance import binomial_p
from hitbox.core.actions import action_tag
from hitbox.datasets.item import PRIMITIVES
from hitbox.runs.row import Row

MOST_GROUPS = 200  # a facet with more values is an identifier, not a grouping
ACTION_FACETS = ("task", "action")
_AVERAGED = ("primitive", "group", "application")
_BY_UI_TYPE = ("group", "application")


class Group(NamedTuple):
    """A group says which rows a slice holds."""

    name: str
    facet: str
    label: str
    members: Numbers
    within: str | None = None

    def narrowed(self, other: "Group") -> "Group":
        members = np.intersect1d(self.members, other.members, assume_unique=True)
        return self._replace(name=f"{self.name}+{other.name}", members=members, within=other.name)


def all_rows(rows: list[Row]) -> Group:
    return Group("overall", "overall", "overall", np.arange(len(rows)))


def _members(names: Iterable[Iterable[str | None]]) -> dict[str, Numbers]:
    found = defaultdict(list)
    for index, own in enumerate(names):
        for name in filter(None, own):
            found[name].append(index)
    return {name: np.array(found[name]) for name in sorted(found)}


def by_primitive(rows: list[Row]) -> list[Group]:
    members = _members((row.primitive,) for row in rows)
    names = [name for name in dict.fromkeys((*PRIMITIVES, *members)) if name in members]
    return [Group(name, "primitive", name, members[name]) for name in names]


def by_source(rows: list[Row]) -> list[Group]:
    members = _members((row.source,) for row in rows)
    return [Group(f"source:{name}", "source", name, index) for name, index in members.items()]


def by_tag(rows: list[Row]) -> dict[str, list[Group]]:
    """Where any row asks for a drag, each row's action counts as a tag."""
    facets, drags = defaultdict(list), any(row.wants_drag for row in rows)
    tags = ({*row.tags, action_tag(row.action)} if drags else set(row.tags) for row in rows)
    for tag, members in _members(tags).items():
        facet, colon, label = tag.partition(":")
        # A tag must not pass for one of hitbox's own slices.
        if not colon or facet in (*DETAILED, "target_size"):
            facet, label, tag = "tag", tag, f"tag:{tag}"
        facets[facet].append(Group(tag, facet, label, members))
    return facets


def by_action(rows: list[Row]) -> list[Group]:
    """Returns each task and each action of a dataset with drags."""
    facets = by_tag(rows) if any(row.wants_drag for row in rows) else {}
    families = (facets.get(name, []) for name in ACTION_FACETS)
    return [group for own in families if 1 < len(own) <= MOST_GROUPS for group in own]


def by_task(rows: list[Row]) -> list[Group]:
    """Returns what conditions and models are compared on: primitives, groups, or else actions."""
    return by_primitive(rows) or by_tag(rows).get("group") or by_action(rows)


def by_target_size(columns: Outcomes) -> list[Group]:
    """Groups by quartile of the target's share of the screen. Equal targets stay together."""
    shares = columns.target.area / columns.size.prod(axis=1)
    index = np.flatnonzero(np.isfinite(shares))
    shares = shares[index]
    if not len(index):
        return []
    quartile = np.searchsorted(np.quantile(shares, [0.25, 0.5, 0.75]), shares)
    groups = []
    for number in np.unique(quartile):
        own = quartile == number
        label = f"{100 * shares[own].min():.2g}% to {100 * shares[own].max():.2g}% of the screen"
        groups.append(Group(f"target_size:q{number + 1}", "target_size", label, index[own]))
    return groups if len(groups) > 1 else []


def groups_of(columns: Columns, tags: bool) -> list[Group]:
    rows = columns.rows
    primitives, sources = by_primitive(rows), by_source(rows)
    groups = [all_rows(rows), *primitives]
    if len(sources) > 1:
        groups += [*sources, *(each.narrowed(source) for source in sources for each in primitives)]
    if tags:
        facets = {name: own for name, own in by_tag(rows).items() if len(own) <= MOST_GROUPS}
        groups += [group for own in facets.values() for group in own]
        crossed = [group for group in groups if group.facet in _BY_UI_TYPE]
        groups += [each.narrowed(kind) for kind in facets.get("ui_type", []) for each in crossed]
        groups += by_target_size(columns)
    return [group for group in groups if len(group.members) or group.facet == "overall"]


def slice_of(columns: Columns, group: Group) -> Slice:
    index, detailed = group.members, group.facet in DETAILED
    score, clicks = columns.score(index), index[columns.click[index]]
    only_drags = len(index) and not len(clicks)
    found = Slice(
        name=group.name,
        facet=group.facet,
        label=group.label,
        within=group.within,
        score=score,
        loose=columns.score(clicks, columns.loose) if detailed and not only_drags else None,
    )
    if not detailed or not isinstance(score, Sound):
        return found
    two_candidates = bool((columns.distractor.present | (columns.twin >= 0))[index].all())
    two_candidates &= len(clicks) == len(index)
    return msgspec.structs.replace(
        found,
        below_reference=two_candidates and score.high < REFERENCE,
        pairs=_pairs(columns, index),
        candidates=_candidates(columns, index, columns.strict_choice),
        permissive=_candidates(columns, index, columns.permissive_choice),
    )


def _pairs(columns: Columns, index: Numbers) -> Pairs | None:
    twins = index[np.isin(columns.twin[index], index)]
    if not len(twins):
        return None
    hit = columns.hit[twins]
    n, both = len(twins) // 2, int((hit & columns.hit[columns.twin[twins]]).sum()) // 2
    return Pairs(n=n, both_right=both, consistency=both / n, expected=float(hit.mean()) ** 2)


def _candidates(columns: Columns, index: Numbers, choice: Numbers) -> Candidates | None:
    index = index[(columns.answered & columns.target.present & columns.distractor.present)[index]]
    if not len(index):
        return None
    target, distractor, neither, invalid = np.bincount(choice[index], minlength=4).tolist()
    chosen = target + distractor
    selection, p = (target / chosen, binomial_p(target, chosen)) if chosen else (None, None)
    return Candidates(len(index), target, distractor, neither, invalid, selection, p)


def group_averages(groups: list[Group], slices: list[Slice]) -> Iterator[GroupAverage]:
    families = defaultdict(list)
    for group, each in zip(groups, slices, strict=True):
        if group.facet in _AVERAGED and isinstance(each.score, Sound):
            families[group.facet, group.within].append((group.members, each.score.accuracy))
    for (facet, within), family in families.items():
        members = np.concatenate([index for index, _ in family])
        if len(family) > 1:
            yield GroupAverage(
                facet=facet,
                within=within,
                groups=len(family),
                overlapping=len(np.unique(members)) < len(members),
                accuracy=fmean(accuracy for _, accuracy in family),
            )
