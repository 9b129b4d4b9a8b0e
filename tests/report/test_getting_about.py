"""Links, keys, Back and saved files, all on one report of two models and two datasets."""

import csv
import re
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from hitbox.core.geometry import area, centre
from support.browser import download
from support.simulation import answer, answers, benchmark, publish, right, run_of, singles, wrong

ITEMS = [
    replace(
        item,
        source=("real", "synthetic")[index // 4 % 2],
        tags=(f"group:{('CAD', 'Dev', 'OS')[index % 3]}", f"ui_type:{('icon', 'text')[index % 2]}"),
    )
    for index, item in enumerate(benchmark(screens=24, primitives=["containment", "proximity"]))
]
REAL = [item for item in ITEMS if (item.primitive, item.source) == ("containment", "real")]
LANDINGS = {"target": REAL[:2], "neither": REAL[2:6], "invalid": REAL[6:9], "distractor": REAL[9:]}


def clicks(item):
    if item in LANDINGS["neither"]:
        return wrong(item)
    if item in LANDINGS["distractor"]:
        return centre(item.distractor)
    return None if item in LANDINGS["invalid"] else right(item)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    rows = answers(ITEMS, clicks, model="a/b") + answers(ITEMS, right, model="a-b")
    rows += answers(ITEMS, right, model="a/b", condition="blur")
    rows += answers(ITEMS, right, model="a/b", condition="jpeg")
    for model in ("a/b", "a-b"):
        rows += [
            answer(item, right(item), model, "other", reply=f"{model} said w{item.id}\n" * 30)
            for item in singles(2)
        ]
    publish(run_of(rows, folder))
    return folder


@pytest.fixture(scope="module")
def shared(browser, folder):
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.goto(f"{folder.as_uri()}/report.html")
    yield page
    assert not faults


@pytest.fixture
def go(shared):
    def follow(link, size=(1400, 900)):
        shared.set_viewport_size({"width": size[0], "height": size[1]})
        shared.evaluate(
            """link => location.hash === link || new Promise(done => {
                addEventListener("hashchange", () => done());
                location.hash = link;
            })""",
            link,
        )
        return shared

    return follow


def figure(page, title):
    heading = page.get_by_role("heading", name=title, exact=True)
    return page.locator("main:visible figure").filter(has=heading).first


def point_at(page, title, marks, says):
    """Moves the mouse to a mark of a chart, as a person does before a click."""
    chart = figure(page, title).locator(".chart")
    chart.scroll_into_view_if_needed()
    width = chart.evaluate("chart => chart.clientWidth")  # the last test may have had another
    expect(chart).to_have_attribute("data-drawn", f"{width}px light")
    mark = chart.locator(marks).first
    mark.scroll_into_view_if_needed()
    box = mark.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=2)
    expect(chart.locator(".hovertext")).to_contain_text(says)


def click(page):
    page.mouse.down()
    page.mouse.up()


def expect_items(page, items):
    expect(page.locator("#position")).to_have_text(f"1 of {len(items)}")
    expect(page.locator("#list small")).to_have_text([item.id for item in items])


def test_each_part_of_a_bar_opens_its_own_items_and_back_keeps_the_place(go):
    page = go("#summary")
    for series, place in enumerate(("target", "distractor", "neither", "invalid"), start=1):
        marks = f".trace:nth-child({series}) .point"
        point_at(page, "Where the clicks landed", marks, f"containment, real, {place}")
        top = page.evaluate("scrollY")
        click(page)
        expect_items(page, LANDINGS[place])
        page.go_back()
        expect(page.locator(".verdict")).to_be_visible()
        assert page.evaluate("scrollY") == top > 0

    point_at(page, "Accuracy by group", ".trace:nth-child(2) .point", "CAD, icon")
    click(page)
    expect_items(page, [item for item in ITEMS if item.tags == ("group:CAD", "ui_type:icon")])


@pytest.mark.parametrize("held_ms", [None, 50])
def test_a_click_just_after_a_move_opens_the_mark_under_the_mouse(go, held_ms):
    page, title = go("#summary"), "Where the clicks landed"
    point_at(page, title, ".trace:nth-child(1) .point", "containment, real, target")
    # The page makes the events itself, since they must be within Plotly's 50 ms of each other.
    figure(page, title).locator(".chart").evaluate(
        """async (chart, held) => {
            const send = (type, series) => {
                const mark = chart.querySelector(`.trace:nth-child(${series}) .point`);
                const { x, y, width, height } = mark.getBoundingClientRect();
                const at = { clientX: x + width / 2, clientY: y + height / 2, bubbles: true };
                chart.querySelector(".nsewdrag").dispatchEvent(new MouseEvent(type, at));
            };
            send("mousemove", 1);
            send("mousemove", 2);
            send("mousedown", 2);
            if (held) await new Promise((done) => setTimeout(done, held));
            send("mouseup", 2);
        }""",
        held_ms,
    )
    expect(page).to_have_url(re.compile("landing=distractor"))
    expect_items(page, LANDINGS["distractor"])


def test_a_tap_opens_a_mark_with_no_move_before_it(browser, folder):
    with browser.new_context(has_touch=True) as phone:
        page = phone.new_page()
        page.goto(f"{folder.as_uri()}/report.html")
        chart = figure(page, "Where the clicks landed").locator(".chart")
        chart.scroll_into_view_if_needed()
        chart.locator(".trace:nth-child(2) .point").first.tap(force=True)
        expect_items(page, LANDINGS["distractor"])


def test_decorated_rows_and_cells_have_links(go):
    page = go("#summary")
    figure(page, "Pair consistency").get_by_role("link", name="containment *").click()
    expect_items(page, REAL)
    go("#summary").get_by_role("link", name="blur (blurred)").click()
    expect(page.get_by_label("Condition", exact=True)).to_have_value("blur")
    figure(go("#summary"), "Changes that should not matter").get_by_role("link").last.click()
    expect(page.locator("#position")).to_have_text(f"1 of {len(REAL) - 2}")

    title = "Accuracy by model and primitive, real items"
    cell = ".heatmap-label:has-text('8%')"
    point_at(go("#leaderboard"), title, cell, "a/b, containment: 8.3%, n = 24")
    click(page)
    expect_items(page, REAL)
    expect(page.get_by_label("Model")).to_have_value("a/b")


def test_each_target_size_and_each_slice_of_a_condition_opens_its_items(go):
    sizes = figure(go("#summary"), "Accuracy by target size").locator("tbody tr")
    rows = sizes.evaluate_all(
        "rows => rows.map(row => [row.querySelector('a').hash, +row.cells[1].textContent])"
    )
    by_size = sorted(ITEMS, key=lambda item: area(item.target))
    assert len(rows) == 4
    for link, n in rows:
        own, by_size = by_size[:n], by_size[n:]
        expect_items(go(link), [item for item in ITEMS if item in own])
    assert not by_size
    page = go("#summary")
    point_at(page, "Accuracy by target size", ".point", "n = ")
    click(page)
    expect(page.get_by_label("Size")).to_have_value("q1")

    table = go("#summary").locator("figure[data-name='jpeg against plain, on d']")
    go(table.locator("a", has_text="source:real").get_attribute("href"))
    expect(page.locator("#position")).to_have_text("1 of 48")
    expect(page.get_by_label("Condition", exact=True)).to_have_value("jpeg")


def test_no_cell_links_to_nothing_and_a_filter_that_finds_nothing_shows(go):
    cells = go("#summary").locator("td a").all_text_contents()
    assert not {"0", "-", "not checked"} & set(cells)
    expect(go("#clicks?flip=lost").get_by_label("Flip")).to_be_visible()
    expect(go("#clicks?type=D").get_by_label("Error type")).to_have_value("D")


def test_a_key_that_overtakes_a_link_acts_on_the_new_list(go):
    page = go("#clicks?condition=plain")
    page.evaluate(
        """() => {
            location.hash = "clicks?landing=invalid";
            for (const key of "jj")
                document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        }"""
    )
    expect(page.locator("#position")).to_have_text("3 of 3")


def test_tags_add_up_and_search_covers_screenshots_and_replies(go):
    page = go("#clicks?condition=plain&dataset=d")
    for tag, left in (("group:CAD", 32), ("ui_type:icon", 16), ("group:Dev", 32)):
        page.get_by_label("Tag").select_option(tag)
        expect(page.locator("#position")).to_have_text(f"1 of {left}")
    page.get_by_role("link", name="Remove ui_type:icon").click()
    expect(page.locator("#position")).to_have_text("1 of 64")

    expect_items(go("#clicks?q=23.PNG&dataset=d&condition=plain"), ITEMS[-4:])
    expect(go("#clicks?q=witem-1").locator("#list small")).to_have_text(["other · item-1"])
    expect(go("#clicks?q=cannot&model=a-b").locator("#position")).to_have_text("– of 0")


def test_filters_outlast_a_twin_and_another_tab(go):
    page = go("#clicks?landing=invalid&dataset=d")
    page.keyboard.type("jj")
    expect(page.locator("#position")).to_have_text("3 of 3")
    page.locator(".twin header a").click()
    expect(page.locator(".chosen header a")).to_have_text(REAL[9].id)
    page.get_by_role("link", name="Setup").click()
    page.get_by_role("link", name="Clicks").click()
    expect(page.get_by_label("Landed on")).to_have_value("invalid")
    page.keyboard.press("k")
    expect(page.locator("#position")).to_have_text("2 of 3")


@pytest.mark.parametrize("width", [400, 801, 1113, 1125, 1400])
def test_the_chosen_item_is_never_below_its_twin(go, width):
    page = go(f"#clicks?item={ITEMS[1].id}", (width, 800))
    chosen, twin = (page.locator(f".case.{each}").bounding_box() for each in ("chosen", "twin"))
    assert chosen["y"] <= twin["y"]


def test_the_keyboard_passes_the_list_and_scrolls_the_item(go):
    page = go("#clicks?condition=plain", (1000, 500))
    page.get_by_role("link", name="Clear").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#position")).to_have_text("2 of 98")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Previous item")).to_be_focused()
    page.keyboard.press("End")
    expect(page.locator(".about")).to_be_in_viewport()
    page.wait_for_function(
        "pane => pane.scrollTop + pane.clientHeight >= pane.scrollHeight - 1",
        arg=page.query_selector("#detail"),
    )
    page.keyboard.press("j")
    expect(page.locator(".conditions")).to_be_in_viewport()
    expect(page.locator("#detail")).to_be_focused()


def test_a_saved_file_says_what_it_shows_under_a_name_of_its_own(go):
    def saved(button):
        return download(page, button.click)

    page = go("#summary")
    groups = page.locator("figure[data-name='Accuracy by group']")
    (name, table), (other_name, _) = map(saved, groups.get_by_text("CSV").all())
    assert (name, other_name) == ("a-b-d-by-group.csv", "a-b-d-by-group_2.csv")
    last = list(csv.DictReader(table.splitlines()))[-1]
    assert [last[key] for key in ("n", "table", "model", "dataset")] == [
        "-",
        "By group",
        "a/b",
        "d",
    ]
    texts = list(ElementTree.fromstring(saved(groups.first.get_by_text("SVG"))[1]).itertext())
    assert {"Accuracy by group", "model: a/b, dataset: d"} <= set(texts)
