import csv
from html.parser import HTMLParser

import msgspec
import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

from hitbox.analysis.summary import Summary
from hitbox.core.geometry import centre
from hitbox.reports.markdown import markdown
from hitbox.reports.metrics import junit_properties
from hitbox.reports.terminal import summary_lines
from hitbox.runs.folder import read_run
from support.simulation import (
    answer,
    answers,
    benchmark,
    hitting,
    publish,
    right,
    run_of,
    singles,
    summarise,
    wrong,
)

ITEMS = benchmark()
USED = {"input_tokens": 1300, "output_tokens": 10, "seconds": 0.5, "cost": 0.002}


def outputs(rows, folder, **info):
    """Each report's text, with the terminal's wrapping undone."""
    summary = publish(run_of(rows, folder, **info))
    return {
        "terminal": " ".join(" ".join(summary_lines(summary)).split()),
        "markdown": (folder / "summary.md").read_text(encoding="utf-8"),
        "junit": "\n".join(f"{name}={value}" for name, value in junit_properties(summary).items()),
    }


def metrics(folder):
    with (folder / "metrics.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_publish_writes_the_whole_folder(tmp_path):
    summary = publish(run_of(answers(ITEMS, lambda item: centre(item.distractor)), tmp_path))
    assert summary.report == str(tmp_path / "report.html")
    assert (tmp_path / "report.html").exists()
    stored = msgspec.json.decode((tmp_path / "summary.json").read_bytes(), type=Summary)
    assert stored == replace(summary, report="report.html")
    assert all("E" in row.error_types for row in read_run(tmp_path).rows)
    assert summarise(read_run(tmp_path)) == summary
    assert metrics(tmp_path)[0] == {
        **{"model": "m", "dataset": "d", "condition": "plain", "slice": "overall", "n": "994"},
        **{"accuracy": "0.0", "low": "0.0", "high": "0.051328", "complete": "true"},
        **{"withheld": "", "caveats": "", "step": ""},
    }


def test_errors_never_leave_a_bare_score(tmp_path):
    items = singles(20, tags=("group:a",))
    rows = answers(items[:12], right) + answers(items[12:16], wrong)
    for text in outputs(rows + answers(items[16:], lambda item: "error"), tmp_path).values():
        assert "incomplete: 12 hits, 4 misses, 0 invalid, 4 errors" in text
        assert "between 60.0% and 80.0%" in text
        assert "75.0" not in text
        assert "0.75" not in text
    first = metrics(tmp_path)[0]
    assert (first["low"], first["high"], first["complete"]) == ("0.6", "0.8", "false")


def test_a_score_in_the_wrong_frame_is_marked_everywhere(tmp_path):
    for text in outputs(answers(ITEMS, lambda item: right(item)[::-1]), tmp_path).values():
        assert "frame audit failed" in text
    assert {line["complete"] for line in metrics(tmp_path)} == {"false"}


def test_a_shard_says_how_to_finish(tmp_path):
    rows = answers(ITEMS, right)
    shown = outputs(rows[:490], tmp_path, never_run=rows[490:], shard=(1, 2))
    assert "This is shard 1 of 2" in shown["terminal"]
    assert shown["markdown"].startswith("## hitbox: incomplete")


def test_each_condition_is_shown_with_what_it_must_be_read_with(tmp_path):
    items = singles(40)
    marks = dict.fromkeys("ABCD", (0, 0, 1, 1))
    rows = answers(items, hitting({item.id for item in items[:10]}), **USED)
    rows += answers(items, right, condition="marks", marks=marks)
    rows += answers(items, right, condition="cot")
    rows += answers(items, right, condition="zoom", calls=4, input_tokens=5000, output_tokens=40)
    shown = outputs(rows, tmp_path)
    for text in (shown["terminal"], shown["markdown"]):
        assert "is an upper bound. A random pick scores 25.0%" in text
        assert "the model reasoned in 0 of 40 replies" in text
    (zoom,) = (
        line for line in shown["markdown"].splitlines() if "+75.0" in line and "zoom" in line
    )
    assert zoom.endswith("| 4.0 | 5,040 |")


def test_groups_are_split_into_text_and_icon_with_both_averages(tmp_path):
    items = [
        replace(item, tags=(f"group:g{n < 90}", f"ui_type:{'icon' if n % 2 else 'text'}"))
        for n, item in enumerate(singles(100))
    ]
    rows = answers(items, hitting({item.id for item in items[:81] + items[-2:]}))
    text = outputs(rows, tmp_path)["markdown"]
    assert "| group | n | text | icon | accuracy |" in text
    assert "| average per item | 100 | 84.0% (" in text
    assert "| average per group | - | 55.6% | 54.4% | 55.0% |" in text


class Elements(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data.replace("\u200b", "")


@pytest.mark.parametrize(
    "name",
    [
        "<img src=x> &amp; </details>",
        "[a](http://example.com) ![b](c) *d* _e_ `f` ~~g~~ $h$ a|b \\",
        "=1+1 @someone #12",
        "> 点击“保存”",
    ],
)
def test_peoples_text_stays_text(tmp_path, name):
    items = singles(2, primitive=name, tags=(f"group:{name}",))
    rows = [answer(items[0], (1, 1), model=name, dataset=name)]
    rows += [answer(items[1], "error", model=name, dataset=name).failed(name)]
    text = outputs(rows, tmp_path, notes=(name,))["markdown"]
    page = Elements(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text))
    assert not page.tags & {"img", "a", "em", "code", "s", "blockquote"}
    assert f"{name} on {name}: 2 items" in page.text
    assert "@someone" not in text
    assert metrics(tmp_path)[0]["model"] == (f"'{name}" if name[0] == "=" else name)


def test_control_characters_reach_no_report(tmp_path):
    name = "a\x1b[2J\r\n\x00\u202eb"
    rows = [answer(singles(1, primitive=name)[0], "error", model=name).failed(name)]
    summary = publish(run_of(rows, tmp_path, notes=(name,), stopped=name))
    files = [(tmp_path / file).read_bytes().decode() for file in ("summary.md", "metrics.csv")]
    texts = [*summary_lines(summary), *summary_lines(summary, verbose=True)]
    texts += [*junit_properties(summary), *"".join(files).split("\n")]
    assert all(text.isprintable() for text in texts)


def test_many_models_still_fit_a_pull_request_comment():
    rows = [row for n in range(16) for row in answers(benchmark(2), right, model=f"model-{n}")]
    text = markdown(summarise(run_of(rows)))
    assert len(text) < 65_536
    assert "model-15 on d" in text
