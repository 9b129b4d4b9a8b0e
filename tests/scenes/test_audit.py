import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image

from hitbox.authoring.blind import CELLS, blind_hits
from hitbox.datasets.item import Item
from support.scenes import PARTS, scene_of, twins_of, write

LEFT, RIGHT = twins_of("rel_pos_horizontal")
ELSEWHERE = PARTS["far"]["box"]


def reworded(item, old, new):
    return replace(item, instruction=item.instruction.replace(old, new))


BROKEN = {
    "answers exchanged": (
        [
            replace(LEFT, target=RIGHT.target, distractor=LEFT.target),
            replace(RIGHT, target=LEFT.target, distractor=RIGHT.target),
        ],
        "not to its target",
    ),
    "box off its element": ([replace(LEFT, target=(25, 15, 85, 45)), RIGHT], "not to its target"),
    "wrong anchor": ([replace(twin, anchor=ELSEWHERE) for twin in (LEFT, RIGHT)], "put the anchor"),
    "wrong relation": ([replace(LEFT, relation="above"), RIGHT], "is filed under"),
    "no relation": ([reworded(LEFT, "left of", "by"), RIGHT], "states 0 relations"),
    "two relations": ([reworded(LEFT, "left", "below and left"), RIGHT], "states 2 relations"),
    "no anchor": ([reworded(LEFT, '"Export"', "it"), RIGHT], "names 0 things"),
    "wrong noun": ([reworded(twin, "button", "tab") for twin in (LEFT, RIGHT)], "something else"),
    "verb differs": ([reworded(LEFT, "Click", "Press"), RIGHT], "more than the relation words"),
    "same words": ([LEFT, reworded(RIGHT, "right", "left")], "same instruction"),
    "same target": (
        [LEFT, replace(RIGHT, target=LEFT.target, distractor=None)],
        "separate targets",
    ),
    "stray distractor": ([replace(LEFT, distractor=ELSEWHERE), RIGHT], "not the other's target"),
    "no twin": ([LEFT], "this has 1"),
    "twin on another screen": ([LEFT, replace(RIGHT, screenshot="b.png")], "their screenshot"),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_item_fails(fault, command, tmp_path):
    items, reason = BROKEN[fault]
    audit = command("audit", write(tmp_path / "set", items, [scene_of(PARTS)]))
    assert audit.code == 1
    assert reason in audit.output
    assert "FAULTY" in audit.output


def test_a_scene_of_another_size_fails(command, tmp_path):
    audit = command("audit", write(tmp_path / "set", [LEFT, RIGHT], [scene_of(PARTS, scale=2)]))
    assert audit.code == 1
    assert "not that of its scene" in audit.output


def placed(boxes, size=(960, 960), primitive="containment"):
    return [
        Item(
            id=f"{primitive}-{number}",
            screenshot=f"{size[0]}.png",
            size=size,
            instruction=f"Click {primitive} {number}.",
            target=box,
            primitive=primitive,
            relation="inside",
        )
        for number, box in enumerate(boxes)
    ]


def apart(count):
    corners = [(30 * (number % 30), 100 + 30 * (number // 30)) for number in range(count)]
    return [(x, y, x + 20, y + 20) for x, y in corners]


SLOT, OTHER_SLOT = (10, 10, 50, 50), (500, 10, 540, 50)


@pytest.mark.parametrize(
    ("boxes", "hits"),
    [
        ([SLOT] * 10, 10),
        ([SLOT] * 6 + apart(20), 6),
        ([SLOT] * 10 + [OTHER_SLOT] * 10, 10),  # a tie, which leaving one out would always lose
        (apart(40), 0),
        ([SLOT], 0),
    ],
)
def test_the_blind_clicker_finds_fixed_slots_and_learns_nothing_from_the_item_itself(boxes, hits):
    assert sum(blind_hits(placed(boxes)).values()) == pytest.approx(hits, abs=0.05)


@pytest.mark.parametrize("scaled", [False, True])
def test_the_blind_clicker_finds_a_slot_in_pixels_or_in_shares_of_the_screen(scaled):
    items = []
    for zoom in range(1, 7):
        box = tuple(edge * (zoom if scaled else 1) for edge in (400, 400, 440, 440))
        items.append(replace(placed([box], (500 * zoom, 500 * zoom))[0], id=str(zoom)))
    assert sum(blind_hits(items).values()) == pytest.approx(6)


@given(
    st.lists(st.tuples(*[st.integers(0, 3)] * 2, *[st.integers(1, 3)] * 2), min_size=2, max_size=9)
)
def test_the_blind_clicker_is_no_weaker_than_a_search_of_every_point(shapes):
    step, cells = CELLS // 6, [(x, y) for x in range(6) for y in range(6)]
    covers = [{(x + i, y + j) for i in range(w) for j in range(h)} for x, y, w, h in shapes]
    expected = 0
    for index, own in enumerate(covers):
        others = covers[:index] + covers[index + 1 :]
        depth = {cell: sum(cell in other for other in others) for cell in cells}
        best = {cell for cell in cells if depth[cell] == max(depth.values())}
        expected += len(best & own) / len(best)
    boxes = [(x * step, y * step, (x + w) * step, (y + h) * step) for x, y, w, h in shapes]
    hits = blind_hits(placed(boxes, (CELLS, CELLS)))
    assert expected - 1e-9 <= sum(hits.values()) <= len(shapes)


@pytest.mark.parametrize(
    ("in_slot", "own", "others", "code", "line"),
    [
        (6, 100, 0, 1, "overall 6.0% of 100 limit 5% TOO HIGH"),
        (5, 100, 0, 0, "overall 5.0% of 100 limit 5%"),
        (11, 100, 400, 1, "containment 11.0% of 100 limit 10% TOO HIGH"),
        (10, 100, 400, 0, "containment 10.0% of 100 limit 10%"),
        (3, 8, 0, 0, "overall 37.5% of 8 limit 5% too few hits to judge"),
    ],
)
def test_the_limits(in_slot, own, others, code, line, command, tmp_path):
    items = placed([SLOT] * in_slot + apart(own - in_slot))
    items += placed(apart(others), primitive="occlusion")
    audit = command("audit", write(tmp_path / "set", items))
    assert audit.code == code
    assert line in [" ".join(printed.split()) for printed in audit.output.splitlines()]


def test_small_sets_of_random_targets_raise_no_alarm(command, tmp_path):
    rng = random.Random(0)
    for trial in range(20):
        corners = [(rng.randint(0, 860), rng.randint(0, 930)) for _ in range(rng.randint(2, 40))]
        items = placed([(x, y, x + 100, y + 30) for x, y in corners])
        assert command("audit", write(tmp_path / str(trial), items)).code == 0


def test_without_scenes_it_says_what_it_could_not_check(command, tmp_path):
    audit = command("audit", write(tmp_path / "lone", placed(apart(3))))
    assert audit.code == 0
    assert "Answers: NOT CHECKED for 3 items" in audit.output
    assert "Twins: NOT CHECKED" in audit.output
    assert "Sound" not in audit.output


def test_without_scenes_twins_are_still_checked(command, tmp_path):
    renamed = [reworded(LEFT, "Export", "Align left"), reworded(RIGHT, "Export", "Align right")]
    audit = command("audit", write(tmp_path / "set", renamed))
    assert audit.code == 1
    assert "more than the relation words" in audit.output


def test_draw_boxes_each_target_and_never_overwrites(command, tmp_path):
    dataset = write(tmp_path / "set", [LEFT, RIGHT], [scene_of(PARTS)])
    assert command("audit", dataset, "--draw", tmp_path / "sheets").code == 0
    (path,) = (tmp_path / "sheets").iterdir()
    with Image.open(path) as sheet:
        for item in (LEFT, RIGHT):
            assert sheet.getpixel((item.target[2] + 1, item.target[3])) != (255, 255, 255)
        assert len(sheet.crop((0, 700, *sheet.size)).getcolors()) > 1  # the instructions
    again = command("audit", dataset, "--draw", tmp_path / "sheets")
    assert again.code == 2
    assert "never overwritten" in again.output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "no dataset is named"),
        (["primitive"], "did you mean 'primitives'"),
        (["primitives", "--clean=x"], "add --judgements"),
    ],
)
def test_bad_usage(arguments, cause, command):
    audit = command("audit", *arguments)
    assert audit.code == 2
    assert cause in audit.output


def test_judgements_need_no_dataset(command, reference_data):
    files = sorted((reference_data / "gui-primitives" / "annotations").iterdir())
    audit = command("audit", "--judgements", *files)
    assert audit.code == 0
    assert "0.9422" in audit.output
