"""From an instruction and the labels on a screen to a click."""

import re
from collections.abc import Sequence

from hitbox.core.geometry import Point, centre
from hitbox.models.backends.ocr.labels import Label, described, named, words_of
from hitbox.models.backends.ocr.relations import RELATIONS, Relation

_QUOTED = re.compile(r"""["“「]([^"“”「」\n]+)["”」]|(?<!\w)['‘]([^'‘’\n]+)['’](?!\w)""")
_CLAUSE_END = re.compile(r"[,;:.] | and ")


def point_at(instruction: str, labels: Sequence[Label]) -> Point | None:
    """None if the screen has none of the words that matter."""
    literal = _mentioned(instruction, labels)
    unquoted = _QUOTED.sub(lambda quote: "_" * len(quote[0]), instruction)
    found = _find_relation(unquoted)
    if found is None or (unquoted == instruction and _is_part_of_label(found[0][0], literal)):
        return centre(literal[0].box) if literal else None

    phrase, relation = found
    clause = max([0, *(end.end() for end in _CLAUSE_END.finditer(unquoted, 0, phrase.start()))])
    subject, landmark = instruction[clause : phrase.start()], instruction[phrase.end() :]
    if clause and not _QUOTED.search(landmark):  # In "Recent", open the second entry.
        landmark = instruction[:clause]
    elif not _QUOTED.search(subject):  # Inside "Layers", click "Apply".
        subject = " ".join(quote[0] for quote in list(_QUOTED.finditer(landmark))[1:]) or subject

    # Where an instruction quotes its labels, the other words only say what kind of thing it is.
    is_named = _QUOTED.search(subject) or unquoted == instruction
    candidates = _mentioned(subject, labels) if is_named else []
    for anchor in _mentioned(landmark, labels):
        others = [label.box for label in candidates or labels if label != anchor]
        if box := relation(anchor.box, others):
            return centre(box)
    return centre(literal[0].box) if literal else None


def _mentioned(words: str, labels: Sequence[Label]) -> list[Label]:
    quote = _QUOTED.search(words)
    return named(quote[1] or quote[2], labels) if quote else described(words, labels)


def _find_relation(text: str) -> tuple[re.Match[str], Relation] | None:
    for pattern, relation in RELATIONS.items():
        if phrase := re.search(rf"\b(?:{pattern})\b", text, re.IGNORECASE):
            return phrase, relation
    return None


def _is_part_of_label(phrase: str, labels: Sequence[Label]) -> bool:
    """As "above" is in the menu entry "Insert Row Above"."""
    return any(set(words_of(phrase)) <= set(words_of(label.text)) for label in labels)
