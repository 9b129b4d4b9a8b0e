"""Every view at the widths of a phone, a tablet and a desktop, and the terminal's tables."""

import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from hitbox.analysis.gate.criteria import parse_criteria
from hitbox.reports.terminal import summary_lines
from hitbox.runs.run import DatasetInfo
from support.simulation import answers, benchmark, missing, publish, right, run_of, summarise

NAME = "Qwen2.5-VL-7B-Instruct-grounding-sft-step1000"
ARABIC = "اجعل هذه المبالغ تعرض رقمًا إضافيًا بعد الفاصلة في PDF"
FIRST, *ITEMS = benchmark(screens=8, primitives=["containment", "rel_pos_horizontal"])
ITEMS = [replace(FIRST, instruction=ARABIC), *ITEMS]

# What a reader would call broken, in the view that is shown.
FAULTS = """() => {
    const all = (selector) => [...document.querySelectorAll(`main:not([hidden]) ${selector}`)];
    const hidesFigures = (row) => row.cells[0].offsetWidth > 0.6 * row.closest("div").clientWidth;
    const scrolls = (row) => row.offsetWidth > row.closest("div").clientWidth;
    return [
        ...(document.documentElement.scrollWidth > innerWidth ? ["the page is too wide"] : []),
        ...all("tr").filter(scrolls).filter(hidesFigures).map((row) => row.textContent),
    ];
}"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    rows = answers(ITEMS, missing({item.id for item in ITEMS[::3]}), model=NAME)
    rows += answers(ITEMS, right, model="a" * 60)
    baseline = run_of(answers(ITEMS, right, model=NAME) + answers(ITEMS, right, model="a" * 60))
    criteria = parse_criteria(["2%"], [], False)
    datasets = {"d": DatasetInfo(digest="0", left_out=tuple(map(str, range(1000))))}
    publish(run_of(rows, folder, baseline, criteria=criteria, datasets=datasets))
    return folder


def test_every_view_fits_at_every_width(visit, folder):
    page = visit(folder, "#setup")
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    page.add_style_tag(content=".chart { display: none }")  # slow to draw, and they scroll alone
    for view in ("Summary", "Leaderboard", "Clicks", "Setup"):
        page.get_by_role("link", name=view, exact=True).click()
        expect(page.locator(f"[data-view={view.lower()}]")).to_be_visible()
        for width in (360, 820, 1400):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate(FAULTS) == [], (view, width)


def test_nothing_moves_as_a_chart_is_drawn_or_a_table_opens(visit, folder):
    page = visit(folder, size=(1400, 300))
    figure = page.locator("figure[data-name='Accuracy by target size']").first
    toggle = figure.locator("summary")
    place = "node => node.getBoundingClientRect().top + scrollY"
    expect(figure.locator(".chart")).to_be_empty()
    before = toggle.evaluate(place)
    toggle.click()
    for chart in (figure.locator(".chart"), page.locator(".chart").first):
        chart.scroll_into_view_if_needed()
        expect(chart.locator(".main-svg").first).to_be_visible()
    assert toggle.evaluate(place) == pytest.approx(before, abs=1)


def test_a_long_name_stays_off_the_screenshot_and_arabic_reads_from_the_right(visit, folder):
    page = visit(folder, f"#clicks?model={NAME}&item={FIRST.id}")
    expect(page.locator(".chosen .who")).to_have_text(["✕ model", "✓ baseline"])
    for text in page.get_by_text(ARABIC).all():
        expect(text).to_have_css("direction", "rtl")
    expect(page.get_by_text(ARABIC)).to_have_count(2)


def test_setup_names_few_of_the_items_left_out_and_an_option_stays_whole(visit, folder):
    page = visit(folder, "#setup")
    expect(page.get_by_text("and 996 more")).to_be_visible()
    expect(page.locator(".verdict code").first).to_have_text("--max-drop")


def test_the_terminals_tables_fit_its_width_and_keep_every_figure(monkeypatch):
    rows = answers(ITEMS, right) + answers(ITEMS, right, condition="blank")
    summary = summarise(run_of(rows, baseline=run_of(rows)))

    def lines(columns):
        monkeypatch.setenv("COLUMNS", str(columns))
        return summary_lines(summary, verbose=True)

    def figures(lines):
        return sorted(re.findall(r"(?<!\S)[-+(]?\d\S*", " ".join(lines)))

    narrow, wide = lines(80), lines(200)
    assert max(map(len, narrow)) <= 80 < max(map(len, wide))
    assert figures(narrow) == figures(wide)
