"""Replies that show a fault outside the model withhold its score. Its own wrong answers do not."""

import itertools
import json

import pytest

import hitbox
from support import command
from support.server import Server, completion, sees_squares
from support.swatches import click_square, write_dataset


@pytest.fixture(scope="module")
def squares(tmp_path_factory):
    return write_dataset(tmp_path_factory.mktemp("audit") / "squares", screens=5, colours=4)


def served(model, squares, keys=(), **options):
    with Server(model) as server:
        card = server.option(**dict(keys)).removeprefix("--model=")
        return hitbox.evaluate(card, squares, **options)


def counted(response, tokens_in=1000, tokens_out=10):
    response.body["usage"] = {"prompt_tokens": tokens_in, "completion_tokens": tokens_out}
    return response


def audit_of(result):
    (check,) = (check for check in result.checks if check.name == "reply_audit")
    return check


def sometimes(reply, times):
    """Answers `reply` to the first so many questions, and the others rightly."""
    asked = itertools.count()
    return lambda image, text: reply if next(asked) < times else click_square(image, text)


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (completion(None, reasoning_content="click(40, 40)"), "reasoning parser"),
        (completion("<think>click(40, 40)</think>"), "reasoning parser"),
        (completion("click(start_box='')"), "special tokens"),
        (counted(completion(""), tokens_out=12), "special tokens"),
        (counted(completion(""), tokens_out=1), "chat template"),
        (completion("click(4", "length"), "max_tokens"),
        (completion(None, "content_filter"), "content filter"),
        (counted(completion("click(500, 300)"), tokens_in=41), "saw no image"),
        (counted(completion("It is the red one."), tokens_in=41), "saw no image"),
    ],
)
def test_a_servers_fault_withholds_the_score_and_is_named(response, cause, squares):
    result = served(lambda request: response, squares, {"resize": "qwen-default"})
    assert (result.accuracy, result.withheld, result.passed) == (None, "reply audit failed", False)
    assert audit_of(result).verdict == "fail"
    assert cause in audit_of(result).message
    assert "resized again" not in str(result)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("Error: upstream connect error or disconnect/reset before headers", "error text"),
        ("[ERROR] 503, 12 retries left", "error text"),
        ("litellm.APIConnectionError: ('10.0.0.1', 8000) refused", "error text"),
        ("Internal Server Error", "error text"),
        ("Rate limit reached. Please try again in 20s.", "error text"),
        ('{"error": {"message": "busy", "code": 503}}', "error text"),
        ('{"detail": "Not Found"}', "error text"),
        ("404 page not found", "error text"),
        ("系统繁忙，请稍后再试", "error text"),
        ("Ошибка сервера. Повторите попытку позже.", "error text"),
        ("Service temporairement indisponible", "error text"),
        (f"Error code: 400 - {'no such field; ' * 6} in 'Click the Save button'", "error text"),
        ("context deadline exceeded", "error text"),
        ("FileNotFoundError: shots/icon/1.png", "error text"),
        ('data: {"choices": [{"delta": {}}]}', "error text"),
        ("I can't view images.", "saw no image"),
        ("您似乎没有上传图片。", "saw no image"),
        ("<tool_call>\n</tool_call><|im_end|>", "empty"),
        ("<!DOCTYPE html><style>p {color: rgba(10, 20, 30, 0.5)}</style>", "web page"),
        ("<html><head><title>502 Bad Gateway</title></head></html>", "web page"),
        ("I don't see any image. Please upload the screenshot.", "saw no image"),
        ("!!!!!!!!!!!!!!!!", "garbled"),
        ("click(10, 20, 30)", "cannot read"),
        ("<point></point>", "special tokens"),
    ],
)
def test_text_that_is_no_models_answer_withholds_the_score(reply, cause, squares):
    result = hitbox.evaluate(sometimes(reply, 5), squares)
    assert result.withheld == "reply audit failed"
    assert "5 of 20 replies" in audit_of(result).message
    assert cause in audit_of(result).message


@pytest.mark.parametrize(
    "reply",
    [
        "Save.",
        "2.",
        " 14:46.",
        " 1. 1.",
        " Click(x, y)",
        "The button is at the top right.",
        "I'm sorry, I can't help with that.",
        "NOT_FOUND",
        "Version 2.1 came out in 2024.",
        "scroll(direction='down')",
        "左上角的按钮",
        "The error dialog has an OK button.",
        'The screenshot shows "502 Bad Gateway".',
        '{"error": "element not found"}',
        '{"action": "terminate", "status": "failure"}',
        "I can't see the image icon.",
    ],
)
def test_clean_text_with_no_click_is_scored_and_counted(reply, squares):
    result = hitbox.evaluate(sometimes(reply, 15), squares)
    assert (result.accuracy, result.passed) == (0.25, True)
    assert audit_of(result).verdict == "pass"
    assert "15 (75%) are normal text with no click" in audit_of(result).message


def test_the_limit_is_a_fifth_unless_another_is_given(squares):
    def accuracy(faulty, **options):
        return hitbox.evaluate(sometimes("", faulty), squares, **options).accuracy

    assert (accuracy(4), accuracy(5)) == (0.8, None)
    assert accuracy(5, max_invalid="25%") == 0.75
    assert (accuracy(0, max_invalid=0), accuracy(1, max_invalid=0)) == (1, None)
    with pytest.raises(hitbox.UsageError, match="--max-invalid=20 has no unit"):
        accuracy(0, max_invalid=20)


def test_a_server_that_does_not_count_the_image_is_believed_by_its_hits(squares):
    result = served(lambda request: counted(completion(sees_squares(request)), 30), squares)
    assert (result.accuracy, result.passed) == (1, True)


@pytest.mark.parametrize("reply", ["click(1, 1)", "I can't help with that."])
def test_a_placeholder_for_a_count_keeps_a_poor_models_score(reply, squares):
    assert served(lambda request: counted(completion(reply), 10, 5), squares).accuracy == 0


def test_a_server_that_leaves_out_cached_tokens_keeps_a_poor_models_score(squares):
    seen = set()

    def model(request):
        tokens = 12 if request.image_bytes in seen else 900
        seen.add(request.image_bytes)
        return counted(completion("Yes."), tokens)

    assert served(model, squares, {"concurrency": 1}).accuracy == 0


def test_one_replica_in_three_that_drops_the_image_is_found(squares):
    asked = itertools.count()

    def model(request):
        return sees_squares(request) if next(asked) % 3 else counted(completion("(1, 1)"), 41)

    result = served(model, squares, {"concurrency": 1})
    assert "7 replies from a model that saw no image" in audit_of(result).message
    assert result.accuracy is None


def test_a_baseline_with_faulty_replies_is_refused_before_any_request(squares):
    baseline = hitbox.evaluate(sometimes("", 10), squares)
    with pytest.raises(hitbox.UsageError, match="the baseline fails its reply audit"):
        hitbox.evaluate(click_square, squares, baseline=baseline)
    allowed = hitbox.evaluate(click_square, squares, baseline=baseline, max_invalid="50%")
    assert allowed.checks[-1].evidence.differences[0].gained == 10


def test_rescore_takes_another_limit(squares, tmp_path):
    hitbox.evaluate(sometimes("", 10), squares, report_dir=tmp_path / "run")
    again = command.hitbox("rescore", "run", "--max-invalid=50%", "--report-dir=new", cwd=tmp_path)
    assert again.code == 0
    assert (
        hitbox.load_run(tmp_path / "run").accuracy,
        hitbox.load_run(tmp_path / "new").accuracy,
    ) == (None, 0.5)


@pytest.mark.parametrize(
    ("reply", "verdict", "words"),
    [
        ({"raw_response": "Too many requests."}, "fail", "error text"),
        ({"raw_response": "click(5, 5)"}, "fail", "Import it again with --space"),
        ({"raw_response": "I cannot find it."}, "pass", "normal text"),
        ({}, "skipped", "does not have their text"),
    ],
)
def test_an_import_is_audited(reply, verdict, words, tmp_path):
    about = {"instruction": "Save", "bbox": [0, 0, 9, 9], "img_size": [100, 100]}
    lines = [
        {"id": n, "img_filename": f"{n}.png", **about, "pred": [5, 5] if n % 2 else None}
        | ({} if n % 2 else {**reply, "correctness": "wrong_format"})
        for n in range(10)
    ]
    (tmp_path / "log.json").write_text(json.dumps({"details": lines}))
    finished = command.hitbox("import", "log.json", "--report-dir=run", cwd=tmp_path)
    check = audit_of(hitbox.load_run(tmp_path / "run"))
    assert (check.verdict, finished.code) == (verdict, int(verdict == "fail"))
    assert words in check.message


def test_the_summary_says_how_many_points_hang_on_the_readers_choices(squares):
    asked = itertools.count()

    def model(image, text):
        right = click_square(image, text).removeprefix("click")
        forms = [f"{right} or (1, 2)", f"(1, 2) or {right}", "(3, 4) or (1, 2)"]
        return forms[number] if (number := next(asked)) < 3 else right

    result = hitbox.evaluate(model, squares)
    assert [len(row.passed_over) for row in result.rows if row.passed_over] == [1, 1, 1]
    choices = result.summary.results[0].choices
    assert (choices.n, choices.hits_in_doubt, choices.misses_in_doubt) == (3, 1, 1)
    assert "10.0 points of the score depend on those choices" in " ".join(str(result).split())
