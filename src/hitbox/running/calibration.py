"""Finds a model's coordinate convention from a few easy probes."""

import contextlib
import shlex
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from hitbox.analysis.frame_audit.clicks import OWN_SHIFT, Clicks, Reading
from hitbox.analysis.frame_audit.conventions import best_named, card_lines, explains, known_readings
from hitbox.analysis.frame_audit.findings import NO_RULE, describe
from hitbox.analysis.frame_audit.fitting import pooled_fits
from hitbox.authoring.drawing.fonts import load_font
from hitbox.core import images
from hitbox.core.errors import RequestError
from hitbox.core.geometry import Region, Size, box_round, centre, height, last_pixels, rounded
from hitbox.core.text import printable, size_name
from hitbox.datasets.item import Dataset, Item
from hitbox.models.backends.base import Backend
from hitbox.models.cards.card import Card
from hitbox.running.options import Options
from hitbox.running.session import Session
from hitbox.runs.row import Row

# From one that no service shrinks to one that most do. No side is near a grid's 1,000.
SIZES = ((672, 448), (1170, 2532), (1920, 1080), (3840, 2160))
# Far from the diagonal, which hides swapped axes, and from the origin, which hides a scale.
PLACES = {"Continue": (0.84, 0.22), "Download": (0.27, 0.86), "Subscribe": (0.66, 0.47)}
LEAST_HITS = 2  # of the three probes at each size
LEAST_FIT = 10  # of all twelve, since a fit can be bent through a few
_CHECK_PROMPT = "Check that the card's prompt asks for a reply that the model was trained to give"


class Calibration(NamedTuple):
    lines: list[str]  # to print
    found: bool


def calibrate(backend: Backend, name: str, say: Callable[[str], None]) -> Calibration:
    """Returns advice, in which `name` stands for the card after --model."""
    with tempfile.TemporaryDirectory() as folder:
        options = Options(models=[backend], datasets=[draw_probes(Path(folder))], in_memory=True)
        with contextlib.closing(Session(options, say)) as session:
            if stopped := session.run_all(session.setup.cases).stopped:
                raise RequestError(stopped)
    assert session.run
    rows = session.run.rows
    failed = [row for row in rows if row.outcome == "error"]
    if failed:
        raise RequestError(
            f"{len(failed)} of the {len(rows)} probes got no answer, the first at "
            f"{size_name(failed[0].size)}: {failed[0].reason}"
        )
    return _advise(rows, backend.card, name)


def _advise(rows: list[Row], card: Card, name: str) -> Calibration:
    clicks = Clicks(rows, card)
    if not clicks.rows:
        return _cannot_tell(rows, "no reply held a click")
    reading = _likeliest(clicks)
    assert reading.convention
    hits = [row.size for row, hit in zip(clicks.rows, reading.hits, strict=True) if hit]
    lines = card_lines(reading.convention, clicks.own)
    weak = [size_name(size) for size in SIZES if hits.count(size) < LEAST_HITS]
    if fit := _better_fit(clicks, reading):
        moved = f"{fit.hits.sum()} would hit centrally if each click were moved"
        return _cannot_tell(
            rows, f"no known rule fits, but {moved}. {describe(clicks, fit)}", NO_RULE
        )
    if weak:
        best = f"the best ({'; '.join(lines)}) hits {len(hits)}"
        return _cannot_tell(rows, f"no reading fits at {', '.join(weak)}, and {best}")

    shown = [f"    {line}" for line in lines]
    if reading.convention == clicks.own:
        return Calibration([f"{_score(rows)} The card is right as it stands:", *shown], True)
    overrides = [line.replace(": ", "=", 1) for line in lines]
    command = shlex.quote(",".join([name, *overrides]))
    advice = [
        f"{_score(rows)} With these card lines, {len(hits)} do:",
        *shown,
        "To use them without editing the card:",
        f"    --model={printable(command)}",
    ]
    return Calibration(advice, True)


def _likeliest(clicks: Clicks) -> Reading:
    """Prefers a known convention to a near estimate, such as a grid of 994 for a model's aim."""
    known = known_readings(clicks)
    best = best_named(clicks, known, np.ones_like(clicks.scored))
    gaps = [(np.abs(each.points - best.points) / clicks.span).max() for each in known]
    return known[int(np.argmin(gaps))] if min(gaps) < OWN_SHIFT else best


def _better_fit(clicks: Clicks, named: Reading) -> Reading | None:
    """The buttons are large, so a convention can hit them all and still be well off."""
    fits = (
        fit for fit in pooled_fits(clicks) if fit.hits.sum() >= max(named.hits.sum(), LEAST_FIT)
    )
    best = min(fits, key=lambda fit: float(np.median(clicks.errors(fit.points))), default=None)
    off = np.median((np.abs(named.points - clicks.centres) / clicks.span).max(axis=0))
    return best if best and off >= OWN_SHIFT and not explains(clicks, named, best) else None


def draw_probes(folder: Path) -> Dataset:
    items = []
    for size in SIZES:
        for label, (across, down) in PLACES.items():
            name = f"{size_name(size)}-{label.lower()}"
            unit = (size[0] * size[1]) ** 0.5
            place = (across * size[0], down * size[1])
            button = rounded(box_round(place, 0.19 * unit, 0.07 * unit))
            (folder / f"{name}.png").write_bytes(images.encode(_screen(size, button, label)).data)
            items.append(
                Item(
                    id=name,
                    screenshot=f"{name}.png",
                    size=size,
                    instruction=f'the "{label}" button',
                    target=button,
                )
            )
    return Dataset("probes", folder, items)


def _screen(size: Size, button: Region, label: str) -> Image.Image:
    image = Image.new("RGB", size, "#f3f4f6")
    draw = ImageDraw.Draw(image)
    tall = height(button)
    draw.rectangle((0, 0, size[0], 0.8 * tall), "#d5d9e0")  # a title bar, to make it a window
    draw.rounded_rectangle(last_pixels(button), tall / 6, "#1a56db")
    draw.text(centre(button), label, "white", load_font("Inter", round(0.42 * tall), 600), "mm")
    return image


def _cannot_tell(rows: list[Row], why: str, way_out: str = _CHECK_PROMPT) -> Calibration:
    lines = [f"{_score(rows)} No coordinate convention was found: {why}."]
    for row in rows:
        assert row.target
        x, y = centre(row.target)
        text = row.reply or ""  # its coordinates usually come last
        reply = printable(text if len(text) <= 100 else f"{text[:30]}…{text[-70:]}")
        cause = f"  ({row.reason})" if row.outcome == "invalid" else ""
        lines.append(f"    {size_name(row.size):>9}, button at ({x:.0f}, {y:.0f}): {reply}{cause}")
    return Calibration([*lines, f"{way_out}."], False)


def _score(rows: list[Row]) -> str:
    hits = sum(row.outcome == "hit" for row in rows)
    return f"{printable(rows[0].model)}: {hits} of {len(rows)} probes hit with the card as it is."
