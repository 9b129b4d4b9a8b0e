import asyncio

import pytest
from msgspec.structs import replace

from hitbox import evaluate
from support.server import Server, sees_squares
from support.swatches import write_dataset
from support.trials import ITEM, attempt, model


def test_paints_and_prompts_add_up_and_reach_every_look(tmp_path):
    squares = write_dataset(tmp_path / "squares", screens=1, colours=2)
    with Server(sees_squares) as server:
        spec = server.option().removeprefix("--model=")
        names = ["blur:sigma=2", "marks", "blur:sigma=2+marks", "marks+blur:sigma=2"]
        assert evaluate(spec, squares, condition=names).summary.complete
        assert len({request.image_bytes for request in server.requests}) == 5
        server.requests.clear()
        result = evaluate(spec, squares, condition="Blur:sigma=2 + cot + reground:crop=200")
    crops = [request for request in server.requests if request.image.size == (200, 200)]
    assert len(crops) == 2
    assert all(
        "Reason in words" in crop.text and len(crop.image.getcolors(9999)) > 9 for crop in crops
    )
    assert result.metrics["blur:sigma=2+cot+reground:crop=200/accuracy"] == 1
    assert result.summary.results[1].traits.purpose == "control"


def test_a_search_reads_a_chosen_mark():
    item = replace(ITEM, distractor=(100, 100, 120, 120))
    answer, trial = attempt("marks+reground", model(["mark A", "mark B"]), item=item)
    assert answer.box == trial.marks["B"]


@pytest.mark.parametrize(("temperature", "distinct"), [(0.0, 1), (0.7, 3), (None, 3)])
def test_a_repeated_request_is_a_new_sample_unless_the_model_is_greedy(temperature, distinct):
    prompts = set()
    sampler = model(lambda view, prompt: prompts.add(prompt) or "(1, 1)", temperature=temperature)
    _, trial = attempt("plain", sampler)
    for _ in range(2):
        asyncio.run(trial.ground(trial.screen))
    assert len(prompts) == distinct
