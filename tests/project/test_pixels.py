"""The quick path gives the pixels that Pillow does, and decodes each screenshot once."""

import io
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageFilter

import hitbox
from hitbox.core import images, pixels
from hitbox.core.errors import UsageError
from hitbox.core.files import bundled
from hitbox.models.frames.view import View
from hitbox.running import pictures
from support.server import Server
from support.swatches import write_dataset


def png(image, **options):
    image.save(buffer := io.BytesIO(), "PNG", **options)
    return buffer.getvalue()


def noise(size, channels=3):
    return np.random.default_rng(0).integers(256, size=(*size[::-1], channels), dtype=np.uint8)


def shown(view, image, size):
    """As a server opens it."""
    return Image.open(io.BytesIO(view.render(png(image, compress_level=1), size).data))


def gaps(first, second):
    assert (first.mode, first.size) == (second.mode, second.size)
    return np.abs(np.asarray(first, int) - np.asarray(second))


@pytest.fixture(scope="module")
def screenshot():
    """Text, hairlines and icons, with a photograph's grain in one corner."""
    window = Image.open(min((bundled("fixtures") / "apps").rglob("*.png")))
    image = window.convert("RGB").crop((0, 0, 803, 501))
    image.paste(Image.fromarray(noise((200, 150))), (603, 351))
    return image


@pytest.mark.parametrize(
    "size",
    [
        (812, 504),
        (784, 476),
        (812, 476),
        (803, 504),
        (300, 187),
        (28, 28),
        (790, 470),
        (790, 480),
        (1624, 1008),
    ],
)
def test_a_resize_is_pillows_bicubic_to_within_rounding(screenshot, size):
    view = View.of(None, screenshot.size)
    gap = gaps(shown(view, screenshot, size), screenshot.resize(size, Image.Resampling.BICUBIC))
    assert (gap > 1).mean() < 0.01
    if int(Image.__version__.split(".")[0]) >= 13:  # older ones always resize across first
        assert gap.max() <= 2
        assert (gap > 0).mean() < 0.01


def test_pillow_resizes_where_the_quick_resizer_has_no_wheel(screenshot, monkeypatch):
    monkeypatch.setattr(pixels, "resizer", None)
    seen = shown(View.of(None, screenshot.size), screenshot, (300, 187))
    assert not gaps(seen, screenshot.resize((300, 187), Image.Resampling.BICUBIC)).any()


@pytest.mark.parametrize("region", [(7, 9, 300, 200), (802, 0, 803, 501), (-20, -10, 830, 520)])
def test_a_crop_is_exact_within_the_canvas_or_beyond_it(screenshot, region):
    view = View.of(None, screenshot.size).cropped(region)
    assert not gaps(shown(view, screenshot, view.size), screenshot.crop(region)).any()


@pytest.mark.parametrize("sigma", [0.5, 6, 12, 30])
def test_a_blur_is_gaussian(screenshot, sigma):
    gap = gaps(
        pixels.blurred(screenshot, sigma), screenshot.filter(ImageFilter.GaussianBlur(sigma))
    )
    assert gap.mean() < 1
    assert gap[90:-90, 90:-90].max() <= 4  # at an edge, a cell is repeated in place of a pixel


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.tuples(st.integers(1, 70), st.integers(1, 70)), st.sampled_from([3, 4]))
def test_pixels_survive_the_quick_decoder_and_encoder(size, channels):
    stored = noise(size, channels)
    data = png(Image.fromarray(stored))
    assert np.array_equal(pixels.of_png(data, size), stored)
    encoded = images.encode(images.read_pixels(data).pixels).data
    Image.open(io.BytesIO(encoded)).verify()
    assert not gaps(Image.open(io.BytesIO(encoded)), images.decode(data)).any()


def test_an_alpha_channel_that_hides_nothing_changes_nothing(screenshot):
    view, rgba = View.of(None, screenshot.size), screenshot.convert("RGBA")
    assert view.render(data := png(rgba), rgba.size).data == data
    assert np.array_equal(images.read_pixels(data).pixels, screenshot)


def test_a_colour_that_is_marked_as_see_through_becomes_white():
    data = png(Image.new("RGB", (3, 2), (1, 2, 3)), transparency=(1, 2, 3))
    assert (images.read_pixels(data).pixels == 255).all()


@pytest.mark.parametrize("channels", [3, 4])
def test_a_damaged_file_is_read_or_refused_as_by_pillow(channels):
    def outcome(read, data):
        try:
            return read(data).tobytes()
        except UsageError as error:
            return str(error)

    whole, rng = png(Image.fromarray(noise((9, 7), channels))), random.Random(0)
    for place in range(len(whole)):
        changed = whole[:place] + rng.randbytes(1) + whole[place + 1 :]
        for data in (whole[:place], changed):
            quick = outcome(lambda data: images.read_pixels(data).pixels, data)
            assert quick == outcome(images.decode, data)


def count_decodes(folder, monkeypatch, **options):
    """More screenshots than are ever in flight, so that none is at hand by luck."""
    write_dataset(folder, screens=30, size=(160, 100), side=12, colours=2)
    counts = Counter()

    def counted(data, name):
        counts[name] += 1
        return images.read_pixels(data, name)

    monkeypatch.setattr(pictures, "read_pixels", counted)
    with Server() as server:
        card = server.option(concurrency=4, **{"resize.max_side": 128}).removeprefix("--model=")
        result = hitbox.evaluate(card, dataset=folder, progress=False, **options)
    assert {row.outcome for row in result.rows if row.condition == "plain"} == {"hit"}
    return Counter(counts.values())


def test_the_searches_and_controls_share_one_decode_of_each_screenshot(tmp_path, monkeypatch):
    options = {"condition": ["zoomin", "reground:crop=64"], "controls": True}
    # The first screenshot's stand-in is the last.
    assert count_decodes(tmp_path / "data", monkeypatch, **options) == {1: 29, 2: 1}


def test_pixels_that_find_no_room_are_decoded_again(tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "KEPT_PIXEL_BYTES", 160 * 100 * 3 - 1)
    assert count_decodes(tmp_path / "data", monkeypatch, condition="zoomin") == {3: 30}
