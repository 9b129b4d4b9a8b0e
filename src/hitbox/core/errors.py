"""Work can fail in these ways. Each message is one sentence: the cause, then the way out."""

import difflib
from collections.abc import Iterable
from typing import NamedTuple


class Tokens(NamedTuple):
    """A server bills these for one attempt. None means that it did not say."""

    input: int | None = None  # all of them, cached or not
    output: int | None = None  # reasoning included
    cached: int = 0
    cache_write: int = 0
    reasoning: int = 0


class UsageError(Exception):
    """The input is bad, and no work has begun. It is shown without a traceback."""


class RequestError(Exception):
    """One request got no answer, and asking again would not help. Its row is an `error`."""

    billed: Tokens | None = None  # without counts, the attempt may have cost its most
    unexplained = False  # the server refused it for a reason that may hold for every request


class TransientError(RequestError):
    """One request got no answer, and may get one later."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class UnreachableError(TransientError):
    """No connection was made. If that outlasts the retries, the run stops."""


class FatalError(RequestError):
    """No request will get an answer: a bad key, an unknown model, spent quota. The run stops."""


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """Says that `name` is no known `kind`, and offers the nearest that is."""
    choices = sorted(known)
    nearest = difflib.get_close_matches(name.lower(), choices, n=1, cutoff=0.5)
    hint = f"did you mean {nearest[0]!r}?" if nearest else f"choose from {', '.join(choices)}."
    return f"unknown {kind} {name!r}: {hint}"
