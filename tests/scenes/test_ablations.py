import json
import shutil

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image, ImageFilter

from hitbox.authoring.checking import check_item
from hitbox.authoring.drawing.alterations import cipher, swap_icons
from hitbox.authoring.drawing.fonts import icon_character
from hitbox.authoring.drawing.icons import STAND_INS
from hitbox.datasets.catalog import load_dataset
from hitbox.datasets.manifest import write_dataset
from hitbox.datasets.scene import Glyph, Shape, Words
from support import swatches
from support.command import hitbox, rows
from support.server import Server
from support.trials import attempt, model

CHANGES = {"masked": Words, "scrambled": Words, "swapped": Glyph}


@pytest.fixture
def one_screen(primitives, tmp_path):
    """Returns the first frozen screen, as a dataset of its own."""
    items = primitives.items[:14]
    name, folder = items[0].screenshot, tmp_path / "one"
    (folder / name).parent.mkdir(parents=True)
    shutil.copy(primitives.root / name, folder / name)
    write_dataset(folder, "one", "1", items, [primitives.scenes[name]])
    return load_dataset(str(folder))


def sent(condition, item, dataset):
    """Returns the pixels and the prompt that a model gets."""
    asked = []
    attempt(condition, model(lambda *call: asked.append(call) or ""), item=item, dataset=dataset)
    ((view, prompt),) = asked
    return np.asarray(view.render(view.file.read_bytes(), view.size).open()), prompt.text


def part(pixels, box, rim=0):
    x1, y1, x2, y2 = map(int, box)
    return pixels[y1 + rim : y2 - rim, x1 + rim : x2 - rim]


@pytest.mark.parametrize("condition", CHANGES)
def test_only_changed_elements_differ_even_if_this_machine_draws_otherwise(condition, one_screen):
    item = one_screen.items[0]
    scene, path = one_screen.scenes[item.screenshot], one_screen.root / item.screenshot
    with Image.open(path) as image:
        foreign = image.filter(ImageFilter.SMOOTH).point(lambda value: value ^ 1)
    foreign.save(path, compress_level=1)
    differs = (sent(condition, item, one_screen)[0] != np.asarray(foreign)).any(axis=2)

    popup = next(element for element in scene.elements if element.role == "popup")
    in_front = [isinstance(s, Shape) and s.box == popup.box for s in scene.strokes].index(True)
    allowed = np.zeros_like(differs)
    for index, stroke in enumerate(scene.strokes):
        if index == in_front:
            part(allowed, popup.box, rim=3)[:] = False
        if isinstance(stroke, CHANGES[condition]):
            part(allowed, stroke.box)[:] = True
    assert differs.any()
    assert not (differs & ~allowed).any()


@pytest.mark.parametrize("condition", CHANGES)
def test_every_label_or_icon_in_view_changes(condition, one_screen):
    item = one_screen.items[0]
    before, after = (sent(name, item, one_screen)[0] for name in ("plain", condition))
    whole = [e for e in one_screen.scenes[item.screenshot].elements if e.visible == e.box]
    if condition == "swapped":
        boxes = [e.label_box for e in whole if e.icon is not None and not e.label]
    else:
        boxes = [e.label_box for e in whole if e.label]
    assert len(boxes) > 10
    for box in boxes:
        assert (part(before, box) != part(after, box)).any()
        if condition == "masked":
            assert len(np.unique(part(after, box), axis=0)) < 10  # flat, but for a shadow


def instruction_under(condition, item, dataset):
    return attempt(condition, model(["(1, 1)"]), item=item, dataset=dataset)[1].instruction


@pytest.mark.parametrize("condition", ["masked", "swapped"])
def test_the_instruction_stays(condition, one_screen):
    for item in one_screen.items:
        assert instruction_under(condition, item, one_screen) == item.instruction


def test_a_scrambled_item_keeps_its_one_answer(primitives):
    for name, scene in list(primitives.scenes.items())[:12]:
        table = cipher(scene)
        elements = [replace(e, label=e.label and e.label.translate(table)) for e in scene.elements]
        for item in (item for item in primitives.items if item.screenshot == name):
            instruction = instruction_under("scrambled", item, primitives)
            assert (instruction != item.instruction) == ("names:text" in item.tags)
            reworded = replace(item, instruction=instruction)
            assert check_item(reworded, replace(scene, elements=tuple(elements))) is None


def test_stand_in_icons_exist_and_are_on_no_screen(primitives):
    assert all(len(icon_character(name)) == 1 for name in STAND_INS)
    for scene in primitives.scenes.values():
        pairs = zip(scene.strokes, swap_icons(scene), strict=True)
        swaps = {(old.name, new.name) for old, new in pairs if isinstance(old, Glyph)}
        assert not {old for old, _ in swaps} & set(STAND_INS)
        assert len({old for old, _ in swaps}) == len({new for _, new in swaps}) == len(swaps)


@pytest.mark.slow
def test_ocr_collapses_without_text_and_does_not_need_icons(one_screen, tmp_path):
    run = hitbox(
        "run",
        "--dataset=./one",
        "--condition=masked,scrambled,swapped",
        "--report-dir=run",
        cwd=tmp_path,
    )
    assert run.code == 0
    worded = {item.id for item in one_screen.items if "names:icon" not in item.tags}
    hits = {name: set() for name in ("plain", *CHANGES)}
    for row in rows(tmp_path / "run"):
        if row["outcome"] == "hit" and row["item"] in worded:
            hits[row["condition"]].add(row["item"])
    assert len(hits["plain"]) >= 9
    assert len(hits["scrambled"]) >= 7
    assert hits["masked"] == set()
    assert hits["swapped"] == hits["plain"]


def test_a_dataset_with_no_drawn_scenes_is_refused_before_any_request(tmp_path):
    swatches.write_dataset(tmp_path / "squares")
    with Server() as server:
        run = hitbox(
            "run", server.option(), "--dataset=./squares", "--condition=masked", cwd=tmp_path
        )
    assert (run.code, server.requests) == (4, [])
    assert "a generated screen" in run.output


@pytest.mark.parametrize(
    ("stroke", "cause"),
    [
        (["shape", [0, 0, 10**6, 10**6], "#000000"], "off the screen"),
        (["shape", [0, 0, 9, 9], "plaid"], "matching regex"),
        (["shadow", [0, 0, 9, 9], 10**6], "<= 100"),
        (["words", [0, 0, 9, 9], "a", "#000000", "../my.ttf", 9, 400], "font '../my.ttf'"),
        (["glyph", [0, 0, 9, 9], "__font_file__", "#000000"], "icon '__font_file__'"),
    ],
)
def test_a_damaged_scene_is_named(stroke, cause, one_screen, tmp_path):
    path = one_screen.root / "scenes.jsonl"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"strokes": [stroke]}))
    (one_screen.root / "dataset.json").unlink()
    with Server(lambda _: "click(1, 1)") as server:
        options = ("--dataset=./one", "--condition=scrambled", "-k", "occlusion")
        run = hitbox("run", server.option(), *options, cwd=tmp_path)
    assert run.code in (1, 4)
    assert cause in " ".join(run.output.split())
