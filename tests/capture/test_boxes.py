"""Tests a page with a scrolled list, a pop-up and a frame of another origin, at pixel ratio 2."""

import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from hitbox.datasets.catalog import load_dataset
from support.command import hitbox
from support.site import Site

WORKSPACE, INNER = (
    (Path(__file__).parent / "pages" / name).read_text()
    for name in ("workspace.html", "inner.html")
)
COLOURS = [
    (label, tuple(map(int, colour.split(", "))))
    for colour, label in re.findall(r'rgb\(([\d, ]+)\)"[^>]*>(\w+)<', WORKSPACE + INNER)
]


@pytest.fixture(scope="module")
def captured(chromium, tmp_path_factory):
    folder = tmp_path_factory.mktemp("capture")
    with (
        Site({"/inner": INNER}) as other,
        Site({"/": WORKSPACE.replace("OTHER_SITE", other.url)}) as site,
    ):
        (folder / "recipe.yaml").write_text(
            "application: Workspace\nviewport: [700, 480]\npixel_ratio: 2\npairs: 9\n"
            f"pages: [{{url: '{site.url}', name: home, steps: [click: text=More]}}]"
        )
        finished = hitbox("capture", "recipe.yaml", "--out=shop", cwd=folder)
    assert finished.code == 0, finished.output
    return load_dataset(str(folder / "shop")), finished.output


@pytest.fixture(scope="module")
def named(captured):
    elements = captured[0].scenes["home.png"].elements
    return lambda label: next(element for element in elements if element.label == label)


def pixels_of(image, colour):
    ys, xs = np.nonzero((image == colour).all(axis=2))
    # Smoothing at the edge of a letter can give one stray pixel of any colour.
    return (xs.min(), ys.min(), xs.max() + 1, ys.max() + 1) if len(xs) > 50 else None


def test_every_control_lies_on_its_own_pixels(captured):
    dataset, _ = captured
    image = np.asarray(Image.open(dataset.root / "home.png"))
    assert image.shape == (960, 1400, 3)
    drawn = sorted((label, box) for label, rgb in COLOURS if (box := pixels_of(image, rgb)))
    read = sorted(
        (element.label, element.visible)
        for element in dataset.scenes["home.png"].elements
        if element.visible and element.role in ("button", "entry")
    )
    assert read == drawn
    assert len(drawn) == 17


def test_a_label_box_holds_the_ink_and_little_else(captured, named):
    image = np.asarray(Image.open(captured[0].root / "home.png"))
    for label in ("Cedar", "Rename", "Inner", "Shadow"):
        x1, y1, x2, y2 = map(int, named(label).box)
        ys, xs = np.nonzero((image[y1:y2, x1:x2] > 200).all(axis=2))
        left, top, right, bottom = named(label).label_box
        assert (left, right) == pytest.approx((x1 + xs.min(), x1 + xs.max()), abs=5)
        assert top <= y1 + ys.min() < y1 + ys.max() <= bottom


def test_a_scrolled_list_keeps_its_numbers_and_gives_no_ordinals(captured, named):
    assert [named(label).position for label in ("Birch", "Cedar", "Damson")] == [2, 3, 4]
    asked = [item.instruction for item in captured[0].items if item.primitive == "list_ordinal"]
    assert asked
    assert all('"Pinned"' in instruction for instruction in asked)


def test_a_popup_covers_what_is_in_a_frame_but_clipping_is_no_cover(named):
    assert named("Under").covered_by == named("Rename").parent is not None
    assert named("Edge").visible != named("Edge").box
    assert named("Edge").covered_by is None


def test_the_covered_target_is_the_part_that_shows(captured):
    targets = {i.relation: i.target for i in captured[0].items if i.primitive == "occlusion"}
    assert targets == {"covered": (400, 180, 540, 240), "visible": (400, 800, 640, 860)}


def test_faint_words_are_never_asked_about(named):
    assert named("Faint words").unclear
    assert not named("Cedar").unclear


def test_it_says_which_primitives_have_no_pair(captured):
    dataset, output = captured
    assert "containment" not in {item.primitive for item in dataset.items}
    assert re.search("home.png: .* no unambiguous pair for .*containment", output)
    assert re.search(r"containment +none", output)


def test_items_are_real_and_tagged(captured):
    for item in captured[0].items:
        assert item.source == "real"
        assert "application:Workspace" in item.tags
