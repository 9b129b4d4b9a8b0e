"""Scores a function that answers at once, and writes how long `evaluate` took to a file."""

import sys
import time
from pathlib import Path

import hitbox

started = time.perf_counter()
hitbox.evaluate(lambda image, instruction: (20, 14), dataset=sys.argv[1], progress=False)
Path(sys.argv[2]).write_text(str(time.perf_counter() - started))
