"""Applies a selector to a page and its frames as one document. Playwright looks in one frame."""

import re

from playwright.sync_api import Frame, Locator

from hitbox.authoring.capture.browser import page_script

_QUOTED_OR_NTH = re.compile(
    r"""(["'`])(?:\\.|(?!\1)[^\\])*\1|>>\s*nth\s*=\s*(?P<nth>-?\d+)\s*(?=>>|$)"""
)


def child_frames(frame: Frame) -> list[Frame]:
    return [child for child in frame.child_frames if child.url and not child.is_detached()]


def find(top: Frame, selector: str) -> dict[Frame, Locator]:
    """Says what to look for in which frame. The first `nth=` picks one frame for all the rest."""
    nth = next((each for each in _QUOTED_OR_NTH.finditer(selector) if each["nth"]), None)
    if not nth or not child_frames(top):
        return {frame: frame.locator(selector) for frame in _family(top)}
    counted, rest = selector[: nth.start()], selector[nth.end() :]
    found = _in_order(top, counted)
    if not -len(found) <= int(nth["nth"]) < len(found):
        return {}
    frame, index = found[int(nth["nth"])]
    return {frame: frame.locator(f"{counted} >> nth={index} {rest}")}


def _family(frame: Frame) -> list[Frame]:
    return [frame, *(each for child in child_frames(frame) for each in _family(child))]


def _in_order(frame: Frame, selector: str) -> list[tuple[Frame, int]]:
    """Lists each match by its frame and its number there. A frame's come where the frame is."""
    children = [child for child in child_frames(frame) if child.frame_element().is_visible()]
    frames = [child.frame_element() for child in children]
    matched = frame.locator(selector).element_handles()
    order = frame.evaluate(page_script("tree", "order"), [frames, matched])
    return [
        match
        for is_frame, index in order
        for match in (_in_order(children[index], selector) if is_frame else [(frame, index)])
    ]
