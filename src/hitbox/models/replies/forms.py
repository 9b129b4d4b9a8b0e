"""Reads a reply by the form that its card states, such as `click({x}, {y})`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from hitbox.models.replies.acts import find_acts
from hitbox.models.replies.cleaning import answer_of, without_asides
from hitbox.models.replies.mentions import Firmness, Mention, find_mentions, is_put_forward
from hitbox.models.replies.numbers import NUMBER, spot_of

_PLACEHOLDER = re.compile(r"\{([xy][12]?)\}")
_ORDERS = ("x y", "y x", "x1 y1 x2 y2", "y1 x1 y2 x2")
_DRAG_ORDERS = ("x y x2 y2", "y x y2 x2", "x2 y2 x y", "y2 x2 y x")
# A template is filled with these, and then cleaned as a reply is, so that the two still agree.
_STAND_INS = {"x": "9101", "y": "9202", "x1": "9303", "y1": "9404", "x2": "9505", "y2": "9606"}
_PIECE = re.compile(rf"({'|'.join(_STAND_INS.values())})|[a-z_]+|\S")
_MARK = re.compile(r"<\|\w+\|>")
_PUNCTUATION = re.compile(r"""[\d\s()\[\]{}<>,;"']*""")


class Form(NamedTuple):
    pattern: re.Pattern[str]
    x_first: tuple[int, ...] | None  # the order in which to take the numbers, if it names them
    acts: frozenset[str]  # its own, which are clicks whatever their names
    bare: bool  # it has only brackets and commas, as any other pair of numbers has
    unmarked: "Form | None"  # the same without its special tokens, which a server may remove

    def whole(self, text: str) -> Mention | None:
        """Returns the place, if the text is this form and nothing else."""
        if match := self.pattern.fullmatch(text):
            return self._mention(match)
        return self.unmarked.whole(text) if self.unmarked else None

    def find(self, text: str) -> list[Mention]:
        found = () if self.bare else map(self._mention, self.pattern.finditer(text))
        return [mention for mention in found if is_put_forward(text, mention.start)]

    def _mention(self, match: re.Match[str]) -> Mention:
        numbers = list(map(float, match.groups()))
        if self.x_first:
            numbers = [numbers[index] for index in self.x_first]
        spot = spot_of(numbers, named=self.x_first is not None)
        return Mention(match.start(1), match.end(len(numbers)), spot, Firmness.STATED)


def filled(form: str, numbers: Iterable[str]) -> str:
    """Writes a reply in a card's form, with the numbers in the order given."""
    rest = iter(numbers)
    return _PLACEHOLDER.sub(lambda _: next(rest), form)


def placeholders(form: str) -> list[str]:
    return _PLACEHOLDER.findall(form)


def drag_form_fault(form: str) -> str | None:
    """Says what is wrong with a card's `drag_answer`, if anything is."""
    if " ".join(placeholders(form)) not in _DRAG_ORDERS:
        return (
            "drag_answer must hold {x} and {y} for the start, and {x2} and {y2} for the end: "
            "write it as in drag({x}, {y}, {x2}, {y2})."
        )
    return (fault := _spelling_fault(form)) and f"drag_{fault}"


def form_fault(form: str) -> str | None:
    """Says what is wrong with a card's `answer`, if anything is."""
    names = placeholders(form)
    if sorted(names) not in (["x", "y"], ["x1", "x2", "y1", "y2"]):
        return (
            "answer must hold {x} and {y}, or {x1}, {y1}, {x2} and {y2}, each once: "
            "write it as in click({x}, {y})."
        )
    if fault := _spelling_fault(form):
        return fault
    if form_of(form).x_first is None and " ".join(names) not in _ORDERS:
        return "answer must give one corner and then the other, as in [{x1}, {y1}, {x2}, {y2}]."
    return None


def _spelling_fault(form: str) -> str | None:
    if re.search(rf"[\d.]{_PLACEHOLDER.pattern}|{_PLACEHOLDER.pattern}(?:\d|\{{[xy]\d?\}})", form):
        return "answer has a number that runs into another: put a comma or a space between them."
    if form_of(form).pattern.groups != len(placeholders(form)):
        return "answer has a placeholder in its reasoning or in a label: move it to the answer."
    return None


@lru_cache(maxsize=64)
def form_of(template: str) -> Form:
    filled = _PLACEHOLDER.sub(lambda placeholder: _STAND_INS[placeholder[1]], template)
    text = without_asides(answer_of(filled)).strip()
    pieces = list(_PIECE.finditer(text))
    numbers = [float(piece[1]) for piece in pieces if piece[1]]
    pattern = r"\s*+".join(map(_pattern_of, pieces))
    # More letters or numbers at either end would make the form a part of something else.
    if text[:1].isalpha():
        pattern = rf"(?<![a-z]){pattern}"
    elif pieces and pieces[0][1]:
        pattern = rf"(?<![\w.+-])(?<!\d,)(?<!\d, ){pattern}"
    if pieces and pieces[-1][1]:
        pattern += r"(?!,? ?\d)"
    spots = [each.spot for each in find_mentions(f"{text}\n", (0, 0)) if each.spot]
    named = [number for spot in spots if spot.named for number in dict.fromkeys(spot.numbers)]
    return Form(
        re.compile(pattern, re.ASCII),
        tuple(map(numbers.index, named)) if sorted(named) == sorted(numbers) else None,
        frozenset(act.name for act in find_acts(text)),
        bare=_PUNCTUATION.fullmatch(text) is not None,
        unmarked=form_of(_MARK.sub(" ", template)) if _MARK.search(template) else None,
    )


def _pattern_of(piece: re.Match[str]) -> str:
    if piece[1]:
        return f"({NUMBER})"
    return "[\"']" if piece[0] in "\"'" else re.escape(piece[0])
