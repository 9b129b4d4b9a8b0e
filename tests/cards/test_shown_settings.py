"""Of an address and a request's body, only what is known to be no secret is stored or shown."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hitbox
from hitbox.models.backends import changed_keys
from hitbox.models.cards.loading import bundled_cards, card_with, load_card
from support import command
from support.server import Response, Server, sees_squares
from support.swatches import write_dataset

URL = "http://127.0.0.1:9"
TOKEN = "q7Zr81LmXw02Kd95"
NAMES = st.sampled_from(
    ["type", "stop", "schema", "response_format", "chat_template_kwargs", "seed", "x", "headers"]
)


def card(url=f"{URL}/v1", **body):
    return card_with(None, {"backend": "openai", "model": "m", "base_url": url, "extra_body": body})


def spec(url, **body):
    return f"name=m,backend=openai,model=m,retries=0,base_url={url},extra_body={json.dumps(body)}"


@pytest.fixture
def data(tmp_path):
    return write_dataset(tmp_path / "data", screens=1)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.recursive(
        st.sampled_from([TOKEN, f"Bearer {TOKEN}", f"https://example.com/{TOKEN}", {TOKEN: 1}]),
        lambda inner: st.lists(inner, min_size=1) | st.dictionaries(NAMES, inner, min_size=1),
        max_leaves=4,
    ),
    NAMES,
)
def test_a_key_is_hidden_wherever_it_is_in_the_body(value, name):
    hiding = card(**{name: value})

    assert TOKEN not in f"{hiding.public()} {hiding!r}"
    assert TOKEN in hiding.secrets()


@pytest.mark.parametrize("key", ["hunter2hunter2", "open-sesame-now", "body-secret", 8472019384756])
@pytest.mark.parametrize("name", ["metadata", "chat_template_kwargs", "response_format"])
def test_a_key_that_does_not_look_random_is_hidden_too(name, key):
    hiding = card(**{name: [{"x": key}]})

    assert str(key) not in str(hiding.public())
    assert str(key) in hiding.secrets()


def test_what_reproduces_a_score_is_kept():
    schema = {"properties": {"key": {"type": "string", "description": "Which one to press."}}}
    body = {
        "seed": 12345678901234,
        "top_p": 0.9,
        "temperature": None,
        "stop": ["</tool_call>", "\n\n"],
        "logit_bias": {"151643": -100},
        "skip_special_tokens": False,
        "thinking": {"type": "enabled", "budget_tokens": 128000},
        "chat_template_kwargs": {"enable_thinking": False, "reasoning_effort": "low"},
        "mm_processor_kwargs": {"max_pixels": 12845056},
        "guided_regex": r"click\(\d+, \d+\)",
        "response_format": {"type": "json_schema", "json_schema": {"name": "a", "schema": schema}},
        "extra_body": {"google": {"thinking_config": {"thinking_level": "low"}}},
    }

    assert card(**body).public()["extra_body"] == body
    assert card(**body).secrets() == card().secrets()


def test_no_bundled_card_hides_anything():
    assert [name for name in bundled_cards() if "***" in str(load_card(name).public())] == []


@pytest.mark.parametrize(
    "text",
    [
        *("left_click", "coordinate", "bbox_2d", "1920x1080", "0.123456", "10000000", "press_key"),
        *("click(start_box='", "pyautogui.doubleClick", "NOT_FOUND", "Mind the top-left-hand x1."),
    ],
)
def test_an_ordinary_word_is_not_struck_out(text):
    backend = card(f"{URL}/coordinate/v1", hint=text, answer_key=text).create_backend()

    assert backend.without_secrets(f"I say {text}") == f"I say {text}"


@pytest.mark.parametrize(
    ("path", "shown"),
    [
        ("/v1beta/openai", "/v1beta/openai"),
        ("/openai/deployments/m", "/openai/deployments/m"),
        (f"/{TOKEN}/v1", "/***/v1"),
        (f"/v1;key={TOKEN}", "/***"),
        ("/api/opensesame", "/api/***"),
    ],
)
def test_a_path_keeps_its_well_known_parts(path, shown):
    hiding = card(URL + path)

    assert re.sub(r"(?<=\*)[0-9a-f]{3}", "", hiding.public()["base_url"]) == URL + shown
    assert ("***" in hiding.create_backend().without_secrets(URL + path)) == ("***" in shown)


def test_no_file_and_no_line_holds_a_secret_that_the_server_repeats(tmp_path, data):
    def echo(request):
        heard = f"{request.path} {request.body['extra_headers']} {request.body['routes']}"
        if "red" in request.text:
            return Response(400, {"error": {"message": heard}})
        return f"{heard}\n{sees_squares(request)}"

    body = {"extra_headers": {"Authorization": "Bearer hush-one"}, "routes": [{"x": "hush2two2"}]}
    with Server(echo) as server:
        url = server.url.replace("/v1", "/hush3three/v1")
        run = ("run", f"--model={spec(url, **body)}", "--dataset=data", "-k", "not parsing")
        outputs = [
            command.hitbox(*run, *options, cwd=tmp_path).output
            for options in (["--dry-run"], ["--report-dir=run", "--junitxml=run/junit.xml", "-v"])
        ]
    with pytest.raises(hitbox.UsageError, match="cannot be reached") as caught:
        hitbox.evaluate(spec(url, **body), data)

    files = [path for path in (tmp_path / "run").rglob("*") if path.is_file()]
    assert {"run.json", "report.html", "junit.xml", "calls.jsonl"} <= {path.name for path in files}
    assert [path.name for path in files if b"hush" in path.read_bytes()] == []
    assert "hush" not in f"{outputs} {caught.value}"
    assert server.requests[0].path.startswith("/hush3three/")
    assert (
        sorted(row["outcome"] for row in command.rows(tmp_path / "run")) == ["error"] + ["hit"] * 3
    )


@pytest.mark.parametrize("stored_format", [1, 2])
def test_resuming_notices_a_hidden_setting_and_takes_a_new_key(tmp_path, data, stored_format):
    def run(key, adapter, path="/team-7/v1", **options):
        model = spec(server.url.replace("/v1", path), auth={"value": key}, adapter=adapter)
        return hitbox.evaluate(model, data, report_dir=tmp_path / "run", **options)

    with Server(lambda request: Response(400) if "red" in request.text else "(1, 1)") as server:
        run("first-key", "blue")
        if stored_format == 1:  # which stored them as they were typed
            info = json.loads((tmp_path / "run/run.json").read_text())
            info["cards"]["m"]["extra_body"] = {"auth": {"value": "first-key"}, "adapter": "blue"}
            info["cards"]["m"]["base_url"] = server.url.replace("/v1", "/team-7/v1")
            (tmp_path / "run/run.json").write_text(json.dumps(info | {"format": 1}))
        server.model = sees_squares
        with pytest.raises(hitbox.UsageError, match="changed in extra_body"):
            run("first-key", "green", resume=True)
        with pytest.raises(hitbox.UsageError, match="changed in base_url"):
            run("first-key", "blue", "/team-8/v1", resume=True)

        assert run("second-key", "blue", resume=True).accuracy == 0.25

    assert "-key" not in (tmp_path / "run/run.json").read_text()


@pytest.mark.parametrize("key", ["headers", "query"])
@pytest.mark.parametrize("stored_format", [1, 2])
def test_resuming_notices_a_field_that_selects_another_model(tmp_path, data, key, stored_format):
    def run(model, secret, **options):
        fields = {"X-Model": model, "X-Api-Key": secret, "X-Gateway": f"{secret}{TOKEN}"}
        card = f"{spec(server.url)},{key}={json.dumps(fields)}"
        return hitbox.evaluate(card, data, report_dir=tmp_path / "run", **options)

    stored = tmp_path / "run/run.json"
    with Server(lambda request: Response(400) if "red" in request.text else "(1, 1)") as server:
        run("checkpoint1000", "hush")
        assert not re.search(f"hush|checkpoint1000|{TOKEN}", stored.read_text())
        server.model = sees_squares
        if stored_format == 1:  # which kept no mark
            info = json.loads(re.sub(r"(?<=\*\*\*)\w+", "", stored.read_text()))
            stored.write_text(json.dumps(info | {"format": 1}))
        else:
            with pytest.raises(hitbox.UsageError, match=f"changed in {key}"):
                run("checkpoint2000", "hush", resume=True)
        assert run("checkpoint1000", "rotated", resume=True).accuracy == 0.25


def test_a_key_may_be_rotated_though_only_one_of_the_two_looks_like_a_key():
    def stored(key):
        keys = {"backend": "openai", "model": "m", "base_url": URL}
        return card_with(None, keys | {"headers": {"X-Gateway": key}, "query": {"pwd": key[:6]}})

    plain, random = stored("Zk_qT-wLmXbRr-aYeUoNcA").public(), stored(TOKEN).public()
    assert changed_keys(plain, random) == changed_keys(random, plain) == []


@pytest.mark.parametrize(
    ("name", "changed"),
    [
        ("se", []),
        ("Expires", []),
        ("X-Request-Id", []),
        ("seed", ["query"]),
        ("X-Amz-Date", []),
        ("X-Candidate", ["query"]),
    ],
)
def test_the_dates_of_a_signed_address_and_ids_for_tracing_may_change(name, changed):
    keys = {"backend": "openai", "model": "m", "base_url": URL}
    old, new = (card_with(None, keys | {"query": {name: day}}).public() for day in ("1", "2"))
    assert changed_keys(old, new) == changed
