"""These tables show what should cost nothing: neutral conditions, sizes and languages."""

from collections.abc import Iterator
from itertools import dropwhile

from hitbox.analysis.robustness.figures import MARGIN, Estimate, Flips, SizeChoice, SizeCurve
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
_INTERVALS = "change: in percentage points. In brackets: the 95% interval."
_SAMPLED = "The model's temperature is not 0, so some results differ by chance alone."
_POINTS = f"{100 * MARGIN:g}"
_UNDER_MARGIN = {
    "shown": "yes",
    "observed": "not proven",
    "costs more": "no",
    "not smaller": "not smaller",
}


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
    legend = "lost: right in the plain run, and wrong here. gained: the reverse. flipped: either."
    notes = [legend] + [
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
    note = "pairs: a translated item counts only if its original is also in this run."
    paired = [each.flips for each in result.languages if each.flips]
    return table_of("Accuracy by language", rows, _note([note], paired), doubts(result.score))


def sizes(result: PartResult) -> list[Table]:
    if not (curve := result.sizes):
        return []
    rows = []
    for each in curve.points:
        row = {"condition": each.condition, "largest sent": size_name(each.largest)}
        row |= {"tokens": f"{each.tokens:,.0f}", "accuracy": percent(each.score.accuracy)}
        if each.condition != PLAIN:
            row |= {"drop": f"{100 * each.drop:.1f}", "at most": f"{100 * each.most_drop:.1f}"}
            row[f"loses under {_POINTS}"] = qualified(
                _UNDER_MARGIN[each.standing], some_of(each.worse, 1)
            )
        rows.append(row)
    note = (
        f"tokens: the mean number of {TOKENS[curve.tokens_from]}. drop: points of accuracy lost "
        "against the plain run. at most: the 95% upper bound of that drop."
    )
    return table_of("Accuracy by image size", rows, note, doubts(result.score))


def size_advice(result: PartResult) -> list[str]:
    return list(_advice(result.sizes)) if result.sizes else []


def _advice(curve: SizeCurve) -> Iterator[str]:
    if curve.withheld:
        yield f"No size at or below a withheld one is recommended: {some_of(curve.withheld)}."
    if all(each.standing == "not smaller" for each in curve.points):
        yield "No image was smaller than in the plain run, so no size is recommended."
        return
    if shown := curve.shown:
        yield (
            f"The smallest safe size is {_size(shown)}. It loses less than {_POINTS} points of "
            f"accuracy. {_setting(shown, curve)}"
        )
    else:
        yield f"No smaller size is proven to lose less than {_POINTS} points of accuracy."
    if seen := curve.observed:
        on_the_way = curve.points[: curve.points.index(seen.point) + 1]
        most = max(each.most_drop for each in on_the_way if each.standing != "not smaller")
        doubt = f"the true loss may be {points(most)}" if most > MARGIN else "a slice may lose more"
        yield (
            f"Sizes down to {_size(seen)} lost less than {_POINTS} points in this run, but that "
            f"is not proven: {doubt}. Run more items with "
            f"--condition=scale:max_pixels={seen.max_pixels} before you rely on it."
        )
    below = dropwhile(lambda each: each.standing != "costs more", curve.points)
    if any(each.standing != "costs more" for each in below):
        yield "A size is not recommended if a larger one lost too much, even if it did well."


def _size(choice: SizeChoice) -> str:
    width, height = choice.point.largest
    return f"{choice.point.condition} (up to {width * height:,} pixels)"


def _setting(choice: SizeChoice, curve: SizeCurve) -> str:
    cap = choice.max_pixels
    how = f"Set resize.max_pixels={cap} in the card."
    if not curve.card_takes_cap:
        how = f"The card's resize rule has no max_pixels: shrink screenshots to {cap:,} pixels."
    if choice.exact:
        return f"{how} The model then gets the images that were tested."
    return (
        f"{how} Some images are then larger than those tested: "
        f"--condition=scale:max_pixels={cap} tests it exactly."
    )
