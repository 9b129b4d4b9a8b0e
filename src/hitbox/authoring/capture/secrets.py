"""Masks what was typed, wherever a page shows it again."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from urllib.parse import quote, quote_plus

MASK = "••••••"  # of one length, whatever it hides


class Secrets:
    """Matches secrets here, so that no page or frame is ever told what to look for."""

    def __init__(self, secrets: Iterable[str] = ()) -> None:
        self._patterns: set[re.Pattern[str]] = set()
        for secret in secrets:
            self.add(secret)

    def __bool__(self) -> bool:
        return bool(self._patterns)

    def add(self, secret: str) -> None:
        if secret := secret.strip().strip(MASK):  # some fields put dots in place of what is typed
            for form in (secret, quote(secret), quote(secret, safe=""), quote_plus(secret)):
                pattern = r"\s*".join(map(re.escape, form.split()))
                self._patterns.add(re.compile(f"(?=({pattern}))", re.IGNORECASE))

    def mask(self, pieces: Sequence[str]) -> list[str]:
        """Masks the pieces as one text, since markup can split a secret between them."""
        text = "".join(pieces)
        hidden = bytearray(len(text))
        for pattern in self._patterns:
            for match in pattern.finditer(text):
                start, end = match.span(1)
                hidden[start:end] = b"\1" * (end - start)
        masked = []
        start = 0
        for piece in pieces:
            flags = hidden[start : start + len(piece)]
            masked.append(_with_masks(piece, flags) if any(flags) else piece)
            start += len(piece)
        return masked

    def scrub(self, message: str) -> str:
        return self.mask([message])[0]


def _with_masks(piece: str, hidden: bytearray) -> str:
    runs = groupby(zip(piece, hidden, strict=True), key=lambda pair: pair[1])
    return "".join(MASK if flag else "".join(char for char, _ in run) for flag, run in runs)
