import re

import pytest
from msgspec.structs import replace

from hitbox.core.errors import UsageError
from hitbox.core.geometry import centre
from support.misreading import PIXELS, audit, clicker, item_at, replies, scattered, simulate

HD, UHD, SMALL = (1920, 1080), (3840, 2160), (1280, 800)
THOUSAND = {"space": "thousand", "order": "xy"}
MANY_SIZES = [(700 + 7 * number, 500 + number * 389 % 1500) for number in range(200)]


def finding_in(rows, card=PIXELS):
    found = audit(rows, card)
    return found if found.verdict == "fail" else None


def shrunk_to(side):
    return lambda size: [length * min(side / max(size), 1) for length in size]


def moved(change, noise=2):
    """A perfect model, each of whose clicks goes through `change(x, y, item)`."""

    def model(item, rng):
        x, y = change(*(rng.gauss(at, noise) for at in centre(item.target)), item)
        return f"click({x:.0f}, {y:.0f})"

    return model


@pytest.mark.parametrize(
    ("model", "card", "sizes", "lines"),
    [
        (clicker((1000, 1000)), PIXELS, [HD], "space: thousand; order: xy"),
        (clicker((999, 999)), PIXELS, [UHD], "space: thousand; order: xy"),
        (clicker((1024, 1024), "yx"), THOUSAND, [HD], "space: loc1024; order: yx"),
        (clicker((1, 1)), THOUSAND, [HD, SMALL], "space: unit; order: xy"),
        (clicker((100, 100)), PIXELS, [HD], "space: percent; order: xy"),
        (clicker(), THOUSAND, [HD], "space: pixel; order: xy"),
        (clicker(order="yx"), PIXELS, [HD], "space: pixel; order: yx"),
        (clicker((896, 896)), PIXELS, [HD, SMALL], "space: 896; order: xy"),
        (clicker((1000, 1000), accuracy=0.05), PIXELS, [HD], "space: thousand; order: xy"),
        (clicker((1456, 819)), PIXELS, [HD, UHD], "space: pixel; order: xy; resize: claude-1568"),
        (clicker((1365, 768)), PIXELS, [UHD], "space: pixel; order: xy; resize: openai-tiles"),
        (clicker((1316, 728)), PIXELS, [HD], "space: pixel; order: xy; resize: qwen-default"),
        (
            clicker((1932, 1092), accuracy=1, noise=6),
            PIXELS,
            [HD],
            "space: pixel; order: xy; resize: {factor: 28, max_pixels: 12845056}",
        ),
        (
            clicker(),
            {**PIXELS, "resize": {"max_side": 1280}},
            [HD],
            "space: pixel; order: xy; resize: null",
        ),
        (
            clicker(shrunk_to(2576)),
            PIXELS,
            [UHD, *[SMALL] * 11],
            "space: pixel; order: xy; resize: claude-2576",
        ),
    ],
)
def test_a_wrong_frame_is_found_and_named(model, card, sizes, lines):
    finding = finding_in(simulate(model, card, sizes=sizes), card)
    assert "; ".join(finding.card_lines) == lines
    assert finding.message.endswith(lines)


def test_a_provider_that_shrinks_the_image_again_is_found():
    card = {**PIXELS, "resize": {"max_side": 2016}}
    rows = simulate(clicker((1568, 672)), card, sizes=[(3136, 1344)])
    assert finding_in(rows, card).card_lines[2] == "resize: claude-1568"


def test_a_cap_that_no_table_lists_is_estimated():
    rows = simulate(clicker(shrunk_to(1750)), sizes=[SMALL, HD, (1170, 2532), UHD])
    key, _, side = finding_in(rows, PIXELS).card_lines[2].strip("}").rpartition(" ")
    assert (key, int(side)) == ("resize: {max_side:", pytest.approx(1750, abs=3))


def test_the_finding_counts_what_the_better_reading_hits():
    model = clicker((1000, 1000))
    finding = finding_in(simulate(model), PIXELS)
    hits = {row.item for row in simulate(model, THOUSAND) if row.outcome == "hit"}
    assert finding.rescued == hits
    assert f"of 994 hit, and {len(hits)} would" in finding.message


def test_five_screenshots_are_enough_for_a_good_model():
    assert finding_in(simulate(clicker((1000, 1000), accuracy=0.8), screens=5), PIXELS)


def off_to_the_right(item, rng):
    return f"({item.target[2] + rng.uniform(1, 5):.0f}, {centre(item.target)[1]:.0f})"


INNOCENT = {
    "good": (clicker(accuracy=0.9), PIXELS),
    "weak": (clicker(accuracy=0.05), PIXELS),
    "imprecise": (clicker(noise=40), PIXELS),
    "random": (clicker(accuracy=0), PIXELS),
    "random in another space": (clicker((1, 1), accuracy=0), PIXELS),
    "constant": (lambda item, rng: "(500, 500)", PIXELS),
    "constant off the screen": (lambda item, rng: "(1200, 700)", THOUSAND),
    "a grid of 999": (clicker((999, 999)), THOUSAND),
    "off by a few pixels": (off_to_the_right, PIXELS),
    "silent": (lambda item, rng: "I cannot.", PIXELS),
}


@pytest.mark.parametrize("name", INNOCENT)
@pytest.mark.parametrize("box", [(24, 24), (80, 28), (700, 400)])
def test_a_model_that_is_merely_bad_does_not_trip_it(name, box):
    model, card = INNOCENT[name]
    for seed, screens in enumerate([2, 5, 10, 20, 71]):
        assert finding_in(simulate(model, card, screens, box=box, seed=seed), card) is None


def test_a_blind_model_does_not_trip_it_where_targets_share_a_place():
    rows = simulate(lambda item, rng: "(500, 500)", each=1)
    in_one_place = [replace(row, target=(900, 500, 1000, 560), outcome="miss") for row in rows]
    assert finding_in(in_one_place, PIXELS) is None


def in_one_place(number):
    return [item_at(screen, 0, (792, 608, 1176, 716)) for screen in range(number)]


@pytest.mark.parametrize("number", [12, 30, 100])
def test_a_fit_that_gathers_every_click_on_one_shared_target_is_no_fault(number):
    for accuracy, verdicts in ((0.3, {"skipped"}), (0.9, {"pass"})):
        runs = (replies(in_one_place(number), clicker(accuracy=accuracy), seed=n) for n in (1, 2))
        assert {audit(rows).verdict for rows in runs} == verdicts


def test_a_small_run_in_another_space_is_withheld_though_its_targets_repeat():
    rows = replies(in_one_place(4), clicker((1000, 1000), accuracy=1))
    assert finding_in(rows).card_lines == ("space: thousand", "order: xy")


def test_a_wrong_frame_is_found_where_every_screen_has_one_layout():
    layout = simulate(clicker((1000, 1000), accuracy=1), screens=1, each=4)
    rows = [replace(row, screenshot=f"{screen}.png") for screen in range(6) for row in layout]
    assert finding_in(rows, PIXELS).card_lines == ("space: thousand", "order: xy")


def test_a_target_asked_for_many_times_counts_once():
    rows = simulate(clicker((1000, 1000), accuracy=1), screens=3, each=1)
    repeats = [replace(row, item=f"{row.item}-{copy}") for row in rows for copy in range(20)]
    assert audit(repeats).verdict == "skipped"


def test_named_numbers_are_not_swapped():
    def model(item, rng):
        x, y = centre(item.target)
        return f'{{"y": {y / 1.08:.0f}, "x": {x / 1.92:.0f}}}'

    card = {"space": "pixel", "order": "yx"}
    assert finding_in(simulate(model, card), card).card_lines == ("space: thousand", "order: yx")


@pytest.mark.parametrize(
    "change",
    [{"stop": "length"}, {"outcome": "error"}, {"target": None}, {"size": (0, 0)}],
)
def test_rows_that_cannot_be_read_again_are_passed_over(change):
    rows = [replace(row, **change) for row in simulate(clicker((1000, 1000)), screens=20)]
    assert finding_in(rows, PIXELS) is None


def test_points_that_came_without_replies_are_audited():
    rows = [replace(row, reply=None) for row in simulate(clicker((1000, 1000)), screens=10)]
    assert finding_in(rows).card_lines == ("space: thousand", "order: xy")


def test_a_polygon_is_not_its_bounding_box():
    def without_its_middle(row):
        x1, y1, x2, y2 = row.target
        return replace(row, polygon=((x1, y1), (x2, y1), (x1, y1 + (y2 - y1) / 9)))

    rows = simulate(clicker((1000, 1000), accuracy=1, noise=0), screens=10)
    finding = finding_in([*map(without_its_middle, rows[:14]), *rows[14:]])
    assert finding.rescued == {row.item for row in rows[14:]}


def test_a_damaged_card_is_refused():
    with pytest.raises(UsageError, match="unknown space 'pixels'"):
        finding_in(simulate(clicker(), screens=2), {"space": "pixels"})


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda x, y, _: (x, y + 80), "y becomes 1.000 y - 80 in pixels, which looks like a shift"),
        (
            lambda x, y, _: (x, 1080 - y),
            "y becomes -1.000 y + 1080 in pixels, which looks like a f",
        ),
        (lambda x, y, _: (x / 2, y / 2), "a resize to about 960x540"),
        (lambda x, y, _: (0.8 * x, 0.9 * y), "a stretch to about 1536x972"),
        (lambda x, y, _: (x / 2 + 100, y / 2 + 30), "a resize with padding"),
        (lambda x, y, _: (2 * x - 300, 2 * y), "a resize with a crop"),
        (lambda x, y, _: (y / 2 + 50, x / 3), "x becomes 3.000 y + 0 and y becomes 2.000 x - 100"),
    ],
)
def test_a_fault_on_no_list_is_described_and_no_rule_is_named(change, words):
    finding = finding_in(simulate(moved(change, noise=0), screens=40))
    assert (finding.card_lines, len(finding.rescued)) == ((), 560)
    assert words in finding.message


def test_a_weak_model_shows_a_fault_on_no_list():
    def model(item, rng):
        x, y = centre(item.target) if rng.random() < 0.06 else map(rng.uniform, (0, 0), item.size)
        return f"({0.7 * x + 200:.0f}, {1.3 * y - 50:.0f})"

    fitted = re.search(r"x becomes (.+) x - (\d+) and", finding_in(simulate(model)).message)
    assert tuple(map(float, fitted.groups())) == pytest.approx((1 / 0.7, 200 / 0.7), rel=0.01)


def test_one_wrong_size_among_others_is_named():
    model = moved(lambda x, y, item: (0.8 * x, 0.8 * y) if item.size == HD else (x, y))
    finding = finding_in(simulate(model, screens=24, each=4, sizes=[SMALL, HD, UHD]))
    assert "frame on images of 1920x1080: 64 of 96 hit, and 96 would" in finding.message


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda x, y, i: (x * 1024 / i.size[0], y * 768 / i.size[1]), "{stretch: [1024, 768]}"),
        (lambda x, y, i: (x * 1536 / max(i.size), y * 1536 / max(i.size)), "{min_side: 1536, max"),
        (lambda x, y, i: (x + 40, y + 90), "200 would hit if each click were moved"),
    ],
)
def test_evidence_is_pooled_where_every_item_has_its_own_size(change, words):
    rows = simulate(moved(change), screens=200, each=1, sizes=MANY_SIZES)
    assert words in finding_in(rows).message


def test_a_letterbox_of_another_shape_is_found_where_each_size_is_padded_differently():
    def letterboxed(x, y, item):
        width, height = item.size
        across, down = max(width, height * 4 / 3), max(height, width * 3 / 4)
        return (x + (across - width) / 2) * width / across, (
            y + (down - height) / 2
        ) * height / down

    sizes = [(1000 + 40 * number, 1200) for number in range(30)]
    rows = simulate(moved(letterboxed), screens=30, each=1, sizes=sizes)
    assert len(finding_in(rows).rescued) == 30


def test_a_large_run_is_passed_on_a_sample_but_failed_on_every_row():
    rows = simulate(clicker(accuracy=0.9), screens=300)
    assert audit(rows).verdict == "pass"
    last = replies(scattered(2, 14, [UHD]), clicker(HD, accuracy=1))
    finding = finding_in([*rows, *(replace(row, item=f"4K {row.item}") for row in last)])
    hits = sum(row.outcome == "hit" for row in rows)
    assert f"{hits:,} of 4,228 hit, and {hits + 28:,} would" in finding.message


@pytest.mark.parametrize(("screens", "each"), [(1, 4), (4, 1), (2, 4), (1, 14)])
def test_a_small_run_is_withheld_if_another_space_hits_every_miss(screens, each):
    rows = simulate(clicker((1000, 1000), accuracy=1), screens=screens, each=each)
    assert finding_in(rows).card_lines == ("space: thousand", "order: xy")


@pytest.mark.parametrize(
    ("model", "screens", "each", "verdict"),
    [
        (clicker(accuracy=1), 1, 3, "skipped"),
        (clicker(accuracy=1), 1, 4, "pass"),
        (clicker((1000, 1000), accuracy=1), 1, 3, "skipped"),
        (clicker(accuracy=0.4), 2, 4, "skipped"),
        (clicker(accuracy=0.05), 30, 14, "pass"),
        (clicker(accuracy=0), 30, 14, "skipped"),
        (moved(lambda x, y, _: (x, y + 18)), 1, 6, "skipped"),
        (moved(lambda x, y, _: (x, y + 18)), 1, 14, "fail"),
    ],
)
def test_it_passes_only_where_a_fault_would_have_shown(model, screens, each, verdict):
    assert audit(simulate(model, screens=screens, each=each)).verdict == verdict


@pytest.mark.parametrize(("shift", "fails"), [(17, False), (-17, False), (22, True)])
def test_a_shift_of_under_one_percent_is_the_models_own(shift, fails):
    rows = simulate(moved(lambda x, y, _: (x + shift, y)), screens=20, box=(24, 24))
    assert bool(finding_in(rows)) == fails


def test_a_small_shift_of_its_own_does_not_hide_the_name_of_the_space():
    model = moved(lambda x, y, _: ((x + 9) / 1.92, y / 1.08))
    finding = finding_in(simulate(model, screens=20, box=(24, 24)))
    assert finding.card_lines == ("space: thousand", "order: xy")


LISTS = [
    item_at(screen, row, (left := 100 + 70 * screen, 200 + 30 * row, left + 200, 230 + 30 * row))
    for screen in range(12)
    for row in range(10)
]
CHECKBOXES = [
    replace(item, target=(*item.target[:2], item.target[0] + 18, item.target[1] + 18))
    for item in scattered(20, 6)
]


def sometimes(share, across, down):
    def model(item, rng):
        move = (across(rng), down) if rng.random() < share else (0, 0)
        return moved(lambda x, y, _: (x + move[0], y + move[1]))(item, rng)

    return model


def astray_by_screenshot(x, y, item):
    screen = int(item.screenshot[:-4])
    return (x + screen * 137 % 300 - 150, y + screen * 59 % 200 - 100)


HABITS = {
    "always the next row": (LISTS, sometimes(1, lambda _: 0, 30)),
    "mostly the next row, unlabelled": (LISTS[::5], sometimes(0.7, lambda _: 0, 30)),
    "the label of each checkbox": (CHECKBOXES, sometimes(1, lambda r: r.uniform(25, 90), 0)),
    "short labels": (CHECKBOXES, sometimes(1, lambda r: r.uniform(25, 50), 0)),
    "one label, at times": (CHECKBOXES, sometimes(0.7, lambda _: 50, 0)),
    "the right row, and any column": (
        [
            item_at(n, 0, (x := 300 + n * 37 % 400, y := 30 + 3 * n, x + 90, y + 24))
            for n in range(300)
        ],
        lambda item, rng: f"({rng.uniform(900, 1900):.0f}, {centre(item.target)[1]:.0f})",
    ),
    "astray on each screenshot": (scattered(10, 14), moved(astray_by_screenshot)),
}


@pytest.mark.parametrize("name", HABITS)
def test_a_habit_that_a_shift_would_mend_is_no_fault(name):
    assert [finding_in(replies(*HABITS[name], seed=seed)) for seed in range(3)] == [None] * 3


def test_a_shift_that_only_some_clicks_have_does_not_pass():
    rows = replies(scattered(40, 2), sometimes(0.4, lambda _: 70, 45))
    found, misses = audit(rows), sum(row.outcome == "miss" for row in rows)
    assert found.verdict == "skipped"
    assert found.message.startswith(f"{misses} of 80 clicks would hit in another coordinate")


def test_a_shift_is_found_on_a_list_if_it_is_no_whole_row():
    assert finding_in(replies(LISTS, sometimes(1, lambda _: 0, 45)))


@pytest.mark.parametrize(
    ("extent", "cure"),
    [
        ((100, 100), "100x100, so set `grid: 100`"),
        ((1000, 1000), "1000x1000, so set `grid: 1000`"),
        ((1280, 720), "1280x720, so give them in its pixels"),
    ],
)
def test_labels_in_other_units_are_blamed_and_not_the_card(extent, cure):
    items = {item.id: item for item in scattered(20, 6)}
    ratios = 2 * [new / old for new, old in zip(extent, HD, strict=True)]
    shrunk = [
        replace(item, target=tuple(at * by for at, by in zip(item.target, ratios, strict=True)))
        for item in items.values()
    ]
    perfect = moved(lambda x, y, _: (x, y), noise=0)
    finding = finding_in(replies(shrunk, lambda item, rng: perfect(items[item.id], rng)))
    assert finding.message.startswith("the labels look wrong")
    assert (cure in finding.message, finding.card_lines) == (True, ())
