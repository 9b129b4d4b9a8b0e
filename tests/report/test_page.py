"""The top of the page, its charts, and what it saves, in Chromium."""

import csv
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from hitbox.core.geometry import centre
from hitbox.datasets.item import PRIMITIVES
from hitbox.runs.row import Step
from hitbox.runs.run import Criteria
from support.browser import download
from support.simulation import answer, answers, benchmark, publish, right, run_of, singles, wrong

TALL = (1400, 4000)  # so that every chart is in sight, and is drawn


def misreads_containment(item):
    return centre(item.distractor) if item.primitive == "containment" else right(item)


def panel(page, title):
    return page.locator("figure").filter(has=page.get_by_role("heading", name=title, exact=True))


def drawn(page, title):
    """The traces and layout that plotly was given."""
    chart = panel(page, title).first.locator(".chart")
    expect(chart.locator(".main-svg").first).to_be_visible()
    return chart.evaluate("chart => [chart.data, chart.layout]")


def saved(page, button):
    return download(page, button.click)[1]


def test_the_top_answers_at_once_and_the_charts_hold_the_summarys_figures(visit, tmp_path):
    items = benchmark(screens=20)
    rows = answers(items, misreads_containment) + answers(items, wrong, condition="blank")
    summary = publish(run_of(rows, tmp_path, criteria=Criteria(floors={"containment": 0.5})))
    page = visit(tmp_path, size=(1280, 720))
    for words in ("Failed", "is complete", "85.7%", "95% interval", summary.diagnoses[0].message):
        expect(page.get_by_text(words).first).to_be_in_viewport()

    page.set_viewport_size({"width": TALL[0], "height": TALL[1]})
    (bars,), layout = drawn(page, "Accuracy by primitive")
    assert layout["yaxis"]["ticktext"] == list(PRIMITIVES)
    assert bars["x"] == [1, 1, 0, 1, 1, 1, 1]
    assert bars["error_x"]["array"][2] == summary.results[0].facet("primitive")[2].score.high
    assert layout["shapes"][0]["x0"] == 0.5
    landings = {trace["name"]: trace["x"][2] for trace in drawn(page, "Where the clicks landed")[0]}
    assert landings == {"target": 0, "distractor": 1, "neither": 0, "invalid": 0}
    controls, _ = drawn(page, "Controls and interventions")
    assert [trace["x"] for trace in controls] == [[0], [pytest.approx(6 / 7)]]
    (_, *twins), _ = drawn(page, "Pair consistency")
    assert [point["y"][0] for point in twins] == [1, 1, 0, 1, 1, 1, 1]
    assert len(drawn(page, "Accuracy by target size")[0][0]["x"]) == 4

    page.emulate_media(color_scheme="dark")
    page.wait_for_function("() => document.querySelector('.chart').layout.paper_bgcolor < '#3'")
    panel(page, "Accuracy by primitive").locator(".point").nth(1).click(force=True)
    expect(page.get_by_label("Primitive")).to_have_value("rel_pos_vertical")


def test_a_run_without_the_data_has_no_charts(visit, tmp_path):
    publish(run_of(answers(singles(3), right), tmp_path))
    page = visit(tmp_path)
    expect(page.locator(".score strong")).to_have_text("100.0%")
    expect(page.locator(".chart")).to_have_count(0)


def test_an_incomplete_score_has_its_range_and_no_chart(visit, tmp_path):
    first, *rest = benchmark(screens=2)
    publish(run_of([answer(first, "error"), *answers(rest, right)], tmp_path))
    page = visit(tmp_path)
    expect(page.locator(".verdict h2")).to_have_text("! Incomplete")
    expect(page.locator(".score strong")).to_have_text("Withheld")
    expect(page.locator(".score")).to_contain_text("between 96.4% and 100.0%")
    expect(page.locator(".chart")).to_have_count(0)


def test_a_score_in_the_wrong_frame_is_withheld(visit, tmp_path):
    publish(run_of(answers(benchmark(screens=8), lambda item: right(item)[::-1]), tmp_path))
    page = visit(tmp_path)
    expect(page.locator(".score strong")).to_have_text("Withheld")
    expect(page.locator(".verdict")).to_contain_text("order: yx")


def test_a_run_with_no_answer_at_all_has_a_page(visit, tmp_path):
    publish(run_of([], tmp_path, never_run=answers(benchmark(screens=1), right)))
    page = visit(tmp_path)
    expect(page.locator(".verdict")).to_contain_text("14 not run")
    page.get_by_role("link", name="Clicks").click()
    expect(page.locator("#position")).to_have_text("– of 0")


def test_markup_escapes_and_formulas_stay_text(visit, tmp_path):
    text = '=1+1 </script><!--<slot></slot><a href="x">a</a><img src=x> **b** {{7*7}} \x1b[31m $&'
    items = [
        replace(item, id=f"{item.id}{text}", instruction=text, primitive=text, screenshot=text)
        for item in benchmark(screens=1, primitives=["containment"])
    ]
    step = Step(role="plan", region=(0, 0, 9, 9), sent_size=(9, 9), prompt=text, reply=text)
    words = {
        "reply": text,
        "prompt": f"Find {text}!",
        "trace": (step,),
        "marks": {text: (0, 0, 9, 9)},
    }
    rows = [
        answer(item, wrong(item), model=model, dataset=text, **words)
        for model in (text, "b")
        for item in items
    ]
    publish(run_of(rows, tmp_path, notes=(text,)))
    page = visit(tmp_path, size=TALL)
    expect(page.locator(".notice").filter(has_text=text)).to_have_count(1)

    figure = panel(page, "Accuracy by primitive").first
    picture = ElementTree.fromstring(saved(page, figure.get_by_role("button", name="SVG")))
    assert "=1+1 </script>" in "".join(picture.itertext())
    figure.get_by_text("Table", exact=True).click()
    table = saved(page, figure.get_by_role("button", name="CSV"))
    header, first, _ = csv.reader(table.splitlines())
    assert header[:3] == ["primitive", "n", "accuracy"]
    assert first[0].startswith("'=1+1 </script>")
    assert "\x1b" not in table
    assert first[1:3] == ["2", "0.0%"]

    page.get_by_role("link", name="Leaderboard").click()
    drawn(page, "Leaderboard")
    picture = saved(page, panel(page, "Accuracy by model and primitive").get_by_text("SVG"))
    # It names the dataset, a model, a primitive, and the model whose audit was skipped.
    assert "".join(ElementTree.fromstring(picture).itertext()).count("</script>") == 4

    page.get_by_role("link", name="Clicks").click()
    expect(page.locator(".case.chosen h3")).to_have_text(text)
    shown = page.locator(".case.chosen .answer").first.locator("pre").all_text_contents()
    assert shown == [text, f"Find {text}!", text, text]
    expect(page.locator("img, slot, a[href=x], svg a")).to_have_count(0)
