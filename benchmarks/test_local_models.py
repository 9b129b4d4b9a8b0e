"""The ocr and transformers backends, and steering. SmolVLM's plain loop takes some minutes."""

import time

import pytest
from PIL import Image

from hitbox.core import images
from hitbox.datasets.catalog import load_dataset
from hitbox.models.backends.transformers.batching import mean_difference
from hitbox.models.cards.loading import load_card
from hitbox.models.cards.prompts import write_prompt
from hitbox.models.frames.view import View
from support.local_models import PlainLoop, ask_together
from support.tiny_models import write_checkpoint


def loaded(spec):
    backend = load_card(spec).create_backend()
    backend.ensure_loaded()
    return backend


def questions(card, choose=min):
    """The benchmark's smallest or largest screenshot as the card sends it, and its 14 prompts."""
    dataset = load_dataset("primitives")
    screenshot = choose(dataset.sizes, key=dataset.sizes.get)
    file, size = dataset.root / screenshot, dataset.sizes[screenshot]
    picture = View.of(file, size).render(images.read_image(file), card.sent_size(size))
    items = [item for item in dataset.items if item.screenshot == screenshot]
    return picture, [write_prompt(card, item.instruction, picture.size) for item in items]


@pytest.mark.parametrize("screen", ["smallest", "largest", "4K", "blank"])
def test_ocr_reads_a_screenshot_and_answers_its_questions(benchmark, screen):
    picture, prompts = questions(load_card("ocr"), min if screen == "smallest" else max)
    if screen == "4K":
        picture = images.encode(picture.open().resize((3840, 2160)))
    if screen == "blank":
        picture = images.encode(Image.new("RGB", picture.size, "white"))
    replies = benchmark.pedantic(
        ask_together, setup=lambda: ((loaded("ocr"), picture, prompts), {}), rounds=2
    )
    assert any("click" in reply.text for reply in replies) == (screen != "blank")


def test_ocr_answers_about_a_screenshot_that_it_has_read(benchmark):
    backend = loaded("ocr")
    picture, prompts = questions(backend.card, max)
    first = ask_together(backend, picture, prompts)
    assert benchmark(ask_together, backend, picture, prompts) == first


@pytest.mark.parametrize("screenshots", [1, 5])
def test_fitting_steering_vectors(benchmark, tmp_path, screenshots):
    backend = loaded(f"qwen25vl,model={write_checkpoint('qwen2_5_vl', tmp_path)}")
    picture, prompts = questions(backend.card)
    sides = [(prompt, number % 2 == 0) for number, prompt in enumerate(prompts)]
    arguments = backend.checkpoint, [(picture.open(), sides)] * screenshots, [1, 2]
    assert benchmark.pedantic(mean_difference, arguments, rounds=2)


def test_smolvlm_is_eight_times_as_fast_as_a_plain_loop(benchmark):
    backend = loaded("smolvlm")
    plain = PlainLoop(backend.card.model, **backend.card.processor)
    picture, prompts = questions(backend.card)

    # Processor time, so that other work on the machine does not tilt the ratio.
    start = time.process_time()
    replies = benchmark.pedantic(ask_together, (backend, picture, prompts), rounds=1)
    middle = time.process_time()
    expected = plain.replies(picture, prompts)
    seconds = {"shared prefix": middle - start, "plain loop": time.process_time() - middle}

    ratio = seconds["plain loop"] / seconds["shared prefix"]
    benchmark.extra_info.update(seconds, ratio=ratio)
    print(f"\n{len(prompts)} questions, processor seconds: {seconds}, ratio {ratio:.1f}")
    assert replies == expected
    assert ratio >= 8
