"""This package finds the answer in a model's reply, in time linear in its length.

It drops the reasoning, the labels and the acts that are no click, finds each place that the rest
mentions, and chooses one. `drags` reads the reply to an item that asks for a drag. No text is
evaluated, and no number's size says anything of its space.

Other packages may use the names in `__all__`, and `answers`, `cases`, `failures` and `forms`.
"""

import re
from typing import NamedTuple

from hitbox.core.geometry import Size
from hitbox.models.replies.acts import GAP, without_other_acts
from hitbox.models.replies.choosing import choose, declines
from hitbox.models.replies.cleaning import answer_of, without_asides, without_reasoning
from hitbox.models.replies.failures import is_stripped
from hitbox.models.replies.forms import form_fault, form_of
from hitbox.models.replies.mentions import Firmness, Mention, find_mentions
from hitbox.models.replies.numbers import Spot

__all__ = ["Spot", "answer_of", "find_spot", "form_fault", "says_absent", "without_reasoning"]

# These are only short cuts: the rules read them the same. A Python function's point is the second.
_USUAL_FORMS = (form_of("click({x}, {y})"), form_of("[{x}, {y}]"))
_NOT_LETTERS = re.compile(r"[\W_]+")


class Reading(NamedTuple):
    text: str  # the part of the reply that can hold a click
    mentions: list[Mention]
    chosen: Mention | None
    acts_otherwise: bool


def read_places(answer: str, size: Size, template: str | None = None) -> Reading:
    """Reads what `answer_of` leaves of a reply: by the card's form if it can, or else by rule."""
    form = form_of(template) if template else None
    for each in (form,) if form else _USUAL_FORMS:
        if (whole := each.whole(answer)) and (form or whole.spot):
            return Reading(answer, [whole], whole, acts_otherwise=False)
    text, acts_otherwise = without_other_acts(without_asides(answer), form.acts if form else ())
    mentions = (form and form.find(text)) or find_mentions(text, size)
    chosen = choose(text, mentions)
    if chosen and chosen.firmness < Firmness.STATED:
        # A place in passing does not stand in for another act, a stripped click or a refusal.
        # After a move of the pointer, though, a click needs no numbers.
        rest, moved = text[chosen.end :], "move" in text[: chosen.start]
        if GAP in rest or (is_stripped(rest) and not moved) or declines(text, chosen):
            chosen = None
    return Reading(text, mentions, chosen, acts_otherwise)


def find_spot(reply: str, size: Size, form: str | None = None) -> Spot | None:
    """Returns the place that the reply gives. An echo of `size`, the sent image's, is no click."""
    chosen = read_places(answer_of(reply), size, form).chosen
    return chosen.spot if chosen else None


def says_absent(reply: str, word: str, form: str | None = None) -> bool:
    """Tells whether the answer, reasoning aside, is that nothing on the screen fits."""
    answer, word = answer_of(reply), word.lower()
    if word not in answer:
        return answer.rstrip(".") == word.replace("_", " ")
    said = re.compile(rf"(?<![a-z]){re.escape(word)}(?![a-z])")
    text, _, chosen, _ = read_places(answer, (0, 0), form)
    if chosen is None or chosen.spot is None:
        return said.search(answer) is not None
    if chosen.firmness < Firmness.STATED:
        return said.search(text, chosen.end) is not None
    return takes_back(text, word)


def takes_back(text: str, word: str) -> bool:
    """Only a last word of its own takes back a click or a drag."""
    last_clause = re.split(r"[\n:]", text)[-1]
    return _NOT_LETTERS.sub("", last_clause) == _NOT_LETTERS.sub("", word.lower())
