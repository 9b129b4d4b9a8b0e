"""CUActSpot, and hitbox's verdict beside a second statement of its owner's rule."""

import json
import random
from collections import Counter

import pytest

from hitbox.core.actions import Answer, Target, judge
from hitbox.datasets.catalog import published_datasets
from hitbox.runs.row import row_for
from hitbox.training.polygons import deepest_point
from support.layouts import load, png, refusal, write
from support.releases import actspot
from support.simulation import run_of, summarise


@pytest.mark.parametrize(
    ("ranks", "task", "action", "ordered", "alternatives"),
    [
        ([""], "Close it", "click", False, [1]),
        (["1", "1"], "Close it", "click", True, [2]),
        (["1"], "Drag the brush over it", "drag", True, [1]),
        (["", ""], "Select it", "drag", False, [1, 1]),
        (["2", "1", "2", "3"], "Connect them", "drag", True, [1, 2, 1]),
    ],
)
def test_ranks_make_the_action(tmp_path, ranks, task, action, ordered, alternatives):
    files = {"Text-1.json": actspot("Text-1", ranks, task), "Text-1.png": png()}
    dataset = load(write(tmp_path / "ActSpot", files))
    (item,) = dataset.items
    assert (dataset.name, item.instruction, item.tags) == ("cuactspot", task, ("group:text",))
    assert (item.action, item.ordered) == (action, ordered)
    assert list(map(len, item.waypoints)) == alternatives


@pytest.mark.parametrize("ranks", [[], ["1", "3"], ["1", ""]])
def test_damaged_ranks_are_refused(tmp_path, ranks):
    assert "without a gap" in refusal(write(tmp_path, {"a.json": actspot("a", ranks)}))


@pytest.fixture(scope="module")
def real(reference_data, tmp_path_factory):
    """The owner's annotations on blank images, and each item with its record."""
    files = sorted((reference_data / "cuactspot").glob("*.json"))
    blank = png((4000, 2400))
    copies = {file.name: file.read_bytes() for file in files}
    folder = tmp_path_factory.mktemp("real") / "cuactspot"
    dataset = load(write(folder, copies | {f"{file.stem}.png": blank for file in files}))
    return dataset, [(item, json.loads(copies[f"{item.id}.json"])) for item in dataset.items]


def test_the_real_annotations(real):
    dataset, _ = real
    assert Counter(min(len(item.waypoints), 3) for item in dataset.items) == {1: 44, 2: 146, 3: 18}
    assert Counter(item.action for item in dataset.items) == {"click": 40, "drag": 168}
    assert sum(bool(item.banned) for item in dataset.items) == 20
    assert dataset.notes == ["18 items need a path of more than two points."]
    listed = {path.rpartition("/")[2] for path in published_datasets()[0]["cuactspot"].annotations}
    assert listed == {file.name for file in dataset.root.iterdir()}


def is_within(point, corners):
    """On an edge to within the owner's 1e-9, or below an odd number of edges."""
    x, y = point
    above = 0
    for (x1, y1), (x2, y2) in zip(corners, corners[1:] + corners[:1], strict=True):
        beside = min(x1, x2) <= x <= max(x1, x2)
        area = (x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)
        if beside and min(y1, y2) <= y <= max(y1, y2) and abs(area) <= 1e-9:
            return True
        above += (x1 <= x) != (x2 <= x) and (area > 0) == (x2 > x1)
    return above % 2 == 1


def passes(record, path):
    def reached(polygons, points):
        return any(is_within(point, each["points"]) for each in polygons for point in points)

    targets = [each for each in record["polygons"] if each["type"] == "Target"]
    if reached([each for each in record["polygons"] if each["type"] == "Banned"], path):
        return False
    if not targets[0]["rank"]:
        return all(reached([each], path) for each in targets)
    return all(
        reached([each for each in targets if int(each["rank"]) == rank], path[rank - 1 : rank])
        for rank in {int(each["rank"]) for each in targets}
    )


def answers_to(item, rng):
    right = [deepest_point(waypoint[-1], item.banned)[0] for waypoint in item.waypoints]
    yield "right", right
    if len(right) > 1:
        yield from (("reversed", right[::-1]), ("short", right[:-1]))
    for region in item.banned:
        yield "banned", [*right, deepest_point(region)[0]]
    yield "longer", [*right, (1, 1)]
    yield "longer", [(1, 1), *right]
    for _ in range(4):
        index = rng.randrange(len(right))
        corners = rng.choice([*item.waypoints[index], *item.banned])
        number = rng.randrange(len(corners))
        (x1, y1), (x2, y2) = corners[number - 1], corners[number]
        points = {
            "vertex": (x1, y1),
            "edge": ((x1 + x2) / 2, (y1 + y2) / 2),
            "random": (rng.gauss(x1, 20), rng.choice([y1, rng.gauss(y1, 20)])),
        }
        for kind, point in points.items():
            yield kind, [*right[:index], point, *right[index + 1 :]]


def test_every_verdict_is_the_owners(real):
    rng, hits, tried = random.Random(0), Counter(), Counter()
    for item, record in real[1]:
        for kind, path in answers_to(item, rng):
            hit = judge(Target.of(item), Answer.at(*path))[0] == "hit"
            assert hit == passes(record, path), (item.id, kind, path)
            hits[kind] += hit
            tried[kind] += 1
    assert (hits["right"], hits["banned"]) == (208, 0)
    assert 0 < hits["reversed"] < tried["reversed"]
    assert 0 < hits["random"] < tried["random"]


def test_the_average_is_of_the_five_modalities(real):
    items = real[0].items
    canvas = {item.id for item in items if "group:canvas" in item.tags}
    rows = [
        row_for(item, "m", "cuactspot", "plain").judged(
            Answer.at(*next(answers_to(item, None))[1] if item.id in canvas else [(1, 1)])
        )
        for item in items
    ]
    (result,) = summarise(run_of(rows)).results
    assert (result.official.accuracy, result.official.unofficial) == (pytest.approx(0.2), None)
