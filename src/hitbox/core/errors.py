"""Work can fail in these ways. Each message is one sentence: the cause, then the way out."""

import difflib
from collections.abc import Iterable


class UsageError(Exception):
    """The input is bad, and no work has begun. It is shown without a traceback."""


class RequestError(Exception):
    """One request got no answer, and asking again would not help. Its row is an `error`."""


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
    """Says that `name` is no known `kind`, and offer the nearest that is."""
    choices = sorted(known)
    nearest = difflib.get_close_matches(name.lower(), choices, n=1, cutoff=0.5)
    hint = f"did you mean {nearest[0]!r}?" if nearest else f"choose from {', '.join(choices)}."
    return f"unknown {kind} {name!r}: {hint}"
