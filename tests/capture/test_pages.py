"""Tests logins, secrets, isolation, and pages that give trouble."""

import json
from itertools import pairwise

import psutil
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from hitbox.authoring.capture import browser
from hitbox.authoring.capture.secrets import MASK, Secrets
from hitbox.cli import main
from hitbox.datasets.catalog import load_dataset
from support.command import hitbox
from support.site import Site

TOOLBAR = "<p><button>Open</button> <button>Save</button> <button>Quit</button></p>"
ECHO = f"""{TOOLBAR}
<style>* {{ outline: 0 }} q::after {{ content: attr(data-key) }}</style>
<input id="key"> <input id="card"> <input id="word" type="password"> <input id="topic">
<p id="loud"></p><p id="split"></p><p id="link"></p><q></q><canvas></canvas><iframe></iframe>
<script>
  key.oninput = () => {{
    loud.textContent = "Key " + key.value.toUpperCase();
    split.innerHTML = `<b>${{key.value.slice(0, 3)}}</b>${{key.value.slice(3)}}`;
    link.textContent = "/?key=" + encodeURIComponent(key.value);
    document.querySelector("q").dataset.key = key.value;
    document.querySelector("canvas").getContext("2d").fillText(key.value, 10, 20);
    frames[0].document.body.textContent = key.value;
    history.replaceState(null, "", link.textContent);
  }};
  card.oninput = () => (card.value = card.value.replace(/(....)/g, "$1-"));
</script>"""


def capture(folder, recipe, *options, env=None):
    folder.mkdir(exist_ok=True)
    (folder / "recipe.yaml").write_text(json.dumps(recipe))
    return hitbox("capture", "recipe.yaml", "--out=out", *options, cwd=folder, env=env)


def labels(folder):
    scenes = load_dataset(str(folder / "out")).scenes.values()
    return {element.label for scene in scenes for element in scene.elements}


def test_the_dataset_is_the_same_whatever_secrets_are_typed(chromium, tmp_path):
    written = []
    with Site({"/": ECHO, "/early": lambda request: f"<p>{request.path}</p>{TOOLBAR}"}) as site:
        for key, card in [("hunter&two", "4000111122223333"), ("a much longer one", "59876543")]:
            steps = [
                {"type": "#key", "text_env": "KEY"},
                {"type": "#card", "text": card},
                {"type": "#word", "text": f"pass{card}word"},
                {"type": "#topic", "text": "roses", "secret": False},
            ]
            folder = tmp_path / card
            pages = [f"{site.url}/early?{card}", {"url": f"{site.url}/?{card}", "steps": steps}]
            finished = capture(folder, {"pages": pages}, env={"KEY": key})
            assert finished.code == 0, finished.output
            files = {path.name: path.read_bytes() for path in (folder / "out").iterdir()}
            written.append((finished.output, files))
    assert written[0] == written[1]
    assert {"roses", f"Key {MASK}"} <= labels(folder)


def test_a_failed_step_is_named_without_its_secret(chromium, tmp_path):
    with Site({"/": TOOLBAR}) as site:
        steps = [{"hover": "text=Save"}, {"type": "button:not([hunter2])", "text": "hunter2"}]
        finished = capture(tmp_path, {"pages": [{"url": site.url, "steps": steps}]})
    assert finished.code == 2
    assert "recipe.yaml, page 1, step 2: cannot type" in finished.output
    assert "hunter2" not in finished.output


def test_a_page_that_keeps_writing_its_secret_back_is_refused(chromium, tmp_path):
    page = f"""{TOOLBAR}<input id="key" hidden><input id="typed"><q></q><script>
        typed.oninput = () => (key = typed.value);
        setInterval(() => (document.querySelector("q").dataset.key = key), 1)</script>"""
    with Site({"/": page}) as site:
        steps = [{"type": "#typed", "text": "hunter2"}]
        finished = capture(tmp_path, {"pages": [{"url": site.url, "steps": steps}]})
    assert finished.code == 2
    assert "keeps changing" in finished.output
    assert not any((tmp_path / "out").iterdir())


@pytest.mark.parametrize("steps", [[], [{"press": "Enter"}]])
def test_a_page_that_runs_in_a_loop_is_named(chromium, tmp_path, monkeypatch, capsys, steps):
    # The first loop waits until hitbox reads the page, so that the page has loaded by then.
    hook = "onkeydown" if steps else "document.getAnimations"
    (page := tmp_path / "page.html").write_text(f"<script>{hook} = () => {{ for (;;); }}</script>")
    recipe = {"pages": [{"url": page.as_uri(), "steps": steps}]}
    (file := tmp_path / "recipe.yaml").write_text(json.dumps(recipe))
    monkeypatch.setattr(browser, "ANSWER_SECONDS", 1)
    others = set(psutil.Process().children(recursive=True))
    assert main(["capture", str(file), f"--out={tmp_path / 'out'}"]) == 2
    assert f"page 1{', step 1' * len(steps)} does not answer" in capsys.readouterr().err
    assert set(psutil.Process().children(recursive=True)) <= others
    assert not any((tmp_path / "out").iterdir())


def test_a_saved_login_is_sent_and_hidden_things_are_left_out(chromium, tmp_path):
    def account(request):
        known = request.headers["Cookie"] == "session=abc"
        return f"{TOOLBAR}<p>Welcome</p><p id='clock'>Noon</p>" if known else None

    cookie = {"name": "session", "value": "abc", "domain": "127.0.0.1", "path": "/"}
    (tmp_path / "login.json").write_text(json.dumps({"cookies": [cookie], "origins": []}))
    with Site({"/": account}) as site:
        refused = capture(tmp_path, {"pages": [site.url]})
        capture(tmp_path, {"pages": [site.url], "login": "login.json", "hide": ["#clock"]})
    assert refused.code == 2
    assert "page 1 answers HTTP 404" in refused.output
    assert labels(tmp_path) >= {"Welcome"}
    assert "Noon" not in labels(tmp_path)


@pytest.mark.parametrize(("options", "asked"), [((), ["/logo"]), (("--isolate",), [])])
def test_an_isolated_page_reaches_no_other_server(chromium, tmp_path, options, asked):
    with Site({}) as other, Site({"/": f"{TOOLBAR}<img src='{other.url}/logo'>"}) as site:
        finished = hitbox("capture", site.url, *options, "--viewport=400x300", cwd=tmp_path)
    assert finished.code == 0, finished.output
    assert other.asked == asked
    assert load_dataset(str(tmp_path / "captured")).sizes == {"page-1.png": (400, 300)}


def test_what_shows_through_a_backdrop_is_seen_but_not_asked_about(chromium, tmp_path):
    dialog = """<div style="position: fixed; inset: 0; background: #0006"></div>
        <div style="position: fixed; top: 200px; padding: 20px; background: white">
        <button>Yes</button> <button>Later</button> <button>Never</button></div>"""
    with Site({"/": TOOLBAR + dialog}) as site:
        capture(tmp_path, {"pages": [site.url]})
    items = load_dataset(str(tmp_path / "out")).items
    assert "Save" in labels(tmp_path)
    named = sorted(item.instruction.split('"')[1] for item in items)
    assert named == ["Later", "Later", "Later", "Never", "Yes"]


def test_odd_frames_and_text_do_not_stop_a_capture(chromium, tmp_path):
    with Site({"/": "<p>Far away</p>"}) as other:
        page = f"""<meta http-equiv="Content-Security-Policy" content="style-src 'none'">{TOOLBAR}
            <p id="torn"></p><script>torn.textContent = "Torn \\ud83d"</script>
            <iframe hidden src="{other.url}"></iframe><iframe sandbox srcdoc="Boxed in"></iframe>
            <iframe src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>"></iframe>
            {"<br>" * 900}<iframe loading="lazy" src="{other.url}"></iframe>"""
        with Site({"/": page}) as site:
            finished = capture(tmp_path, {"pages": [site.url]})
    assert finished.code == 0, finished.output
    assert {"Boxed in", "Torn \ufffd"} <= labels(tmp_path)
    assert "Far away" not in labels(tmp_path)


def test_what_two_pages_share_is_asked_once(chromium, tmp_path):
    with Site({"/": TOOLBAR, "/help": f"{TOOLBAR}<p>Help</p>"}) as site:
        finished = hitbox("capture", site.url, f"{site.url}/help", "--direct=2", cwd=tmp_path)
    assert "page-2.png: 1 item; 2 more would repeat" in finished.output
    assert len(load_dataset(str(tmp_path / "captured")).items) == 5


def test_pages_without_a_pair_write_nothing(chromium, tmp_path):
    (tmp_path / "page.html").write_text("<p>Only words</p>")
    finished = hitbox("capture", (tmp_path / "page.html").as_uri(), cwd=tmp_path)
    assert finished.code == 2
    assert "page-1.png: 0 items; no unambiguous pair for any primitive" in finished.output
    assert not any((tmp_path / "captured").iterdir())


@given(
    secret=st.text("abAB1&", min_size=1, max_size=5),
    around=st.tuples(st.text("ab ", max_size=8), st.text("ab ", max_size=8)),
    cuts=st.lists(st.integers(0, 20), max_size=4),
)
def test_a_secret_is_masked_however_markup_splits_it(secret, around, cuts):
    secrets = Secrets()
    secrets.add(secret)
    text = secret.swapcase().join(around)
    edges = [0, *sorted(cuts), None]
    masked = secrets.mask([text[start:end] for start, end in pairwise(edges)])
    assert secret.lower() not in "".join(masked).lower()
    assume(secret.lower() not in around[0])
    assert secrets.scrub(around[0]) == around[0]
