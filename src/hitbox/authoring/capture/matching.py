"""Applies a selector to a page and its frames as one document. Playwright looks in one frame."""

import re
from typing import NamedTuple

from playwright.sync_api import Frame, Locator

from hitbox.authoring.capture.browser import page_script

_QUOTED_OR_NTH = re.compile(
    r"""(["'`])(?:\\.|(?!\1)[^\\])*\1|>>\s*nth\s*=\s*(?P<nth>-?\d+)\s*(?=>>|$)"""
)


class _Found(NamedTuple):
    frame: Frame
    number: int  # among the matches in that frame
    is_shown: bool


def child_frames(frame: Frame) -> list[Frame]:
    return [child for child in frame.child_frames if child.url and not child.is_detached()]


def find(top: Frame, selector: str) -> dict[Frame, Locator]:
    """Says what to look for in which frame. The first `nth=` picks one frame for all the rest."""
    if not (parts := _split_at_nth(selector)) or not child_frames(top):
        return {frame: frame.locator(selector) for frame in _family(top)}
    counted, nth, rest = parts
    if not (found := _pick(_in_order(top, counted), nth)):
        return {}
    return {found.frame: found.frame.locator(f"{counted} >> nth={found.number} {rest}")}


def is_miscounted(top: Frame, selector: str) -> bool:
    """Tells whether hidden elements make `nth=` pick another than a person would count to."""
    if not (parts := _split_at_nth(selector)):
        return False
    counted, nth, _ = parts
    found = _in_order(top, counted)
    return _pick([each for each in found if each.is_shown], nth) not in (None, _pick(found, nth))


def _split_at_nth(selector: str) -> tuple[str, int, str] | None:
    nth = next((each for each in _QUOTED_OR_NTH.finditer(selector) if each["nth"]), None)
    return nth and (selector[: nth.start()], int(nth["nth"]), selector[nth.end() :])


def _pick(found: list[_Found], nth: int) -> _Found | None:
    return found[nth] if -len(found) <= nth < len(found) else None


def _family(frame: Frame) -> list[Frame]:
    return [frame, *(each for child in child_frames(frame) for each in _family(child))]


def _in_order(frame: Frame, selector: str) -> list[_Found]:
    """Lists the matches, with those of each frame at the place of that frame."""
    children = [child for child in child_frames(frame) if child.frame_element().is_visible()]
    frames = [child.frame_element() for child in children]
    matched = frame.locator(selector).element_handles()
    order = frame.evaluate(page_script("tree", "order"), [frames, matched])
    found = []
    for is_frame, at, is_shown in order:
        found += _in_order(children[at], selector) if is_frame else [_Found(frame, at, is_shown)]
    return found
