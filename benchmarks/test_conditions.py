"""This times `plain` with each condition: 8 items on two screenshots, answered at once.

The ablations are timed in test_scenes.py, and steering in test_local_models.py.
"""

import pytest

from hitbox import evaluate, from_function
from support.server import Server
from support.swatches import write_dataset

CONDITIONS = ["plain", "blank", "shuffled", "blur", "marks", "cot", "zoom", "narrow", "reground"]


@pytest.fixture(scope="module", params=[(1920, 1080), (3840, 2160)], ids=["1080p", "4K"])
def dataset(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("conditions") / "squares"
    return write_dataset(folder, screens=2, size=request.param)


@pytest.mark.parametrize("condition", CONDITIONS)
def test_condition(benchmark, dataset, condition):
    with Server(lambda request: "click(200, 100)") as server:
        arguments = (server.option().removeprefix("--model="), dataset)
        result = benchmark.pedantic(
            evaluate, arguments, {"condition": condition}, rounds=2, warmup_rounds=1
        )
    assert result.score(condition=condition).n == 8


@pytest.mark.parametrize("batch_size", [None, 32])
def test_an_instant_function_on_the_whole_benchmark(benchmark, batch_size):
    def instant(images, texts):
        return [(5, 5)] * len(images) if batch_size else (5, 5)

    model = from_function(instant, batch_size=batch_size)
    assert benchmark.pedantic(evaluate, (model,), rounds=2).score().n == 994
