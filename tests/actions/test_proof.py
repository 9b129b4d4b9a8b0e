"""Tests fresh pages of actions in a real browser."""

import itertools
import re
from collections import Counter

import pytest

from hitbox.cli import main
from hitbox.core.geometry import height, width
from hitbox.datasets.catalog import load_dataset
from support.browser import chromium_path

pytest.importorskip("playwright")

from hitbox.authoring.actions.choosing import Chooser, Tally
from hitbox.authoring.actions.generation import opened_page
from hitbox.authoring.actions.stage import Stage
from hitbox.authoring.actions.tasks import KINDS
from hitbox.authoring.capture.browser import launched_chromium

MAIL, DASHBOARD = 1, 5  # two pages of seed 7, which have every kind between them


@pytest.fixture
def browser():
    chromium_path()
    with launched_chromium() as browser:
        yield browser


def shifted(claim, index):
    """Moves one region by a third of its size, so that its middle still works."""
    regions = list(claim.regions)
    left, top, right, bottom = box = regions[index]
    x, y = width(box) / 3, height(box) / 3
    regions[index] = (left + x, top + y, right + x, bottom + y)
    return claim._replace(regions=regions)


@pytest.mark.parametrize(
    ("number", "kinds"),
    [
        (MAIL, {"select_text", "caret", "move"}),
        (DASHBOARD, {"slider", "reorder", "resize", "cells"}),
    ],
)
def test_the_proof_rejects_a_shifted_box_and_the_answer_of_a_twin(browser, number, kinds):
    with opened_page(browser, 7, number) as (page, stage, _):
        stage.shoot()
        for kind in kinds:
            one, other = twins_of(kind, page, stage)
            assert stage.proves(one)
            assert not stage.proves(one._replace(regions=other.regions))
            assert not any(stage.proves(shifted(one, i)) for i in range(len(one.regions))), kind


def twins_of(kind, page, stage):
    panes = enumerate(page.panes)
    forms = [(index, form) for index, pane in panes for form in pane.widget.forms.get(kind, ())]
    for index, form in itertools.islice(itertools.cycle(forms), 200):
        if (question := form()) and len(question.tasks) == 2:
            claims = [stage.measure(task, index, ordered=True) for task in question.tasks]
            if all(claims):
                return claims
    pytest.fail(f"the page has no pair of {kind}")


def test_a_name_is_on_the_page_once_unless_the_item_says_that_it_is_absent(browser):
    owing_absent_twins = Tally(items=Counter(dict.fromkeys(KINDS, 100)))
    with opened_page(browser, 7, MAIL) as (page, stage, rng):
        stage.shoot()
        items = Chooser(page, stage, "page.png", owing_absent_twins, rng).choose(4)
    assert sum(item.target is None for item in items) == 2
    for item in items:
        names = re.findall(r'"([^"]+)"', item.instruction)
        found = sorted(len(re.findall(rf"\b{name}", stage.text, re.IGNORECASE)) for name in names)
        assert found == [bool(item.target), *[1] * (len(names) - 1)]


def test_the_command_repeats_a_seed_and_counts_what_it_drops(tmp_path, capsys, monkeypatch):
    chromium_path()
    proves, sets = Stage.proves, []
    for folder in (tmp_path / "one", tmp_path / "two"):
        spoilt = iter([True])

        def spoil_the_first(stage, claim, spoilt=spoilt):
            return proves(stage, shifted(claim, 0) if next(spoilt, False) else claim)

        monkeypatch.setattr(Stage, "proves", spoil_the_first)
        assert main(["generate", "--preset=actions", "--seed=7", "--items=2", str(folder)]) == 0
        assert "Dropped for failing there: 1." in capsys.readouterr().out
        dataset = load_dataset(str(folder))
        assert dataset.offer_refusal
        assert len(dataset.items) in (2, 3)
        sets.append((dataset.items, (folder / "images/001.png").read_bytes()))
    assert sets[0] == sets[1]


@pytest.mark.parametrize(
    ("option", "words"),
    [("--seed=994", "public test set `actions`"), ("--primitive=alignment", "drop --primitive")],
)
def test_options_that_do_not_fit_are_refused(option, words, tmp_path, capsys):
    assert main(["generate", "--preset=actions", "--seed=7", option, str(tmp_path / "set")]) != 0
    assert words in capsys.readouterr().err
    assert not (tmp_path / "set").exists()
