"""SmolVLM-256M-Instruct, with its real weights. It cannot ground, so no test expects a hit."""

import contextlib
import socket
import subprocess
import sys
import time
import urllib.request

import msgspec
import pytest

from hitbox.core.images import read_image
from hitbox.datasets.catalog import load_dataset
from hitbox.models.backends.transformers.batching import mean_difference
from hitbox.models.cards.loading import load_card
from hitbox.models.cards.prompts import Prompt, Steering, write_prompt
from hitbox.models.frames.view import View
from hitbox.running.conditions.steer import Steer
from support.command import environment, hitbox, rows
from support.local_models import PlainLoop, ask_together

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def backend(smolvlm):
    backend = load_card(f"smolvlm,model={smolvlm},processor={{}},max_tokens=10").create_backend()
    backend.ensure_loaded()
    return backend


@pytest.fixture(scope="module")
def screen(backend):
    """A screenshot of the benchmark, and three of its questions."""
    dataset = load_dataset("primitives")
    first = dataset.items[0]
    file, size = dataset.root / first.screenshot, backend.card.sent_size(first.size)
    items = [item for item in dataset.items if item.screenshot == first.screenshot][::5]
    picture = View.of(file, first.size).render(read_image(file), size)
    return picture, [write_prompt(backend.card, item.instruction, size) for item in items]


@pytest.fixture(scope="module")
def plain_replies(backend, screen):
    return ask_together(backend, *screen)


@pytest.fixture(scope="module")
def verbosity(backend, screen):
    sides = [
        (Prompt(after_image=f"{question} {manner}", max_tokens=1), wordy)
        for question in ("What is this?", "What colour is the window?", "Is there a menu?")
        for manner, wordy in (("Explain in great detail.", True), ("Answer in one word.", False))
    ]
    return mean_difference(backend.checkpoint, [(screen[0].open(), sides)], Steer().layers_of(30))


def steered(prompts, vectors, strength):
    steering = Steering(vectors, strength)
    return [msgspec.structs.replace(prompt, steering=steering) for prompt in prompts]


def test_the_shared_prefix_gives_the_tokens_of_a_plain_loop(smolvlm, screen, plain_replies):
    assert plain_replies == PlainLoop(smolvlm).replies(*screen)


def test_strength_zero_changes_no_token(backend, screen, plain_replies, verbosity):
    picture, prompts = screen
    assert ask_together(backend, picture, steered(prompts, verbosity, 0)) == plain_replies


def test_a_verbosity_vector_changes_the_length_of_replies_and_leaves_no_hook(
    backend, screen, verbosity
):
    questions = ["What kind of program is this?", "What is at the top?", "Is the theme dark?"]
    prompts = [Prompt(after_image=question, max_tokens=24) for question in questions]

    def hooks():
        return [dict(module._forward_hooks) for module in backend.checkpoint.model.modules()]

    def length(strength):
        replies = ask_together(backend, screen[0], steered(prompts, verbosity, strength))
        return sum(reply.output_tokens for reply in replies)

    before = hooks()
    assert length(0.125) > 2 * length(0)
    assert hooks() == before


@contextlib.contextmanager
def transformers_serve(checkpoint, log):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = [sys.executable, "-m", "transformers.cli.transformers", "serve", str(checkpoint)]
    command += ["--host=127.0.0.1", f"--port={port}", "--device=cpu", "--dtype=float32"]
    offline = environment({"HF_HUB_OFFLINE": "1"})
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with log.open("w") as output:
        server = subprocess.Popen(command, stdout=output, stderr=output, env=offline)
    try:
        while True:
            assert server.poll() is None, log.read_text()
            with contextlib.suppress(OSError), direct.open(f"http://127.0.0.1:{port}/health"):
                break
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        server.kill()
        server.wait()


def test_real_items_get_the_same_replies_in_process_and_from_a_real_server(smolvlm, tmp_path):
    def answers(name, *options):
        model = f"--model=smolvlm,model={smolvlm},processor={{}},max_tokens=10"
        selection = "--limit=1", "-k", "containment"
        result = hitbox("run", model, *selection, f"--report-dir={name}", *options, cwd=tmp_path)
        assert result.code == 0, result.output
        return [
            (row["item"], row["reply"].strip(), row["input_tokens"], row["outcome"])
            for row in rows(tmp_path / name)
        ]

    in_process = answers("local")
    with transformers_serve(smolvlm, tmp_path / "server.log") as url:
        assert answers("served", f"--base-url={url}") == in_process
    assert len(in_process) == 2
    assert all(reply for _, reply, _, _ in in_process)
