"""Every kind of withheld score, and every caveat, goes through every output.

A new file in a run folder is searched with the rest. A new reason, caveat or member of `Result`
fails a test here until it is added.
"""

import contextlib
import io
import json
import re
from typing import get_args
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

import hitbox
from hitbox.analysis.figures import Caveat, Reason
from hitbox.cli import main
from hitbox.core.images import file_hash
from hitbox.reports.metrics import junit_properties, tracker_metrics
from hitbox.reports.score_table import FORMATS
from hitbox.reports.terminal import summary_lines
from support import command
from support.browser import download
from support.drags import REFUSAL, drag_items, dragged, dragger, row_of
from support.server import Response, Server, sees_squares
from support.simulation import publish, run_of
from support.swatches import find_square, write_dataset

# No count, bound or p-value of these runs comes near the scores that must not be shown.
KINDS = {
    "errors": ("incomplete", []),
    "stopped": ("incomplete", ["-x"]),
    "stopped early": ("incomplete", ["--stop-early"]),
    "shard": ("incomplete", ["--shard=1/2"]),
    "trained on": ("trained on", ["--trained-on=manifest.json"]),
    "faulty replies": ("reply audit failed", []),
    "wrong frame": ("frame audit failed", []),
}
NO_OUTPUT = {"run.json", "results.jsonl", "calls.jsonl", "screenshots", "baseline", ".lock"}
NO_SCORES = ("usage.csv", "misses-by-type.csv")
PYTHON = {"accuracy", "withheld", "caveats", "passed", "checks", "metrics", "score", "summary"}
PYTHON |= {"details"}


def model_for(kind, squares):
    failing = {(squares / f"{number}.png").read_bytes() for number in (7, 11)}

    def model(request):
        if kind in ("errors", "stopped") and request.image_bytes in failing:
            return Response(400)
        x, y, _, _ = find_square(request.image, request.text) or (0, 0, 0, 0)
        odd_one = (x * 7 + y) % 9 == 0
        if kind == "stopped early":
            return sees_squares(request) if odd_one else "(1, 1)"
        if kind == "faulty replies" and (
            odd_one or "blue" in request.text or "red" in request.text
        ):
            return "Internal Server Error"
        if kind == "wrong frame":
            return sees_squares(request) if odd_one else f"({y + 9}, {x + 9})"
        return "(1, 1)" if odd_one or "blue" in request.text else sees_squares(request)

    return model


def on_the_page(page):
    """The text of the page, the data of its charts, and every file that it can save."""
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    found = {"text": page.locator("main:visible").inner_text()}
    charts = page.locator("main:visible .chart")
    found["charts"] = " ".join(charts.evaluate_all("all => all.map(each => each.dataset.chart)"))
    for number, button in enumerate(page.locator("main:visible [data-save]").all()):
        name, text = download(page, button.click)
        if text.startswith("<svg"):
            text = " ".join(ElementTree.fromstring(text).itertext())
        found[f"saved {number} {name}"] = text
        page.wait_for_timeout(120)  # Chromium drops downloads that come ten in a second
    return found


def tables(folder):
    """Markdown and LaTeX write no percent sign, so the search for numbers is given one."""
    for name in FORMATS:
        with contextlib.redirect_stdout(io.StringIO()) as out:
            assert main(["table", str(folder), f"--format={name}", "--intervals"]) == 0
        text = out.getvalue()
        yield f"table {name}", re.sub(r"(?<![\d.])\d+\.\d(?![\d.])", r"\g<0>%", text)


def outputs(folder, terminal, visit):
    files = {path.name: path for path in folder.iterdir() if path.name not in NO_OUTPUT}
    del files["report.html"]
    found = {name: path.read_text("utf-8") for name, path in files.items()}
    assert {"summary.json", "summary.md", "metrics.csv"} <= found.keys()
    board = folder.with_name("board")
    ranked = command.hitbox("report", folder, f"--report-dir={board}", cwd=folder)
    found |= {"terminal": terminal, "leaderboard": ranked.output, **dict(tables(folder))}
    found["leaderboard.json"] = (board / "leaderboard.json").read_text()
    for name, place in (("page", folder), ("leaderboard page", board)):
        page = visit(place)
        expect(page.locator("main:visible")).to_have_count(1)
        found |= {f"{name} {part}": text for part, text in on_the_page(page).items()}
    result = hitbox.load_run(folder)
    assert {name for name in dir(result) if name[0] != "_"} == {*PYTHON, "rows"}
    members = {name: getattr(result, name) for name in PYTHON} | {"score": result.score()}
    found |= {"python": repr(members), "str": str(result), "repr": repr(result)}
    return found


def numbers_in(text):
    """Each share that the text gives, with how exactly it gives it."""
    text = re.sub(r"seconds\W+[\d.e-]+|time=\S+|timestamp=\S+|[\d.]+ ?s\b", "", text)
    for digits, percent in re.findall(r"(?<![\d.])(\d+\.\d+(?!\d)|\d+(?=%))(%?)", text):
        places = len(digits.partition(".")[2])
        if percent or places > 2:
            scale = 100 if percent else 1
            yield float(digits) / scale, 0.5 * 10**-places / scale


def accuracies_in(value):
    if isinstance(value, dict):
        rates = ("accuracy", "low", "high", "before", "after", "consistency", "selection", "gap")
        yield from (value[key] for key in rates if value.get(key) is not None)
        value = list(value.values())
    for each in value if isinstance(value, list) else ():
        yield from accuracies_in(each)


@pytest.mark.parametrize("kind", KINDS)
def test_no_output_has_the_accuracy_of_a_withheld_score(kind, tmp_path, visit):
    reason, options = KINDS[kind]
    squares = write_dataset(
        tmp_path / "mmbench-gui",  # so that a sound score would have a benchmark's average
        screens=29 if kind == "stopped early" else 13,
        size=(320, 200),
        side=20,
        colours=6,
    )
    seen = {"export_format": 1, "model": "m", "dataset": "squares"}
    (tmp_path / "manifest.json").write_text(
        json.dumps(seen | {"train": [file_hash(squares / "3.png")]})
    )
    options = [*options, "--condition=cot", "--junitxml=run/junit.xml", "--min-accuracy=1%"]
    with Server() as server:
        common = ("run", server.option(concurrency=1), f"--dataset={squares}", "-k", "not parsing")
        command.hitbox(*common, "--report-dir=before", cwd=tmp_path)
        server.model = model_for(kind, squares)
        finished = command.hitbox(
            *common, *options, "--baseline=before", "--report-dir=run", cwd=tmp_path
        )
    assert finished.code == 1
    found = outputs(tmp_path / "run", finished.output, visit)
    compared = command.hitbox("compare", "before", "run", "--min-accuracy=1%", cwd=tmp_path)
    assert compared.code == 1
    result = hitbox.load_run(tmp_path / "run")
    assert (result.accuracy, result.withheld, result.passed) == (None, reason, False)
    assert {name.rpartition("/")[2] for name in result.metrics} == {"unanswered"}
    hidden = result.score().hits / result.score().n
    assert 0 < hidden < 1
    for name, text in {**found, "compare": compared.output}.items():
        assert not [n for n, error in numbers_in(text) if abs(n - hidden) <= error], name
    assert all(each.score.least < each.score.most for each in result.summary.results[0].slices)
    for name in ("summary.json", "leaderboard.json"):
        assert not list(accuracies_in(json.loads(found[name]))), name
    assert all(each.official is None for each in result.summary.results)
    assert not found["page charts"] + found["leaderboard page charts"]
    for name, text in found.items():
        if "charts" not in name and not name.endswith(NO_SCORES):
            assert reason in text, name


@pytest.mark.parametrize("reason", ["incomplete", "frame audit failed"])
def test_drags_and_absent_items_get_no_rate_without_a_score(reason, tmp_path):
    items, scale = drag_items(40), 1 if reason == "incomplete" else 0.7
    rows = dragged(items[:30], dragger(0.8, 0), warp=lambda at, _: [scale * n for n in at])
    rows += [row_of(item, REFUSAL) for item in items[30:33]]
    rows += [row_of(replace(item, target=None, to=None), [(1, 1), (9, 9)]) for item in items[33:]]
    if reason == "incomplete":
        rows[0] = rows[0].failed("HTTP 500")
    summary = publish(run_of(rows, folder=tmp_path))
    assert summary.results[0].score.reason == reason
    found = [(tmp_path / name).read_text("utf-8") for name in ("summary.json", "summary.md")]
    found += (tmp_path / "report.html").read_text("utf-8").split('data-view="clicks"')[:1]
    found += [*summary_lines(summary), *summary_lines(summary, verbose=True)]
    found += [*junit_properties(summary), *tracker_metrics(summary)]
    assert not [text for text in found if "refusal" in text.lower() or "are right" in text]


def test_every_reason_is_tried():
    assert {reason for reason, _ in KINDS.values()} == set(get_args(Reason))


def test_every_output_of_a_shown_score_has_its_caveats(tmp_path, visit):
    """An import with no dataset, no image sizes and some replies missing has them all."""
    lines = [
        {
            "id": number,
            "img_filename": f"{number}.png",
            "instruction": "Save",
            "group": "ab"[number % 2],
        }
        | {"bbox": [0, 0, 9 + number, 9], "pred": [5, 5] if number > 6 else None}
        | {"correctness": "correct" if number > 6 else "wrong_format"}
        for number in range(23)
    ]
    (tmp_path / "old.jsonl").write_text("\n".join(map(json.dumps, lines)))
    finished = command.hitbox("import", "old.jsonl", "--report-dir=run", cwd=tmp_path)
    assert finished.code == 0
    assert "PASS" not in finished.output
    found = outputs(tmp_path / "run", finished.output, visit)
    found["JUnit"] = repr(junit_properties(hitbox.load_run(tmp_path / "run").summary))
    # The search that finds no withheld score does find this one.
    shown = ("terminal", "summary.json", "metrics.csv", "page text", "leaderboard", "python")
    for name in (*shown, *(f"table {each}" for each in FORMATS)):
        assert any(abs(n - 16 / 23) <= error for n, error in numbers_in(found[name])), name
    assert sum(name.endswith(".svg") for name in found) == 3
    for name, text in found.items():
        if not name.endswith(NO_SCORES):
            assert all(caveat in " ".join(text.split()) for caveat in get_args(Caveat)), name
