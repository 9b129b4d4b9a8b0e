"""Words numbers and errors, and makes text from users and models safe to show."""

import sys


def printable(text: str) -> str:
    """Spells out control characters, so that a terminal or an XML file gets one line of text."""
    if text.isprintable():
        return text
    return "".join(
        character if character.isprintable() else character.encode("unicode_escape").decode()
        for character in text
    )


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def first_line(error: BaseException) -> str:
    """Shortens a library's error, so that it can stand inside a sentence."""
    return (str(error).strip().partition("\n")[0] or type(error).__name__).rstrip(". ")


def size_name(size: tuple[int, int]) -> str:
    return f"{size[0]}x{size[1]}"


def notify(notice: str) -> None:
    print(printable(notice), file=sys.stderr, flush=True)


def has_open_bracket(text: str) -> bool:
    return sum(map(text.count, "([{")) > sum(map(text.count, ")]}"))
