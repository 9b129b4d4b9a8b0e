"""Rewards a reply by the reader and the judge that score a run."""

import contextlib
import math
from collections.abc import Mapping
from typing import Any

from hitbox.core.geometry import Point, distance_to, polygon_contains
from hitbox.models.backends.served.endings import Act, Said, with_prefill
from hitbox.training.truth import GroundTruth, read_truth

_BEST_MISS = 0.5  # so that a hit always earns clearly more
_REACH = 0.1  # of the screen's diagonal: at this distance a miss earns 1/e of the best


def reward(reply: object, ground_truth: str, *, cut_off: bool = False) -> float:
    """Returns 1.0 if a run would score `reply` as a hit, and otherwise 0.0.

    `reply` is text, a chat message or a list of messages, and never causes an error. Pass
    `cut_off` if a token limit ended it. A `ground_truth` that is not an export's raises UsageError.
    """
    return earned(reply, read_truth(ground_truth), cut_off)


def shaped_reward(reply: object, ground_truth: str, *, cut_off: bool = False) -> float:
    """Works like `reward`, but a miss earns up to 0.5, the more the nearer it is."""
    return earned(reply, read_truth(ground_truth), cut_off, shaped=True)


def earned(reply: object, truth: GroundTruth, cut_off: bool, shaped: bool = False) -> float:
    text = ""
    with contextlib.suppress(Exception):  # what is no reply earns nothing, and ends no training
        text = _text_of(reply)
    if truth.prefill:  # a completion lacks it, since it was in the prompt
        text = with_prefill(truth.prefill, text)
    outcome, answer = truth.judged(text, cut_off)
    if shaped and outcome == "miss" and answer.action:
        reach = _REACH * math.hypot(*truth.size)
        return _BEST_MISS * math.exp(-_distance(truth, answer.action.path) / reach)
    return float(outcome == "hit")


def _distance(truth: GroundTruth, path: tuple[Point, ...]) -> float:
    """Returns the mean over an action's ends. A path, or another kind of action, is never near."""
    boxes = [box for box in (truth.target, truth.to) if box]
    ends = (path[0], path[-1]) if len(path) > 1 else path
    banned = any(polygon_contains(region, point) for region in truth.banned for point in path)
    if len(ends) != len(boxes) or truth.waypoints or banned:
        return math.inf
    readings = [ends] if truth.ordered else [ends, ends[::-1]]
    return min(sum(map(distance_to, boxes, each)) for each in readings) / len(boxes)


def _text_of(reply: Any) -> str:
    """Gives what a server would: the last turn's text, then its tool calls, and no reasoning."""
    if isinstance(reply, str):
        return reply
    if isinstance(reply, bytes | bytearray):
        return reply.decode(errors="replace")
    if isinstance(reply, Mapping):
        if reply.get("role", "assistant") != "assistant":
            return ""
        functions = (call.get("function") or call for call in reply.get("tool_calls") or ())
        acts = tuple(Act(each.get("name"), each.get("arguments")) for each in functions)
        return Said(words=_text_of(reply.get("content") or ""), acts=acts).text or ""
    if "type" in reply[-1]:  # the parts of one message
        return "".join(part["text"] for part in reply if part["type"] == "text")
    return _text_of(next(turn for turn in reversed(reply) if turn.get("role") != "tool"))
