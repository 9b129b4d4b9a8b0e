"""Reads the labels on a screenshot with RapidOCR, whose models come in its wheel."""

import math
import os
from functools import lru_cache
from typing import Any

import numpy as np
from PIL import Image

from hitbox.core.geometry import Box, Size
from hitbox.models.backends.ocr.ink import busy_rows, has_edges, runs_of_text
from hitbox.models.backends.ocr.labels import Label, is_wording

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when onnxruntime is imported

from rapidocr import RapidOCR

DETECTION_SCALE = 0.75  # lines are found as well at this scale, in half the time
MOST_DETECTED_PIXELS = 5_000_000  # a 4K screen at that scale
SQUEEZE = 0.75  # of a label's width, which sets its cost. At 0.6, thin letters go missing
LEAST_CONFIDENCE = 0.7

_SETTINGS = {
    "Global.log_level": "critical",
    "Global.use_cls": False,  # a screen's text is upright
    "Global.use_preprocess_img": False,
    "Global.use_vertical_padding": False,
    # One thread for each image: that scales better, and adds up in the same order every time.
    "EngineConfig.onnxruntime.intra_op_num_threads": 1,
    "Det.limit_type": "min",
    "Det.limit_side_len": 32,
    "Det.unclip_ratio": 0.9,  # the default margin takes in the borders of buttons and cells
    "Rec.rec_img_shape": [3, 48, 48],  # the default pads a short label to five times its width
}


class LabelReader:
    """Threads may share one reader."""

    def __init__(self) -> None:
        self._detect = RapidOCR(params={**_SETTINGS, "Global.use_rec": False})
        self._recognise = RapidOCR(params={**_SETTINGS, "Global.use_det": False})
        self._known_text = lru_cache(4096)(self._text)  # screens of one program share their menus

    def read(self, image: Image.Image) -> list[Label]:
        """Returns the labels from the top down."""
        grey = image.convert("L")
        levels = np.asarray(grey)
        lines = self._lines(image) if has_edges(levels) else []
        runs = {run for line in lines for run in runs_of_text(levels, line)}
        inks = ((grey.crop(run), run) for run in sorted(runs, key=lambda run: (run[1], run)))
        labels = [Label(self._known_text(ink.tobytes(), ink.size), run) for ink, run in inks]
        return [label for label in labels if is_wording(label.text)]

    def _lines(self, image: Image.Image) -> list[Box]:
        # On a screen that is mostly empty, the detector misses the little that is there.
        pixels = np.asarray(image)
        rows, columns = busy_rows(pixels), busy_rows(pixels.swapaxes(0, 1))
        busy = Image.fromarray(pixels[rows][:, columns])
        scale = min(DETECTION_SCALE, math.sqrt(MOST_DETECTED_PIXELS / math.prod(busy.size)))
        across, down = (32 * math.ceil(side * scale / 32) for side in busy.size)
        found: Any = self._detect(busy.resize((across, down), Image.Resampling.BICUBIC))
        if found.boxes is None:
            return []
        xs = columns[found.boxes[..., 0].astype(int) * busy.width // across].tolist()
        ys = rows[found.boxes[..., 1].astype(int) * busy.height // down].tolist()
        return [(min(x), min(y), max(x), max(y)) for x, y in zip(xs, ys, strict=True)]

    def _text(self, levels: bytes, size: Size) -> str:
        """Reads a label's own pixels alone, so that no neighbour can change the result."""
        ink = Image.frombytes("L", size, levels)
        margin = max(2, ink.height // 6)
        paper = int(np.bincount(np.asarray(ink).ravel()).argmax())
        page = Image.new("L", (ink.width + 2 * margin, ink.height + 2 * margin), paper)
        page.paste(ink, (margin, margin))
        shown = (max(int(48 * SQUEEZE * page.width / page.height), 1), 48)
        found: Any = self._recognise(page.resize(shown, Image.Resampling.BICUBIC))
        return str(found.txts[0]).strip() if found.scores[0] >= LEAST_CONFIDENCE else ""
