"""A key goes only where its card says, and is never shown."""

import base64
import json

import pytest

from hitbox.core.errors import UsageError
from hitbox.models.cards.loading import load_card
from support import publishers, swatches
from support.command import hitbox, rows
from support.server import Server
from support.services import KEY

URL = "http://127.0.0.1:9/v1"
GATEWAY = """
backend: openai
model: m
base_url: http://user:url%2Fsecret@127.0.0.1:7/v1?sig=address-secret
headers: {X-Auth: Bearer header-secret, X-Team: coordinate}
headers_env: {api-key: MY_KEY, X-Other: MY_OTHER_KEY}
query: {key: query-secret}
proxy: http://user:proxy-secret@127.0.0.1:8
"""


@pytest.fixture
def gateway(tmp_path, monkeypatch):
    monkeypatch.setenv("MY_KEY", "key-secret\n")
    monkeypatch.setenv("MY_OTHER_KEY", "other-secret")
    path = tmp_path / "gateway.yaml"
    path.write_text(GATEWAY)
    return str(path)


def test_the_public_card_holds_no_secret(gateway):
    public = load_card(gateway).public()

    assert "secret" not in json.dumps(public)
    assert public["base_url"] == "http://127.0.0.1:7/v1"
    assert public["headers_env"]["api-key"] == "MY_KEY"
    assert list(public["headers"]) == ["X-Auth", "X-Team"]


def test_every_secret_is_listed_and_no_ordinary_word(gateway):
    secrets = set(load_card(gateway).secrets())

    kinds = ("key", "other", "header", "query", "proxy", "address")
    assert secrets >= {"url/secret", "url%2Fsecret", *(f"{kind}-secret" for kind in kinds)}
    logins = {
        base64.b64encode(f"user:{word}secret".encode()).decode() for word in ("url/", "proxy-")
    }
    assert {value for value in secrets if "secret" not in value} == logins


@pytest.mark.parametrize("name", [None, "gpt-4o"])
def test_another_server_gets_none_of_a_cards_credentials(gateway, name):
    for card in (load_card(name or gateway, URL), load_card(f"{name or gateway},base_url={URL}")):
        assert (card.base_url, card.api_key_env, card.proxy) == (URL, None, None)
        assert (card.headers, card.headers_env, card.query) == ({}, {}, {})


def test_credentials_typed_beside_the_other_server_are_kept(gateway):
    card = load_card(f"{gateway},api_key_env=MINE,headers.X-Mine=1", URL)

    assert (card.api_key_env, card.headers) == ("MINE", {"X-Mine": "1"})


def test_no_secret_reaches_what_a_run_writes(tmp_path):
    swatches.write_dataset(tmp_path / "squares", screens=1)
    model = "claude-sonnet-4-6,api_key_env=MY_KEY,headers.X-Token=hush-hush,query.sig=hush-hush"

    with Server(publishers.answer) as server:
        options = [f"--model={model}", f"--base-url={server.url}", "--junitxml=run/junit.xml"]
        options += ["--dataset=squares", "--report-dir=run", "-k", "not parsing"]
        finished = hitbox("run", *options, cwd=tmp_path, env={"MY_KEY": KEY})

    assert [row["outcome"] for row in rows(tmp_path / "run")] == ["hit"] * 4
    assert server.requests[0].headers["x-token"] == "hush-hush"
    files = (path.read_bytes() for path in (tmp_path / "run").rglob("*") if path.is_file())
    written = b"".join([finished.output.encode(), *files])
    assert b"hush" not in written
    assert KEY.encode() not in written


def test_a_key_and_a_login_cannot_share_one_header(gateway):
    with pytest.raises(UsageError, match="same header"):
        load_card(f"{gateway},api_key_env=MY_KEY")


def test_one_vendors_key_does_not_follow_a_change_of_backend_to_another(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text("backend: anthropic\nmodel: m\napi_key_env: ANTHROPIC_API_KEY\n")

    assert load_card(f"{path},backend=openai").api_key_env is None
    assert load_card(f"{path},backend=anthropic").api_key_env == "ANTHROPIC_API_KEY"


@pytest.mark.parametrize("key", ["api_key_env", "headers_env.api-key", "api_key", "base_url"])
@pytest.mark.parametrize(
    "pasted",
    [
        "sk-proj-abc123",
        "AIzaSyAbCdEf0123456789_aBcDeF0123456789",
        "hf_abcdefghijklmnopqrstuvwxyzABCDEFGH",
        "abcdef0123456789abcdef0123456789",
        "expanded",
    ],
)
def test_a_pasted_key_is_refused_and_not_repeated(key, pasted, monkeypatch):
    monkeypatch.setenv("MY_KEY", "expanded")

    with pytest.raises(UsageError) as caught:
        load_card(f"gpt-4o,{key}={pasted}")

    assert pasted not in str(caught.value)
    assert key.partition(".")[0] in str(caught.value)


def test_a_key_in_the_body_is_sent_but_never_shown(tmp_path):
    swatches.write_dataset(tmp_path / "data", screens=1)
    body = {"extra_body.api_key": "body-secret", "extra_body.eos_token": "<|end|>"}
    with Server() as server:
        run = ("run", server.option(**body), "--dataset=data")
        shown = [hitbox(*run, last, cwd=tmp_path).output for last in ("--dry-run", "-v")]
    assert server.requests[0].body["api_key"] == "body-secret"
    shown += [path.read_text("utf-8") for path in tmp_path.glob("reports/*/*.*")]
    assert "body-secret" not in "".join(shown)
    assert "<|end|>" in shown[0]
