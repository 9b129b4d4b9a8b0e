"""Tests the frozen `desktop` dataset, and that its recipes still describe it."""

from collections import Counter
from pathlib import Path
from statistics import mean

import pytest

from hitbox.authoring.audit import audit
from hitbox.authoring.capture.recipe import read_sources
from hitbox.core.geometry import area, whole
from hitbox.datasets.catalog import load_dataset

RECIPES = sorted((Path(__file__).parents[2] / "recipes/desktop").glob("*.yaml"))


@pytest.fixture(scope="module")
def dataset():
    return load_dataset("desktop")


def values(items, facet):
    tags = (tag.partition(":") for item in items for tag in item.tags)
    return Counter(value for name, _, value in tags if name == facet)


def test_it_is_broad_small_and_credited(dataset):
    assert values(dataset.items, "language")["en"] >= 700
    assert len(values(dataset.items, "group")) == 7
    credits = (dataset.root / "README.md").read_text("utf-8")
    programs = values(dataset.items, "application")
    assert len(programs) >= 8
    assert all(program in credits for program in programs)
    assert sum(path.stat().st_size for path in dataset.root.iterdir()) < 20_000_000


def test_its_screens_are_large_and_its_targets_are_small_icons(dataset):
    sizes = Counter(dataset.sizes.values())
    assert set(sizes) == {(2560, 1440), (3840, 2160)}
    assert 3 * sizes[3840, 2160] >= sizes.total()
    present = [item for item in dataset.items if item.target]
    assert 2 * values(present, "ui_type")["icon"] >= len(present)
    assert mean(area(item.target) / area(whole(item.size)) for item in present) <= 0.0007
    assert 0.05 <= 1 - len(present) / len(dataset.items) <= 0.10
    assert dataset.offer_refusal


def test_each_language_repeats_the_same_english_items(dataset):
    by_id = {item.id: item for item in dataset.items}
    ja, zh, ar = (
        {item.translates for item in dataset.items if f"language:{language}" in item.tags}
        for language in ("ja", "zh", "ar")
    )
    assert ja == zh == ar
    assert len(ja) >= 100
    for item in (each for each in dataset.items if each.translates):
        original = by_id[item.translates]
        assert "language:en" in original.tags
        assert (original.size, original.target is None) == (item.size, item.target is None)


def test_it_passes_the_audit(dataset):
    findings = audit(dataset)
    assert findings.passed
    assert findings.answers
    assert findings.blind[0].hits <= 0.05 * findings.blind[0].items


def test_its_recipes_ask_what_it_holds(dataset):
    pages = [
        page for _, recipe in read_sources(list(map(str, RECIPES)), {}) for page in recipe.pages
    ]
    asked = {item.id: item.instruction for page in pages for item in page.items}
    assert asked == {item.id: item.instruction for item in dataset.items if not item.pair}
