"""The audit catches each way that a screen can spoil a pair, and the miner never makes one."""

import ast
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hitbox.authoring import checking
from hitbox.authoring.checking import check_item, check_twins
from hitbox.authoring.mining import mine
from hitbox.authoring.mining.finders import FINDERS
from hitbox.authoring.mining.screen import Screen
from hitbox.datasets.item import PRIMITIVES
from support.scenes import PARTS, element, scene_of, twins_of, write


def changed(name, **fields):
    return {name: PARTS[name] | fields}


def moved(name, box):
    part = PARTS[name]
    return {name: part | element(part["role"], part["label"], box)}


def extra(*arguments, **fields):
    return {"extra": element(*arguments, **fields)}


SPARE = (600, 400, 680, 430)  # an empty place
SPOILT = {
    "anchor drawn twice": ("rel_pos_horizontal", extra("text", "export", SPARE), "more than once"),
    "anchor within other words": (
        "rel_pos_horizontal",
        extra("button", "Export all", SPARE),
        "more than once",
    ),
    "anchor not drawn": ("rel_pos_horizontal", changed("export", label=None), "not legible"),
    "anchor half hidden": (
        "rel_pos_horizontal",
        changed("export", visible=(90, 10, 115, 40)),
        "not legible",
    ),
    "anchor dimmed": ("rel_pos_horizontal", changed("export", unclear=True), "not legible"),
    "two neighbours": (
        "rel_pos_horizontal",
        moved("zoom", (160, 10, 220, 24)) | extra("button", "Pan", (160, 26, 220, 40)),
        "2 elements fit",
    ),
    "a nearer neighbour": (
        "rel_pos_horizontal",
        moved("zoom", (180, 10, 240, 40)) | extra("button", None, (153, 10, 175, 40), icon=""),
        "not to its target",
    ),
    "neighbour far away": (
        "rel_pos_horizontal",
        moved("cut", (0, 10, 20, 40)),
        "no control is next",
    ),
    "edges and centres disagree": (
        "rel_pos_horizontal",
        moved("zoom", (160, 10, 280, 40)) | extra("button", None, (152, 42, 176, 60), icon=""),
        "depends on how one measures",
    ),
    "target cut off": (
        "rel_pos_vertical",
        changed("gamma", visible=(20, 190, 220, 200)),
        "not wholly in view",
    ),
    "targets unlike": ("rel_pos_vertical", changed("gamma", role="field"), "do not look alike"),
    "panel without a title": ("containment", changed("layers", label=None), "not legible"),
    "title of no panel": ("containment", changed("layers", role="text"), "title of no panel"),
    "two outside": ("containment", extra("button", "Apply", SPARE), "2 elements fit"),
    "on the panel's edge": ("containment", moved("outer", (480, 110, 540, 140)), "panel's edge"),
    "relation not needed": ("containment", changed("outer", label="Close"), "only once"),
    "two in the row": (
        "alignment",
        extra("button", "Edit", (600, 315, 660, 345)),
        "2 elements fit",
    ),
    "grazes the column": ("alignment", moved("down", (92, 420, 152, 450)), "only grazes"),
    "nearest by a hair": ("proximity", moved("middle", (400, 445, 460, 475)), "2 elements fit"),
    "farthest by a hair": ("proximity", moved("middle", (900, 400, 960, 430)), "2 elements fit"),
    "farthest is not": (
        "proximity",
        moved("far", (600, 500, 660, 530)) | moved("middle", (900, 640, 960, 670)),
        "not to its target",
    ),
    "list starts out of view": (
        "list_ordinal",
        {
            name: PARTS[name] | {"position": at}
            for at, name in enumerate(("alpha", "beta", "gamma"), 4)
        },
        "does not show entries 1 to",
    ),
    "list drawn in another order": (
        "list_ordinal",
        moved("alpha", PARTS["beta"]["box"]) | moved("beta", PARTS["alpha"]["box"]),
        "in order",
    ),
    "barely covered": ("occlusion", changed("covered", visible=(700, 200, 852, 230)), "plainly"),
    "scrolled, not covered": ("occlusion", changed("covered", covered_by=None), "plainly"),
    "label covered": (
        "occlusion",
        changed("covered", visible=(700, 200, 770, 230)),
        "cannot be read",
    ),
    "two fully visible": ("occlusion", extra("button", "Share", SPARE), "2 elements fit"),
}


def is_mined(twins, scene):
    wanted = ([twin.target for twin in twins], twins[0].anchor)
    return any(
        ([target.visible for target in pair.targets], pair.anchor and pair.anchor.visible) == wanted
        for pair in FINDERS[twins[0].primitive](Screen(scene))
    )


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize("primitive", PRIMITIVES)
def test_a_sound_pair_is_mined_and_passes(primitive, scale, command, tmp_path):
    twins, scene = twins_of(primitive, scale=scale), scene_of(PARTS, scale)
    assert is_mined(twins, scene)
    audit = command("audit", write(tmp_path / "set", twins, [scene]))
    assert (audit.code, audit.output.splitlines()[-1]) == (0, "Sound.")


@pytest.mark.parametrize("scale", [1, 3])
@pytest.mark.parametrize("fault", SPOILT)
def test_a_spoilt_pair_is_not_mined_and_fails(fault, scale, command, tmp_path):
    primitive, changes, reason = SPOILT[fault]
    twins, scene = twins_of(primitive, PARTS | changes, scale), scene_of(PARTS | changes, scale)
    assert not is_mined(twins, scene)
    audit = command("audit", write(tmp_path / "set", twins, [scene]))
    assert audit.code == 1
    assert reason in audit.output


def test_a_word_is_no_name_while_the_icon_that_means_it_is_in_view():
    parts = PARTS | changed("export", label="Print")
    printer = extra("button", None, SPARE, icon="printer")
    twins = twins_of("rel_pos_horizontal", parts)
    assert is_mined(twins, scene_of(parts))
    assert not is_mined(twins, scene_of(parts | printer))


def test_an_icon_is_named_and_a_relation_word_in_a_name_is_not_the_relation():
    parts = (
        PARTS
        | changed("export", label=None, icon="arrow left")
        | changed("beta", label="Row below")
    )
    scene = scene_of(parts)
    items = [item for item in mine(scene) if item.primitive.startswith("rel_pos")]
    assert "the arrow left icon" in items[0].instruction
    assert "names:icon" in items[0].tags
    assert '"Row below"' in items[2].instruction
    assert [check_item(item, scene) for item in items] == [None] * 4


def test_a_screen_gives_several_pairs_or_none_and_ids_count_on():
    assert mine(scene_of({"only": PARTS["export"]})) == []
    more = {
        f"entry {at}": element(
            "entry",
            f"Note {at}",
            (20, 100 + 30 * at, 220, 130 + 30 * at),
            parent="recent",
            position=at,
        )
        for at in range(1, 7)
    }
    scene = scene_of({"recent": element("list", "Recent", (20, 100, 220, 320)), **more})
    first = mine(scene, pairs=5)
    ordinals = [item for item in first if item.primitive == "list_ordinal"]
    assert len({item.target for item in ordinals}) == len(ordinals) == 6
    both = first + mine(scene, first, pairs=5)
    assert len({item.id for item in both}) == 2 * len({item.pair for item in both}) == len(both)


@st.composite
def cluttered_parts(draw):
    """Adds stray controls to the fixed scene, some of them namesakes of its own."""
    names = st.sampled_from(["Edit", "Remove", "Apply", "Open", "Close", "Find", "Export all"])
    corners = st.tuples(st.integers(0, 880), st.integers(0, 650))
    sizes = st.tuples(st.integers(44, 120), st.integers(18, 50))
    strays = draw(st.lists(st.tuples(names, corners, sizes), max_size=12))
    return PARTS | {
        f"stray {number}": element("button", name, (x, y, x + w, y + h))
        for number, (name, (x, y), (w, h)) in enumerate(strays)
    }


@given(cluttered_parts(), st.sampled_from([1, 2]))
def test_the_checker_accepts_whatever_is_mined(parts, scale):
    scene = scene_of(parts, scale)
    items = mine(scene, pairs=3)
    assert [(item.instruction, fault) for item in items if (fault := check_item(item, scene))] == []
    assert not any(check_twins(items[at : at + 2], scene) for at in range(0, len(items), 2))


def test_the_checker_imports_nothing_from_the_miner():
    imported = {
        node.module
        for path in Path(checking.__file__).parent.glob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.ImportFrom)
    }
    assert "hitbox.datasets.scene" in imported
    assert not [module for module in imported if "mining" in module]
