"""Bad input is refused in one sentence, before a browser starts."""

import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hitbox.authoring.capture.recipe import read_sources
from hitbox.cli import main
from hitbox.core.geometry import area, intersection, uncovered
from support.command import hitbox

RECIPES = sorted((Path(__file__).parents[2] / "recipes").glob("*.yaml"))
URL = "file:///page.html"
ITEM = f"pages:\n- url: {URL}\n  items:\n  - instruction: File it\n    target: .card\n"


def with_step(step):
    return f"pages: [{{url: '{URL}', steps: [{step}]}}]"


def with_item(item):
    return f"pages: [{{url: '{URL}', items: [{item}]}}]"


@pytest.mark.parametrize(
    ("recipe", "message"),
    [
        (
            f"pages: ['{URL}']\nviewpor: [800, 600]",
            "unknown key 'viewpor': did you mean 'viewport'?",
        ),
        (
            f"pages: [{{url: '{URL}', step: []}}]",
            "page 1: unknown key 'step': did you mean 'steps'?",
        ),
        (with_step("clik: a"), "page 1, step 1: unknown key 'clik': did you mean 'click'?"),
        (with_step("{click: a, hover: b}"), "needs exactly one of click"),
        (f"pages:\n- url: {URL}\n  steps:\n  - click: #save", "begins with # in quotes"),
        (with_step("{type: a}"), "give either `text` or `text_env`"),
        (with_step("{type: a, text_env: hunter2}"), "is not set"),
        (with_step("{click: a, text: hunter2}"), "`text` does not go with click"),
        (with_step("click"), "step 1 is not a set of keys"),
        ("pages: [example/hunter2]", "begin it with http://"),
        ("pages: ['http://127.0.0.1:hunter2/']", "bad host or port"),
        ("pages: []", "length >= 1"),
        ("", "is not a set of keys"),
        (f"pages: [{{url: '{URL}', name: ../up}}]", "cannot be a file's"),
        (f"pages: [{{url: '{URL}', name: a}}, {{url: '{URL}', name: A}}]", "2 pages are named 'a'"),
        (f"pages: [{{url: '{URL}', primitives: [oclusion]}}]", "did you mean 'occlusion'?"),
        (f"pages: ['{URL}']\nviewport: [9000, 9000]\npixel_ratio: 2", "over 80,000,000 pixels"),
        (with_item("{instruction: Save it}"), "item 1 needs a `target` selector or `absent: true`"),
        (with_item("{instruction: x, target: #a}"), "put the value of `target` in quotes"),
        (ITEM + "    to: #paid", "line 6: YAML takes # for the start of a comment"),
        (ITEM.replace(".card", ".list #first"), "put the value of `target` in quotes"),
        (ITEM.replace("File it", "File invoice #7"), "the value of `instruction` in quotes"),
        (ITEM + "hide: #clock", "put the value of `hide` in quotes"),
        (ITEM + "    action: hover", "unknown action 'hover': choose from click, drag."),
        (ITEM + "locale: japanese", "'japanese' is no locale: write it like en-US"),
        (with_item("{target: a}"), "instruction"),
        (with_item("{instruction: x, target: a, action: drag}"), "needs either `to` or `absent"),
        (with_item("{instruction: x, target: a, to: b, action: Click}"), "go with `action: drag`"),
        (with_item("{instruction: x, target: a, translates: gone}"), "no other item has the id"),
        (with_item("{instruction: x, target: a, id: b, translates: b}"), "no other item has"),
        (with_item("{instruction: x, target: a}, {instruction: x, target: b}"), "asks 'x' 2 times"),
        (
            with_item("&a {instruction: x, target: a, id: 1}, {<<: *a, instruction: y}"),
            "2 items have the id '1'",
        ),
        (f"pages: [{{url: '{URL}', command: geany}}]", "either a `url` or a `command`"),
        ("pages: [{command: geany}]\ndevice: Pixel 7", "`device` works on web pages alone"),
        ("pages: [{command: geany, steps: [click: nth=x]}]", "no selector for a program"),
        (f"pages: ['{URL}']\ncolor_scheme: black", "color_scheme"),
        (f"pages: ['{URL}']\npixel_ratio: .nan", "pixel_ratio"),
        (f"pages: ['{URL}']\nlogin: gone.json", "gone.json cannot be read"),
    ],
)
def test_a_bad_recipe_is_refused(tmp_path, monkeypatch, capsys, recipe, message):
    monkeypatch.chdir(tmp_path)
    Path("recipe.yaml").write_text(recipe)
    assert main(["capture", "recipe.yaml"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert "hunter2" not in line


def test_words_that_yaml_would_take_for_numbers_or_truth_stay_as_typed(tmp_path):
    text = """locale: no
pages:
- command: [viewer, 1.10]
  env: {DEBUG: true}
  steps: [{type: Off, text: 0123, secret: no}, press: 1]
  items: [{Instruction: Yes, target: 12:30, id: 010, absent: no}]
"""
    (file := tmp_path / "recipe.yaml").write_text(text, "utf-8-sig", newline="\r\n")
    ((_, recipe),) = read_sources([str(file)], {})
    (page,) = recipe.pages
    (item,), (typing, press) = page.items, page.steps
    assert (recipe.locale, page.command, page.env) == ("no", ("viewer", "1.10"), {"DEBUG": "true"})
    assert (typing.type, typing.text, typing.secret, press.press) == ("Off", "0123", False, "1")
    assert (item.instruction, item.target, item.id, item.absent) == ("Yes", "12:30", "010", False)


def test_a_recipe_may_be_typed_loosely_and_options_override_it(tmp_path):
    path = tmp_path / "recipe.yaml"
    text = (
        f"Pixel Ratio: '2'\r\nviewport: [500, 500]\r\nlogin:\r\n\r\nPages:\r\n- URL: ' {URL}'\r\n"
    )
    path.write_bytes(text.encode("utf-8-sig"))
    ((_, recipe),) = read_sources([str(path)], {"viewport": ["800", "600"]})
    assert (recipe.pixel_ratio, recipe.viewport, recipe.pages[0].url) == (2, (800, 600), URL)


def test_comments_lone_values_and_letter_case_are_taken_as_meant(tmp_path):
    text = ITEM.replace("File it", "File it # by hand").replace(".card", ".card  #the first")
    text += "    to: #below\n      '.tray #paid' #quoted\n  primitives: Containment\n"
    (path := tmp_path / "recipe.yaml").write_text(
        text + "hide: .avatar\nviewport: 800x600\nlocale: ZH_hans_cn"
    )
    ((_, recipe),) = read_sources([str(path)], {})
    (item,) = (page := recipe.pages[0]).items
    assert (item.instruction, item.target, item.to) == ("File it", ".card", ".tray #paid")
    assert (recipe.hide, page.primitives) == ((".avatar",), ("containment",))
    assert (recipe.viewport, recipe.locale) == ((800, 600), "zh-Hans-CN")


def test_a_folder_in_use_is_left_alone(tmp_path, capsys):
    (tmp_path / "mine.txt").write_text("mine")
    assert main(["capture", URL, f"--out={tmp_path}"]) == 2
    assert "name a new" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["mine.txt"]


def test_without_the_extra_it_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "playwright", None)
    assert main(["capture", URL]) == 2
    assert "pip install '.[capture]'" in capsys.readouterr().err


def test_without_a_browser_it_says_how_to_get_one(tmp_path):
    nowhere = {"PATH": str(tmp_path), "PLAYWRIGHT_BROWSERS_PATH": str(tmp_path)}
    finished = hitbox("capture", URL, cwd=tmp_path, env=nowhere)
    assert finished.code == 2
    (line,) = finished.output.splitlines()
    assert "playwright install chromium" in line


def test_the_recipes_of_apps_load_and_stay_on_loopback(monkeypatch):
    monkeypatch.setenv("APPS_PASSWORD", "unused")
    recipes = [recipe for _, recipe in read_sources(list(map(str, RECIPES)), {})]
    assert len(recipes) >= 5
    for recipe in recipes:
        assert recipe.isolate
        assert all(page.url.startswith("http://127.0.0.1:") for page in recipe.pages)


sides = st.lists(st.integers(0, 30), min_size=2, max_size=2, unique=True).map(sorted)
boxes = st.tuples(sides, sides).map(lambda xy: (xy[0][0], xy[1][0], xy[0][1], xy[1][1]))


@given(boxes, st.lists(boxes, max_size=4))
def test_the_uncovered_part_is_inside_and_clear_of_every_cover(box, covers):
    part = uncovered(box, covers)
    hidden = [area(shared) for cover in covers if (shared := intersection(box, cover))]
    if part:
        assert intersection(part, box) == part
        assert not any(intersection(part, cover) for cover in covers)
    if len(hidden) <= 1:
        assert (area(part) if part else 0) >= (area(box) - sum(hidden)) / 4
