import json

import pytest
from msgspec.structs import replace

from hitbox.analysis.frame_audit import audit_frame
from hitbox.core.actions import Answer
from hitbox.core.errors import UsageError
from hitbox.core.geometry import centre
from hitbox.datasets.item import Item
from hitbox.models.cards.loading import stored_card
from hitbox.runs.row import row_for
from support.command import read_lines
from support.misreading import PIXELS, clicker, simulate
from support.simulation import run_of

HD, UHD, SMALL = (1920, 1080), (3840, 2160), (1280, 800)
THOUSAND = {"space": "thousand", "order": "xy"}


def finding_in(rows, card):
    audit = audit_frame(rows, stored_card("m", card, "run.json"))
    return audit if audit.verdict == "fail" else None


def shrunk_to(side):
    return lambda size: [length * min(side / max(size), 1) for length in size]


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


def test_one_lucky_screenshot_is_no_evidence_however_many_items_it_holds():
    lucky = simulate(clicker((1000, 1000), accuracy=1), screens=1, each=60)
    others = simulate(clicker(accuracy=0), screens=20, each=3)
    assert finding_in(lucky + others[3:], PIXELS) is None


def test_a_blind_model_does_not_trip_it_where_targets_share_a_place():
    rows = simulate(lambda item, rng: "(500, 500)", each=1)
    in_one_place = [replace(row, target=(900, 500, 1000, 560), outcome="miss") for row in rows]
    assert finding_in(in_one_place, PIXELS) is None


def test_a_wrong_frame_is_found_where_every_screen_has_one_layout():
    layout = simulate(clicker((1000, 1000), accuracy=1), screens=1, each=4)
    rows = [replace(row, screenshot=f"{screen}.png") for screen in range(6) for row in layout]
    assert finding_in(rows, PIXELS).card_lines == ("space: thousand", "order: xy")


def test_a_target_asked_for_many_times_counts_once():
    rows = simulate(clicker((1000, 1000), accuracy=1), screens=6, each=1)
    repeats = [replace(row, item=f"{row.item}-{copy}") for row in rows for copy in range(20)]
    assert finding_in(repeats, PIXELS) is None


def test_named_numbers_are_not_swapped():
    def model(item, rng):
        x, y = centre(item.target)
        return f'{{"y": {y / 1.08:.0f}, "x": {x / 1.92:.0f}}}'

    card = {"space": "pixel", "order": "yx"}
    assert finding_in(simulate(model, card), card).card_lines == ("space: thousand", "order: yx")


@pytest.mark.parametrize(
    "change",
    [{"stop": "length"}, {"outcome": "error"}, {"reply": None}, {"target": None}, {"size": (0, 0)}],
)
def test_rows_that_cannot_be_read_again_are_passed_over(change):
    rows = [replace(row, **change) for row in simulate(clicker((1000, 1000)), screens=20)]
    assert finding_in(rows, PIXELS) is None


def test_a_polygon_is_not_its_bounding_box():
    def without_its_middle(row):
        x1, y1, x2, y2 = row.target
        return replace(row, polygon=((x1, y1), (x2, y1), (x1, y1 + (y2 - y1) / 9)))

    rows = simulate(clicker((1000, 1000), noise=0), screens=20)
    assert finding_in(list(map(without_its_middle, rows)), PIXELS) is None


def test_a_damaged_card_is_refused():
    with pytest.raises(UsageError, match="unknown space 'pixels'"):
        finding_in(simulate(clicker(), screens=2), {"space": "pixels"})


def imported(name, screenshot, size, target, reply, point):
    item = Item(id=name, screenshot=screenshot, size=tuple(size), instruction="", target=(*target,))
    answer = Answer.at(point) if point else Answer()
    return row_for(item, "m", "d", "plain", reply=reply).judged(answer)


def test_mai_ui_passes_as_stored_and_fails_when_read_as_pixels(reference_data):
    sizes = {r["id"]: r["img_size"] for r in read_lines(reference_data / "mai-ui-8b/server.jsonl")}
    records = json.loads((reference_data / "mai-ui-8b/local.json").read_bytes())["details"]
    rows = [
        imported(r["id"], r["img_path"], sizes[r["id"]], r["bbox"], r["raw_response"], r["pred"])
        for r in records
    ]
    assert finding_in(rows, {}) is None
    as_pixels = list(map(run_of(rows).reread, rows))
    for card in (PIXELS, {}):
        finding = finding_in(as_pixels, card)
        assert "13 of 1,581 hit, and 1,046 would" in finding.message
        assert finding.card_lines == ("space: thousand", "order: xy")
