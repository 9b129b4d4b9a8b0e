"""Datasets to time, each a folder with an items.jsonl."""

import io
import json
import os
import random
import shutil
import zlib
from pathlib import Path

import numpy as np
from PIL import Image

CHECKOUT = Path(__file__).resolve().parents[2]
PRIMITIVES = CHECKOUT / "fixtures" / "primitives"
FOUR_K = (3840, 2160)
MOST_DRAWN = 20


class NoData(Exception):
    pass


def write_items(folder, items):
    (folder / "items.jsonl").write_text("".join(json.dumps(item) + "\n" for item in items))
    return folder


def primitives(folder, items):
    shutil.copytree(PRIMITIVES, folder)
    lines = (folder / "items.jsonl").read_text().splitlines()
    if items == len(lines):
        return folder
    (folder / "dataset.json").unlink(missing_ok=True)
    keys = ("id", "screenshot", "instruction", "target")
    return write_items(folder, ({k: json.loads(line)[k] for k in keys} for line in lines[:items]))


def real(folder, screens):
    """CUActSpot's screenshots, which are not part of this repository."""
    data = Path(os.environ.get("HITBOX_REFERENCE_DATA", CHECKOUT.parent / "shared" / "data"))
    if not (files := sorted(data.glob("cuactspot/*.png"))):
        raise NoData("set HITBOX_REFERENCE_DATA to a folder with CUActSpot's PNGs in cuactspot/.")
    return repeated(folder, [file.read_bytes() for file in files], screens)


def four_k(folder, screens, photograph=False):
    """Four windows on a desktop, one question each. A noisy picture takes a PNG past 2 MB."""
    drawn = []
    windows = sorted(PRIMITIVES.rglob("*.png"))
    rng, noise = random.Random(0), np.random.default_rng(0)
    for _ in range(min(screens, MOST_DRAWN)):
        desktop = Image.new("RGB", FOUR_K, (40, 60, 90))
        for corner in [(0, 0), (1920, 0), (0, 1080), (1920, 1080)]:
            desktop.paste(Image.open(rng.choice(windows)), corner)
        if photograph:
            desktop.paste(Image.fromarray(noise.integers(90, 130, (900, 1100, 3), np.uint8)))
        desktop.save(buffer := io.BytesIO(), "PNG", compress_level=3)
        drawn.append(buffer.getvalue())
    return repeated(folder, drawn, screens)


def repeated(folder, pngs, screens):
    """One question a screenshot. Each has its own comment, so that no two files are the same."""
    folder.mkdir()
    for number in range(screens):
        png, comment = pngs[number % len(pngs)], b"tEXtComment\0%d" % number
        chunk = (len(comment) - 4).to_bytes(4) + comment + zlib.crc32(comment).to_bytes(4)
        (folder / f"{number}.png").write_bytes(png[:33] + chunk + png[33:])  # after the header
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
