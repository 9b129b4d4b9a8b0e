"""The audit, its pictures and the annotation page, on drags and on items that nothing fits."""

import random

import pytest
from msgspec.structs import replace
from PIL import Image, ImageColor, ImageOps

from hitbox.authoring.blind import blind_hits
from hitbox.authoring.checking import check_twins
from hitbox.authoring.overlay import COLOURS, draw_items
from hitbox.cli import main
from hitbox.datasets.item import Item
from hitbox.datasets.manifest import write_dataset
from hitbox.datasets.scene import Scene
from support.layouts import png, write

CARD, LEFT, RIGHT = (80, 70, 120, 90), (10, 10, 50, 40), (150, 10, 190, 40)
CLICK = Item(id="a", screenshot="a.png", size=(200, 100), instruction="Open it", target=CARD)
DONE = replace(CLICK, instruction="Move it to Done", action="drag", to=RIGHT, pair="p")
LATER = replace(DONE, id="b", instruction="Put it off", to=LEFT)
ABSENT = replace(DONE, id="b", screenshot="b.png", target=None, to=None)


@pytest.mark.parametrize(
    ("twins", "fault"),
    [
        ((DONE, LATER), None),
        ((DONE, ABSENT), None),
        ((DONE, replace(LATER, target=RIGHT, to=CARD)), None),
        ((CLICK, replace(CLICK, instruction="Close all", target=LEFT)), None),
        ([replace(CLICK, primitive="proximity"), replace(ABSENT, instruction="Open it")], None),
        ((DONE, replace(LATER, target=RIGHT, to=CARD, ordered=False)), "one answer is right"),
        ((DONE, replace(LATER, to=RIGHT)), "one answer is right"),
        ((ABSENT, replace(ABSENT, screenshot="c.png")), "one answer is right"),
        ((DONE, replace(LATER, screenshot="b.png")), "share neither"),
        ((DONE, replace(DONE, to=LEFT)), "same instruction"),
    ],
)
def test_twins(twins, fault):
    found = check_twins(twins, None)
    assert fault in found if fault else found is None


def test_the_blind_clicker_needs_both_ends():
    rng = random.Random(0)

    def anywhere():
        return (x := rng.randrange(195), y := rng.randrange(95), x + 4, y + 4)

    def score(ends, **keys):
        drags = [replace(DONE, id=str(n), target=a, to=b, **keys) for n, (a, b) in enumerate(ends)]
        return sum(blind_hits([*drags, replace(ABSENT, id="absent")]).values()) / len(drags)

    assert score([(CARD, LEFT)] * 20) == 1
    assert score([(CARD, LEFT), (LEFT, CARD)] * 10) == 0.5
    assert score([(CARD, LEFT), (LEFT, CARD)] * 10, ordered=False) == 1
    assert score([(CARD, anywhere()) for _ in range(40)]) < 0.05
    assert score([(anywhere(), CARD) for _ in range(40)]) < 0.06
    # The most common start and the most common end are not those of the most common drag.
    decoys = [each for _ in range(15) for each in ((CARD, anywhere()), (anywhere(), CARD))]
    assert score([*decoys, *[(LEFT, RIGHT)] * 10]) == pytest.approx(0.25, abs=0.03)


def test_a_drag_is_drawn_as_an_arrow_between_its_regions():
    sheet = draw_items(Image.new("RGB", (200, 100), "white"), [replace(DONE, target=LEFT)])
    colour = ImageColor.getrgb(COLOURS[0])
    both_boxes, shaft, head, no_head = [(8, 30), (192, 30)], (100, 25), (159, 22), (41, 22)
    assert {sheet.getpixel(point) for point in (*both_boxes, shaft, head)} == {colour}
    assert sheet.getpixel(no_head) != colour


@pytest.mark.parametrize(
    ("words", "listed"), [("列を追加", True), ("أضف عمودًا", True), ("Größe “ändern” — да", False)]
)
def test_words_that_the_font_lacks_are_listed_in_a_text_file(tmp_path, words, listed):
    folder = write(tmp_path / "data", {"a.png": png()})
    write_dataset(folder, "data", "1", [replace(CLICK, instruction=words)])
    main(["audit", str(folder), f"--draw={tmp_path / 'sheets'}"])
    texts = [path.read_text() for path in (tmp_path / "sheets").glob("instructions.txt")]
    assert texts == [f"001-a.png\n1.  {words}   [a]\n"] * listed


def test_a_long_instruction_is_wrapped_under_a_narrow_screenshot():
    wordy = replace(CLICK, instruction="Open the card that lies between the two others. " * 2)
    sheet = draw_items(Image.new("RGB", (200, 100), "white"), [wordy])
    _, _, right, bottom = ImageOps.invert(sheet).getbbox()
    assert right < sheet.width == 200
    assert 180 < bottom < sheet.height


def test_the_commands_say_what_they_leave_out(tmp_path, capsys):
    items = [replace(DONE, distractor=LEFT), ABSENT, replace(CLICK, id="c", distractor=LEFT)]
    folder = write(tmp_path / "data", {"a.png": png(), "b.png": png()})
    write_dataset(
        folder, "d", "1", items, [Scene(screenshot="a.png", size=(200, 100), elements=())]
    )
    assert main(["audit", str(folder)]) == 0
    assert main(["annotate", str(folder), f"--out={tmp_path / 'page.html'}"]) == 0
    said = capsys.readouterr().out
    for words in ("NOT CHECKED for 3 items", "refusing scores 33.3%", "1 item:", "out 2 drags"):
        assert words in said
