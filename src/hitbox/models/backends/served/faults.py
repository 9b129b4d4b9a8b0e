"""Decides what a failed request means: try again, give up on it, or stop the run."""

import contextlib
import email.utils
import json
import math
import re
import time
from collections.abc import Mapping
from typing import Any

from hitbox.core.errors import FatalError, RequestError, TransientError

_NO_CREDIT = (
    r"insufficient_quota|billing_not_active|spend_limit_reached|credit balance|quotaId\W+\w*PerDay"
)
_ADD_CREDIT = "add credit or wait for the quota, then --resume"
# The status is not enough: some 429s are permanent, and some 400s concern every request.
_PERMANENT = (
    ((400, 403, 429), _NO_CREDIT, _ADD_CREDIT),
    ((402,), "", _ADD_CREDIT),
    ((400,), r"api.?key", "check the key that api_key_env names"),
    ((401, 403), "", "check the key that api_key_env names; --base-url sends none by itself"),
    ((407,), "", "check the login in the card's proxy"),
    ((404, 405, 410), "", "check the card's model, and its base_url, which often ends in /v1"),
    (
        (400,),
        r"model_not_found|invalid model|unknown model|is pinned to",
        "set the card's model to the name that the server knows",
    ),
    (
        (400, 422),
        r"max_completion_tokens' instead",
        "set `max_tokens_field: max_completion_tokens` in the card",
    ),
    (
        (400, 422),
        r"\btemperature\b.{0,80}(support|deprecated)|unsupported.{0,80}\btemperature\b",
        "set `temperature: null` in the card",
    ),
    (
        (400, 422),
        r"(unsupported|unknown|unexpected|unrecognized)[ _](parameter|value|field|name|request)"
        r"|extra inputs are not permitted|not support.{0,40}prefill",
        "take what it refuses out of the card",
    ),
    (range(300, 400), "", "hitbox follows no redirect, so set base_url to the final address"),
)


def fault_of(status: int, headers: Mapping[str, str], body: str, who: str) -> RequestError:
    """Returns the error for a response, whose `body` is already free of secrets."""
    cause = f"{who} answered {status} ({excerpt(body)})"
    for statuses, words, way_out in _PERMANENT:
        if status in statuses and re.search(words, body, re.IGNORECASE):
            return FatalError(f"{cause}: {way_out}.")
    advice = headers.get("x-should-retry")
    if advice == "true" or (advice != "false" and (status in (408, 409, 429) or status >= 500)):
        return TransientError(f"{cause}.", _retry_after(headers, body))
    return RequestError(f"{cause}.")


def excerpt(body: str) -> str:
    """Returns the message in an error's body, however the service wraps it, on one short line."""
    found: Any = body
    with contextlib.suppress(ValueError, RecursionError):
        found = json.loads(body)
    if isinstance(found, list) and found:  # Gemini's are arrays
        found = found[0]
    for key in ("error", "detail", "message"):
        if isinstance(found, dict) and found.get(key):
            found = found[key]
    line = " ".join(str(found).split()).rstrip(".").encode(errors="replace").decode()
    return f"{line[:300]}..." if len(line) > 300 else line or "no message"


def _retry_after(headers: Mapping[str, str], body: str) -> float | None:
    in_body = re.search(r'"retryDelay": *"([\d.]+)s"', body)  # Gemini's
    for text, unit in (
        (headers.get("retry-after-ms"), 0.001),
        (headers.get("retry-after"), 1),
        (in_body and in_body[1], 1),
    ):
        with contextlib.suppress(ValueError):
            if text and 0 <= float(text) < math.inf:
                return float(text) * unit
    with contextlib.suppress(ValueError, OverflowError):
        date = email.utils.parsedate_to_datetime(headers.get("retry-after", ""))
        return max(date.timestamp() - time.time(), 0)
    return None
