"""These tables show what should cost nothing: neutral conditions, sizes and languages."""

from collections.abc import Iterator
from itertools import dropwhile

from hitbox.analysis.robustness.figures import Estimate, Flips, SizeChoice, SizeCurve
from hitbox.analysis.summary import PartResult
from hitbox.analysis.wording import doubts, percent, points, qualified, signed, some_of
from hitbox.core.text import count, size_name
from hitbox.reports.sentences import Chapter
from hitbox.reports.tables import Table, table_of
from hitbox.runs.run import PLAIN

TOKENS = {
    "card": "image tokens, estimated by the card's rule",
    "server": "input tokens as the server counted them, the prompt included",
    "guess": "image tokens, estimated at one for each 28x28 pixels",
}
_INTERVALS = "change: in points. In brackets: the 95% interval, by screenshot."
_SAMPLED = "The model's temperature is not 0, so some items flip with no change at all."


def every_table(chapter: Chapter) -> list[Table]:
    return [*flips(chapter), *sizes(chapter.lead), *languages(chapter.lead)]


def _share(share: Estimate) -> str:
    return f"{percent(share.value)} ({100 * share.low:.1f}-{100 * share.high:.1f})"


def _change(change: Estimate) -> str:
    return f"{signed(change.value)} ({signed(change.low)} to {signed(change.high)})"


def _note(sentences: list[str], found: list[Flips]) -> str:
    sampled = [_SAMPLED] if any(each.sampled for each in found) else []
    return " ".join([*sentences, _INTERVALS, *sampled])


def flips(chapter: Chapter) -> list[Table]:
    found = {each.condition: each.flips for each in chapter.results if each.flips}
    rows = [
        {"condition": name, "flipped": _share(each.flipped)}
        | {"lost": _share(each.lost), "gained": _share(each.gained), "change": _change(each.change)}
        for name, each in found.items()
    ]
    notes = ["lost: right under plain, and wrong here. gained: the reverse."] + [
        f"{name} sent {each.unchanged:,} of {count(each.n, 'item')} at the same size as plain."
        for name, each in found.items()
        if each.unchanged
    ]
    title = "Changes that should not matter"
    return table_of(title, rows, _note(notes, [*found.values()]), chapter.doubts)


def languages(result: PartResult) -> list[Table]:
    rows = []
    for each in result.languages:
        pairs = each.flips.n if each.flips else 0
        row = {"language": each.language, "pairs": f"{pairs:,} of {each.items:,}"}
        if found := each.flips:
            row |= {"original": percent(found.before), "translated": percent(found.after)}
            row["change"] = _change(found.change)
            row["lost"] = f"{round(found.lost.value * pairs):,}"
            row["gained"] = f"{round(found.gained.value * pairs):,}"
        rows.append(row)
    note = "pairs: the translated items whose original is in this run. Only they are counted."
    paired = [each.flips for each in result.languages if each.flips]
    return table_of("The cost of each language", rows, _note([note], paired), doubts(result.score))


def sizes(result: PartResult) -> list[Table]:
    if not (curve := result.sizes):
        return []
    rows = []
    for each in curve.points:
        row = {"condition": each.condition, "largest sent": size_name(each.largest)}
        row |= {"tokens": f"{each.tokens:,.0f}", "accuracy": percent(each.score.accuracy)}
        if each.condition != PLAIN:
            row |= {"drop": f"{100 * each.drop:.1f}", "at most": f"{100 * each.most_drop:.1f}"}
            row["under 2 points"] = qualified(each.standing, some_of(each.worse, 1))
        rows.append(row)
    note = (
        f"tokens: an item's mean {TOKENS[curve.tokens_from]}. drop: from plain, in points. "
        "at most: its 95% bound, as the gate finds it."
    )
    return table_of("Accuracy by image size", rows, note, doubts(result.score))


def size_advice(result: PartResult) -> list[str]:
    return list(_advice(result.sizes)) if result.sizes else []


def _advice(curve: SizeCurve) -> Iterator[str]:
    if curve.withheld:
        yield f"The score of {some_of(curve.withheld)} is withheld, so no size below it is chosen."
    if all(each.standing == "not smaller" for each in curve.points):
        yield "No image was sent smaller than under plain, so no size is chosen."
        return
    if shown := curve.shown:
        yield (
            f"The smallest size that is shown to cost less than two points is {_size(shown)}. "
            f"{_setting(shown, curve)}"
        )
    else:
        yield "No smaller size is shown to cost less than two points."
    if seen := curve.observed:
        on_the_way = curve.points[: curve.points.index(seen.point) + 1]
        most = max(each.most_drop for each in on_the_way if each.standing != "not smaller")
        yield (
            f"Down to {_size(seen)}, the cost was under two points here, but that is only "
            f"observed: it may be {points(most)}. Run more items with "
            f"--condition=scale:max_pixels={seen.max_pixels} before you rely on it."
        )
    below = dropwhile(lambda each: each.standing != "costs more", curve.points)
    if any(each.standing != "costs more" for each in below):
        yield "No size is chosen below one that costs more, however well it did."


def _size(choice: SizeChoice) -> str:
    width, height = choice.point.largest
    return f"{choice.point.condition}, which sent up to {width * height:,} pixels"


def _setting(choice: SizeChoice, curve: SizeCurve) -> str:
    cap = choice.max_pixels
    how = f"Set resize.max_pixels={cap} in the card."
    if not curve.card_takes_cap:
        how = f"The card's resize rule has no max_pixels: shrink screenshots to {cap:,} pixels."
    if choice.exact:
        return f"{how} That sends the same images."
    return (
        f"{how} That sends some screenshots larger than were tested: "
        f"--condition=scale:max_pixels={cap} tests it exactly."
    )
