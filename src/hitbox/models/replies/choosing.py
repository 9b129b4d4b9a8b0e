"""Chooses the answer among the places that a reply mentions, unless the reply declines."""

import re
from collections.abc import Iterable

from hitbox.core.geometry import centre, contains
from hitbox.models.replies.mentions import Firmness, Mention
from hitbox.models.replies.numbers import Spot

_MOST_PASSED_OVER = 5
_REACH = 160  # characters before a place that can bear on its rank

# Each of these is about the text between two mentions.
_TO_NEXT_DETECTION = re.compile(r"\}\s*+,?\s*+\{|^[)\]]\s*+,\s*+[(\[]$|^[^;\n]*+;\s*+$")
_TO_CORRECTION = re.compile(
    r"""\b(?:(?:wait|no)[,.!]|wait\ -|(?:actually|correction|corrected|final\ answer|sorry|oops
    |i\ meant|correct\ \w++\ is)\b)|更正""",
    re.VERBOSE,
)
_RELATION = r"(?:to the )?(?:(?:left|right) of|next to|beside|above|below|under|near|inside)"
_IT_IS = r"(?:^[)\]]*+,?|[,(]|(?:^[)\]]|\b(?:which|that|this|it))(?: is|'s| sits| lies)) ?"
_JUST = r"(?:(?:just|directly|immediately|right|located) )?"
_THE_ANCHOR = r"[.\n] ?(?:the )?(?:anchor|landmark|reference)\b(?:,[^.,\n]{1,30},)?"
_TO_LANDMARK = re.compile(
    rf"(?:{_IT_IS}{_JUST}(?:{_RELATION}|between|not|rather than)\b|{_THE_ANCHOR})"
    r"[^.,;:\n]{0,60}(?:, which is at \()?$"
)
_SENTENCE_END = re.compile(r"(?<!\d)[.!?](?![a-z\d])")
_TO_CONCLUSION = re.compile(
    r"""\b(?:so|therefore|thus|hence|but|gives|giving|cent(?:er|re)|final|refined|revised|adjusted
    |donc|daher|deshalb|entonces)\b|所以|因此|中心|したがって|->|[=→;]|\band\b.{0,60}\bis\b
    |\b(?:is|are|be|lies|sits|choose|pick|select)(?:\ [a-z]++)??(?:\ at|\ near)?:?\ ?[(\[]?$""",
    re.VERBOSE,
)

# These are about the sentence that leads up to a place.
_SENTENCE_BREAK = re.compile(rf"{_SENTENCE_END.pattern}|(?<![:\n,{{\[])\n")
_FALLBACK = re.compile(
    r"\b(?:if (?:you|that|this|not)|alternatively|otherwise|after(?:wards| that))\b[^\n]*+$|如果"
)
_RUNNER_UP = re.compile(
    r"""\b(?:(?:an)?other|alternatives?|second\ (?:one|candidate|match|choice)|similar|nearby
        |while|whereas|note|spans|confuse|avoid|normali[sz]ed|scale|original
        |for\ (?:reference|comparison|context)|its\ (?:[a-z\ -]{0,16}corner|neighbou?rs?)
    )(?![a-z]|[^"]*+":.*,)  # but not in an earlier key
    |["'](?:second|anchor|landmark|reference|distractor)[^,]*+$
    |^\W*it(?:'s|\ is|\ sits|\ lies)\ (?!at\ |located\ at\ |\()|^\ \([a-z]
    |\bor\ (?:[a-z]++\ )?[(\[]$|另一|归一化""",
    re.VERBOSE,
)
_CONCLUDES = re.compile(r"\b(?:so|therefore|thus|hence|answer|target|cent(?:er|re))\b")
_NEXT_STEP = re.compile(r"\b(?:then|next,|step \d)")

# These are about a reply that declines to answer.
_DECLINES = re.compile(
    r"""\b(?:cannot|can't|can\ not|unable\ to|could\ not|couldn't|do\ not|don't)
        \ (?:give|provide|find|locate|see|view|identify|determine|answer)\b
    |\b(?:not|isn't)\ (?:found|present|shown|visible|on\ th(?:e|is)\ screen)
    |\b(?:does\ not|doesn't)\ (?:exist|appear\ (?:on|in)\b)
    |\bthere(?:\ is|'s|\ are)\ no(?:thing|(?=\ [^.,;\n]{0,40}?(?:"|\b(?:button|icon|element|control
        |link|item|option|field|tab|menu|entry|match|target|screen|page|image|here|above|below))))
    |\bfound\ nothing\b|\bis\ (?:missing|absent)\b
    |\bno\ (?:such|click|valid|matching|image|screenshot)\b
    |\b(?:answer|point|coordinates?|x)["']?:\ ?(?:null|none|n/a)\b
    |(?:click\(|\{["'])[^(){}]{0,40}\Z  # an answer that breaks off
    |无法|找不到|没有找到|未找到|不存在""",
    re.VERBOSE,
)
# With these before or after them, such words are about a detail of what was found.
_DETAIL = r"(?:label|text|tooltip|caption|name|title|border|badge|outline)s?"
_CONCEDED = re.compile(
    rf"(?:(?:though|\bif|\bits|titled|reads|says)\b[^.,;\n]{{0,24}}|\b{_DETAIL} (?:is |are )?)$"
)
_EXCUSED = re.compile(
    rf"""\ (?:an?y?\ )?(?:visible\ )?(?:{_DETAIL}\b(?!\ (?:["']|call|nam|say|read|match))
        |(?:other|another|second|else|need|doubt|reason|its|whether|if|until|unless)\b)
    |[^.,;\n]{{0,30}}?\b(?:(?:on|in|for|around)\ it|for\ you|clearly|exact|precise|certain)
    |[^.,;\n]{{0,60}}?(?:\ is\ (?:located\ )?at\ |位于)[(\[]|[替为帮][你您]|直接""",
    re.VERBOSE,
)
_QUOTED_NAME = re.compile(r"""(?:^|(?<=\w\ ))(["'])[^"'\n]{1,60}+\1""")
_BOX_OF_A_LABEL = re.compile(r"(?:(?<=[a-z\d)]\()|(?<=[a-z\d)]\[\[))\d")
_CLAUSE_BREAK = re.compile(r"[.;:,\n]|\b(?:but|so)\b")


def choose(text: str, mentions: Iterable[Mention]) -> Mention | None:
    """Returns the first place of the firmest kind, unless the reply moves on from it to another."""
    chosen = previous = None
    for mention in (each for each in mentions if each.firmness is not Firmness.ECHO):
        if not (chosen and previous) or _replaces(mention, chosen, previous, text):
            chosen = mention
        previous = mention
    return chosen


def passed_over(chosen: Spot, mentions: Iterable[Mention]) -> list[Spot]:
    """Returns the other places that could have been the answer."""
    places = [chosen]
    for spot in (each.spot for each in mentions if each.firmness >= Firmness.PASSING):
        known = any(spot == old or _describes(spot, old) or _describes(old, spot) for old in places)
        if spot and not known and len(places) <= _MOST_PASSED_OVER:
            places.append(spot)
    return places[1:]


def _describes(box: Spot | None, point: Spot | None) -> bool:
    return bool(box and point and point.is_point and contains(box.numbers, centre(point.numbers)))


def _replaces(later: Mention, earlier: Mention, previous: Mention, text: str) -> bool:
    between = text[previous.end : later.start]
    sentence = _SENTENCE_BREAK.split(between[-_REACH:].replace("i.e.", "or"))[-1]
    stated = later.firmness is Firmness.STATED
    if _FALLBACK.search(sentence) or (not stated and _TO_LANDMARK.search(between)):
        return False
    if later.firmness < earlier.firmness:
        return later.firmness is Firmness.PASSING and _TO_CORRECTION.search(between) is not None
    if _TO_NEXT_DETECTION.search(between):  # detections come best first
        return False
    if later.firmness > earlier.firmness or _TO_CORRECTION.search(between):
        return True
    runner_up = _RUNNER_UP.search(sentence) and not _CONCLUDES.search(sentence)
    if runner_up or _describes(later.spot, earlier.spot):
        return False
    if _describes(earlier.spot, later.spot):
        return True
    if stated:
        moves_on = later.lead != previous.lead or " is " in between or _SENTENCE_END.search(between)
        return bool(moves_on) and not _NEXT_STEP.search(sentence)
    return bool(_SENTENCE_END.search(between) or _TO_CONCLUSION.search(sentence) or not later.spot)


def declines(text: str, mention: Mention) -> bool:
    """Tells whether the reply declines to answer, in the mention's own clause or after it."""
    # An element may itself be called "Page not found".
    if mention.spot and not mention.spot.is_point and _BOX_OF_A_LABEL.match(text, mention.start):
        return False
    text = without_quoted_names(text)
    ends = [
        words.end()
        for words in _DECLINES.finditer(text)
        if not _CONCEDED.search(text, max(words.start() - 32, 0), words.start())
        and not _EXCUSED.match(text, words.end())
    ]
    if mention.firmness is Firmness.ASIDE:  # an example of the answer that it cannot give
        return bool(ends)
    return bool(ends) and not _CLAUSE_BREAK.search(text, ends[-1], mention.start)


def without_quoted_names(text: str) -> str:
    """Blanks the names, and leaves every other character in its place."""
    return _QUOTED_NAME.sub(lambda name: f'"{" " * (len(name[0]) - 1)}', text)
