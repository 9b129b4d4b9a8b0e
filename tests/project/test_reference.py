"""The reference says what the code does."""

import argparse
import runpy
from pathlib import Path

import pytest

import hitbox
from hitbox.authoring.capture.pages import Page, PageItem, PageStep, Recipe
from hitbox.datasets.manifest import Manifest
from hitbox.models.cards.card import Card
from hitbox.models.frames.resize import DOWNSCALES
from hitbox.running.conditions import CONDITIONS
from hitbox.runs.row import Row

FOLDER = Path(__file__).parents[2] / "docs/reference"
MAKE = runpy.run_path(str(FOLDER / "make.py"))


class UndescribedCard(Card, frozen=True, kw_only=True):
    grid: int = 0


def fields(*kinds):
    return {name for kind in kinds for name in kind.__struct_fields__}


@pytest.mark.parametrize("page", MAKE["PAGES"])
def test_a_page_that_is_made_from_the_code_is_fresh(page):
    assert (FOLDER / page).read_text("utf-8") == MAKE["fresh_text"](page), "run `make docs`"


def test_a_key_or_an_option_with_no_description_is_refused():
    with pytest.raises(ValueError, match="grid has no description"):
        list(MAKE["key_rows"](UndescribedCard))
    with pytest.raises(ValueError, match="--grid=GRID of `hitbox run` has no description"):
        MAKE["argument"]("run", argparse.ArgumentParser().add_argument("--grid"))


NAMES = {
    "conditions.md": {*CONDITIONS.built_in, *fields(*(CONDITIONS[c] for c in CONDITIONS.built_in))},
    "coordinates.md": DOWNSCALES,
    "datasets.md": fields(Manifest),
    "formats.md": fields(Row) - {"added"},
    "python.md": hitbox.__all__,
    "recipes.md": fields(Recipe, Page, PageStep, PageItem),
}


@pytest.mark.parametrize("page", NAMES)
def test_a_page_that_is_written_by_hand_has_every_name(page):
    text = (FOLDER / page).read_text("utf-8").replace("`hitbox.", "`")
    missing = [name for name in NAMES[page] if not any(f"`{name}{end}" in text for end in "`=(:")]
    assert missing == []
