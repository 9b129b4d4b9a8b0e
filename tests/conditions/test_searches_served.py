"""The search methods through `hitbox run` and the real SDK, on 4K screenshots."""

import re

import pytest

from support.command import hitbox, rows
from support.server import Response, Server
from support.swatches import find_square, write_dataset

METHODS = ["zoom", "narrow", "reground", "seeker", "seeker:recursion=false"]


def short_sighted(request):
    """Finds a square that fills 1.5% of the image's width, and is 2% off with a smaller one."""
    image = request.image
    box = find_square(image, request.text)
    if box is None:
        return "I cannot see it."
    blur = 0 if box[2] - box[0] >= 0.015 * image.width else 0.02 * image.width
    return f"click({(box[0] + box[2]) / 2 + blur}, {(box[1] + box[3]) / 2})"


def planner(request):
    square = re.search(r"the \w+ square", request.text)[0]
    return '{"verdict": "target"}' if "red box" in request.text else f"<element>{square}!</element>"


@pytest.fixture(scope="module")
def squares(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data") / "squares"
    return write_dataset(folder, screens=1, size=(3840, 2160), side=26, colours=2, seed=1)


def run(folder, squares, grounder, planning, *conditions):
    return hitbox(
        "run",
        "-k",
        "not parsing",
        grounder.option(),
        planning.option("planner", retries=0).replace("--model", "--planner", 1),
        f"--dataset={squares}",
        f"--condition={','.join(conditions)}",
        "--report-dir=run",
        cwd=folder,
    )


def test_each_method_turns_misses_into_hits_and_shares_the_plain_look(tmp_path, squares):
    with Server(short_sighted) as grounder, Server(planner) as planning:
        finished = run(tmp_path, squares, grounder, planning, *METHODS)
    assert finished.code == 0, finished.output
    found = rows(tmp_path / "run")
    assert {(row["condition"], row["outcome"]) for row in found} == {
        ("plain", "miss"),
        *((method, "hit") for method in METHODS),
    }
    assert all(len(row["trace"]) == row["calls"] for row in found if row["condition"] != "plain")
    whole = [r for r in grounder.requests if r.image.width == 3840 and "square!" not in r.text]
    assert len(whole) == 2


@pytest.mark.parametrize(
    ("reply", "outcome", "code"), [("Bananas.", "invalid", 0), (Response(400), "error", 1)]
)
def test_a_planners_nonsense_is_an_answer_and_its_failure_is_not(
    tmp_path, squares, reply, outcome, code
):
    with Server(lambda _: "(5, 5)") as grounder, Server(lambda _: reply) as planning:
        finished = run(tmp_path, squares, grounder, planning, "seeker")
    searches = [row for row in rows(tmp_path / "run") if row["condition"] == "seeker"]
    assert (finished.code, {row["outcome"] for row in searches}) == (code, {outcome})
    assert len(planning.requests) == 2
    if outcome == "invalid":
        assert searches[0]["trace"][0]["reply"] == "Bananas."


def test_a_planners_verdict_holds_only_for_the_clicks_that_it_saw(tmp_path, squares):
    with Server(short_sighted) as grounder, Server(planner) as planning:
        run(tmp_path, squares, grounder, planning, "seeker")
    assert hitbox("rescore", "run", "--report-dir=same", cwd=tmp_path).code == 0
    assert rows(tmp_path / "same") == rows(tmp_path / "run")
    hitbox("rescore", "run", "--order=yx", "--report-dir=moved", cwd=tmp_path)
    # One search is led to other crops. The other's clicks leave the view, so it asks nothing new.
    assert [row["outcome"] for row in rows(tmp_path / "moved")][2:] == ["error", "invalid"]


def test_plain_rows_get_a_verdict_though_a_search_cannot_be_replayed(tmp_path):
    write_dataset(tmp_path / "many", screens=12, size=(320, 200), side=20)

    def thousandths(request):
        x, y, _, _ = find_square(request.image, request.text) or (0, 0, 0, 0)
        return (
            f"({1000 * (x + 9) // request.image.width}, {1000 * (y + 9) // request.image.height})"
        )

    with Server(thousandths) as server:
        options = ("run", "--dataset=many", "--condition=narrow")
        hitbox(*options, server.option(space="thousand"), "--report-dir=good", cwd=tmp_path)
        hitbox(*options, server.option(), "--report-dir=wrong", cwd=tmp_path)
    assert (
        hitbox("rescore", "wrong", "--space=thousand", "--report-dir=new", cwd=tmp_path).code == 1
    )
    for order in (("good", "new"), ("new", "good")):
        compared = hitbox("compare", *order, "--max-drop=20%", cwd=tmp_path)
        assert compared.code == 0, compared.output
