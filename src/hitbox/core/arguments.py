"""Words what a user typed, or must type. No value is repeated, since one may be a key."""

import re
from collections.abc import Collection, Iterable

UNKNOWN = "unrecognized arguments: "  # argparse's words
_NAME = re.compile(r"--[A-Za-z][A-Za-z_-]{0,30}(?=[=: ]|$)|-[A-Za-z]|[A-Za-z_.-]{1,30}=(?=[^=])")
_OPTION = re.compile(r"(?<![\w/-])(?:--[a-z]+(?:-[a-z]+)*|-k\b)")


def unknown_arguments(words: Iterable[str]) -> str:
    names = [match[0].rstrip("=") for match in map(_NAME.match, words) if match]
    return (
        f"{UNKNOWN}{' '.join(names) or '...'} (values are not shown). No option takes an API key: "
        "export it, and name its variable, as in --model=CARD,api_key_env=MY_KEY."
    )


def keywords_for(message: str, keywords: Collection[str]) -> str:
    """Returns a sentence that names the keyword for each option in a message, if it has any."""
    options = dict.fromkeys(_OPTION.findall(message))
    names = {each: "select" if each == "-k" else each[2:].replace("-", "_") for each in options}
    pairs = [f"{name} for {option}" for option, name in names.items() if name in keywords]
    noun = "keyword" if len(pairs) == 1 else "keywords"
    return f"In Python, use the {noun} {', '.join(pairs)}." if pairs else ""


def without_values(message: str) -> str:
    """Rewrites argparse's message about unknown arguments, and leaves any other as it is."""
    if not message.startswith(UNKNOWN):
        return message
    return unknown_arguments(message.removeprefix(UNKNOWN).split())
