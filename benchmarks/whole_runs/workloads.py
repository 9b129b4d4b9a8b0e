"""Datasets to time, each a folder with an items.jsonl."""

import json
import random

import numpy as np
from PIL import Image

from hitbox.core.files import bundled

PRIMITIVES = bundled("fixtures") / "primitives"
FOUR_K = (3840, 2160)


def write_items(folder, items):
    (folder / "items.jsonl").write_text("".join(json.dumps(item) + "\n" for item in items))
    return folder


def four_k(folder, screens, photograph=False):
    """Four windows on a desktop, one question each. A noisy picture takes a PNG past 2 MB."""
    folder.mkdir()
    windows = sorted(PRIMITIVES.rglob("*.png"))
    rng, noise = random.Random(0), np.random.default_rng(0)
    for number in range(screens):
        desktop = Image.new("RGB", FOUR_K, (40, 60, 90))
        for corner in [(0, 0), (1920, 0), (0, 1080), (1920, 1080)]:
            desktop.paste(Image.open(rng.choice(windows)), corner)
        if photograph:
            desktop.paste(Image.fromarray(noise.integers(90, 130, (900, 1100, 3), np.uint8)))
        desktop.save(folder / f"{number}.png", compress_level=3)
    return linked(folder, screens)


def linked(folder, screens):
    """One question a screenshot. Hard links to those in the folder make up the number."""
    drawn = len(list(folder.glob("*.png")))
    for number in range(drawn, screens):
        (folder / f"{number}.png").hardlink_to(folder / f"{number % drawn}.png")
    box = [380, 280, 420, 320]
    return write_items(
        folder,
        (
            {"id": n, "screenshot": f"{n}.png", "instruction": f"open tool {n}", "target": box}
            for n in range(screens)
        ),
    )


def many_items(folder, items):
    """Small screenshots with 14 questions each, so that only the harness is timed."""
    folder.mkdir()
    for number in range(items // 14 + 1):
        Image.new("RGB", (64, 48), (number % 256, number // 256, 0)).save(folder / f"{number}.png")
    return write_items(
        folder,
        (
            {
                "id": n,
                "screenshot": f"{n // 14}.png",
                "instruction": f"control {n}",
                "target": [n % 30, 4, n % 30 + 20, 24],
                "primitive": ("containment", "proximity")[n // 2 % 2],
                "pair": n // 2,
            }
            for n in range(items)
        ),
    )
