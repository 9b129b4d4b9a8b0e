"""Drags, paths, translations and the offer of a refusal, in a user's own files."""

import pytest
from msgspec.structs import replace

from hitbox.cli import main
from hitbox.core.geometry import outline_of
from hitbox.datasets.boxes import along
from hitbox.datasets.item import Item, first_screenshots
from hitbox.datasets.manifest import write_dataset
from support.layouts import SAVE, load, own, png, refusal, write
from support.releases import releases
from support.simulation import singles

TO = (120, 60, 160, 90)
MOVE = SAVE | {"action": "drag", "to": TO}
CLICK = Item(
    id="a", screenshot="a.png", size=(200, 100), instruction="Save", target=(10, 20, 50, 40)
)
DRAG = replace(CLICK, action="drag", to=TO)


def sheet(folder, columns, *rows):
    lines = [f"id,screenshot,instruction,{columns}"]
    lines += [f"{name},a.png,Save,{row}" for name, row in zip("abcdef", rows, strict=False)]
    return write(folder, {"a.csv": "\n".join(lines), "a.png": png()})


@pytest.mark.parametrize(
    ("keys", "item"),
    [
        (MOVE, DRAG),
        (MOVE | {"action": " Drag ", "ordered": None, "banned": None}, DRAG),
        (SAVE | {"to": ["120", "60", "160", "90.0"]}, DRAG),
        (MOVE | {"ordered": "TRUE"}, DRAG),
        *((MOVE | {"ordered": no}, replace(DRAG, ordered=False)) for no in (False, "No", 0, "0")),
        (MOVE | {"target": None, "to": None}, replace(DRAG, target=None, to=None)),
        (SAVE | {"action": "Tap", "to": [], "ordered": False}, CLICK),
        (SAVE | {"action": None, "order": 3, "top": 20}, CLICK),
    ],
)
def test_json(tmp_path, keys, item):
    assert load(own(tmp_path, keys)).items == [item]


@pytest.mark.parametrize(
    ("columns", "row"),
    [
        ("x1,y1,x2,y2,to_x1,to_y1,to_x2,to_y2", "10,20,50,40,120,60,160,90"),
        ("x,y,w,h,To X,To Y,To Width,To Height", "10,20,40,20,120,60,40,30"),
        ("x,y,w,h,to_left,to_top,to_right,to_bottom", "10,20,40,20,120,60,160,90"),
        ("target,to_x,to_y,to_w,to_h", '"10,20,50,40",120,60,40,30'),
        ("target,to", '"10,20,50,40","[120, 60, 160, 90]"'),
    ],
)
def test_columns(tmp_path, columns, row):
    dataset = load(sheet(tmp_path, f"action,ordered,{columns}", f"DRAG,FALSE,{row}"))
    assert (dataset.items, dataset.notes) == ([replace(DRAG, ordered=False)], [])


def test_one_sheet_holds_every_kind(tmp_path, capsys):
    rows = ("drag,,10,20,50,40,120,60,160,90", ",,10,20,50,40", "drag,a,none,,,,none")
    folder = sheet(tmp_path, "action,translates,x1,y1,x2,y2,to_x1,to_y1,to_x2,to_y2", *rows)
    absent = replace(DRAG, id="c", target=None, to=None, translates="a")
    assert load(folder).items == [DRAG, replace(CLICK, id="b"), absent]
    assert main(["datasets", str(folder)]) == 0
    assert "1 click, 1 drag, 1 refusal" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("columns", "row", "said"),
    [
        ("action", "drag", "a drag with no end"),
        ("to_x,to_y", "120,60", "to_x, to_y, to_width, to_height"),
        ("to_x1,to_y1,to_x2,to_y2", "120,60,,", "no whole box"),
        ("to_x1,to_y1,to_x2,to_y2", "120,60,40,30", "`to` box ends before it starts"),
        ("to,to_x", "1 2 3 4,5", "keep one"),
    ],
)
def test_faulty_columns(tmp_path, columns, row, said):
    message = refusal(sheet(tmp_path, f"x1,y1,x2,y2,{columns}", f"10,20,50,40,{row}"))
    assert "row 2" in message
    assert said in message


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"to": None}, "a drag with no end"),
        ({"action": "click"}, "is a click, but says where a drag ends"),
        ({"action": "scroll"}, "write click or drag"),
        ({"target": None}, "nothing fits its start"),
        ({"to": [300, 60, 340, 90]}, "`to` box [300, 60, 340, 90] lies wholly off"),
        ({"to": [160, 90, 120, 60]}, "`to` box [160, 90, 120, 60] ends before"),
        ({"to": [120, 60, 120, 90]}, "`to` box has no area"),
        ({"to": [0.6, 0.6, 0.8, 0.9]}, "looks like fractions"),
        ({"to": [120, 60]}, "length 4"),
        ({"ordered": "maybe"}, "write true or false"),
        ({"order": False}, "did you mean 'ordered'"),
        ({"translates": "b"}, "no other item"),
        ({"translates": "a"}, "no other item"),
        ({"banned": [[5, 5, 2, 9]]}, "ends before it starts"),
        ({"banned": [[[5, 5], [2, 9], ["nan", 1]]]}, "not two numbers"),
        ({"waypoints": [TO, [300, 0, 320, 9], TO]}, "waypoint in [300, 0, 320, 9] lies wholly off"),
        ({"action": "click", "to": None, "waypoints": [TO, TO]}, "is a click"),
    ],
)
def test_faults(tmp_path, keys, said):
    message = refusal(own(tmp_path, MOVE | keys))
    assert "items.jsonl, line 1" in message
    assert said in message


def test_a_loosely_drawn_region_may_reach_past_the_image(tmp_path):
    regions = {"banned": [[170, 0, 900, 50]], "waypoints": [TO, [170, 60, 500, 90]]}
    assert "overhangs the image, by up to 300 px" in load(own(tmp_path, MOVE | regions)).notes[0]


def test_a_drag_that_ends_where_it_starts_is_noted(tmp_path):
    assert "1 drag ends in the starting box" in load(own(tmp_path, MOVE | {"target": TO})).notes[0]


@pytest.mark.parametrize(
    ("manifest", "start", "end"),
    [
        ({"box_format": "xywh"}, [10, 20, 40, 20], [120, 60, 40, 30]),
        ({"scale": 2}, [5, 10, 25, 20], [60, 30, 80, 45]),
        ({"grid": 100}, [5, 20, 25, 40], [60, 60, 80, 90]),
    ],
)
def test_declared_units_apply_to_every_region(tmp_path, manifest, start, end):
    drag = MOVE | {"target": start, "to": end}
    path = {"id": "b", "screenshot": "a.png", "instruction": "Save", "banned": [end]}
    folder = own(tmp_path, drag, path | {"waypoints": [start, [end, start]]}, manifest=manifest)
    first, second = load(folder).items
    assert first == DRAG
    a, b = outline_of(DRAG.target), outline_of(TO)
    assert (second.waypoints, second.banned) == (((a,), (b, a)), (b,))
    assert (second.action, second.target, second.to) == ("drag", DRAG.target, (10, 20, 160, 90))


def test_the_ends_of_drags_are_evidence_of_units(tmp_path):
    corner = MOVE | {"target": [10.3, 20.1, 50.7, 40.2]}
    assert load(own(tmp_path, corner | {"to": [900.3, 500, 990, 540]}, size=(1920, 1080))).items
    small = corner | {"to": [70.3, 60.1, 90.9, 70.2]}
    assert "percentages" in refusal(own(tmp_path, small, size=(1920, 1080)))


def test_what_is_written_is_read_back(tmp_path):
    triangle, square = ((10, 10), (60, 10), (10, 60)), outline_of(TO)
    items = [
        replace(DRAG, ordered=False, banned=(triangle,)),
        replace(DRAG, id="b", target=None, to=None, translates="a"),
        along(replace(DRAG, id="c"), ((triangle,), (square, triangle), (square,))),
        along(replace(CLICK, id="d", ordered=False), ((triangle, square),)),
    ]
    write_dataset(write(tmp_path, {"a.png": png()}), "set", "1", items, offer_refusal=True)
    dataset = load(tmp_path)
    assert (dataset.items, dataset.offer_refusal, dataset.notes) == (items, True, [])
    assert load(write(tmp_path, {"some.jsonl": [SAVE]}) / "some.jsonl").offer_refusal


@pytest.mark.parametrize(
    ("typed", "meant"), [(True, True), ("Yes", True), (1, True), ("FALSE", False), (None, False)]
)
def test_the_offer_as_it_is_typed(tmp_path, typed, meant):
    dataset = load(own(tmp_path, SAVE, manifest={"Offer-Refusal": typed}))
    assert dataset.offer_refusal is meant


def test_a_benchmark_offers_the_refusal_whichever_items_are_read(tmp_path):
    folder = write(tmp_path, releases()["venusbench-gd"][1])
    for spec in (folder, f"{folder}:cn", folder / "instruction/reason_grounding.json"):
        assert load(spec).offer_refusal
    assert not load(write(folder, {"dataset.json": {"offer_refusal": False}})).offer_refusal


def test_a_limit_takes_its_share_of_drags():
    items = singles(200)
    items[:20] = [replace(item, action="drag", to=TO) for item in items[:20]]
    for limit in (10, 20, 50):
        assert sum(bool(item.to) for item in first_screenshots(items, limit)) == limit // 10
