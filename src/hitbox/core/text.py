"""Text from users and models, made safe to show."""


def printable(text: str) -> str:
    """One line that a terminal or an XML file takes as text: control characters are spelt out."""
    if text.isprintable():
        return text
    return "".join(
        character if character.isprintable() else character.encode("unicode_escape").decode()
        for character in text
    )


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
