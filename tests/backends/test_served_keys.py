"""Only the card says where a key may go."""

import base64
import logging
import os

import pytest

from hitbox.core.errors import FatalError, RequestError, UsageError
from hitbox.models.cards.loading import load_card
from support.attempts import attempts, card_for, exchange
from support.server import Response, Server, completion
from support.services import KEY, message, refuse

# An answer that both backends can read.
ANSWER = Response(200, completion("ok").body | message("ok").body | {"usage": None})
AMBIENT = """
    OPENAI_API_KEY OPENAI_ADMIN_KEY OPENAI_ORG_ID OPENAI_PROJECT_ID OPENAI_WEBHOOK_SECRET
    AZURE_OPENAI_API_KEY ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN ANTHROPIC_PROFILE
    ANTHROPIC_IDENTITY_TOKEN ANTHROPIC_FEDERATION_RULE_ID ANTHROPIC_ORGANIZATION_ID
    ANTHROPIC_WORKSPACE_ID ANTHROPIC_WEBHOOK_SIGNING_KEY
"""
ADDRESSES = "OPENAI_BASE_URL ANTHROPIC_BASE_URL HTTP_PROXY http_proxy ALL_PROXY all_proxy"

both = pytest.mark.parametrize("backend", ["openai", "anthropic"])


@pytest.fixture(autouse=True)
def _key(monkeypatch):
    monkeypatch.setenv("MY_KEY", f"{KEY}\n")


@both
@pytest.mark.parametrize(("keys", "sent"), [("", None), ("api_key_env=MY_KEY", f"Bearer {KEY}")])
def test_nothing_comes_from_the_environment(backend, keys, sent, monkeypatch, tmp_path):
    for name in AMBIENT.split():
        monkeypatch.setenv(name, "ambient")
    for name in ("OPENAI_CUSTOM_HEADERS", "ANTHROPIC_CUSTOM_HEADERS"):
        monkeypatch.setenv(name, "X-Ambient: 1\nAuthorization: Bearer ambient")
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "netrc").write_text("machine 127.0.0.1 login ambient password ambient")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))

    with Server(lambda request: ANSWER) as other:
        for name in ADDRESSES.split():
            monkeypatch.setenv(name, other.url)
        before = dict(os.environ)
        request, _ = exchange(ANSWER, backend, keys)

    assert "ambient" not in str(request.headers).lower()
    assert request.headers.get("authorization") == sent
    assert other.requests == []
    assert dict(os.environ) == before


@pytest.mark.parametrize("name", ["gpt-4o", "claude-opus-4-7", "gemini-3.1-flash-lite"])
def test_a_vendors_key_does_not_go_to_another_server(name, monkeypatch):
    monkeypatch.setenv(load_card(name).api_key_env, KEY)

    with Server(lambda request: ANSWER) as server:
        attempts(load_card(name, server.url), ["Save"])

    assert KEY not in str(server.requests)
    assert "authorization" not in server.requests[0].headers


@both
def test_a_redirect_is_not_followed(backend):
    with Server(lambda request: ANSWER) as other, pytest.raises(FatalError, match="no redirect"):
        exchange(Response(307, b"", [("Location", other.url)]), backend, "api_key_env=MY_KEY")

    assert other.requests == []


@both
def test_a_gateway_gets_its_headers_and_query(backend):
    keys = "headers.X-Team=gui,headers_env.api-key=MY_KEY,query.api-version=2024-10-21"

    request, _ = exchange(ANSWER, backend, keys)

    assert (request.headers["x-team"], request.headers["api-key"]) == ("gui", KEY)
    assert request.path.endswith("?api-version=2024-10-21")
    assert "authorization" not in request.headers


@both
def test_a_card_may_write_the_authorization_header_itself(backend):
    request, _ = exchange(ANSWER, backend, "headers_env.authorization=MY_KEY")

    assert request.headers["authorization"] == KEY


@both
@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # the SDKs pass it in an old way
def test_the_cards_proxy_is_used_with_its_login(backend):
    with Server(lambda request: ANSWER) as server, Server(lambda request: ANSWER) as proxy:
        address = f"http://me:pass%40word@127.0.0.1:{proxy.server_port}"
        attempts(card_for(server.url, backend, f"proxy={address}"), ["Save"])

    (request,) = proxy.requests
    assert request.path.startswith(server.url)
    assert request.headers["proxy-authorization"] == basic("me:pass@word")
    assert server.requests == []


@both
def test_a_login_in_the_address_is_sent(backend):
    with Server(lambda request: ANSWER) as server:
        attempts(card_for(server.url.replace("//", "//me:password@"), backend), ["Save"])

    assert server.requests[0].headers["authorization"] == basic("me:password")


@both
@pytest.mark.parametrize("status", [200, 400, 401, 500])
@pytest.mark.parametrize("padding", [0, 290])  # so that the excerpt would end inside the key
def test_a_key_that_a_server_repeats_reaches_no_message_or_log(backend, status, padding, caplog):
    caplog.set_level(logging.DEBUG)
    echo = refuse(status, "x" * padding + f"{KEY} query-secret")

    with pytest.raises(RequestError) as caught:
        exchange(echo, backend, "api_key_env=MY_KEY,query.key=query-secret")

    shown = f"{caught.value} {caplog.text}"
    assert "***" in shown
    assert KEY[:8] not in shown
    assert "query-secret" not in shown


@both
def test_a_login_that_a_server_repeats_reaches_no_message(backend):
    def echo(request):
        return refuse(401, f"bad header: {request.headers['authorization']}")

    with Server(echo) as server, pytest.raises(FatalError, match=r"bad header: Basic \*\*\*"):
        attempts(card_for(server.url.replace("//", "//me:password@"), backend), ["Save"])


@pytest.mark.parametrize(
    ("spec", "value", "words"),
    [
        ("gpt-4o", " ", "gpt-4o needs a key in OPENAI_API_KEY"),
        ("gpt-4o", "sk-“quoted”", "OPENAI_API_KEY holds a character"),
        ("backend=openai,model=m", KEY, "no server and no key"),
    ],
)
def test_a_missing_key_is_found_before_any_connection(spec, value, words, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", value)

    with pytest.raises(UsageError, match=words):
        load_card(spec).create_backend()


def basic(login):
    return f"Basic {base64.b64encode(login.encode()).decode()}"
