"""The built-in baseline: what it makes of an instruction, and what it reads on a screen."""

import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont

from hitbox.core import images
from hitbox.core.geometry import centre
from hitbox.core.pixels import blurred
from hitbox.models.backends.ocr.labels import Label
from hitbox.models.backends.ocr.pointing import point_at
from hitbox.models.backends.ocr.reading import LabelReader
from hitbox.models.cards.loading import load_card
from hitbox.models.cards.prompts import write_prompt
from support.command import environment, hitbox, rows
from support.local_models import ask_together

# A name after # tells equal labels apart.
SCREEN = {
    "Open": (20, 10),
    "Export": (120, 10),
    "Print": (220, 10),
    "Direct": (620, 10),
    "Insert Row Above": (720, 10),
    "Recent": (20, 100),
    "Budget": (40, 130),
    "2 days ago": (150, 130),
    "Letter": (40, 160),
    "Slides": (40, 190),
    "Apply#outside": (20, 300),
    "Layers": (300, 280),
    "Apply#inside": (380, 400),
    "Price": (720, 100),
    "Invoice": (520, 130),
    "Edit#row": (620, 130),
    "Edit#column": (720, 160),
    "Edit#far": (820, 500),
    "保存": (20, 600),
}
LABELS = {
    name: Label(name.partition("#")[0], (x, y, x + 60, y + 14)) for name, (x, y) in SCREEN.items()
}


@pytest.mark.parametrize(
    ("instruction", "expected"),
    [
        ('Click the control directly to the left of "Export".', "Open"),
        ("the button right of “Export”", "Print"),
        ("Find 'Export' and click the control immediately to its right.", "Print"),
        ("click what is directly left of export", "Open"),
        ('the item right above "Letter"', "Budget"),
        ('THE ITEM BELOW "LETTER"', "Slides"),
        ('the "Edit" button in the same row as "Invoice"', "Edit#row"),
        ('the "Edit" button in the same column as "Price"', "Edit#column"),
        ('the "Edit" button nearest to "Invoice"', "Edit#row"),
        ("the edit link farthest from the invoice", "Edit#far"),
        ('the "Apply" button inside the "Layers" panel', "Apply#inside"),
        ('Inside "Layers", click "Apply".', "Apply#inside"),
        ('the "Apply" button that is not inside "Layers"', "Apply#outside"),
        ('the second entry of the "Recent" list', "Letter"),
        ('In the "Recent" list, select the 3rd item.', "Slides"),
        ('Click "Exprot"', "Export"),
        ("open the Export menu", "Export"),
        ("insert a row above", "Insert Row Above"),
        ('Click "Insert Row Above"', "Insert Row Above"),
        ("点击“保存”", "保存"),
        ("the gear icon", None),
        ("the control left of the gear icon", None),
        ("", None),
    ],
)
def test_instructions(instruction, expected):
    point = point_at(instruction, list(LABELS.values()))
    assert point == (expected and centre(LABELS[expected].box))


@given(
    st.lists(st.sampled_from([*"\"'“”, .", " and ", "left", "second", "Edit", "outside", "保"])),
    st.lists(st.sampled_from(list(LABELS.values())), max_size=5),
)
def test_any_instruction_gives_a_label_or_nothing(parts, labels):
    assert point_at("".join(parts), labels) in [None, *(centre(label.box) for label in labels)]


@pytest.fixture(scope="module")
def reader():
    return LabelReader()


def toolbar(draw_icon, size=(640, 360), paper="white", ink="black"):
    image = Image.new("RGB", size, paper)
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(14)
    left = 10
    for menu in "File", "Home", "Options":
        draw.text((left, 10), menu, ink, font)
        left += draw.textlength(menu, font) + 14
    draw_icon(draw, (10, 61, 24, 75), ink)
    draw.text((35, 60), "Save all pages", ink, font)
    draw_icon(draw, (200, 61, 214, 75), ink)
    draw.rectangle((10, 104, 70, 132), outline=ink)
    draw.text((20, 110), "Close", ink, font)
    return image


def ring(draw, box, ink):
    draw.ellipse(box, outline=ink, width=2)


def cross(draw, box, ink):
    draw.line(box, ink, 2)
    draw.line((box[0], box[3], box[2], box[1]), ink, 2)


@pytest.mark.parametrize(
    "look", [{}, {"paper": "#202428", "ink": "#d0d0d0"}, {"size": (3840, 2160)}], ids=str
)
def test_labels_are_read_apart_from_their_neighbours_borders_and_icons(reader, look):
    texts = [label.text for label in reader.read(toolbar(ring, **look))]
    assert sorted(texts) == ["Close", "File", "Home", "Options", "Save all pages"]


def test_icons_that_look_like_letters_change_nothing(reader):
    assert reader.read(toolbar(ring)) == reader.read(toolbar(cross))


@pytest.mark.parametrize("size", [(1, 1), (5000, 3), (3, 5000), (640, 360)])
def test_an_empty_image_of_any_shape_has_no_labels(reader, size):
    assert reader.read(Image.new("RGB", size, "white")) == []


def test_a_faint_screen_is_read_and_a_blurred_one_is_not(reader):
    faint = toolbar(ring, ink="#c0c0c0")
    assert "Save all pages" in [label.text for label in reader.read(faint)]
    assert reader.read(blurred(toolbar(ring), 12)) == []


def test_an_image_is_read_once_and_advice_on_answering_is_ignored(monkeypatch):
    read, sizes = LabelReader.read, []
    monkeypatch.setattr(
        LabelReader, "read", lambda *call: sizes.append(call[1].size) or read(*call)
    )
    backend, picture = load_card("ocr").create_backend(), images.encode(toolbar(ring))

    def ask(*instructions):
        prompts = [write_prompt(backend.card, each, picture.size) for each in instructions]
        return [reply.text for reply in ask_together(backend, picture, prompts)]

    home, absent = ask("go home", "the gear")
    assert ask('right of "File"', '"Home"\n\nFirst, look below it.') == [home, home]
    assert home.startswith("click(")
    assert absent == "NOT_FOUND"
    assert sizes == [picture.size]


def test_reading_is_silent_and_opens_no_connection():
    program = """
import os, sys
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and os._exit(3))
from PIL import Image, ImageDraw
from hitbox.models.backends.ocr.reading import LabelReader
image = Image.new("RGB", (200, 100), "white")
reader = LabelReader()
reader.read(image)
ImageDraw.Draw(image).text((20, 20), "Export", "black", font_size=20)
print(reader.read(image)[0].text, os.environ["ORT_DISABLE_TELEMETRY"])
"""
    output = subprocess.check_output(
        [sys.executable, "-c", program], stderr=subprocess.STDOUT, text=True, env=environment()
    )
    assert output == "Export 1\n"


def test_it_is_strong_on_words_and_weak_where_they_are_not_enough(tmp_path):
    options = "--limit=5", "--condition=swapped,masked", "--report-dir=run"
    result = hitbox("run", *options, cwd=tmp_path)
    assert result.code == 0, result.output
    results = rows(tmp_path / "run")

    def outcomes(condition, kind):
        def kind_of(row):
            if " icon" in row["instruction"]:
                return "icon"
            return "occlusion" if row["primitive"] == "occlusion" else "words"

        return {
            row["item"]: row["outcome"] == "hit"
            for row in results
            if (row["condition"], kind_of(row)) == (condition, kind)
        }

    def accuracy(condition, kind):
        hits = outcomes(condition, kind)
        return sum(hits.values()) / len(hits)

    assert accuracy("plain", "words") >= 0.85
    assert accuracy("plain", "icon") <= 0.25
    assert accuracy("plain", "occlusion") <= 0.5
    assert accuracy("masked", "words") <= 0.1
    assert outcomes("swapped", "words") == outcomes("plain", "words")


def test_real_screenshots(reference_data, tmp_path):
    dataset = reference_data / "real-screens"
    result = hitbox("run", f"--dataset={dataset}", "--report-dir=run", cwd=tmp_path)
    assert result.code == 0, result.output
    hits = Counter(
        tag for row in rows(tmp_path / "run") if row["outcome"] == "hit" for tag in row["tags"]
    )
    assert hits["ui_type:text"] >= 19
    assert hits["ui_type:icon"] == 0
