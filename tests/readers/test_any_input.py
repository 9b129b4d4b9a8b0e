"""Whatever stands in a file, hitbox reads it or refuses it in words."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hitbox.core.errors import UsageError
from hitbox.core.geometry import height, width
from hitbox.runs.importers import import_run
from support.layouts import SAVE, load, png, pro_annotation, write

SCALARS = st.sampled_from(
    [
        None,
        True,
        0,
        -1,
        1,
        7,
        0.5,
        1e308,
        10**400,
        "",
        " ",
        "nan",
        "1e999",
        ".",
        "/",
        "x" * 300,
        "é\0",
    ]
)
VALUES = st.one_of(
    SCALARS,
    *(st.lists(SCALARS, min_size=length, max_size=length) for length in (2, 4, 6)),
    st.lists(st.lists(SCALARS, min_size=2, max_size=2), max_size=3),
    st.dictionaries(st.just("a"), SCALARS),
)
OWN = SAVE | dict.fromkeys(["size", "polygon", "scale", "tags", "group", "primitive", "anchor"])
OWN |= {"image_size": None, "width": 200, "height": 100}
OWN |= dict.fromkeys(["to", "waypoints", "banned"])
PRO = pro_annotation(img_filename="a.png", pred=[20, 30], raw_response="(20, 30)")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write(tmp_path_factory.mktemp("any"), {"a.png": png()})


@pytest.mark.parametrize("key", OWN)
@given(value=VALUES)
def test_items(folder, key, value):
    with contextlib.suppress(UsageError):
        (item,) = load(write(folder, {"a.jsonl": [OWN | {key: value}]}) / "a.jsonl").items
        assert item.size == (200, 100)
        assert item.target is None or min(width(item.target), height(item.target)) >= 0


@pytest.mark.parametrize("key", ["img_filename", "img_size", "bbox", "pred", "raw_response"])
@given(value=VALUES)
def test_annotations_and_results(folder, key, value):
    file = write(folder, {"b.jsonl": [PRO | {key: value}]}) / "b.jsonl"
    with contextlib.suppress(UsageError):
        assert load(file).items[0].size == (200, 100)
    for convention in (None, {"space": "thousand"}):
        with contextlib.suppress(UsageError):
            assert len(import_run([file], folder, convention=convention).rows) == 1


@given(st.lists(st.text('a.png,;"\n\r\t 10', max_size=8), min_size=6, max_size=6))
def test_cells(folder, cells):
    text = "screenshot,instruction,x,y,w,h\n" + ",".join(cells)
    with contextlib.suppress(UsageError):
        assert load(write(folder, {"c.csv": text}) / "c.csv").items[0].screenshot == "a.png"
