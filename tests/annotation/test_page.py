"""Tests the annotation page: its sample, its source, and its use in a real browser."""

import json
from collections import Counter

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from hitbox.authoring.annotation.page import render_page, sample
from hitbox.cli import main
from hitbox.datasets.catalog import load_dataset
from support.browser import download, page_browser
from support.command import hitbox, read_lines
from support.swatches import write_dataset

HOSTILE = "</script><img src=x onerror=alert(1)> 点击"


@pytest.fixture
def folder(tmp_path):
    return write_dataset(tmp_path / "squares", screens=6)


@pytest.fixture(scope="module")
def browser():
    with page_browser() as launched:
        yield launched


@pytest.fixture
def tab(browser):
    with browser.new_context() as context:
        faults = []
        context.on("weberror", lambda each: faults.append(each.error))
        yield context.new_page()
    assert not faults


def page_of(dataset, items):
    file = dataset.root / "judge.html"
    file.write_text(render_page(dataset, items), "utf-8")
    return file.as_uri()


@pytest.fixture
def address(folder):
    dataset = load_dataset(str(folder))
    return page_of(dataset, dataset.items[:6])


def name_as(tab, name):
    tab.bring_to_front()
    tab.fill("#name", name)
    tab.keyboard.press("Enter")


def saved_by(tab, key):
    _, text = download(tab, lambda: tab.keyboard.press(key))
    return [(line["annotator"], line["valid"]) for line in map(json.loads, text.splitlines())]


def key_of_box(tab, wanted, size):
    """Chooses as a person would, by where each box is drawn on the picture."""
    picture = tab.locator("#screenshot").bounding_box()
    scale = size[0] / picture["width"]
    for key in "ab":
        box = tab.locator(f"#box-{key}").bounding_box()
        x, y = (box["x"] - picture["x"]) * scale, (box["y"] - picture["y"]) * scale
        drawn = (x, y, x + box["width"] * scale, y + box["height"] * scale)
        if drawn == pytest.approx(wanted, abs=1):
            return key
    raise AssertionError(f"no box is drawn at {wanted}")


def test_a_person_judges_by_keyboard_and_audit_reads_the_file(folder, tmp_path, tab):
    records = read_lines(folder / "items.jsonl")
    for record in records:
        record["instruction"] = f"{record['id']} {HOSTILE}"
    (folder / "items.jsonl").write_text("\n".join(map(json.dumps, records)))
    items = {item.instruction: item for item in load_dataset(str(folder)).items}
    assert hitbox("annotate", folder, "--items=4", "--out=page.html", cwd=tmp_path).code == 0
    requested = []
    tab.on("request", lambda request: requested.append(request.url.partition(":")[0]))
    tab.goto((tmp_path / "page.html").as_uri())

    def judge(well_formed, box):
        item = items[tab.inner_text("#instruction")]
        assert tab.locator("#box-a").is_hidden()
        tab.keyboard.press(well_formed)
        tab.keyboard.press(key_of_box(tab, getattr(item, box), item.size) if box else "c")
        return item.id

    tab.keyboard.press("a")  # too early: it must not count
    right = judge("y", "target")
    wrong = judge("Y", "distractor")
    tab.reload()
    assert tab.inner_text("#progress") == "Item 3 of 4, 2 judged"
    unsure = judge("y", None)
    dropped = judge("y", "target")
    tab.keyboard.press("n")  # a change of mind
    tab.keyboard.press("s")
    assert "Type your name" in tab.inner_text("#notice")
    tab.keyboard.type("Ada Bay")
    assert "press Enter to save" in tab.inner_text("#notice")
    _, text = download(tab, lambda: tab.keyboard.press("Enter"))
    (tmp_path / "ada.jsonl").write_text(text, "utf-8")
    assert set(requested) <= {"file", "data", "blob"}

    finished = hitbox("audit", folder, "--judgements", "ada.jsonl", "--clean=clean", cwd=tmp_path)
    assert finished.code == 0, finished.output
    assert {line["annotator"] for line in read_lines(tmp_path / "ada.jsonl")} == {"Ada Bay"}
    assert f"dropped {dropped}" in finished.output
    assert "33.3% (1/3) of those well formed" in finished.output
    assert f"not on {wrong}" in finished.output
    clean = load_dataset(str(tmp_path / "clean"))
    assert {item.id for item in clean.items} == {right, wrong, unsure}


def test_two_tabs_and_two_judges_lose_no_answer(tab, address):
    tab.goto(address)
    tab.keyboard.type("ya")
    name_as(tab, "Ada")
    other = tab.context.new_page()
    other.goto(address)
    other.keyboard.type("yanb")
    expect(tab.locator("#progress")).to_have_text("Item 4 of 6, 3 judged")
    tab.keyboard.press("ArrowLeft")
    other.reload()
    expect(other.locator("#progress")).to_have_text("Item 3 of 6, 3 judged")

    name_as(other, "Ben")
    expect(other.locator("#progress")).to_have_text("Item 1 of 6, 0 judged")
    other.keyboard.type("nc")
    tab.reload()
    assert saved_by(tab, "s") == [("Ada", True), ("Ada", True), ("Ada", False)]
    assert saved_by(other, "s") == [("Ben", False)]
    name_as(other, " ada ")
    expect(other.locator("#progress")).to_contain_text("3 judged")


def test_answers_that_an_earlier_page_stored_stay_with_their_judge(tab, address):
    tab.goto(address)
    key = json.loads(tab.text_content("#study"))["key"]
    stored = {"name": "", "index": 1, "answers": [{"wellFormed": "n", "box": "a"}, *[{}] * 5]}
    entry = [f"hitbox-judgements-{key}", json.dumps(stored)]
    tab.evaluate("entry => localStorage.setItem(...entry)", entry)
    tab.reload()
    name_as(tab, "Ben")
    tab.get_by_role("button", name="They are not mine").click()
    expect(tab.locator("#progress")).to_contain_text("0 judged")
    name_as(tab, "")
    name_as(tab, "Adda")
    name_as(tab, "Ada")
    tab.get_by_role("button", name="I only corrected my name").click()
    assert saved_by(tab, "s") == [("Ada", False)]


def test_a_browser_that_stores_nothing_says_so_and_still_saves(tab, address):
    tab.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    tab.goto(address)
    tab.keyboard.type("yanb")
    expect(tab.locator("#notice")).to_contain_text("keeps nothing")
    name_as(tab, "Ada")
    assert saved_by(tab, "s") == [("Ada", True), ("Ada", False)]


def test_boxes_keep_their_letters_stay_in_the_zoom_and_can_be_clicked(tab, folder):
    dataset = load_dataset(str(folder))
    pairs = [
        ((560, 380, 600, 386), (540, 388, 600, 394)),
        ((500, 300, 540, 306), (440, 308, 480, 314)),
        ((0, 0, 20, 20), (620, 380, 640, 400)),
    ]
    items = [
        replace(item, target=target, distractor=distractor)
        for item, (target, distractor) in zip(dataset.items, pairs, strict=False)
    ]
    tab.goto(page_of(dataset, items))
    tab.keyboard.press("z")
    for judged in range(1, 4):
        tab.keyboard.press("y")
        for own, other in ("ab", "ba"):
            letter = tab.locator(f"#box-{own} span")
            expect(letter).to_be_in_viewport(ratio=0.99)
            at, row = letter.bounding_box(), tab.locator(f"#box-{other}").bounding_box()
            assert at["y"] >= row["y"] + row["height"] or at["y"] + at["height"] <= row["y"]
        tab.click("#box-b")
        expect(tab.locator("#progress")).to_contain_text(f"{judged} judged")


def test_the_keyboard_moves_a_zoomed_view_and_stays_on_the_item(tab, address):
    tab.goto(address)
    for key in ("z", "Shift+ArrowRight", "Shift+ArrowDown"):
        tab.keyboard.press(key)
    assert min(tab.locator("#pane").evaluate("pane => [pane.scrollLeft, pane.scrollTop]")) > 100
    assert tab.inner_text("#progress") == "Item 1 of 6, 0 judged"


def test_the_source_is_the_same_if_every_answer_is_reversed(folder):
    dataset = load_dataset(str(folder))
    page = render_page(dataset, sample(dataset, 24, seed=0))
    dataset = load_dataset(str(folder))
    dataset.items = [replace(i, target=i.distractor, distractor=i.target) for i in dataset.items]
    assert render_page(dataset, sample(dataset, 24, seed=0)) == page


def test_the_sample_is_whole_pairs_evenly_from_each_primitive_with_twins_apart(folder):
    dataset = load_dataset(str(folder))
    dataset.items = [i for i in dataset.items if i.primitive == "proximity" or i.pair < "2"]
    chosen = sample(dataset, 7, seed=0)
    assert Counter(item.primitive for item in chosen) == {"containment": 4, "proximity": 4}
    assert [item.pair for item in chosen[:4]] == [item.pair for item in chosen[4:]]
    assert chosen == sample(dataset, 7, seed=0) != sample(dataset, 7, seed=1)
    assert len(sample(dataset, 1000, seed=0)) == len(dataset.items)


def test_bad_usage_is_refused(folder, tmp_path, capsys):
    page = tmp_path / "page.html"
    single = write_dataset(tmp_path / "single", colours=1)
    assert main(["annotate", str(single), f"--out={page}"]) == 2
    assert "has a distractor" in capsys.readouterr().err
    for dataset, is_offered in ((single, False), (folder, True)):
        main(["audit", str(dataset)])
        assert ("hitbox annotate" in capsys.readouterr().out) == is_offered
    assert main(["annotate", str(folder), f"--out={page}", "--items=0"]) == 2
    page.write_text("mine")
    assert main(["annotate", str(folder), f"--out={page}"]) == 2
    assert page.read_text() == "mine"
