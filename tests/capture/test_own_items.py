"""Tests a recipe's own instructions, direct items, and phones, languages and themes."""

import json
import re

import numpy as np
import pytest
from PIL import Image

from hitbox.authoring.capture.browser import open_browser, open_page
from hitbox.authoring.capture.own_items import own_item
from hitbox.authoring.capture.pages import Page, PageItem, Recipe
from hitbox.authoring.capture.screenshots import shoot
from hitbox.authoring.capture.secrets import Secrets
from hitbox.cli import main
from hitbox.core.actions import Target
from hitbox.core.errors import UsageError
from hitbox.datasets.catalog import load_dataset
from hitbox.datasets.reading import IdMaker
from support.site import Site

RED, GREEN, BLUE = (200, 0, 0), (0, 200, 0), (0, 0, 200)
BILLING = """<style>button { border: 0; padding: 8px } p { margin: GAPpx }</style>
<p>Invoice 1 <button class="delete" aria-label="Delete invoice 1">TRASH</button></p>
<p>Invoice 2 <button class="delete" aria-label="Delete invoice 2"
    style="background: rgb(200, 0, 0)">TRASH</button></p>
<p><button style="background: rgb(0, 200, 0)"><span>Pay</span></button>
<button title="Print the list" style="background: rgb(0, 0, 200)">
  <svg width="16" height="16"><circle cx="8" cy="8" r="6" fill="white"/></svg></button>
<button hidden>Pay</button></p>
""".replace("TRASH", '<svg width="16" height="16"><rect width="16" height="16"/></svg>')
ITEMS = [
    {"instruction": "Delete the second invoice", "target": ".delete >> nth=1"},
    {"instruction": "Settle the bill", "target": "text=Pay"},
    {"instruction": "Export as PDF", "absent": True, "target": "text=Export"},
    {"instruction": "Throw the payment away", "target": "text=Pay", "to": ".delete >> nth=1"},
]


def captured(folder, **recipe):
    folder.mkdir()
    (folder / "recipe.yaml").write_text(json.dumps(recipe))
    assert main(["capture", str(folder / "recipe.yaml"), f"--out={folder / 'out'}"]) == 0
    return load_dataset(str(folder / "out"))


def drawn(dataset, item, colour):
    image = np.asarray(Image.open(dataset.root / item.screenshot).convert("RGB"))
    ys, xs = np.nonzero((image == colour).all(axis=2))
    return pytest.approx((xs.min(), ys.min(), xs.max() + 1, ys.max() + 1), abs=2)


def test_own_items_follow_the_layout_and_keep_their_ids(chromium, tmp_path):
    pages = {"/a": BILLING.replace("GAP", "8"), "/b": BILLING.replace("GAP", "40")}
    with Site(pages) as site:
        old, new = (
            captured(tmp_path / name, pages=[{"url": f"{site.url}/{name}", "items": ITEMS}])
            for name in "ab"
        )
    assert [item.id for item in old.items] == [item.id for item in new.items]
    assert old.items[0].target != new.items[0].target
    for dataset in (old, new):
        delete, pay, export, throw, *direct = dataset.items
        assert delete.target == drawn(dataset, delete, RED)
        assert pay.target == drawn(dataset, pay, GREEN)  # the whole button, not its word
        assert ("ui_type:icon" in delete.tags, "ui_type:text" in pay.tags) == (True, True)
        assert (export.target, dataset.offer_refusal) == (None, True)
        assert (throw.action, throw.target, throw.to) == ("drag", pay.target, delete.target)
        by_name = {item.instruction.split('"')[1]: item for item in direct}
        assert by_name["Print the list"].target == drawn(dataset, delete, BLUE)
        assert by_name["Pay"].target == pay.target
    assert main(["audit", str(new.root)]) == 0


def test_a_selector_that_does_not_mean_one_thing_in_sight_says_why(chromium):
    html = """<button>Twin</button><button>Twin</button><p><button id="under">Under</button></p>
        <div style="position: fixed; top: 30px; width: 99px; height: 70px; background: red"></div>
        <button id="far" style="margin-top: 3000px">Far</button><i id="unseen" hidden>x</i>
        <button id="edge" style="position: fixed; bottom: -25px; height: 30px">Edge</button>
        <iframe srcdoc="<button id=framed>Far too</button>"></iframe>"""
    cases = [
        ({"target": "#gone"}, "matches nothing"),
        ({"target": "#unseen"}, "matches nothing that is shown"),
        ({"target": "text=Twin"}, "matches several things (2), at ("),
        ({"target": "#under"}, "is covered"),
        ({"target": "#far"}, "is out of view"),
        ({"target": "nth=0"}, "matches nothing"),
        ({"target": "text=Twin >> nth=0", "to": "button >> nth=0"}, "onto itself"),
        ({"target": "#framed"}, "is out of view"),
        ({"target": "#edge"}, "is out of view"),
        ({"target": "text=Twin", "absent": True}, "is marked absent, but"),
    ]
    items = tuple(PageItem(instruction="Do it", **keys) for keys, _ in cases)
    with Site({"/": html}) as site:
        recipe = Recipe(pages=(page := Page(url=site.url, items=items),))
        with open_browser(recipe, "recipe") as browser, browser.new_page() as tab:
            open_page(tab, page, Secrets(), "page 1")
            shot = shoot(tab, recipe, page, Secrets(), "page 1")
    for item, (_, message) in zip(items, cases, strict=True):
        with pytest.raises(UsageError, match=re.escape(message)):
            own_item(item, shot, "page.png", IdMaker(), "item")


def test_a_target_is_all_that_takes_the_click_and_no_more(chromium, tmp_path):
    svg = '<svg width="60" height="60" style="background: rgb(200, 0, 1); vertical-align: top"/>'
    html = f"""<style>button, div, label {{ border: 0; padding: 15px; display: inline-block }}
        </style>
        <p style="position: fixed; inset: 0 0 auto; margin: 0; height: 16px; background: navy"></p>
        <button id="top" style="height: 60px; background: rgb(200, 0, 0)">Under a header</button>
        <br><a href="#">{svg}</a>
        <button style="background: rgb(200, 0, 2)"><span>Inbox</span> <b>3</b></button>
        <div style="cursor: pointer; background: rgb(200, 0, 3)"><span>Send</span></div>
        <input id="agree" type="checkbox" hidden>
        <label for="agree" style="background: rgb(200, 0, 4)">Agree</label>
        <button><img class="avatar" alt="Jane Doe" width="20" height="20"></button>
        <p style="position: fixed; left: 0; top: 300px; margin: 0; font: 20px/20px monospace">
        Please read the <a id="terms" href="#">terms<br>of use</a> before you go on</p>"""
    selectors = ["#top", "a svg", "text=Inbox", "text=Send", "#agree", "#terms"]
    items = [{"instruction": f"Use {each}", "target": each} for each in selectors]
    with Site({"/": html}) as site:
        pages = [{"url": site.url, "items": items}]
        dataset = captured(tmp_path / "page", pages=pages, hide=[".avatar"], pairs=0, direct=0)
    *boxes, terms = dataset.items
    for blue, item in enumerate(boxes):
        assert item.target == drawn(dataset, item, (200, 0, blue)), item.instruction
    clicks = [(220, 310), (30, 330), (30, 310), (220, 330)]
    assert list(map(Target.of(terms).holds, clicks)) == [True, True, False, False]
    assert "Jane" not in (dataset.root / "scenes.jsonl").read_text()


def test_nth_counts_through_the_frames_in_the_order_of_the_page(chromium, tmp_path):
    def row(blue):
        return f"<p><button style='border: 0; background: rgb(200, 0, {blue})'>Go</button></p>"

    def frame(html, attributes=""):
        return f'<iframe {attributes} height="120" srcdoc="{html}"></iframe>'

    html = frame(row(9), "hidden") + row(0) + frame(row(1) + row(2)) + frame(row(3)) + row(4)
    selectors = ["button >> nth=0", "text=Go>>nth=1", "p >> nth=2 >> button", "button >> nth=-2"]
    selectors.append('button:not([title=">> nth=0 >>"]) >> nth=4')
    items = [{"instruction": f"Use {each}", "target": each} for each in selectors]
    items.append({"instruction": "Use a sixth", "target": "button >> nth=5", "absent": True})
    with Site({"/": html}) as site:
        pages = [{"url": site.url, "items": items}]
        dataset = captured(tmp_path / "page", pages=pages, pairs=0, direct=0)
    assert len(dataset.items) == 6
    for blue, item in enumerate(dataset.items[:5]):
        assert item.target == drawn(dataset, item, (200, 0, blue)), item.instruction


def test_a_hidden_row_does_not_shift_nth_unseen(chromium, tmp_path, capsys):
    items = [
        {"instruction": "Go", "target": f"a >> {way}nth=1"} for way in ("visible=true >> ", "")
    ]
    items[0]["instruction"] = "Go on"
    with Site({"/": "<a hidden>Template</a> <a>First</a> <a>Second</a>"}) as site:
        recipe = {"pages": [{"url": site.url, "items": items}]}
        (file := tmp_path / "recipe.yaml").write_text(json.dumps(recipe))
        assert main(["capture", str(file), f"--out={tmp_path / 'out'}"]) == 2
    assert "page 1: 'a >> nth=1' counts hidden elements too" in capsys.readouterr().err


def test_what_lies_behind_a_modal_dialog_is_covered(chromium, tmp_path, capsys):
    html = "<button>Back</button><dialog id=d><button>Yes</button></dialog><script>d.showModal()"
    items = [{"instruction": name, "target": f"text={name}"} for name in ("Yes", "Back")]
    with Site({"/": html + "</script>"}) as site:
        recipe = {"pages": [{"url": site.url, "items": items}]}
        (file := tmp_path / "recipe.yaml").write_text(json.dumps(recipe))
        assert main(["capture", str(file), f"--out={tmp_path / 'out'}"]) == 2
    assert "item 2: 'text=Back' is covered" in capsys.readouterr().err


def test_a_phone_in_another_language_and_theme(chromium, tmp_path):
    def fitted(request):
        meta = '<meta name="viewport" content="width=device-width">'
        dark = "<style>@media (prefers-color-scheme: dark) { html { background: #123 } }</style>"
        language = f"<button>{request.headers['Accept-Language']}</button>"
        return meta + dark + language + BILLING.replace("GAP", "8")

    # A phone shrinks the second page, which does not say how wide it is.
    served = {"/fitted": fitted, "/shrunk": BILLING.replace("GAP", "90")}
    served["/wide"] = f'<html dir="rtl"><div dir="ltr" style="width: 1500px">{served["/shrunk"]}'
    with Site(served) as site:
        items = [{**ITEMS[0], "tags": ["language:en"]}]
        pages = [{"url": site.url + path, "items": items} for path in served]
        keys = {"device": "iphone 13", "locale": "ja_JP", "color_scheme": "Dark"}
        dataset = captured(tmp_path / "phone", pages=pages, **keys)
    own = [item for item in dataset.items if "instruction:own" in item.tags]
    for item in own:
        assert item.size == pytest.approx((1170, 1992), abs=1)
        assert item.target == drawn(dataset, item, RED)
        assert {"language:ja", "language:en", "theme:dark"} - {*item.tags} == {"language:ja"}
    assert len(own) == 3
    assert "language:ja" in dataset.items[-1].tags
    assert "ja-JP" in {element.label for element in dataset.scenes["page-1.png"].elements}
    assert Image.open(dataset.root / "page-1.png").getpixel((1100, 1900)) == (17, 34, 51)
