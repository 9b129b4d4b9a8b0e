"""What `border`, `scale` and `jpeg` send, and how the answers come back."""

import io
import json

import pytest
from msgspec.structs import replace
from PIL import Image

import hitbox
from hitbox.cli import main
from hitbox.datasets.item import Dataset
from hitbox.running.conditions import CONDITIONS, Combination
from support.server import Response, Server
from support.swatches import find_square, write_dataset
from support.trials import ITEM, attempt, model

GRID = "resize.factor=28,resize.min_pixels=20000,resize.max_pixels=150000"


@pytest.fixture(scope="module")
def squares(tmp_path_factory):
    return write_dataset(tmp_path_factory.mktemp("neutral") / "squares", screens=1, colours=2)


def spec(server, keys=""):
    return ",".join(filter(None, [server.option().removeprefix("--model="), keys]))


def in_thousandths(request):
    left, top, right, bottom = find_square(request.image, request.text)
    width, height = request.image.size
    return f"({500 * (top + bottom) / height:.0f}, {500 * (left + right) / width:.0f})"


@pytest.mark.parametrize("resize", ["", GRID, "resize=internvl-tiles", "resize.max_side=300"])
@pytest.mark.parametrize("frame", ["", "space=thousand,order=yx"])
def test_answers_come_back_in_pixels_of_the_screenshot(squares, resize, frame):
    names = "border:px=60,scale,scale:max_pixels=5e4,scale+border+jpeg,border+scale"
    with Server(in_thousandths) if frame else Server() as server:
        keys = ",".join(filter(None, [resize, frame]))
        rows = hitbox.evaluate(spec(server, keys), squares, condition=names).rows
    assert len(rows) == 12
    for row in rows:
        assert row.point == pytest.approx((row.target[0] + 20, row.target[1] + 20), abs=3)


def test_the_images_sent(squares):
    def sent(keys, condition=()):
        with Server() as server:
            hitbox.evaluate(spec(server, keys), squares, condition=condition)
        return {request.image_bytes: request.image for request in server.requests}

    original = Image.open(squares / "0.png")
    bordered = max(sent("", "border").values(), key=lambda image: image.size)
    expected = Image.new("RGB", (696, 456))
    expected.paste(original, (28, 28))
    assert bordered.tobytes() == expected.tobytes()

    (plain,) = sent(GRID).values()
    plain.save(compressed := io.BytesIO(), "JPEG", quality=30)
    assert compressed.getvalue() in sent(GRID, "jpeg:quality=30")

    (capped,) = sent(GRID.replace("150000", "60000"))
    assert capped in sent(GRID, "scale:max_pixels=60000")


def test_a_click_on_the_border_is_a_miss_and_the_run_rescores_and_resumes(squares, tmp_path):
    options = {"condition": "border,scale,jpeg+reground:crop=300", "report_dir": tmp_path / "run"}
    with Server(lambda request: Response(400) if "red" in request.text else "(10, 12)") as server:
        assert hitbox.evaluate(spec(server), squares, **options).withheld
        server.model = lambda request: "(10, 12)"
        server.requests.clear()
        rows = hitbox.evaluate(spec(server), squares, resume=True, **options).rows
    assert ["red" in request.text for request in server.requests] == [True] * 5
    points = {row.condition: (row.outcome, row.point) for row in rows}
    assert (points["border"], points["scale"]) == (("miss", (-18, -16)), ("miss", (20, 24)))
    main(["rescore", str(tmp_path / "run"), f"--report-dir={tmp_path / 'again'}"])
    assert hitbox.load_run(tmp_path / "again").rows == rows


def test_a_bare_number_is_another_value_and_a_scale_that_was_undone_is_named(squares):
    with Server() as server:
        result = hitbox.evaluate(spec(server, GRID), squares, condition="scale:factor=0.9, .5,jpeg")
    flips = {each.condition: each.flips.unchanged for each in result.summary.results[1:]}
    assert flips == {"scale:factor=0.9": 2, "scale:factor=0.5": 0, "jpeg": 0}
    assert "scale:factor=0.9 sent 2 of 2 items at the same size" in " ".join(result.details.split())


def test_an_absent_target_is_declined_under_each(squares, tmp_path):
    (tmp_path / "0.png").write_bytes((squares / "0.png").read_bytes())
    item = {"id": "a", "screenshot": "0.png", "instruction": "a circle", "target": None}
    (tmp_path / "items.jsonl").write_text(json.dumps(item))
    names = "border,scale,jpeg,blur,cot,zoom,zoomin,narrow,reground"
    with Server(lambda request: "(-1, -1)") as server:
        rows = hitbox.evaluate(spec(server), tmp_path, condition=names).rows
    assert [row.outcome for row in rows] == ["hit"] * 10


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("border+zoomin", "each choose the view"),
        ("reground+scale", "each choose the view"),
        ("scale:factor=0.5:max_pixels=5000", "not both"),
        ("scale:max_pixels=1,000,000", "max_pixels"),
        ("jpeg,30", "'30'"),
    ],
)
def test_bad_settings_are_refused(squares, name, words):
    with pytest.raises(hitbox.UsageError, match=words):
        hitbox.evaluate(lambda image, instruction: None, squares, condition=name)


def test_drags_are_left_out_of_what_is_only_defined_for_clicks(tmp_path):
    drag = replace(ITEM, action="drag", to=(50, 50, 60, 60), distractor=(20, 20, 30, 30))
    dataset = Dataset("d", tmp_path, [drag])
    names = [*CONDITIONS.built_in, "jpeg+zoom", "border+cot"]
    left_out = {name for name in names if "drag" in (Combination(name).lacks(drag, dataset) or "")}
    searches = {"zoom", "zoomin", "narrow", "reground", "seeker", "jpeg+zoom"}
    assert left_out == {*searches, "marks", "steer"}
    _, trial = attempt("cot", model(["(1, 1)"]), item=drag)
    assert "where the drag must start" in trial.steps[0].prompt


def test_a_size_that_the_server_resizes_again_is_withheld_and_not_blamed_on_the_model(tmp_path):
    def enlarges_small_images(image, instruction):
        return find_square(image.resize((320, 200)) if image.width < 200 else image, instruction)

    data = write_dataset(tmp_path / "data", screens=12, size=(320, 200), side=20)
    result = hitbox.evaluate(enlarges_small_images, data, condition="scale:factor=0.75,scale")
    assert (result.accuracy, result.metrics["scale:factor=0.75/flipped"]) == (1, 0)
    assert result.score(condition="scale").reason == "frame audit failed"
    assert "scale/flipped" not in result.metrics
    (failed,) = (each for each in result.checks if each.verdict == "fail")
    assert (failed.name, failed.condition) == ("frame_audit", "scale")
    assert "a resize to about 320x200" in failed.message
