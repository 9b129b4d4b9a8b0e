"""What a condition costs beside the model: 8 items on two screenshots, answered at once.

The ablations are timed in test_scenes.py, and steering in test_local_models.py.
"""

import pytest

from hitbox.api import evaluate
from hitbox.datasets.catalog import load_dataset
from hitbox.models.cards.loading import load_card
from support.server import Server
from support.swatches import write_dataset

CONDITIONS = ["plain", "blank", "shuffled", "blur", "marks", "cot", "zoom", "narrow", "reground"]


@pytest.fixture(scope="module", params=[(1920, 1080), (3840, 2160)], ids=["1080p", "4K"])
def dataset(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("conditions") / "squares"
    return load_dataset(str(write_dataset(folder, screens=2, size=request.param)))


@pytest.mark.parametrize("condition", CONDITIONS)
def test_condition(benchmark, dataset, condition):
    with Server(lambda request: "click(200, 100)") as server:
        card = load_card(server.option().removeprefix("--model="))
        rows = benchmark.pedantic(evaluate, (card, dataset, condition), rounds=2, warmup_rounds=1)
    assert [row.outcome != "error" for row in rows] == [True] * 8
