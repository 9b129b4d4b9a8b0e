"""The click viewer, in Chromium."""

import io
import json

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import ExifTags, Image
from playwright.sync_api import expect

from hitbox.runs.screenshots import keep_screenshots
from support import swatches
from support.command import hitbox, rows
from support.server import Server, sees_squares
from support.simulation import (
    answer,
    answers,
    benchmark,
    missing,
    publish,
    right,
    run_of,
    singles,
    wrong,
)

CHOSEN = ".case.chosen"


@pytest.fixture(scope="module")
def moved_run(tmp_path_factory):
    """A real run of two models, far from where it was made, and with its dataset gone."""
    home = tmp_path_factory.mktemp("home")
    swatches.write_dataset(home / "data", screens=3)

    def mistakes_red_for_green(request):
        return swatches.click_square(request.image, request.text.replace("red sq", "green sq"))

    with Server(sees_squares) as good, Server(mistakes_red_for_green) as poor:
        models = (good.option("good"), poor.option("poor"))
        options = ("--dataset=data", "--condition=blank,marks,zoom", "--report-dir=run")
        finished = hitbox("run", *models, *options, cwd=home)
    assert finished.code == 0, finished.output
    (home / "data").rename(home / "gone")
    return (home / "run").rename(tmp_path_factory.mktemp("away") / "moved #1 ü")


def listed(page):
    return page.locator("#list small")


def test_filters_and_search_narrow_the_list(visit, moved_run):
    page = visit(moved_run)
    page.get_by_role("link", name="Clicks").click()
    expect(page.locator("#position")).to_have_text("1 of 48")
    page.get_by_label("Condition", exact=True).select_option("plain")
    page.get_by_label("Outcome").select_option("miss")
    expect(listed(page)).to_have_text(["red-0", "red-1", "red-2"])
    page.get_by_label("Model").select_option("good")
    expect(page.locator("#detail")).to_have_text("No item fits these filters.")

    page.get_by_role("link", name="Clear").click()
    page.get_by_label("Primitive").select_option("proximity")
    expect(page.locator("#position")).to_have_text("1 of 24")
    page.keyboard.press("/")
    page.keyboard.type("SQUARE yellow")
    expect(page.locator("#position")).to_have_text("1 of 12")

    page.get_by_role("link", name="Clear").click()
    page.get_by_label("Error type").select_option("E")
    expect(page.locator(f"{CHOSEN} .chip")).to_contain_text(["E: on the distractor"])


def test_keys_step_through_the_items_and_stop_at_the_ends(visit, moved_run):
    page = visit(moved_run, "#clicks?condition=plain&outcome=miss")
    for key, item in zip("kjjjk", ["red-0", "red-1", "red-2", "red-2", "red-1"], strict=True):
        page.keyboard.press(key)
        expect(page.locator(f"{CHOSEN} header a")).to_have_text(item)
    page.reload()
    expect(page.locator("#position")).to_have_text("2 of 3")


def test_an_items_link_opens_it_beside_its_twin(visit, moved_run):
    page = visit(moved_run, "#clicks?q=green-2")
    link = page.get_by_title("Link to this item").filter(has_text="red-2").get_attribute("href")
    page = visit(moved_run, link)
    expect(page.locator(".case h3")).to_have_text(["the red square", "the green square"])
    expect(page.locator("mark")).to_have_text(["red", "green"])
    chosen = page.locator(CHOSEN)
    expect(chosen.locator("h3")).to_have_text("the red square")
    expect(chosen.locator(".badge")).to_have_text(["✓ hit", "✕ miss"])
    stored = [r for r in rows(moved_run) if (r["item"], r["condition"]) == ("red-2", "plain")]
    texts = [row[part] for row in stored for part in ("reply", "prompt")]
    assert chosen.locator("pre").all_text_contents() == texts
    expect(chosen).to_contain_text("sent at 640×400")
    first, second = (case.bounding_box() for case in page.locator(".stage").all())
    assert first["y"] == second["y"]


def test_the_summary_links_to_the_misses(visit, moved_run):
    page = visit(moved_run)
    page.get_by_role("link", name="3 misses").click()
    expect(listed(page)).to_have_text(["red-0", "red-1", "red-2"])
    page.keyboard.press("j")
    page.evaluate("history.back()")
    expect(page.locator(".verdict")).to_be_visible()


def offset_from_square(page, colour):
    """From the middle of the square, as the browser painted it, to the first marker."""
    stage = page.locator(f"{CHOSEN} .stage").first
    stage.scroll_into_view_if_needed()
    stage.locator("img").evaluate("image => image.decode()")
    marker = stage.locator(".click").first.bounding_box()
    frame = stage.bounding_box()
    bare = page.screenshot(clip=frame, style=".pin, .label, .stage svg { visibility: hidden }")
    left, top, end, bottom = swatches.find_square(Image.open(io.BytesIO(bare)), f"{colour} square")
    return (
        marker["x"] + marker["width"] / 2 - frame["x"] - (left + end) / 2,
        marker["y"] + marker["height"] / 2 - frame["y"] - (top + bottom) / 2,
    )


@pytest.mark.parametrize("size", [(1600, 1000), (400, 800)])
def test_a_marker_sits_on_the_pixel_that_was_clicked(visit, moved_run, size):
    page = visit(moved_run, "#clicks?item=blue-1&model=good", size)
    widths = []
    for zoom in ("Screen", "Target"):
        page.get_by_role("button", name=zoom).click()
        expect(page.get_by_role("button", name=zoom)).to_have_attribute("aria-pressed", "true")
        assert offset_from_square(page, "blue") == pytest.approx((0, 0), abs=1.5)
        widths.append(page.locator(f"{CHOSEN} polygon.target").bounding_box()["width"])
    assert widths[1] > 1.3 * widths[0]
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp"])
def test_a_screenshot_stored_on_its_side_is_shown_upright(visit, tmp_path, suffix):
    (item,) = singles(1)
    upright = Image.new("RGB", item.size, "white")
    upright.paste(swatches.COLOURS["red"], item.target)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    file = tmp_path / f"side.{suffix}"
    upright.rotate(90, expand=True).save(file, exif=exif, quality=100)
    keep_screenshots(tmp_path / "run", {("d", item.screenshot): file})
    publish(run_of(answers([item], right), tmp_path / "run"))
    assert offset_from_square(visit(tmp_path / "run", "#clicks"), "red") == pytest.approx(
        (0, 0), abs=3
    )


def test_hit_and_miss_differ_without_colour(visit, tmp_path):
    items = singles(2)
    publish(run_of(answers(items, missing({"item-1"})), tmp_path))
    shapes = []
    for item in items:
        page = visit(tmp_path, f"#clicks?item={item.id}&zoom=screen", device_scale_factor=3)
        plain = ".stage { --wash: white } .stage svg, .label { visibility: hidden }"
        picture = Image.open(io.BytesIO(page.locator(".click").screenshot(style=plain)))
        shapes.append(np.asarray(picture.convert("L").resize((24, 24))) < 180)
    assert (shapes[0] != shapes[1]).mean() > 0.3


def test_a_click_beyond_the_view_is_an_arrow_and_no_marker(visit, tmp_path):
    publish(run_of(answers(singles(1), wrong), tmp_path))
    page = visit(tmp_path, "#clicks?zoom=target")
    expect(page.locator(".pin.beyond")).to_have_count(1)
    expect(page.locator(".pin.click")).to_have_count(0)


def test_a_condition_says_what_the_model_saw_and_draws_its_marks_and_crops(visit, moved_run):
    stored = {
        row["condition"]: row
        for row in rows(moved_run)
        if (row["item"], row["model"]) == ("blue-0", "good")
    }
    page = visit(moved_run, "#clicks?item=blue-0&model=good")
    notice, under = page.locator("#detail .notice"), page.locator(".conditions a")
    expect(notice).to_have_count(0)
    under.filter(has_text="blank").click()
    expect(notice).to_contain_text("the model saw a white canvas")

    under.filter(has_text="marks").click()
    (label,) = (
        n for n, box in stored["marks"]["marks"].items() if box == stored["marks"]["target"]
    )
    expect(page.locator(f"{CHOSEN} .name.target")).to_have_text(f"target, mark {label}")

    under.filter(has_text="zoom").click()
    trace = stored["zoom"]["trace"]
    steps = page.locator(f"{CHOSEN} .trace li")
    expect(steps).to_have_count(len(trace))
    for step, call in zip(steps.all(), trace, strict=True):
        x, y, end, bottom = call["region"]
        expect(step.locator("svg")).to_have_attribute("viewBox", f"{x} {y} {end - x} {bottom - y}")
    expect(page.locator(f"{CHOSEN} polygon.crop")).to_have_count(len(trace) - 1)

    call = steps.last.locator(".stage")
    small = call.bounding_box()
    steps.last.get_by_role("button", name="Enlarge call").press("Enter")
    assert call.bounding_box()["width"] > 3 * small["width"]
    assert call.locator("svg").bounding_box() == pytest.approx(call.bounding_box(), abs=1)


def test_flipped_items_come_first_with_both_clicks(visit, tmp_path):
    items = benchmark(screens=20)
    lost, gained = items[200].id, items[100].id
    baseline = run_of(answers(items, missing({gained}), model="old"))
    publish(run_of(answers(items, missing({lost})), tmp_path, baseline))
    page = visit(tmp_path, "#clicks")
    assert listed(page).all_text_contents()[:3] == [lost, gained, items[0].id]
    expect(page.locator(f"{CHOSEN} .who")).to_have_text(["✕ m", "✓ baseline"])
    page.get_by_label("Flip").select_option("gained")
    expect(page.locator(f"{CHOSEN} .who")).to_have_text(["✓ m", "✕ baseline"])


def test_the_last_of_many_rows_is_reached_by_scrolling_and_by_link(visit, tmp_path):
    items = singles(1500)
    publish(run_of(answers(items, right) + answers(items[:2], right, dataset="other"), tmp_path))
    page = visit(tmp_path, "#clicks?dataset=d")
    page.locator("#list").evaluate("list => { list.scrollTop = list.scrollHeight }")
    expect(listed(page).last).to_have_text("item-1499")
    assert listed(page).count() < 100
    page = visit(tmp_path, "#clicks?item=item-900")
    expect(page.locator("#list [aria-current]")).to_be_in_viewport()
    page = visit(tmp_path, "#clicks?item=item-9000")
    expect(page.locator("#detail")).to_have_text("This report has no item item-9000.")


def test_errors_refusals_outlines_and_long_replies_are_shown(visit, tmp_path):
    first, second, third = singles(3)
    outline = ((100, 100), (140, 100), (120, 120))
    made = [
        answer(replace(first, polygon=outline), None, reply="start" + "x" * 100_000 + "end"),
        answer(replace(second, target=None), (5, 5)),
        answer(third, "error"),
    ]
    publish(run_of(made, tmp_path))
    page = visit(tmp_path, "#clicks")
    expect(page.locator("polygon.target")).to_have_attribute("points", "100,100 140,100 120,120")
    reply = page.locator(".answer pre").text_content()
    assert (reply[:5], reply[-3:]) == ("start", "end")
    assert "80,008 more characters are in results.jsonl" in reply
    page.keyboard.press("j")
    expect(page.locator(CHOSEN)).to_contain_text("Nothing on the screen fits")
    page.keyboard.press("j")
    expect(page.locator(".reason")).to_have_text("HTTP 500")


def test_an_import_draws_its_clicks_on_the_datasets_real_screenshots(
    visit, tmp_path, reference_data
):
    folder = reference_data / "real-screens"
    records = json.loads((folder / "annotations/jupyterlab_linux.json").read_bytes())
    chosen = {tuple(record["img_size"]): record for record in records}
    assert len(chosen) > 1
    for record in records:
        left, top, end, bottom = record["bbox"]
        record |= {"pred": [left + (end - left) / 4, (top + bottom) / 2], "correctness": "correct"}
    (tmp_path / "log.jsonl").write_text("\n".join(map(json.dumps, records)))
    hitbox("import", "log.jsonl", f"--dataset={folder}", "--report-dir=run", cwd=tmp_path)

    page = visit(tmp_path / "run")
    for record in chosen.values():
        page.evaluate("id => { location.hash = `clicks?zoom=target&item=${id}` }", record["id"])
        expect(page.locator(f"{CHOSEN} header a")).to_have_text(record["id"])
        page.locator(".stage img").evaluate("image => image.decode()")
        page.locator(".stage").hover(trial=True)  # waits until the layout is still
        scale = page.locator(".stage img").bounding_box()["width"] / record["img_size"][0]
        pin = page.locator(".pin.click").bounding_box()
        middle = (pin["x"] + pin["width"] / 2, pin["y"] + pin["height"] / 2)
        page.add_style_tag(content=".pin, .label, .stage svg { visibility: hidden }")
        painted = patch(Image.open(io.BytesIO(page.screenshot())).convert("L"), middle, scale)
        original = Image.open(folder / "images" / record["img_filename"]).convert("L")
        x, y = record["pred"]
        likeness = {
            (dx, dy): np.corrcoef(painted, patch(original, (x + dx, y + dy), 1))[0, 1]
            for dx in range(-6, 7)
            for dy in range(-6, 7)
        }
        best = max(likeness, key=likeness.get)
        assert best == pytest.approx((0, 0), abs=1)
        assert likeness[best] > 0.85


def patch(image, middle, scale):
    """The 40 by 20 pixels of the screenshot that lie round a point of a picture of it."""
    (x, y), across, down = middle, 20 * scale, 10 * scale
    box = (x - across, y - down, x + across, y + down)
    grey = image.transform((40, 20), Image.Transform.EXTENT, box, Image.BILINEAR)
    return np.asarray(grey, float).ravel()


def test_a_marker_leaves_a_small_target_in_sight(visit, tmp_path):
    (item,) = singles(1)
    item = replace(item, target=(600, 400, 610, 410))
    publish(run_of(answers([item], right), tmp_path))
    page = visit(tmp_path, "#clicks?zoom=screen")
    expect(page.locator(".pin.open")).to_have_count(1)
    page.add_style_tag(content=".stage svg { visibility: hidden }")
    target = page.locator("polygon.target").bounding_box()
    picture = Image.open(io.BytesIO(page.screenshot(clip=target)))
    assert (np.asarray(picture.convert("L")) < 200).mean() < 0.2


def test_an_import_without_images_draws_on_a_blank_frame(visit, tmp_path, reference_data):
    hitbox("import", reference_data / "mai-ui-8b" / "local.json", "--report-dir=run", cwd=tmp_path)
    page = visit(tmp_path / "run")
    expect(page.locator(".score strong")).to_have_text("66.2%")
    page.get_by_role("link", name="photoshop").click()
    expect(page.locator("#position")).to_have_text("1 of 51")
    expect(page.locator(".no-image")).to_be_visible()
    expect(page.locator("polygon.target")).to_be_in_viewport()
    expect(page.locator(".click")).to_be_in_viewport()
