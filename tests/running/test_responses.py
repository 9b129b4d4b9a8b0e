"""What a server's faults do to a whole run: its rows, when it stops, and what it spends."""

import re
import threading
import time

import pytest

from hitbox import evaluate, load_run
from support.command import read_lines
from support.results import outcomes
from support.server import Response, completion, sees_squares
from support.services import answer, refuse
from support.swatches import write_dataset

both = pytest.mark.parametrize("backend", ["openai", "anthropic"])
PRICES = {"prices.input": 100, "prices.output": 100}  # so an answer costs $0.101


@pytest.fixture
def score(server, squares, tmp_path):
    def score(card=(), dataset=squares, **options):
        model = server.option(**dict(card)).removeprefix("--model=")
        return evaluate(model, dataset, report_dir=tmp_path / "run", progress=False, **options)

    return score


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    """120 items on 20 screenshots."""
    folder = tmp_path_factory.mktemp("data") / "many"
    return write_dataset(folder, screens=20, colours=6, size=(160, 100), side=10)


def on_red(response):
    return lambda request: response if "red" in request.text else sees_squares(request)


def test_a_fault_is_retried_then_an_error_with_its_words_and_resumed(score, server, tmp_path):
    server.model = on_red(completion("Next to (5, 5)", "network_error"))
    result = score({"retries": 1})
    assert (result.accuracy, len(server.requests)) == (None, 18 + 6 * 2)
    assert outcomes(tmp_path / "run") == {"hit": 18, "error": 6}
    assert "network_error" in str(result)

    server.model, server.requests = sees_squares, []
    assert (score(resume=True).accuracy, len(server.requests)) == (1, 6)


def test_an_answer_that_is_only_in_the_reasoning_is_shown_and_not_read(score, server):
    server.model = lambda request: completion(None, reasoning_content=sees_squares(request))
    result = score()
    assert result.accuracy is None
    assert {(row.outcome, row.reply[:6]) for row in result.rows} == {("invalid", "click(")}


def test_a_stray_page_after_the_first_answer_is_retried(score, server):
    page = Response(200, b"<html>Please wait</html>")
    server.model = lambda request: page if len(server.requests) == 3 else sees_squares(request)
    assert (score({"concurrency": 1}).accuracy, len(server.requests)) == (1, 25)


@both
@pytest.mark.parametrize(
    ("response", "words", "most"),
    [
        (Response(200, {"error": "Unexpected endpoint or method."}), "ends in /v1", 4),
        (refuse(400, "This deployment is frozen."), "all failed.*is frozen", 24),
        (Response(200, {"error": "Nobody is home."}), "all failed.*Nobody is home", 24),
    ],
)
def test_a_fault_that_meets_every_request_stops_the_run(
    score, server, many, backend, response, words, most
):
    server.model = lambda request: response
    result = score({"backend": backend, "concurrency": 4, "retries": 0}, many)
    assert re.search(words, result.summary.stopped)
    assert len(server.requests) <= most


@pytest.mark.parametrize(
    ("screens", "words"), [(2, "We cannot say why."), (5, "The image exceeds 5 MB.")]
)
def test_refused_screenshots_do_not_stop_a_run_by_coming_first(score, server, many, screens, words):
    bad = {(many / f"{screen}.png").read_bytes() for screen in range(screens)}
    server.model = lambda r: refuse(400, words) if r.image_bytes in bad else sees_squares(r)
    result = score({"concurrency": 2}, many, select=lambda item: len(item.screenshot) == 5)
    errors = sum(row.outcome == "error" for row in result.rows)
    assert (result.summary.stopped, errors) == (None, 6 * screens)


def test_quick_refusals_do_not_stop_a_run_whose_answers_are_slow(score, server, tmp_path):
    results = tmp_path / "run/results.jsonl"

    def model(request):
        if "red" not in request.text:
            return refuse(400, "We cannot say why.")
        while results.read_bytes().count(b"\n") < 18:
            time.sleep(0.02)
        return sees_squares(request)

    server.model = model
    assert score().summary.stopped is None
    assert outcomes(tmp_path / "run") == {"hit": 6, "error": 18}


@both
@pytest.mark.parametrize("status", [200, 500])
def test_failed_responses_count_against_max_cost_across_a_resume(
    score, server, tmp_path, backend, status
):
    server.model = lambda request: Response(status, answer(backend, "", "network_error").body)
    card = {"backend": backend, **PRICES}
    for result in (score(card, max_cost=0.5), score(card, max_cost=0.5, resume=True)):
        assert "--max-cost" in result.summary.stopped
        assert len(server.requests) == 4
        assert result.summary.spent["m"].cost == pytest.approx(0.404)
    assert "$0.4040, with 4 calls that failed" in " ".join(str(load_run(tmp_path / "run")).split())


def test_workers_share_the_cost_of_failed_responses(run, server, tmp_path):
    server.model = on_red(completion("", "network_error"))
    assert run("-n2", "--max-cost=2", **PRICES).code == 1
    calls = read_lines(tmp_path / "run/calls.jsonl")
    assert len(calls) == len(server.requests) == 19
    assert any("failure" in call for call in calls)


@pytest.mark.parametrize("fault", ["hang", "reset", "gateway"])
def test_a_lost_request_counts_at_its_most(score, server, tmp_path, fault):
    over = threading.Event()

    def model(request):
        over.wait(60 if fault == "hang" else 0)
        return Response(504 if fault == "gateway" else 0)

    server.model = model
    card = {"timeout": 0.3 if fault == "hang" else 60, **PRICES}
    results = [score(card, max_cost=0.1), score(card, max_cost=0.1, resume=True)]
    over.set()
    estimates = [call["estimate"] for call in read_lines(tmp_path / "run/calls.jsonl")]
    assert all("--max-cost" in result.summary.stopped for result in results)
    assert len(estimates) == 2 >= len(server.requests)
    assert sum(estimates) <= 0.1 < sum(estimates) + estimates[0]


def test_a_rate_limit_costs_nothing(score, server):
    server.model = lambda r: Response(429) if len(server.requests) % 3 == 1 else sees_squares(r)
    result = score(PRICES | {"retries": 30}, max_cost=2.43)
    assert (result.accuracy, result.summary.spent["m"].calls) == (1, 24)
