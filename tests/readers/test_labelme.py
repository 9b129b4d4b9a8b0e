"""labelme 6.3's own writer made the files in `exports/labelme`."""

import base64
import shutil
import tracemalloc
from pathlib import Path

import pytest

from support.layouts import load, png, refusal, write

REAL = Path(__file__).parent / "exports/labelme"
ITEMS = [
    ("Save the file", (40, 30, 140, 70)),
    ("Open a file", (240, 120, 360, 160)),
    ("保存する", (70, 30, 110, 70)),
    ("Print the page", None),
    ("Open a file", (240, 120, 360, 160)),
]


def page(kind="rectangle", points=((10.3, 20.1), (50.2, 40.7)), **changes):
    shape = {"label": "Save", "points": points, "shape_type": kind, "description": ""}
    sides = {"imageWidth": 200, "imageHeight": 100}
    return {"shapes": [shape], "imagePath": "a.png", "imageData": None, **sides, **changes}


def answers(dataset):
    return [(item.instruction, item.target) for item in dataset.items]


@pytest.mark.parametrize(("path", "number"), [("", 5), ("labels", 5), ("labels/a.json", 4)])
def test_the_real_files(path, number):
    dataset = load(REAL / path)
    assert (answers(dataset), dataset.name) == (ITEMS[:number], "labelme")
    assert [len(item.polygon or ()) for item in dataset.items[:3]] == [0, 3, 64]


def test_a_missing_image_is_unpacked_beside_the_others(tmp_path, assets):
    folder = shutil.copytree(REAL, tmp_path / "copy")
    (folder / "images/a.png").unlink()
    dataset = load(folder)
    assert answers(dataset) == ITEMS
    assert (dataset.root / "a.png").read_bytes() == (REAL / "images/a.png").read_bytes()
    assert load(folder) == load(folder / "labels") == dataset


def test_embedded_images_are_held_one_at_a_time(tmp_path, assets):
    data = base64.b64encode(png() + bytes(150_000)).decode()
    pages = {f"{n}.json": page(imagePath=f"{n}.png", imageData=data) for n in range(40)}
    load(write(tmp_path / "set", pages) / "0.json")  # so that imports are not counted
    tracemalloc.start()
    try:
        assert len(load(tmp_path / "set").sizes) == 40
        assert tracemalloc.get_traced_memory()[1] < 20 * len(data)
    finally:
        tracemalloc.stop()


def test_embedded_images_of_one_name_stay_apart(tmp_path, assets):
    images = [png(colour=colour) for colour in ("red", "blue")]
    pages = [page(imageData=base64.b64encode(image).decode()) for image in images]
    dataset = load(write(tmp_path / "set", {"1.json": pages[0], "2.json": pages[1]}))
    assert [(dataset.root / item.screenshot).read_bytes() for item in dataset.items] == images
    assert load(tmp_path / "set") == dataset


def test_subfolders_windows_paths_and_four_corners(tmp_path):
    corners = [[50, 40], [10, 40], [10, 20], [50, 20]]
    files = {
        "a.json": page(),
        "b.json": page(shapes=[]),
        "config.json": {"theme": "dark"},
        "out/c.json": page(points=corners, imagePath="..\\shots\\a.png"),
    }
    dataset = load(write(tmp_path, files | {"a.png": png(), "shots/a.png": png()}))
    assert answers(dataset) == [("Save", (10.3, 20.1, 50.2, 40.7)), ("Save", (10, 20, 50, 40))]
    assert [item.screenshot for item in dataset.items] == ["a.png", "shots/a.png"]
    assert "Left out 1 file with no shapes (b.json)." in dataset.notes


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"a.json": page("point", [[5, 5]])}, "shape 1 is a point"),
        ({"a.json": page("line")}, "shape 1 is a line"),
        ({"a.json": page("polygon")}, "wrong number of points"),
        ({"a.json": page(), "b.json": page(imagePath="old/a.png")}, "would both be"),
        ({"a.json": [page(), page(imagePath="b.png")]}, "several images' shapes"),
        ({"a.json": page(imageWidth=100)}, "says 100x100"),
        ({"a.json": page(imagePath="../b.png")}, "'b.png' is not in or below"),
        ({"a.json": page(imagePath="b.png", imageData="abcde")}, "damaged imageData"),
        ({"a.json": page(), "x/b.json": '{"shapes": ['}, "not valid JSON"),
        ({"a.json": page(), "x/b.json": {"shapes": []}}, "imagePath"),
        ({"a.json": page(), "dataset.json": {"grid": 100}}, "remove the grid"),
    ],
)
def test_refusals(tmp_path, assets, files, said):
    write(tmp_path, {"b.png": png(), "set/a.png": png()})
    assert said in refusal(write(tmp_path / "set", files))
