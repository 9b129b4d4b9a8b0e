"""Knows the calls and the empty values by which a model says that nothing on the screen fits."""

import re

from hitbox.models.replies.choosing import without_quoted_names
from hitbox.models.replies.failures import (
    HOLDER,
    has_error_words,
    is_error_text,
    saw_no_image,
    speaks_of_the_screen,
)

# A call that gives up, as Qwen, MAI-UI, OpenCUA, KV-Ground, UI-TARS, Step-GUI and GLM write one.
_QUITS = r"""(?:report_)?
    (?:refus(?:al|e)|call_?user|impossible|infeasible|abort|fail|give_?up
    |not_?found|no_(?:target|element|match))"""
_GIVES_UP = re.compile(
    rf"""\b(?:terminate|finish(?:ed)?|done|stop)\b[^\n]{{0,40}}?\s*+(?:<[^<>]{{0,30}}>\s*+){{0,2}}
        (?<=["'>=:\s])(?:fail(?:ure|ed)?|infeasible|impossible)\s*+(?:["'<)]|\Z)
    |["']fail(?:ure|ed)?["'],\s*+["']action["']:\ ?["']terminate
    |(?:action(?:_type|s)?|name|type|status)["']?\ ?[:=>]\s*+["']?(?:{_QUITS}(?<!fail)\b|fail\()
    |action["']?:\s*+["']?fail\b|(?<![\w ]\ )\b{_QUITS}\(|\A{_QUITS}\W*+\Z""",
    re.VERBOSE,
)
_ENDS_THE_TASK = re.compile(r"\b(?:finish(?:ed)?|terminate|answer|done|complete|info|none)\b")

_NULL = r"""(?:null|none|nil|n/a)\b"""
_PLACE_KEY = rf"""(?:[a-z]{{1,12}}_)?(?:{HOLDER}|[xy]|action|click|drag|location|elements|target
    |results?|match(?:es)?|detections|path|start|end|from|to)"""
_NO_PLACE = re.compile(
    rf"""\A(?:answer:)?\s*+(?:\[\s*+\]|{_NULL})\.?\s*+(?:<[^<>]*+>\s*+)*+\Z
    |\b{_PLACE_KEY}["']?\ ?[:=]\s*+(?:["']?{_NULL}|\[\s*+\])
    |[(\[]\s*+{_NULL},\s*+{_NULL}""",
    re.VERBOSE,
)
_FOUND = r"""\b(?:(?:is|element|target)_)?(?:found|exists|present|visible)["']?:\ ?"""
_NOT_FOUND = re.compile(rf"{_FOUND}false")
_SOME_PLACE = re.compile(rf"""{_FOUND}true|\b(?:[xy]|{HOLDER})["']?[:=] ?[(\[]?[1-9]""")

_OF_A_SERVER = re.compile(
    r"""\b(?:[45]\d\d|model|deployment|endpoint|route|url|server|resource|directory|session|host
    |invalid\ request|\w+_url|api|token|adapter|workers?|backend|module|handler|response)\b
    |\bfile\ not\ found|模型|接口|资源|モデル|모델|модель|\bmod(?:ell|èle|ell?o)\b""",
    re.VERBOSE,
)
# A server knows these nouns too. After a name, as in "the URL field", they are on the screen.
_NAMED_PART = re.compile(
    r"\b(?:\w++ ){1,2}(?:link|option|field|item|entry|row|column|cell|card|control)s?\b(?! \d)"
)


def gives_up(answer: str) -> bool:
    return _GIVES_UP.search(answer) is not None


def ends_the_task(answer: str) -> bool:
    """Tells whether an act may be one that only carries the model's last words."""
    return _ENDS_THE_TASK.search(answer) is not None


def gives_no_place(answer: str) -> bool:
    """Tells whether the answer is an empty list, or has nulls where its numbers belong."""
    empty = _NO_PLACE.search(answer) and not _SOME_PLACE.search(answer)
    return bool(empty) or flags_not_found(answer)


def flags_not_found(answer: str) -> bool:
    return _NOT_FOUND.search(answer) is not None


def is_about_a_fault(answer: str) -> bool:
    """A server, too, says "not found", and so does a model that was sent no image."""
    if is_error_text(answer) or saw_no_image(answer):
        return True
    text = _NAMED_PART.sub("", without_quoted_names(answer))
    faulty = has_error_words(text) or _OF_A_SERVER.search(text)
    return bool(faulty) and not speaks_of_the_screen(text) and not gives_up(answer)
