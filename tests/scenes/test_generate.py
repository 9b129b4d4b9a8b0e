import re
from collections import Counter
from statistics import fmean

import pytest
from PIL import Image, ImageChops, ImageStat

from hitbox.authoring.drawing.painter import paint
from hitbox.core.geometry import area, whole
from hitbox.datasets.catalog import load_dataset
from hitbox.datasets.item import PRIMITIVES
from hitbox.datasets.scene import Words
from support.command import hitbox


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def test_the_frozen_set_has_a_pair_of_each_primitive_on_each_screen(primitives):
    cells = Counter((item.screenshot, item.primitive) for item in primitives.items)
    assert len(primitives.sizes) == 71
    assert cells == {(screen, name): 2 for screen in primitives.sizes for name in PRIMITIVES}
    assert sum(map(len, contents(primitives.root).values())) < 12_000_000


def test_the_frozen_set_is_sound(command):
    audit = command("audit", "primitives")
    assert audit.code == 0
    assert "994 of 994 items" in audit.output
    assert "497 of 497 pairs" in audit.output
    assert "too few" not in audit.output


def test_the_frozen_set_varies(primitives):
    tags = Counter(tag for item in primitives.items for tag in item.tags)
    assert min(tags["theme:dark"], tags["theme:light"]) > 450
    assert tags["ui_type:icon"] > 100
    assert sum(tag.startswith("application:") for tag in tags) == 12
    assert len(set(primitives.sizes.values())) >= 6
    strokes = (stroke for scene in primitives.scenes.values() for stroke in scene.strokes)
    assert len({stroke.font for stroke in strokes if isinstance(stroke, Words)}) == 6
    for primitive in PRIMITIVES:
        firsts = [item for item in primitives.items if item.primitive == primitive][::2]
        assert len({re.sub('"[^"]*"', "", item.instruction) for item in firsts}) > 10


def test_a_stored_scene_draws_its_screenshot_again(primitives):
    for scene in list(primitives.scenes.values())[:3]:
        with Image.open(primitives.root / scene.screenshot) as frozen:
            difference = ImageChops.difference(frozen, paint(scene.strokes, scene.size))
        assert max(ImageStat.Stat(difference).mean) < 0.5  # all but the edges of letters


def test_every_named_label_is_drawn_where_its_element_says(primitives):
    for item in primitives.items:
        scene = primitives.scenes[item.screenshot]
        drawn = {(s.text, s.box) for s in scene.strokes if isinstance(s, Words)}
        for name in re.findall('"([^"]*)"', item.instruction):
            places = {(e.label, e.label_box) for e in scene.elements if e.label == name}
            assert places
            assert places <= drawn


def test_a_seed_gives_the_same_set_in_any_process_and_another_seed_another(tmp_path):
    for run, seed in enumerate((7, 7, 8)):
        arguments = ("generate", f"--seed={seed}", "--screens=2", f"{run}/set")
        assert hitbox(*arguments, cwd=tmp_path, env={"PYTHONHASHSEED": str(run)}).code == 0
    first, again, other = (contents(tmp_path / str(run)) for run in range(3))
    assert first == again
    assert all(first[name] != other[name] for name in first)


@pytest.mark.parametrize("seed", [0, -5])
def test_a_fresh_set_of_every_kind_of_application_is_sound(seed, command, tmp_path):
    assert command("generate", f"--seed={seed}", "--screens=12", tmp_path).code == 0
    audit = command("audit", tmp_path)
    assert audit.code == 0
    assert "168 of 168 items" in audit.output


def test_the_dense_preset_has_small_targets_on_4k_screens(command, tmp_path):
    assert command("generate", "--seed=1", "--screens=3", "--preset=dense", tmp_path).code == 0
    assert command("audit", tmp_path).code == 0
    items = load_dataset(str(tmp_path)).items
    assert {item.size for item in items} == {(3840, 2160)}
    assert fmean(area(item.target) / area(whole(item.size)) for item in items) <= 0.0007
    assert sum("ui_type:icon" in item.tags for item in items) > len(items) / 4


@pytest.mark.parametrize("folder", [".", "mine.txt", "mine.txt/below"])
def test_nothing_is_overwritten(folder, command, tmp_path):
    (tmp_path / "mine.txt").write_text("keep")
    before = contents(tmp_path)
    assert command("generate", "--seed=1", "--screens=1", tmp_path / folder).code == 2
    assert contents(tmp_path) == before


def test_no_screens_is_bad_usage(command, tmp_path):
    assert command("generate", "--seed=1", "--screens=0", tmp_path / "new").code == 2
    assert not (tmp_path / "new").exists()
