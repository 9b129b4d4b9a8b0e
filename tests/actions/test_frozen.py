"""Tests the frozen `actions` dataset."""

import re
from collections import Counter, defaultdict
from difflib import SequenceMatcher

import pytest

from hitbox.authoring.audit import audit, grouped
from hitbox.core.actions import Answer, Target, judge
from hitbox.core.geometry import centre
from hitbox.datasets.catalog import load_dataset

KINDS = {"select_text", "caret", "slider", "reorder", "move", "resize", "cells"}


@pytest.fixture(scope="module")
def actions():
    return load_dataset("actions")


def kind_of(item):
    return item.tags[0].removeprefix("task:")


def is_hit(item, path):
    return judge(Target.of(item), Answer.at(*path))[0] == "hit"


def middles(item):
    return [centre(box) for box in (item.target, item.to) if box]


def test_it_has_every_kind_on_varied_pages(actions):
    kinds = Counter(map(kind_of, actions.items))
    assert kinds.keys() == KINDS
    assert kinds.total() >= 600
    assert min(kinds.values()) >= 60
    assert (len(actions.sizes), actions.notes) == (50, [])
    assert len(set(actions.sizes.values())) >= 7
    tags = Counter(tag for item in actions.items for tag in item.tags)
    assert min(tags["theme:dark"], tags["theme:light"]) > 250
    assert sum(tag.startswith("application:") for tag in tags) == 11
    assert sum(path.stat().st_size for path in actions.root.rglob("*.*")) < 6_000_000


def test_only_a_caret_is_a_click_and_only_a_selection_may_be_reversed(actions):
    for item in actions.items:
        assert (item.action == "click") == (kind_of(item) == "caret")
        if item.target:
            assert is_hit(item, middles(item))
        if item.to:
            assert is_hit(item, middles(item)[::-1]) == (kind_of(item) in ("select_text", "cells"))


def test_twins_differ_in_one_word_or_one_name_and_in_their_answers(actions):
    relational = Counter()
    for one, other in grouped(actions.items, lambda item: item.pair).values():
        assert one.screenshot == other.screenshot
        words = (re.findall(r'"[^"]+"|\w+', item.instruction) for item in (one, other))
        matcher = SequenceMatcher(None, *words)
        (change,) = (each for each in matcher.get_opcodes() if each[0] != "equal")
        changed = [*matcher.a[change[1] : change[2]], *matcher.b[change[3] : change[4]]]
        if one.target and other.target:
            assert changed == [one.relation, other.relation]
            assert not is_hit(one, middles(other))
            assert not is_hit(other, middles(one))
            relational[kind_of(one)] += 1
        else:
            assert {one.relation, other.relation} == {"present", "absent"}
            assert [name[0] for name in changed] == ['"', '"']
    assert relational.keys() == KINDS
    assert min(relational.values()) >= 10


def test_a_tenth_of_each_kind_is_absent_and_no_wording_tells_which(actions):
    assert actions.offer_refusal
    by_wording = defaultdict(list)
    for items in grouped(actions.items, kind_of).values():
        assert sum(item.target is None for item in items) / len(items) == pytest.approx(
            0.1, abs=0.02
        )
        for item in items:
            by_wording[re.sub(r'"[^"]+"|\d+', "", item.instruction)].append(item.target is None)
    assert len(by_wording) > 100
    assert all(sum(absent) <= len(absent) / 2 for absent in by_wording.values())
    spelt = [re.search(r"letter '(.)'.*\W(\w+)", item.instruction) for item in actions.items]
    assert {found[2].count(found[1]) for found in spelt if found} == {1}


def test_the_audit_passes_and_position_tells_nothing(actions):
    report = audit(actions)
    assert report.passed
    assert report.blind[0].items > 500
    assert report.blind[0].hits < 0.05 * report.blind[0].items
