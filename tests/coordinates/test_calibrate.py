import shlex

import pytest
from PIL import ImageChops

from hitbox.running.calibration import calibrate
from support.attempts import card_for
from support.command import hitbox
from support.receivers import qwen_by_hand
from support.server import Response, Server


def button_finder(answer):
    """`answer(x, y, size)` writes a reply from the button's place in fractions of the image."""

    def model(request):
        image = request.image
        red, _, blue = image.convert("RGB").split()
        box = ImageChops.subtract(blue, red, offset=-100).getbbox()
        x, y = (box[0] + box[2]) / 2 / image.width, (box[1] + box[3]) / 2 / image.height
        return answer(x, y, image.size)

    return model


def y_first_thousandths(x, y, size):
    return f'[{{"point": [{y * 999:.0f}, {x * 999:.0f}]}}]'


def pixels_of(rule):
    return lambda x, y, size: f"click({x * rule(size)[0]:.0f}, {y * rule(size)[1]:.0f})"


def pixels_within(side):
    return pixels_of(lambda size: [length * min(side / max(size), 1) for length in size])


def in_a_centred_square(x, y, size):
    across, down = (length / max(size) for length in size)
    return f"click({500 + (x - 0.5) * across * 1000:.0f}, {500 + (y - 0.5) * down * 1000:.0f})"


def aiming_off(by):
    return lambda x, y, size: f"click({(x + by) * 1000:.0f}, {(y + by) * 1000:.0f})"


def shifted(x, y, size):
    return f"click({(x + 0.04) * size[0]:.0f}, {y * size[1]:.0f})"


def test_the_advice_makes_the_card_right(tmp_path):
    lines = ["space: pixel", "order: xy", "resize: {max_side: 1280}"]
    with Server(button_finder(pixels_within(1280))) as server:
        first = hitbox("calibrate", server.option(), cwd=tmp_path)
        printed = [line.strip() for line in first.output.splitlines()]
        assert (first.code, printed[1:-2], len(server.requests)) == (0, lines, 12)
        second = hitbox("calibrate", *shlex.split(printed[-1]), cwd=tmp_path)
    assert "12 of 12 probes hit" in second.output
    assert "The card is right" in second.output
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("answer", "found", "words"),
    [
        (y_first_thousandths, True, "space: thousand\n    order: yx"),
        (aiming_off(-0.004), True, "space: thousand\n    order: xy"),
        (aiming_off(0.005), True, "space: thousand\n    order: xy"),
        (in_a_centred_square, True, "space: thousand-of-centred-square"),
        (pixels_of(qwen_by_hand(1024, 4096)), True, "min_pixels: 802816, max_pixels: 3211264}"),
        (shifted, False, "no known rule fits, but 12 would hit centrally"),
    ],
)
def test_it_finds_spaces_padding_enlarging_and_faults_on_no_list(answer, found, words):
    with Server(button_finder(answer)) as server:
        result = calibrate(card_for(server.url).create_backend(), "m", print)
    assert (result.found, words in "\n".join(result.lines)) == (found, True)


def lost_at_4k(x, y, size):
    return "(5, 5)" if size[0] > 3000 else pixels_within(3000)(x, y, size)


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (lambda _: "(500, 500)", "no reading fits at 672x448, 1170x2532, 1920x1080, 3840x2160"),
        (lambda _: "\x1b[2JI am a teapot.", "no reply held a click"),
        (button_finder(lost_at_4k), "no reading fits at 3840x2160, and the best (space: pixel"),
    ],
)
def test_it_says_when_it_cannot_tell(tmp_path, model, cause):
    with Server(model) as server:
        card = "--model=backend=openai,model=m"
        finished = hitbox("calibrate", card, f"--base-url={server.url}", cwd=tmp_path)
    assert finished.code == 1
    assert f"convention was found: {cause}" in finished.output
    assert "\x1b" not in finished.output


def test_a_failed_probe_gives_no_advice(tmp_path):
    with Server(lambda _: Response(500)) as server:
        finished = hitbox("calibrate", server.option(retries=0), cwd=tmp_path)
    assert finished.code == 1
    assert "the first 12 requests all failed" in finished.output
