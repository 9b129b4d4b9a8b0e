"""Tests the annotation page: its sample, its source, and its use in a real browser."""

import json
from collections import Counter

import pytest
from msgspec.structs import replace

from hitbox.authoring.annotation.page import render_page, sample
from hitbox.cli import main
from hitbox.datasets.catalog import load_dataset
from support.browser import chromium_path
from support.command import hitbox, read_lines
from support.swatches import write_dataset

HOSTILE = "</script><img src=x onerror=alert(1)> 点击"


@pytest.fixture
def folder(tmp_path):
    return write_dataset(tmp_path / "squares", screens=6)


@pytest.fixture
def tab():
    playwright = pytest.importorskip("playwright.sync_api")
    path = chromium_path()
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path).new_page()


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
    tab.keyboard.type("Ada Bay\n")
    with tab.expect_download() as download:
        tab.keyboard.press("s")
    download.value.save_as(tmp_path / "ada.jsonl")
    assert set(requested) <= {"file", "data", "blob"}

    finished = hitbox("audit", folder, "--judgements", "ada.jsonl", "--clean=clean", cwd=tmp_path)
    assert finished.code == 0, finished.output
    assert {line["annotator"] for line in read_lines(tmp_path / "ada.jsonl")} == {"Ada Bay"}
    assert f"dropped {dropped}" in finished.output
    assert "33.3% (1/3) of those well formed" in finished.output
    assert f"not on {wrong}" in finished.output
    clean = load_dataset(str(tmp_path / "clean"))
    assert {item.id for item in clean.items} == {right, wrong, unsure}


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
    assert main(["annotate", str(folder), f"--out={page}", "--items=0"]) == 2
    page.write_text("mine")
    assert main(["annotate", str(folder), f"--out={page}"]) == 2
    assert page.read_text() == "mine"
