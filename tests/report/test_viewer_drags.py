"""Drags and absent targets in the viewer, in Chromium."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from hitbox.core.geometry import outline_of
from support.drags import REFUSAL, drag, path_item, row_of
from support.simulation import publish, run_of, singles

START, MIDDLE, END = (100, 100, 140, 140), (300, 300, 340, 340), (500, 100, 540, 140)


def middle_of(locator):
    box = locator.bounding_box()
    return (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_the_viewer_draws_drags_and_finds_them_by_their_fault(tmp_path, visit):
    banned = (outline_of((200, 100, 240, 140)),)
    click, refused = singles(2)
    rows = [
        row_of(drag(0, START, END), [(520, 120), (120, 120)]),
        row_of(
            path_item(1, [START, MIDDLE, END], banned=banned), [(120, 120), (320, 320), (520, 120)]
        ),
        row_of(replace(drag(2, START, END), target=None, to=None), [(9, 9), (90, 90)]),
        row_of(click, [(110, 110)]),
        row_of(refused, REFUSAL),
    ]
    publish(run_of(rows, folder=tmp_path))
    page = visit(tmp_path)
    listed, names = page.locator("#list small"), page.locator(".stage .label.name")
    expect(page.locator(".score")).to_contain_text("was absent, it acted on 1 of 1 item")

    page.get_by_role("link", name="wrong way round").click()
    expect(listed).to_have_text(["drag-0"])
    expect(names).to_have_text(["start", "end"])
    expect(page.locator(".legend")).to_contain_text("from start to end")
    page.get_by_role("button", name="Target").click()
    expect(page.locator(".caption")).to_contain_text("660×413 of 1280×800")
    start, end = map(middle_of, page.locator("polygon.target").all())
    assert middle_of(page.locator(".pin.grab")) == pytest.approx(end, abs=1)
    tip = page.locator(".pin.head").bounding_box()  # it points left
    assert (tip["x"], tip["y"] + tip["height"] / 2) == pytest.approx(start, abs=1)

    page.get_by_role("link", name="Clear").click()
    page.get_by_label("Action").select_option("drag")
    expect(listed).to_have_text(["drag-0", "drag-1", "drag-2 · nothing fits"])
    listed.nth(1).click()
    expect(names).to_have_text(["banned", "start", "2", "end"])
    expect(page.locator("polyline.hit")).to_have_attribute("points", "120,120 320,320 520,120")
    expect(page.locator(".facts")).to_contain_text("dragged from (120, 120) to (520, 120)")

    page.get_by_role("link", name="Summary").click()
    page.get_by_role("link", name="1 missed refusal").click()
    expect(page.locator(".case header").first).to_contain_text("Nothing on the screen fits")
    expect(page.locator(".caption")).to_contain_text("· 1280×800")
    page.get_by_label("Fault").select_option("false refusal")
    expect(listed).to_have_text(["item-1"])
