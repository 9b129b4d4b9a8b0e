"""This package finds the answer in a model's reply, in time linear in its length.

It drops the reasoning, finds each place that the rest mentions, and chooses one. No text is
evaluated, and no number's size says anything of its space.

Other packages may use the names in `__all__`, and `answers`, `cases` and `marks`.
"""

import re

from hitbox.core.geometry import Size
from hitbox.models.replies.choosing import choose
from hitbox.models.replies.mentions import Firmness, find_mentions
from hitbox.models.replies.numbers import Spot
from hitbox.models.replies.reasoning import answer_of, without_reasoning

__all__ = ["Spot", "answer_of", "find_spot", "says_absent", "without_reasoning"]

_OTHER_ACT = (
    r"(?:scroll(?:_at)?|swipe|drag(?:to|_and_drop)?|left_click_drag|write|typewrite|type|finished)"
)
_ASIDES = re.compile(
    rf"""\b(?:label|alt|content|description|element_info|reason|reasoning|thought)
        ["']?(?:=|(?<=["']):\ ?)(?:"[^"]*+"|'[^']*+')
    |(?<=\))\ {{1,4}}\#\ [^\n]*+
    |(?<=click\()["'][^"'\d]*+["'],
    |\b{_OTHER_ACT}\((?!\d++,\d++\),\()  # "file type(1,2),(3,4)" is a label and its box
        (?:[^()]|\([^()]*+\))*+
    |\{{[^{{}}]{{0,80}}?["'](?:
            (?:action|action_type|type)["']:\ ?["']{_OTHER_ACT}["']
            |name["']:\ ?["']{_OTHER_ACT}["'],\s*+["'](?:arguments|args|input|parameters)["']
        )(?:[^{{}}]|\{{[^{{}}]*+\}})*+""",
    re.VERBOSE,
)
_NOT_LETTERS = re.compile(r"[\W_]+")


def find_spot(reply: str, size: Size) -> Spot | None:
    """Returns the place that the reply gives. An echo of `size`, the sent image's, is no click."""
    text = _without_asides(answer_of(reply))
    chosen = choose(text, find_mentions(text, size))
    return chosen.spot if chosen else None


def says_absent(reply: str, word: str) -> bool:
    """Tells whether the answer, reasoning aside, is that nothing on the screen fits."""
    answer, word = answer_of(reply), word.lower()
    if word not in answer:
        return answer.rstrip(".") == word.replace("_", " ")
    said = re.compile(rf"(?<![a-z]){re.escape(word)}(?![a-z])")
    text = _without_asides(answer)
    chosen = choose(text, find_mentions(text, (0, 0)))
    if chosen is None or chosen.spot is None:
        return said.search(answer) is not None
    if chosen.firmness < Firmness.STATED:
        return said.search(text, chosen.end) is not None
    # Only a last word of its own takes back a click.
    last_clause = re.split(r"[\n:]", text)[-1]
    return _NOT_LETTERS.sub("", last_clause) == _NOT_LETTERS.sub("", word)


def _without_asides(text: str) -> str:
    """Drops labels, comments in code and acts that are no click, which may hold numbers too."""
    return _ASIDES.sub(" ", text)
