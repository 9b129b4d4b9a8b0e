"""Reads a model's reply as an answer in pixels of the screenshot."""

import re

from hitbox.core.actions import NO_CLICK, SAYS_ABSENT, ActionName, Answer, Click, Drag
from hitbox.core.geometry import Box, Point, Region, Size
from hitbox.models.backends.base import Stop
from hitbox.models.cards.card import REFUSAL, Card
from hitbox.models.frames.spaces import Frame, Order, Space
from hitbox.models.replies import (
    Reading,
    answer_of,
    read_places,
    refusals,
    says_absent,
    takes_back,
    without_reasoning,
)
from hitbox.models.replies.absence import finds_nothing
from hitbox.models.replies.choosing import passed_over, without_quoted_names
from hitbox.models.replies.drags import find_gesture
from hitbox.models.replies.failures import is_stripped, is_stripped_drag, seems_a_place
from hitbox.models.replies.forms import form_of

CUT_OFF = "cut off by the token limit: raise max_tokens"
REFUSED = "the model refused"
EMPTY = "empty reply"
ONLY_REASONING = "the reply holds reasoning, and no answer"
OTHER_ACT = "the reply is an action other than a click"
STRIPPED = "the reply has the form of a click, with its numbers missing"
UNREADABLE = "the reply seems to give a place, which could not be read"
HALF_A_DRAG = "the reply gives only one end of a drag"
_NUMBERS = re.compile(r"\b\d\d")
_EXCUSE = re.compile(r'"errors?": ?\[?"\w')  # it says itself why its numbers are missing
_STOPPED = {"length": CUT_OFF, "refusal": REFUSED, "reasoning": ONLY_REASONING}


def read_answer(
    text: str,
    stop: Stop,
    frame: Frame,
    refusal: str = REFUSAL,
    form: str | None = None,
    action: ActionName = "click",
    drag_form: str | None = None,
) -> Answer:
    """Reads the reply to an item that asks for `action`."""
    read = _read_click(text, stop, frame, refusal, form)
    if action == "drag" and stop == "end" and not _is_own_box(text, form):
        read = _read_drag(answer_of(text), frame, refusal, drag_form, read)
    return _or_absent(read, text)


def parse_drag(
    reply: str, size: Size, space: Space = "pixel", order: Order = "xy"
) -> tuple[Point, ...] | None:
    """Returns every point of the drag in `reply`, or None. It takes what `parse_click` does."""
    found = read_answer(reply, "end", Frame.typed(size, space, order), action="drag").action
    return found.path if isinstance(found, Drag) else None


def _or_absent(read: Answer, text: str) -> Answer:
    """A reply that gives no action may say in its own way that nothing fits."""
    if read.action or read.reason in (*_STOPPED.values(), EMPTY):
        return read
    answer = answer_of(text)
    if read.reason == SAYS_ABSENT:
        return Answer(reason=NO_CLICK) if refusals.is_about_a_fault(answer) else read
    # Another act, such as a scroll, goes on looking. Numbers that were not read may be a guess.
    acts = read.reason == OTHER_ACT and not refusals.ends_the_task(answer)
    numbers = _NUMBERS.search(without_quoted_names(answer))
    guesses = read.reason in (UNREADABLE, HALF_A_DRAG) and numbers
    in_words = read.reason != STRIPPED and finds_nothing(answer)
    said = not (acts or guesses) and (in_words or refusals.gives_no_place(answer))
    if (said or refusals.gives_up(answer)) and not refusals.is_about_a_fault(answer):
        return Answer(reason=SAYS_ABSENT)
    return read


def _read_drag(answer: str, frame: Frame, refusal: str, form: str | None, click: Answer) -> Answer:
    """`click` is the same reply read as a click, which stands if it makes no attempt at a drag."""
    gesture = find_gesture(answer, frame.order, form)
    if gesture and gesture.path and gesture.is_whole:
        taken_back = refusal.lower() in answer and takes_back(answer, refusal)
        if taken_back or (-1, -1) in gesture.path:
            return Answer(reason=SAYS_ABSENT)
        places = (frame.place(*point) for point in gesture.path)
        return Answer.at(*((round(x, 6), round(y, 6)) for x, y in places))
    if click.reason == SAYS_ABSENT:
        return click
    if gesture is None:  # several places that are not clicks may be a drag in an unknown form
        return Answer(reason=UNREADABLE) if click.passed_over and "click" not in answer else click
    if gesture.path is not None and is_stripped_drag(answer):
        return Answer(reason=STRIPPED)
    if gesture.path:
        return Answer(reason=HALF_A_DRAG)
    numbers = _NUMBERS.search(answer, gesture.start, gesture.end) or seems_a_place(answer)
    unread = gesture.path is None or numbers
    return Answer(reason=UNREADABLE if unread else NO_CLICK)


def _read_click(text: str, stop: Stop, frame: Frame, refusal: str, form: str | None) -> Answer:
    # The stop reason comes first, since a number that was cut short still parses.
    if stop != "end":
        return Answer(reason=_STOPPED[stop])
    if not text.strip():
        return Answer(reason=EMPTY)
    if says_absent(text, refusal, form):
        return Answer(reason=SAYS_ABSENT)
    answer = answer_of(text)
    reading = read_places(answer, frame.sent_size, form)
    spot = reading.chosen and reading.chosen.spot
    if not spot:
        only_reasoning = not without_reasoning(text).strip()
        return Answer(reason=ONLY_REASONING if only_reasoning else _why_no_click(answer, reading))
    # OSWorld-G's way to say it is (-1, -1). A schema that requires numbers gets zeros and a flag.
    if max(spot.numbers) < 0 or (not any(spot.numbers) and refusals.flags_not_found(answer)):
        return Answer(reason=SAYS_ABSENT)
    others = (Click(frame.to_screen(each)).point for each in passed_over(spot, reading.mentions))
    return Answer(Click(frame.to_screen(spot)), passed_over=tuple(others))


def _why_no_click(answer: str, reading: Reading) -> str:
    if reading.chosen:
        return UNREADABLE
    if reading.acts_otherwise:
        return OTHER_ACT
    if refusals.gives_no_place(answer) or _EXCUSE.search(answer):
        return NO_CLICK
    if is_stripped(answer):
        return STRIPPED
    # Places that were read, and found to be no answer, are no sign of one that was not.
    return UNREADABLE if not reading.mentions and seems_a_place(answer) else NO_CLICK


NO_CHOICE = "no mark and no click in the reply"
UNKNOWN_MARK = "the reply names a mark that was not drawn"
SEVERAL_MARKS = "the reply names several marks, and chooses none"

_DECORATION = re.compile(r"""[*`$\\#"'“”()\[\]{}_]""")
_GAP = r"[ :=：>]{0,8}+"
_NOUN = rf"(?i:\b(?:mark(?:ed|er)?|letter(?:ed)?|option|candidate|box|label(?:l?ed)?)|标记){_GAP}"
_VERB = (
    rf"(?i:\b(?:answer|choice|choose|click(?: on)?|boxed|select|pick)(?: is)?|答案[是为]?){_GAP}"
)

_TOLD = re.compile(
    rf"{_VERB}(?:{_NOUN}|(?=[A-Z](?:[.,。]| *+(?:$|<|because))))([A-Z])\b", re.MULTILINE | re.ASCII
)
_FAVOURED = re.compile(
    rf"{_VERB}([A-Z])(?:  | - | since )"  # a bracket or an emphasis has become a second space
    rf"|{_NOUN}([A-Z]) ++is (?:correct|the (?:answer|target|correct))\b",
    re.ASCII,
)
_ALONE = re.compile(
    rf"(?:^|[.>]|\b[Ss]o ) {{0,8}}+(?:{_NOUN})?([A-Za-z]) {{0,8}}+(?:[.。]?\r?$|<)"
    rf"|\A(?:{_NOUN})?([A-Z])(?: ?[.:-] |  )",
    re.MULTILINE | re.ASCII,
)
_NAMED = re.compile(rf"(?<!not )(?:{_NOUN}|\bis (?=[A-Z][.,])|\A(?=[B-HJ-Z] ))([A-Z])\b", re.ASCII)


def read_choice(
    text: str,
    stop: Stop,
    frame: Frame,
    marks: dict[str, Box],
    refusal: str = REFUSAL,
    form: str | None = None,
) -> Answer:
    """Takes a mark given as the answer; failing that, a click; failing that, the one named."""
    click = _read_click(text, stop, frame, refusal, form)
    otherwise = _or_absent(click, text)
    if click.reason not in (None, NO_CLICK, STRIPPED, UNREADABLE):
        return otherwise
    text = _DECORATION.sub(" ", without_reasoning(text)).strip()

    def found(pattern: re.Pattern[str]) -> list[str]:
        return [match[match.lastindex or 0].upper() for match in pattern.finditer(text)]

    chosen = (found(_TOLD) or found(_ALONE))[-1:]
    if click.box and not marks.keys() & chosen:
        return click
    named = set(chosen or found(_FAVOURED) or found(_NAMED))
    if len(named) != 1 and otherwise.reason == SAYS_ABSENT:
        return otherwise
    if not named:
        return Answer(reason=NO_CHOICE) if click.reason == NO_CLICK else click
    if len(named) > 1:
        return Answer(reason=SEVERAL_MARKS)
    box = marks.get(named.pop())
    return Answer(Click(box)) if box else Answer(reason=UNKNOWN_MARK)


def read_reply(
    card: Card,
    text: str,
    stop: Stop,
    region: Region,
    sent_size: Size,
    marks: dict[str, Box] | None,
    action: ActionName = "click",
) -> Answer:
    """Reads a reply about `region` by the card's convention, as a choice if marks were drawn."""
    frame = Frame.of(card, region, sent_size)
    if marks:
        return read_choice(text, stop, frame, marks, card.refusal, card.answer)
    return read_answer(text, stop, frame, card.refusal, card.answer, action, card.drag_answer)


def _is_own_box(text: str, form: str | None) -> bool:
    """From a model that gives boxes as `(1,2),(3,4)`, those numbers are no drag."""
    return bool(form and "{x1}" in form and form_of(form).whole(answer_of(text)))
