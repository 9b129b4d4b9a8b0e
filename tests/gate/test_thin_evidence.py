"""Runs that are not proven worse, and yet must not pass."""

import json
import random

import pytest
from msgspec.structs import replace

import hitbox as api
from hitbox.analysis.gate.criteria import parse_criteria
from hitbox.analysis.gate.early import Bets
from hitbox.datasets.catalog import load_dataset
from hitbox.datasets.item import first_screenshots
from hitbox.reports.markdown import markdown
from support.command import hitbox, read_lines
from support.gate_trials import stops_after
from support.results import summary
from support.server import Response, Server, completion, sees_squares
from support.simulation import answers, benchmark, missing, run_of, singles, summarise
from support.swatches import write_dataset


def summary_of(items, wrong_before, wrong_after, *max_drop):
    before, after = (
        answers(items, missing({item.id for item in wrong}))
        for wrong in (wrong_before, wrong_after)
    )
    criteria = parse_criteria(max_drop, [], False)
    return summarise(run_of(after, baseline=run_of(before), criteria=criteria))


def gate(*arguments):
    return summary_of(*arguments).checks[-1]


def tagged(items, tag):
    return [replace(item, tags=(tag,)) for item in items]


@pytest.mark.parametrize("seed", range(6))
def test_two_points_down_is_not_within_one(seed):
    items = benchmark()
    drawn = random.Random(seed).sample(items, 230)
    check = gate(items, drawn[:162], drawn[48:], "1%")
    assert check.verdict != "pass"
    assert "from 83.7% to 81.7%, a drop of 2.0 points (95% bounds: " in check.message


def test_a_small_part_of_apps_that_falls_is_no_pass():
    items = first_screenshots(load_dataset("apps").items, 25)
    contained = [item for item in items if item.primitive == "containment"]
    lost = contained[: len(contained) * 3 // 4]
    assert gate(items, [], lost, "2%").verdict != "pass"


@pytest.mark.parametrize("facet", ["ui_type", "group", "platform", "language"])
def test_a_slice_that_falls_fails_though_others_make_up_for_it(facet):
    items = benchmark()
    icons, texts = tagged(items[::6][:152], f"{facet}:icon"), tagged(items[1::2], f"{facet}:text")
    check = gate([*icons, *texts], icons[:29] + texts[:27], icons[:56], "2%")
    assert (check.verdict, check.evidence.worse) == ("fail", [f"{facet}:icon"])
    assert f"{facet}:icon -17.8" in check.message


class TestAGroupThatLosesAllOfItsSixteenItems:
    ITEMS = [
        replace(item, screenshot=f"{n // 4}.png", tags=(f"group:{'tiny' if n < 16 else 'rest'}",))
        for n, item in enumerate(singles(480))
    ]

    def gate(self, *max_drop):
        return gate(self.ITEMS, self.ITEMS[16::29], self.ITEMS[:16], *max_drop)

    def test_it_is_too_few_to_test_and_too_large_to_ignore(self):
        check = self.gate("5%")
        assert check.verdict == "inconclusive"
        assert "too far to pass, but it may be chance: group:tiny -100.0" in check.message
        assert 480 < check.evidence.items_needed < 1500

    def test_its_own_margin_replaces_the_rule(self):
        assert (
            "up to 100.0 points, which is over its own limit of 50.0"
            in self.gate("group:tiny:50%").message
        )
        waived = self.gate("group:tiny:100%")
        assert waived.verdict == "pass"
        assert "Ignored, as --max-drop asks: group:tiny -100.0" in waived.message


def test_a_slices_own_margin_can_be_stricter_and_can_name_any_tag():
    items = [*tagged(singles(900)[:300], "application:mail"), *singles(900)[300:]]
    runs = (items, items[:5], items[5:10], "3%")
    assert gate(*runs).verdict == gate(*runs, "application:mail:3%").verdict == "pass"
    assert gate(*runs, "application:mail:1%").verdict == "inconclusive"


def test_one_item_with_a_primitive_does_not_turn_the_groups_off():
    items = [replace(item, tags=(f"group:{n % 10}",)) for n, item in enumerate(singles(400))]
    items[1] = replace(items[1], primitive="containment")
    assert gate(items, items[3::20], items[::20], "5%").evidence.worse == ["group:0"]


@pytest.mark.parametrize("margin", ["0", "1%"])
def test_a_run_that_lost_nothing_passes_any_margin_and_gives_its_bound(margin):
    items = benchmark(8)
    check = gate(items, items[:30:3], items[:30:3], margin)
    assert check.verdict == "pass"
    assert "bounds: -3.1 to 3.1). No item was lost" in check.message
    assert gate(items[:56], [], [], margin).verdict == "inconclusive"
    assert gate(items, items[:30:3], items[:31:3], margin).verdict == "inconclusive"


def test_without_a_margin_the_verdict_says_what_it_holds_to():
    items = benchmark()
    assert "5.0 points allowed by default" in gate(items, [], items[:1]).message
    assert "Without --max-drop, any significant drop fails" in gate(items, [], items[::50]).message


def test_it_says_how_to_get_more_items():
    items = benchmark()
    check = gate(items, items[::40], items[1::40], "1%")
    assert "items in all: run both models on a set from `hitbox generate" in check.message
    items = benchmark(primitives=["containment"])  # as -k leaves it: two items on a screen
    check = gate(items, items[:3], items[4:10:2], "2%")
    assert f"--screens={check.evidence.items_needed // 2} " in check.message


def test_the_comment_for_a_pull_request_fits_one_screen_with_the_worst_slice_first():
    items = [replace(item, tags=(f"group:{n % 30}",)) for n, item in enumerate(benchmark())]
    lost = [item for item in items if item.primitive == "proximity"][::3]
    top, _, folded = markdown(summary_of(items, [], lost, "3%")).partition("<details>")
    lines = [line for line in top.splitlines() if line]
    assert len(lines) <= 20
    assert lines[0] == "## hitbox: failed"
    assert lines[1].startswith("- **FAIL** gate: accuracy went from")
    assert [line.split()[1] for line in lines if line[0] == "|"][2:4] == ["overall", "proximity"]
    assert "### Diagnosis" in lines
    assert all(f"group:{number} " in folded for number in range(30))


@pytest.fixture
def server():
    with Server() as server:
        yield server


@pytest.fixture
def run(tmp_path, server):
    """`hitbox run` on 160 items, with the output on one line."""
    write_dataset(tmp_path / "many", screens=40, size=(160, 100), side=10)

    def run(folder, *options, **card):
        options = ("--dataset=many", "-k", "not parsing", f"--report-dir={folder}", *options)
        finished = hitbox("run", server.option(**card), *options, cwd=tmp_path)
        return finished.code, " ".join(finished.output.split())

    return run


def test_a_file_that_lost_items_is_no_selection(run, tmp_path):
    run("old")
    assert run("chosen", "--baseline=old", "--limit=16")[0] == 0
    file = tmp_path / "many/items.jsonl"
    lines = file.read_text().splitlines(keepends=True)
    file.write_text("".join([*lines, lines[0].replace("red-0", "new").replace('"pair"', '"x"')]))
    assert run("grown", "--baseline=old", "-k", "proximity")[0] == 0
    file.write_text("".join(lines[:64]))
    for folder, options in (("cut", []), ("both", ["--limit=12"])):
        code, said = run(folder, "--baseline=old", *options)
        assert (code, "the dataset has lost 96 items" in said) == (1, True)
        compared = hitbox("compare", "old", folder, cwd=tmp_path)
        assert (compared.code, compared.output.split()[:2]) == (1, ["INCONCLUSIVE", "gate:"])


def test_the_verdict_names_what_was_left_out(run, server, tmp_path):
    write_dataset(tmp_path / "other", screens=1)
    run("old", "--dataset=other", server.option("rival"))
    assert run("new", "--baseline=old")[0] == 0
    assert (
        "also has other, rival, which this run left out"
        in summary(tmp_path / "new")["checks"][-1]["message"]
    )


@pytest.mark.parametrize("colours", ["red green blue yellow", "red green"])
def test_a_baseline_that_was_cut_off_gives_no_pass(run, server, colours):
    def model(request):
        cut = any(colour in request.text for colour in colours.split())
        return completion("click(1", "length") if cut else sees_squares(request)

    server.model = model
    run("old")
    code, said = run("new", "--baseline=old")
    assert (code, "the baseline fails its reply audit, with replies cut off" in said) == (4, True)


def test_an_import_that_may_have_lost_lines_meets_no_floor(tmp_path):
    lines = [
        json.dumps(
            {"id": n, "img_filename": f"{n}.png", "img_size": [99, 99], "instruction": "Save"}
            | {"bbox": [0, 0, 9, 9], "pred": [5, 5], "raw_response": "(5, 5)"}
        )
        for n in range(200)
    ]
    for name, kept in (("all", lines), ("again", lines), ("cut", lines[:90])):
        (tmp_path / f"{name}.jsonl").write_text("\n".join(kept))
        hitbox("import", f"{name}.jsonl", f"--report-dir={name}", cwd=tmp_path)
    assert hitbox("compare", "all", "again", "--min-accuracy=90%", cwd=tmp_path).code == 0
    cut = hitbox("compare", "all", "cut", "--min-accuracy=90%", cwd=tmp_path)
    assert (cut.code, cut.output.count("INCONCLUSIVE")) == (1, 2)


def test_a_resumed_run_refuses_another_baseline(run, server):
    run("old")
    server.model = lambda request: Response(400) if "red" in request.text else "(1, 1)"
    run("new", "--baseline=old")
    server.model = lambda request: "(2, 2)"
    run("other")
    code, said = run("new", "--resume", "--baseline=other")
    assert (code, "--baseline now names another run" in said) == (4, True)
    assert "FAIL gate" in run("new", "--resume", "--baseline=old")[1]


def test_a_server_that_still_has_the_baselines_model_gives_no_pass(run, server, tmp_path):
    run("old", model="checkpoint-v1")
    assert run("new", "--baseline=old", model="checkpoint-v2")[0] == 0
    server.served_as = "checkpoint-v1"
    code, said = run("stale", "--baseline=old", model="checkpoint-v2")
    assert (code, "INCONCLUSIVE gate" in said) == (1, True)
    assert "asks for 'checkpoint-v2', but the server reports 'checkpoint-v1'" in said
    assert json.loads((tmp_path / "stale/run.json").read_bytes())["served"] == {
        "m": ["checkpoint-v1"]
    }


class TestStoppingEarly:
    @pytest.mark.parametrize("workers", ["-n0", "-n2"])
    def test_a_broken_model_is_stopped_withheld_and_can_be_finished(
        self, run, server, tmp_path, workers
    ):
        run("old")
        server.model, server.requests = lambda request: "(1, 1)", []
        options = ("--baseline=old", "--max-drop=2%", "--stop-early", workers)
        code, said = run("new", *options, concurrency=2)
        assert (code, "FAIL gate: 40 of the first 40 items were lost" in said) == (1, True)
        assert "a drop of 100.0 points. With 99% confidence, the true drop is over 2.0" in said
        compared = hitbox("compare", "old", "new", "--max-drop=90%", cwd=tmp_path)
        rescored = hitbox("rescore", "new", "--report-dir=again", cwd=tmp_path)
        assert "FAIL" not in compared.output + rescored.output
        assert len(read_lines(tmp_path / "new/calls.jsonl")) == len(server.requests) < 80
        stopped = api.load_run(tmp_path / "new")
        assert (stopped.accuracy, stopped.summary.verdict) == (None, "failed")
        assert {row.screenshot for row in stopped.rows} - {f"{n}.png" for n in range(20)}
        code, said = run("new", *options, "--resume")
        assert (code, "FAIL gate: accuracy went from 100.0% to 0.0%" in said) == (1, True)
        assert len(server.requests) == 160

    def test_a_good_model_is_asked_everything_and_gives_the_usual_rows(self, run, server, tmp_path):
        run("old")
        model, old = server.option().removeprefix("--model="), api.load_run(tmp_path / "old")
        result = api.evaluate(model, tmp_path / "many", baseline=old, stop_early=True)
        assert result.passed
        assert [row.key for row in result.rows] == [row.key for row in old.rows]

    def test_a_run_that_stopped_for_another_reason_can_still_stop_early(self, run, server):
        run("old")
        server.model = lambda request: Response(401)
        run("new", "--baseline=old", "--stop-early")
        server.model, server.requests = lambda request: "(1, 1)", []
        assert "of the first" in run("new", "--resume", "--stop-early", concurrency=2)[1]
        assert len(server.requests) < 80

    def test_small_screenshots_weigh_no_more_than_their_items(self):
        items = singles(1000)
        items[300:] = [replace(i, screenshot=f"big-{n // 20}") for n, i in enumerate(items[300:])]
        before = answers(items, missing({item.id for item in items[300::7]}))
        after = answers(items, missing({item.id for item in items[:100]}))
        assert sum(bool(stops_after(before, after, 0, seed)) for seed in range(200)) <= 2

    def test_misses_that_answer_sooner_do_not_stop_it(self):
        items = singles(400)
        before = {item.id for item in items[::2]}
        rows = answers(items, missing(before))  # as many lost as gained
        bets = Bets([[item.id] for item in items], before, 0, 0.01)
        assert not any(map(bets.shows_failure, sorted(rows, key=lambda row: row.outcome == "hit")))
        assert (bets.items, bets.lost, bets.gained) == (400, 200, 200)

    @pytest.mark.parametrize("options", [[], ["--baseline=old", "--shard=1/2"]])
    def test_it_needs_a_baseline_and_the_whole_run(self, run, options):
        code, said = run("new", "--stop-early", *options)
        assert (code, "--stop-early" in said) == (4, True)
