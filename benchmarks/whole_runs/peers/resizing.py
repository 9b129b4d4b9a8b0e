"""Qwen's resize by Pillow, on all cores and at the quickest PNG setting."""

import base64
import io
import os
from concurrent.futures import ThreadPoolExecutor

from PIL import Image

FACTOR = 28
WANTED = "RESIZE_ON_CORES" in os.environ


def resized(path):
    image = Image.open(path)
    size = tuple(round(side / FACTOR) * FACTOR for side in image.size)
    buffer = io.BytesIO()
    image.resize(size, Image.Resampling.BICUBIC).save(buffer, "PNG", compress_level=1)
    return base64.b64encode(buffer.getvalue()).decode()


def start(paths):
    """Gives a future for each path. The work goes on while the harness starts and asks."""
    threads = ThreadPoolExecutor(int(os.environ["RESIZE_ON_CORES"]))
    return {str(path): threads.submit(resized, path) for path in paths}
