"""Tests a box from the accessibility tree against the pixels, since a tree can be wrong.

A control is confirmed if it has a frame where its box is, or if it lights up under the pointer
within its box. A box that is off by a whole row passes that on a neighbour, so the controls at
the ends of its row and its column must pass as well: one of those would land on nothing.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np

from hitbox.authoring.capture.programs.desktop import Desktop
from hitbox.authoring.capture.programs.elements import Layout, role_of
from hitbox.authoring.capture.programs.tree import Node, State
from hitbox.core.geometry import (
    Box,
    Point,
    centre,
    clipped,
    contains,
    grow,
    height,
    rounded,
    uncovered,
    whole,
    width,
)
from hitbox.core.pixels import Pixels
from hitbox.datasets.scene import CONTROLS

SLACK = 3  # points by which a frame may differ from its box
GLOW = 2  # points more for what lights up, which may cast a shadow
SURROUND = 12  # points round a box that are watched
STEADY_SECONDS = 0.04
PATIENCE = (0.35, 0.35, 1.0)  # seconds for each try, since a blinking caret can spoil one
LEAST_EDGE = 8  # of 255, between a frame and what lies beside it
LEAST_INK = 70  # and between words and their ground
_ALREADY_LIT = State.CHECKED | State.PRESSED | State.SELECTED


class Confirmer:
    def __init__(
        self, desktop: Desktop, layout: Layout, still: Pixels, rest: Point, scale: float
    ) -> None:
        self._desktop, self._layout, self._still, self._rest = desktop, layout, still, rest
        self._slack, self._reach = round(SLACK * scale), round((SLACK + GLOW) * scale)
        self._surround = SURROUND * scale
        self._controls = [node for node in layout.root.descendants() if role_of(node) in CONTROLS]
        self._windows = desktop.windows()
        self._is_drawn = cache(self._test)

    def __call__(self, box: Box) -> bool:
        nodes = [node for node in self._layout.root.descendants() if node.box == box]
        control = next((node for node in nodes if node in self._controls), None)
        if not control:
            is_label = any(node.role == "label" for node in nodes)
            return bool(nodes) and (self._holds_words(box) if is_label else self._is_drawn(box))
        if (bar := control.parent) and bar.role == "menu bar":
            # Its titles do not light up, but no shifted boxes would fit words of all these widths.
            titles = [title.box for title in bar.children if title.name]
            return len(titles) > 1 and all(self._holds_words(each, centred=True) for each in titles)
        return self._is_drawn(box) and all(self._is_in_place(control, axis) for axis in (0, 1))

    def _holds_words(self, box: Box, centred: bool = False) -> bool:
        """Tells whether the box holds ink, and cuts through none at its top or bottom."""
        grey = self._crop(self._still, box).max(axis=2, initial=0).astype(int)
        ink = np.abs(grey - np.median(grey)) > LEAST_INK if grey.size else grey
        if not ink.any() or ink[0].any() or ink[-1].any():
            return False
        columns, rows = (np.flatnonzero(ink.any(axis=axis)) for axis in (0, 1))
        lean = max(abs(columns[0] + columns[-1] - ink.shape[1]), abs(rows[0] + rows[-1] - len(ink)))
        return not centred or bool(lean <= 2 * self._slack)

    def _is_in_place(self, control: Node, axis: int) -> bool:
        """Tells whether the run of like controls along an axis ends where the tree says."""
        runs = {sign: list(self._run(control, axis, sign)) for sign in (-1, 1)}
        for sign, run in runs.items():
            end = next(filter(self._can_light_up, reversed(run)), control)
            if not self._is_drawn(end.box):
                return False
            # If the very last cannot be tested, a shift shows as a control beyond the other end.
            if end is not run[-1] and self._has_stranger_beyond(runs[-sign][-1].box, axis, -sign):
                return False
        return True

    def _run(self, control: Node, axis: int, sign: int) -> Iterator[Node]:
        """Yields the control, and those of its size that follow it with no wide gap."""
        box, across, reach = control.box, 1 - axis, 0.0
        like = (each for each in self._controls if self._are_alike(each.box, box))
        line = (each for each in like if abs(each.box[across] - box[across]) <= self._slack)
        yield control
        for each in sorted(line, key=lambda each: sign * each.box[axis]):
            distance = sign * (each.box[axis] - box[axis])
            if reach < distance < reach + 2 * (box[axis + 2] - box[axis]):
                reach = distance
                yield each

    def _has_stranger_beyond(self, end: Box, axis: int, sign: int) -> bool:
        across, down = (sign * width(end), 0.0) if axis == 0 else (0.0, sign * height(end))
        beyond = (end[0] + across, end[1] + down, end[2] + across, end[3] + down)
        is_known = any(contains(each.box, centre(beyond)) for each in self._controls)
        return not is_known and self._is_drawn(beyond)

    def _are_alike(self, a: Box, b: Box) -> bool:
        return max(abs(width(a) - width(b)), abs(height(a) - height(b))) <= 2 * self._slack

    def _can_light_up(self, node: Node) -> bool:
        clip, covers, _, veiled, *_ = self._layout.match(node)
        in_sight = clip == node.box and not veiled and uncovered(clip, covers) == clip
        return in_sight and bool(node.state & State.SENSITIVE) and not node.state & _ALREADY_LIT

    def _test(self, box: Box) -> bool:
        if clipped(box, whole(self._desktop.size)) != box or min(width(box), height(box)) < 8:
            return False
        return self._is_framed(box) or self._lights_up(box)

    def _is_framed(self, box: Box) -> bool:
        """Looks near each side for an edge that runs along it, and stops at the corners."""
        around, depth = self._crop(self._still, grow(box, self._slack)), 2 * self._slack
        grey = around.max(axis=2).astype(int)
        for turned in (np.rot90(grey, turns) for turns in range(4)):
            steps = np.abs(np.diff(turned[: depth + 1], axis=0)) >= LEAST_EDGE
            along = steps[:, 2 * depth : -2 * depth]
            if not along.size or not ((along.mean(axis=1) > 0.95) & ~steps[:, 0]).any():
                return False
        return True

    def _lights_up(self, box: Box) -> bool:
        changes = (self._change(box, centre(box), seconds) for seconds in PATIENCE)
        near = rounded(grow(box, self._reach))
        return any(lit and clipped(lit, near) == lit and self._covers(box, lit) for lit in changes)

    def _covers(self, box: Box, lit: Box) -> bool:
        if all(abs(a - b) <= self._reach for a, b in zip(lit, box, strict=True)):
            return True
        # Only a part lit up, as of a checkbox. The same must happen from both far corners.
        inner, seconds = grow(box, -self._reach), PATIENCE[-1]
        return all(self._change(box, corner, seconds) == lit for corner in (inner[:2], inner[2:]))

    def _change(self, box: Box, pointer: Point, seconds: float) -> Box | None:
        """Returns the bounds of the pixels near the box that change with the pointer there."""
        watched = rounded(clipped(grow(box, self._surround), whole(self._desktop.size)))
        before, now = (self._crop(each, watched) for each in (self._still, self._desktop.pixels))

        def changed() -> Box | None:  # `now` is a view of the live screen
            ys, xs = np.nonzero((now != before).any(axis=2))
            xs, ys = xs + watched[0], ys + watched[1]
            return rounded((xs.min(), ys.min(), xs.max() + 1, ys.max() + 1)) if len(xs) else None

        def steady() -> Box | None:  # a first change may be half drawn, or only a flicker
            if not (first := changed()):
                return None
            clock.pause(STEADY_SECONDS)
            return first if first == changed() and not self._clear_tooltips() else None

        clock = self._desktop.clock
        if not clock.wait_until(lambda: not changed(), PATIENCE[-1]):
            return None
        self._desktop.move(pointer)
        lit = clock.wait_until(steady, seconds)
        self._desktop.move(self._rest)
        return lit

    def _clear_tooltips(self) -> bool:
        """Takes away the windows that the pointer has called up, and tells if there were any."""
        tooltips = self._desktop.windows() - self._windows
        for window, _ in tooltips:
            self._desktop.put_aside(window)
        return bool(tooltips)

    def _crop(self, pixels: Pixels, box: Box) -> Pixels:
        left, top, right, bottom = rounded(clipped(box, whole(self._desktop.size)))
        return pixels[top:bottom, left:right]
