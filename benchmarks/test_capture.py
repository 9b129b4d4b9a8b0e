"""Reading a page in the browser, the annotation page, and agreement."""

import json
import random

import pytest

from hitbox.authoring.annotation.agreement import report
from hitbox.authoring.annotation.page import render_page, sample
from hitbox.authoring.capture.browser import open_browser
from hitbox.authoring.capture.pages import Page, Recipe
from hitbox.authoring.capture.screenshots import shoot
from hitbox.authoring.capture.secrets import Secrets
from hitbox.datasets.catalog import load_dataset
from support.browser import chromium_path


def table(rows, columns):
    cells = "<td><button>Edit</button> cell</td>" * columns
    return f"<table>{f'<tr>{cells}</tr>' * rows}</table>"


@pytest.mark.parametrize(
    ("rows", "columns", "viewport"),
    [(10, 5, (1280, 800)), (50, 20, (2560, 1440)), (3000, 5, (1280, 800))],
    ids=["small", "dense", "long"],
)
def test_shoot_a_page(benchmark, rows, columns, viewport):
    chromium_path()
    recipe = Recipe(pages=(Page(url="file:///"),), isolate=True)
    with open_browser(recipe, "the recipe") as browser:
        tab = browser.new_page()
        tab.set_viewport_size({"width": viewport[0], "height": viewport[1]})
        tab.set_content(table(rows, columns))
        arguments = (tab, recipe, recipe.pages[0], Secrets(), "page")
        shot = benchmark.pedantic(shoot, arguments, rounds=2)
    assert len(shot.elements) >= 2 * columns * min(rows, 25)


@pytest.mark.parametrize("pieces", [1_000, 100_000])
def test_mask_secrets(benchmark, pieces):
    secrets = Secrets()
    secrets.add("hunter two")
    texts = ["some words on a page"] * pieces + ["hunter", " two"]
    assert "hunter" not in benchmark(secrets.mask, texts)


@pytest.mark.parametrize("items", [14, 994])
def test_write_the_annotation_page(benchmark, items):
    dataset = load_dataset("primitives")
    assert benchmark(lambda: render_page(dataset, sample(dataset, items, seed=0)))


@pytest.mark.parametrize("items", [196, 10_000])
def test_agreement_of_five(benchmark, tmp_path, items):
    rng = random.Random(0)
    files = [tmp_path / f"{person}.jsonl" for person in range(5)]
    for path in files:
        lines = (
            {"item_id": str(item), "valid": rng.random() < 0.9, "answer": rng.choice("tttd")}
            for item in range(items)
        )
        path.write_text("\n".join(map(json.dumps, lines)))
    assert benchmark(report, files, None, None)
