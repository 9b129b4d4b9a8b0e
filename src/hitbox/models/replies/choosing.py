"""Chooses the answer among the places that a reply mentions."""

import re
from collections.abc import Iterable, Iterator

from hitbox.core.geometry import contains
from hitbox.models.replies.mentions import Firmness, Mention
from hitbox.models.replies.numbers import Spot

# Each of these is about the text between two mentions.
_TO_OTHER_CORNER = re.compile(
    r"""[)\]}] \s*+ (?:,|-|to|到|至)? \s*+ [(\[{]["']?
    |[)\]}] [^\d]{0,30}? (?:(?:bottom|lower)[-_\ ]?right|右下) [^\d]{0,20}""",
    re.VERBOSE,
)
_TO_NEXT_DETECTION = re.compile(r"\}\s*+,\s*+\{|^[)\]]\s*+,\s*+[(\[]$|^[^;\n]*+;\s*+$")
_TO_CORRECTION = re.compile(r"\b(?:wait|actually|correction|corrected|final answer)\b|更正")
_TO_LANDMARK = re.compile(
    r"""(?:(?:^[)\]]*+,?|[,(]|(?:^[)\]]|\b(?:which|that|this|it))(?:\ is|'s|\ sits|\ lies))\ ?
    (?:(?:just|directly|immediately|right|located)\ )?(?:to\ the\ )?
    (?:(?:left|right)\ of|next\ to|beside|above|below|under|near|inside|not|rather\ than)\b
    |[.\n]\ ?(?:the\ )?(?:anchor|landmark|reference)\b(?:,[^.,\n]{1,30},)?)
    [^.,;:\n]{0,60}$""",
    re.VERBOSE,
)

_TO_RUNNER_UP = re.compile(
    r"""(?:[.\n]\ ?(?:alternatively|for\ (?:reference|comparison|context)),[^.\n]{0,60}
    |["'](?:alternative|anchor|landmark|reference|distractor)\w{0,16}["']:[^,]{0,60})\Z""",
    re.VERBOSE,
)
_DECLINES = re.compile(
    r"""(?<!though\ i\ )\b(?:cannot|can't|can\ not|unable\ to|could\ not|couldn't|do\ not|don't)
        \ (?:give|provide|find|locate|see|identify|determine|answer)\b
    |\b(?:not|isn't)\ (?:found|present|shown|visible|on\ th(?:e|is)\ screen)
    |\b(?:does\ not|doesn't)\ (?:exist|appear\ (?:on|in)\b)
    |\bthere(?:\ is|'s|\ are)\ no(?:thing)?\b(?!\ other|\ need|\ doubt)
    |\b(?:cannot|can't)\ click\b|\bfound\ nothing\b|\bis\ (?:missing|absent)\b
    |\bno\ (?:such|click|valid|matching)\b
    |\b(?:answer|point|coordinates?|x)["']?:\ ?(?:null|none|n/a)\b
    |(?:click\(|\{["'])[^(){}]{0,40}\Z  # an answer that breaks off
    |无法|找不到|没有找到|未找到|不存在""",
    re.VERBOSE,
)
_QUOTED_NAME = re.compile(r'(?<=the )"[^"\n]{1,60}+"')
_BOX_OF_A_LABEL = re.compile(r"(?:(?<=[a-z\d)]\()|(?<=[a-z\d)]\[\[))\d")
_CLAUSE_BREAK = re.compile(r"[.;:,\n]|\b(?:but|so)\b")


def choose(text: str, mentions: Iterable[Mention]) -> Mention | None:
    """Returns the last place stated as an answer or, failing that, the last one mentioned."""
    chosen, reached = None, 0
    for mention in _with_corners_joined(text, mentions):
        if mention.firmness is Firmness.ECHO:
            continue
        if chosen is None or _replaces(mention, chosen, text[reached : mention.start]):
            chosen = mention
        reached = mention.end
    if chosen and chosen.firmness < Firmness.STATED and _declines(text, chosen):
        return None
    return chosen


def _replaces(later: Mention, earlier: Mention, between: str) -> bool:
    if later.firmness < Firmness.STATED and _TO_LANDMARK.search(between):
        return False
    if later.firmness < earlier.firmness:
        return later.firmness is Firmness.PASSING and _TO_CORRECTION.search(between) is not None
    if _TO_NEXT_DETECTION.search(between):  # detections come best first
        return False
    if later.firmness is earlier.firmness and _TO_RUNNER_UP.search(between):
        return False
    if later.firmness is earlier.firmness and earlier.spot and later.spot and earlier.spot.is_point:
        # The box round a click only describes what was clicked.
        return later.spot.is_point or not contains(later.spot.numbers, earlier.spot.numbers[:2])
    return True


def _with_corners_joined(text: str, mentions: Iterable[Mention]) -> Iterator[Mention]:
    """Joins `(1,2),(3,4)` into one box. Three points in a row are a list, and the first counts."""
    chain: list[Mention] = []
    for mention in mentions:
        if chain and not _TO_OTHER_CORNER.fullmatch(text, chain[-1].end, mention.start):
            yield _joined(chain)
            chain = []
        chain.append(mention)
    if chain:
        yield _joined(chain)


def _joined(chain: list[Mention]) -> Mention:
    first, last = chain[0], chain[-1]
    if len(chain) == 1:
        return first
    spot = first.spot
    if len(chain) == 2 and spot and spot.is_point:
        spot = last.spot and Spot((*spot.numbers[:2], *last.spot.numbers[2:]), spot.named)
    return Mention(first.start, last.end, spot, max(first.firmness, Firmness.ASIDE))


def _declines(text: str, mention: Mention) -> bool:
    """Tells whether the reply declines to answer, in the mention's own clause or after it."""
    # An element may itself be called "Page not found".
    if mention.spot and not mention.spot.is_point and _BOX_OF_A_LABEL.match(text, mention.start):
        return False
    text = _QUOTED_NAME.sub(lambda name: " " * len(name[0]), text)
    declined = max((decline.end() for decline in _DECLINES.finditer(text)), default=None)
    return declined is not None and not _CLAUSE_BREAK.search(text, declined, mention.start)
