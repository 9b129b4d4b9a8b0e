"""`exports/label_studio` is what a Label Studio 1.23 server wrote, with boxes drawn in its editor.

Task 2 is a JPEG that EXIF turns upright, and task 3 was drawn with the editor's view rotated.
"""

import base64
import math
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.layouts import load, png, refusal, write

REAL = Path(__file__).parent / "exports/label_studio"
BOX = {"x": 10, "y": 20, "width": 30, "height": 40}
PIXELS = (20, 20, 80, 60)
SIZE = {"original_width": 200, "original_height": 100}


def result(region, name, kind, **value):
    return {"id": region, "from_name": name, "to_name": "image", "type": kind, "value": value}


def drawn(text="Save", region="r", shape=BOX, **more):
    texts = [result(region, "instruction", "textarea", **shape, text=[text])] if text else []
    return [each | SIZE for each in (result(region, "box", "rectangle", **shape, **more), *texts)]


def task(*annotations, number=1, **data):
    listed = [each if isinstance(each, dict) else {"result": each} for each in annotations]
    return {"id": number, "data": {"image": "a.png", **data}, "annotations": listed}


def export(folder, *tasks, images=("a.png",)):
    return write(folder, {"export.json": list(tasks), **dict.fromkeys(images, png())})


def answers(path):
    return {item.instruction: item.target for item in load(path).items}


@pytest.mark.parametrize("name", ["export.json", "export-min.json", "export.csv"])
def test_the_real_exports(name):
    save, opens = (pytest.approx(box, abs=1.5) for box in ((40, 30, 140, 70), (240, 120, 360, 160)))
    dataset = load(REAL / name)
    assert [(item.screenshot, item.instruction, item.target) for item in dataset.items] == [
        ("shots/sign in (1).png", "Save the file", save),
        ("shots/sign in (1).png", 'Open "Q3", the report', opens),
        ("shots/sign in (1).png", "Print the page", None),
        ("shots/phone.jpg", "Open a file", opens),
        ("shots/café menu.png", "保存する", save),
        ("shots/café menu.png", "Sign out", None),
        ("shots/café menu.png", "Delete the account", None),
    ]
    assert dataset.digest == load(REAL / "export.json").digest
    assert "with no submitted labels" in dataset.notes[0]


def test_two_exports_of_one_project_are_not_added_up(tmp_path):
    shutil.copy(export(tmp_path, task(drawn())) / "export.json", tmp_path / "later.json")
    assert "name the file to use" in refusal(tmp_path)


def test_texts_are_joined_by_region_and_not_by_order(tmp_path):
    (one, its), (other, others) = drawn(), drawn("Open", "s", BOX | {"x": 50})
    relation = {"type": "relation", "from_id": "r", "to_id": "s"}
    export(tmp_path, task([others, one, relation, other, its]))
    assert answers(tmp_path) == {"Save": PIXELS, "Open": (100, 20, 160, 60)}


def test_an_instruction_in_the_data_outranks_a_remark_and_a_label(tmp_path):
    remark = result("r", "remark", "textarea", text=["blurred"])
    nothing = result("c", "fits", "choices", choices=["Absent"])
    first = task([*drawn("", rectanglelabels=["button"]), remark], prompt="Open b.png", group="A")
    export(tmp_path, first, task([nothing], number=2, instruction="Print"))
    assert answers(tmp_path) == {"Open b.png": PIXELS, "Print": None}
    assert load(tmp_path).items[0].tags == ("label:button", "group:A")


def test_labels_are_instructions_for_all_regions_or_none(tmp_path):
    labelled = drawn("", "s", rectanglelabels=["Open"])
    assert answers(export(tmp_path, task(labelled))) == {"Open": PIXELS}
    export(tmp_path, task(labelled + drawn("a remark", rectanglelabels=["Save"])))
    assert "region s has no instruction" in refusal(tmp_path)
    assert [*answers(f"{tmp_path}:labels")] == ["Open", "Save"]


def test_a_label_does_not_stand_in_for_a_text_under_another_key(tmp_path):
    export(tmp_path, task(drawn("", rectanglelabels=["target"]), question="Save"))
    assert "unless 'question' holds them" in refusal(tmp_path)


def test_several_annotators(tmp_path):
    near, far = drawn(shape=BOX | {"x": 12}), drawn(shape=BOX | {"x": 60})
    export(tmp_path, task(drawn(), near, {"result": far, "was_cancelled": True}))
    assert answers(tmp_path) == {"Save": PIXELS}
    assert "agree" in load(tmp_path).notes[0]
    absent = [result("t", "absent", "textarea", text=["Save"])]
    for other in (far, absent):
        assert "disagree on 'Save'" in refusal(export(tmp_path, task(drawn(), other)))
    export(tmp_path, task(far, {"result": drawn(), "ground_truth": True}))
    assert answers(tmp_path) == {"Save": PIXELS}


@pytest.mark.parametrize(
    ("shape", "target"),
    [
        ({"points": [[10, 20], [40, 20], [25, 60]]}, PIXELS),
        ({"x": 25, "y": 40, "radiusX": 15, "radiusY": 20}, PIXELS),
        ({"x": 40, "y": 20, "width": 20, "height": 60, "rotation": 90}, PIXELS),
    ],
)
def test_outlines(tmp_path, shape, target):
    (item,) = load(export(tmp_path, task(drawn(shape=shape)))).items
    assert item.polygon
    assert item.target == pytest.approx(target)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("rotated")


@given(st.floats(0.01, 359.99))
def test_a_rotated_box_keeps_its_sides_in_pixels(folder, degrees):
    shape = {"x": 50, "y": 50, "width": 15, "height": 10, "rotation": degrees}
    a, b, c, _ = load(export(folder, task(drawn(shape=shape)))).items[0].polygon
    sides = (math.dist(a, b), math.dist(b, c), math.dist(a, c))
    assert (*a, *sides) == pytest.approx((100, 50, 30, 10, math.hypot(30, 10)), abs=0.001)


@pytest.mark.parametrize(
    ("results", "said"),
    [
        (drawn(shape={"x": 5, "y": 5, "width": 0.3}), "is a keypoint"),
        (drawn(shape={"rle": [1, 2]}), "no area to click in"),
        (drawn() + drawn(region="s"), "both answer 'Save'"),
        ([each | {"original_width": 400} for each in drawn()], "says 400x100"),
        (
            [*drawn(), *drawn("", "s"), result("t", "notes", "textarea", text=["blurred"])],
            "region s has no instruction",
        ),
        ([], "no finished labels"),
    ],
)
def test_refusals(tmp_path, results, said):
    assert said in refusal(export(tmp_path, task(results)))


@pytest.mark.parametrize(
    ("reference", "name"),
    [
        ("/data/upload/1/8f3a1c2e-a_b.png", "x/a b.png"),
        ("/data/upload/1/8f3a1c2e-c.png", "8f3a1c2e-c.png"),
        ("/data/local-files/?d=Users%5Cme%5Cy%5Cc.png", "y/c.png"),
        ("/storage-data/uploaded/?filepath=upload/1/8f3a1c2e-a_b.png", "x/a b.png"),
        ("https://example.invalid/x/a%20b.png?signature=1", "x/a b.png"),
        ("s3://bucket/x/c.png", "x/c.png"),
        ("/tasks/1/resolve/?fileuri=" + base64.b64encode(b"s3://b/y/c.png").decode(), "y/c.png"),
    ],
)
def test_references(tmp_path, reference, name):
    images = ["x/a b.png", "x/c.png", "y/c.png", "8f3a1c2e-c.png"]
    export(tmp_path, task(drawn(), image=reference), images=images)
    assert load(tmp_path).items[0].screenshot == name


@pytest.mark.parametrize(
    ("references", "said"),
    [
        (["s3://b/c.png"], "may be x/c.png or y/c.png"),
        (["/data/upload/1/00000000-a.png", "/data/upload/1/11111111-a.png"], "would both be"),
        (["https://example.invalid/b.png"], "'b.png' is not in or below"),
    ],
)
def test_an_image_is_never_guessed(tmp_path, references, said):
    tasks = (task(drawn(), number=n, image=each) for n, each in enumerate(references))
    assert said in refusal(export(tmp_path, *tasks, images=["a.png", "x/c.png", "y/c.png"]))


def flat(folder, **fields):
    record = {"screenshot": "a.png", "id": 1, "annotator": 1, "annotation_id": 1, "lead_time": 2}
    return export(folder, record | fields)


def test_a_flat_export_is_read_only_where_it_has_one_reading(tmp_path):
    boxes = [BOX | SIZE | {"rectanglelabels": ["Save"]}, BOX | SIZE | {"x": 50}]
    assert answers(flat(tmp_path, label=boxes[:1])) == {"Save": PIXELS}
    assert "which text belongs" in refusal(flat(tmp_path, label=boxes, instruction="Open"))
    assert "'caption'" in refusal(flat(tmp_path, label=boxes[:1], caption="Open"))
    assert answers(flat(tmp_path, instruction="Print", fits="absent")) == {"Print": None}
    assert "a choice or" in refusal(flat(tmp_path, instruction="Print", absent="Yes"))


def test_an_export_reworked_into_columns_is_still_a_spreadsheet(tmp_path):
    text = (
        "image,instruction,x,y,w,h,annotator,annotation_id,lead_time\na.png,Save,20,20,60,40,1,1,2"
    )
    assert answers(write(tmp_path, {"a.csv": text, "a.png": png()})) == {"Save": PIXELS}
