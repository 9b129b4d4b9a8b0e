"""Flips, the curve of accuracy against size, and the cost of each language."""

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from hitbox.analysis.statistics.bounds import FlipCounts
from hitbox.analysis.summary import Summary
from hitbox.core.actions import SAYS_ABSENT, Answer
from hitbox.datasets.item import first_screenshots
from hitbox.models.frames.resize import Resize
from hitbox.reports.markdown import markdown
from hitbox.reports.metrics import tracker_metrics
from hitbox.reports.terminal import summary_lines
from support.simulation import CARD, answer, answers, missing, publish, run_of, singles, summarise

ITEMS = singles(200)
QWEN = {"factor": 28, "min_pixels": 3136, "max_pixels": 12845056}


def ids(start, stop):
    return {item.id for item in ITEMS[start:stop]}


def summary_of(rows, **card):
    return summarise(run_of(rows, cards={"m": {"name": "m", **CARD, **card}}))


def text_of(summary):
    return " ".join(" ".join(summary_lines(summary, verbose=True)).split())


def bordered():
    plain = answers(ITEMS, missing(ids(0, 20)))
    return plain + answers(ITEMS, missing(ids(16, 34)), condition="border")


def test_flips_are_counted_where_the_mean_hardly_moves():
    summary = summary_of(bordered() + answers(ITEMS, missing(()), condition="border+cot"))
    plain, border, aided = summary.results
    assert plain.flips is aided.flips is None
    metrics = tracker_metrics(summary)
    figures = [metrics[f"border/{name}"] for name in ("lost", "gained", "flipped", "change")]
    assert figures == [0.07, 0.08, 0.15, 0.01]
    # The normal intervals, which at these counts are close.
    assert border.flips.flipped.low == pytest.approx(0.1005, abs=0.01)
    assert border.flips.change.low == pytest.approx(-0.0437, abs=0.003)
    assert border.flips.change.high == pytest.approx(0.0637, abs=0.003)
    assert "border 15.0% (" in text_of(summary)
    assert "| border | 15.0% (" in markdown(summary)
    assert "temperature" not in text_of(summary)
    assert "temperature is not 0" in text_of(summary_of(bordered(), temperature=0.7))


@pytest.mark.parametrize("fault", ["an error in plain", "an error", "error texts"])
def test_a_withheld_score_gives_no_flips(fault):
    rows = bordered()
    if fault == "error texts":
        text = {"condition": "border", "reply": "Internal Server Error"}
        rows[200:260] = [answer(item, None, **text) for item in ITEMS[:60]]
    else:
        place = 50 if "plain" in fault else 250
        rows[place] = rows[place].failed("HTTP 500")
    summary = summary_of(rows)
    assert not any(each.flips for each in summary.results)
    assert "flipped" not in f"{text_of(summary)}{markdown(summary)}{tracker_metrics(summary)}"


def test_the_interval_of_a_change_covers_it_when_screenshots_flip_as_one():
    rng, screenshots = np.random.default_rng(0), np.arange(200) // 5
    draws = (rng.choice([-1, 0, 1], 40, p=[0.15, 0.8, 0.05])[screenshots] for _ in range(400))
    intervals = [FlipCounts.of(change, screenshots).change_interval for change in draws]
    assert 0.93 <= np.mean([low <= -0.1 <= high for low, high in intervals]) <= 0.99


def scaled(losses, items=ITEMS, rule=QWEN):
    """Rows for `plain` and for each factor, which loses so many items."""
    rows = []
    for factor, lost in {1: 0, **losses}.items():
        name = f"scale:factor={factor}" if factor != 1 else "plain"
        for row in answers(items, missing(ids(0, lost)), condition=name):
            sent = Resize(**rule).fit(tuple(round(side * factor) for side in row.size))
            rows.append(replace(row, sent_size=sent, input_tokens=sent[0] + 3000))
    return rows


@pytest.mark.parametrize(
    ("losses", "shown", "observed"),
    [
        ({0.75: 0, 0.5: 0, 0.25: 40}, 0.5, None),
        ({0.25: 4, 0.5: 3, 0.75: 0}, 0.75, 0.5),  # four items are two points
        ({0.75: 2, 0.5: 0}, None, 0.5),
        ({0.75: 9, 0.5: 0}, None, None),
        ({2: 30, 0.5: 0}, 0.5, None),
    ],
)
def test_no_size_is_chosen_below_one_that_did_worse(losses, shown, observed):
    summary = summary_of(scaled(losses), resize=QWEN)
    curve = summary.results[0].sizes
    for choice, factor in ((curve.shown, shown), (curve.observed, observed)):
        assert (choice and choice.point.condition) == (factor and f"scale:factor={factor}")
    assert ("max_pixels" in tracker_metrics(summary)) == bool(shown)
    assert ("Set resize.max_pixels=" in text_of(summary)) == bool(shown)
    assert ("that is not proven" in text_of(summary)) == bool(observed)
    assert msgspec.json.decode(msgspec.json.encode(summary), type=Summary) == summary


def test_an_observed_size_has_the_bound_of_the_worst_above_it():
    assert "the true loss may be 3.0 points" in text_of(
        summary_of(scaled({0.75: 2, 0.5: 0}), resize=QWEN)
    )


def test_a_small_run_that_lost_nothing_shows_nothing():
    curve = summary_of(scaled({0.5: 0}, ITEMS[:80]), resize=QWEN).results[0].sizes
    assert (curve.shown, curve.observed.point.standing) == (None, "observed")


@pytest.mark.parametrize(("failing", "chosen"), [(0.75, None), (0.25, "scale:factor=0.5")])
def test_no_size_is_chosen_below_a_withheld_one(failing, chosen):
    rows = scaled({0.5: 0, failing: 0})
    summary = summary_of([*rows[:-1], rows[-1].failed("HTTP 500")], resize=QWEN)
    curve = summary.results[0].sizes
    assert (len(curve.points), curve.shown and curve.shown.point.condition) == (2, chosen)
    assert f"a withheld one is recommended: scale:factor={failing}" in text_of(summary)


@pytest.mark.parametrize(
    ("rule", "source", "tokens"), [(QWEN, "card", 23 * 14), ({}, "server", 3640)]
)
def test_the_cap_that_is_named_sends_what_was_tested(rule, source, tokens):
    curve = summary_of(scaled({0.5: 0}, rule=rule), resize=rule).results[0].sizes
    assert (curve.tokens_from, curve.shown.point.tokens) == (source, tokens)
    capped = Resize(**rule | {"max_pixels": curve.shown.max_pixels})
    assert curve.shown.exact
    assert capped.fit((1280, 800)) == curve.shown.point.largest


def test_no_cap_equals_a_factor_on_screenshots_of_two_sizes():
    items = [*ITEMS[:100], *(replace(item, size=(2560, 1600)) for item in ITEMS[100:])]
    summary = summary_of(scaled({0.5: 0}, items, {}))
    shown = summary.results[0].sizes.shown
    assert (shown.max_pixels, shown.exact) == (1280 * 800, False)
    assert "--condition=scale:max_pixels=1024000 tests it exactly" in text_of(summary)


def translated(items, language):
    about = {"tags": (f"language:{language}",)}
    return [
        replace(
            i, id=f"{language}-{i.id}", screenshot=language + i.screenshot, translates=i.id, **about
        )
        for i in items
    ]


def in_languages():
    japanese, arabic = translated(ITEMS[:50], "ja"), translated(ITEMS[190:], "ar")
    wrong = ids(10, 15) | ids(60, 120) | {item.id for item in japanese[13:23]}
    return answers([*ITEMS[10:190], *japanese, *arabic], missing(wrong))


def test_a_language_is_set_against_just_its_originals():
    summary = summary_of(in_languages())
    arabic, japanese = summary.results[0].languages
    assert (arabic.language, arabic.items, arabic.flips) == ("ar", 10, None)
    flips = japanese.flips
    assert (flips.n, flips.before, flips.after) == (40, 35 / 40, 30 / 40)
    assert (flips.lost.value, flips.gained.value) == (8 / 40, 3 / 40)
    assert tracker_metrics(summary)["change/language:ja"] == -5 / 40
    assert "ar 0 of 10 - " in text_of(summary)
    assert "ja 40 of 50 87.5% 75.0% -12.5 (" in text_of(summary)
    assert "ja -12.5 on 40 of its 50 items" in " ".join(" ".join(summary_lines(summary)).split())
    unfinished = [*in_languages(), answer(ITEMS[0], "error")]
    assert not summary_of(unfinished).results[0].languages


@given(st.integers(1, 12))
def test_a_limit_keeps_translations_with_their_originals_and_favours_neither(limit):
    originals = ITEMS[:10]
    items = [*originals, *translated(originals[:4], "ja"), *translated(originals[:4], "zh")]
    drawn = {item.id for item in first_screenshots(originals, limit)}
    assert first_screenshots(items, limit) == [i for i in items if (i.translates or i.id) in drawn]


def test_the_page_has_each_figure(tmp_path):
    rows = [*scaled({0.5: 0}, rule={}), *answers(ITEMS, missing(()), condition="jpeg")]
    publish(run_of(rows, tmp_path))
    page = (tmp_path / "report.html").read_text()
    assert "Set resize.max_pixels=256000 in the card." in page
    assert "Changes that should not matter" in page
    publish(run_of(in_languages(), tmp_path))
    assert "40 of 50" in (tmp_path / "report.html").read_text()


def test_right_refusals_alone_make_no_size_safe_and_no_baseline():
    items = [*ITEMS[:150], *(replace(item, target=None) for item in ITEMS[150:])]

    def refusing(**fields):
        rows = (answer(item, None, reply="Nothing fits.", **fields) for item in items)
        return [row.judged(Answer(reason=SAYS_ABSENT)) for row in rows]

    cards = {"m": {"name": "m", **CARD, "backend": "python", "refusal": "Nothing fits."}}
    small = refusing(condition="scale", sent_size=(50, 50))
    baseline = run_of(refusing(), cards=cards)
    summary = summarise(run_of(refusing() + small, cards=cards, baseline=baseline))
    assert (summary.results[0].score.accuracy, summary.results[0].sizes) == (0.25, None)
    assert summary.checks[-1].verdict == "inconclusive"
    assert "the baseline hits no target" in summary.checks[-1].message
