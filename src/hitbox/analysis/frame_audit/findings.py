"""Says what a fault looks like, and how to cure it."""

from typing import NamedTuple

import numpy as np

from hitbox.analysis.frame_audit.clicks import OWN_SHIFT, Clicks, Reading
from hitbox.analysis.frame_audit.conventions import best_named, card_lines, explains
from hitbox.analysis.frame_audit.evidence import RISK, Evidence
from hitbox.analysis.frame_audit.fitting import FEWEST_MISSES
from hitbox.analysis.statistics.intervals import Flags, Floats
from hitbox.analysis.wording import some_of
from hitbox.core.text import size_name

_WRONG_FRAME = "the replies are read in the wrong coordinate frame"
_WRONG_LABELS = "the labels look wrong"
NO_RULE = "No card setting fixes that: find what changes the image on its way to the model"
_CALIBRATE = "try `hitbox calibrate`, and check that the labels were made on these screenshots"


class Finding(NamedTuple):
    cause: str
    hits: Flags  # once the fault is fixed
    cure: str  # follows "and so many would hit"
    card_lines: tuple[str, ...] = ()


def on_corners(reading: Reading) -> Finding:
    return Finding(
        f"{_WRONG_LABELS}, as the clicks gather on the boxes' top left corners",
        reading.hits,
        "if each box were centred there. Check the labels: where x and y are a box's centre, "
        "take half its width and height from them",
    )


def explain(clicks: Clicks, known: list[Reading], faults: list[Reading]) -> Finding:
    """Finds the one account that covers the readings which show a fault."""
    best = max([*faults, _joined(clicks, faults)], key=lambda reading: reading.hits.sum())
    named = _named(clicks, known, faults, best)
    convention = named.convention if named else None
    a_known_resize = convention and convention.resize != clicks.own.resize
    a_known_resize = a_known_resize and any(named is reading for reading in known)
    if not a_known_resize and (finding := _crowded_labels(clicks, best)):
        return finding
    if named and convention:
        lines = card_lines(convention, clicks.own)
        cure = f"with these card lines: {'; '.join(lines)}"
        return Finding(_WRONG_FRAME, named.hits, cure, lines)
    return _without_a_rule(clicks, faults, best)


def _named(
    clicks: Clicks, known: list[Reading], faults: list[Reading], best: Reading
) -> Reading | None:
    """Returns a convention that does as well as the best reading, and suits every click."""
    trusted = np.any([reading.hits & clicks.moved(reading.points) for reading in faults], axis=0)
    gains = max((reading.hits & ~clicks.scored).sum() for reading in faults)
    for named in (best_named(clicks, known, trusted), *known):
        mends = 2 * (named.hits & ~clicks.scored).sum() >= gains
        if mends and explains(clicks, named, best) and not _splits(clicks, named):
            return named
    return None


def _splits(clicks: Clicks, reading: Reading) -> bool:
    """Tells whether the card's reading is right for a share of the clicks that this one moves."""
    evidence = Evidence(clicks, reading)
    if not evidence.gained.any():
        return True
    lost = evidence.scored & ~evidence.hits
    far = lost & (clicks.moves(reading.points) > 5 * OWN_SHIFT)
    by_luck = clicks.luck(clicks.points, evidence.moved) * evidence.moved.sum()
    return bool(far.sum() > 2 * by_luck + 2 + 0.05 * evidence.hits.sum())


def _joined(clicks: Clicks, faults: list[Reading]) -> Reading:
    """Reads each size in the way that suits it best, where that gains enough to tell."""
    readings = [clicks.read(clicks.points), *faults]
    hits = np.array([np.bincount(clicks.size, reading.hits) for reading in readings])
    hits[0] += FEWEST_MISSES - 1
    choice = hits.argmax(axis=0)[clicks.size]
    points = np.array([reading.points for reading in readings])
    swapped = all(readings[each].swapped for each in np.unique(choice[choice > 0]))
    return clicks.read(points[choice, :, np.arange(len(choice))].T, swapped=swapped)


def _without_a_rule(clicks: Clicks, faults: list[Reading], best: Reading) -> Finding:
    gains = [(reading.hits & ~clicks.scored).sum() for reading in faults]
    evidence = Evidence(clicks, best)
    if _splits(clicks, best) or 2 * evidence.gained.sum() < max(gains):
        return _mixture(clicks, faults[np.argmax(np.array(gains) >= 0.9 * max(gains))])
    moved = np.unique(clicks.size[evidence.moved])
    sizes = [size_name(clicks.sent_sizes[each]) for each in moved]
    where = f" on images of {some_of(sizes)}" if len(moved) < len(clicks.sent_sizes) else ""
    cure = f"if each click were moved. {describe(clicks, best)}. {NO_RULE}, {_CALIBRATE}"
    return Finding(_WRONG_FRAME + where, best.hits, cure)


def _mixture(clicks: Clicks, other: Reading) -> Finding:
    if other.convention:
        how = f"They fit ({'; '.join(card_lines(other.convention, clicks.own))})"
    else:
        how = describe(clicks, other)
    return Finding(
        "the replies come in more than one frame",
        clicks.scored | other.hits,
        f"if {(other.hits & ~clicks.scored).sum():,} were read in another. {how}. No card reads "
        "both: state one convention in the prompt, and check that every server is set up alike",
    )


def describe(clicks: Clicks, reading: Reading) -> str:
    size, sent, scale, offset = _line(clicks, reading)
    sources = "yx" if reading.swapped else "xy"
    terms = (
        f"{axis} becomes {a:.3f} {source} {'-' if round(b) < 0 else '+'} {abs(b):.0f}"
        for axis, source, a, b in zip("xy", sources, scale, offset, strict=True)
    )
    looks = "swapped axes" if reading.swapped else _looks_like(size, sent, scale, offset)
    return f"At {_name(size)}, {' and '.join(terms)} in pixels, which looks like {looks}"


def _looks_like(size: Floats, sent: Floats, scale: Floats, offset: Floats) -> str:
    if (scale <= 0).any():
        return "a flipped axis"
    if (np.abs(scale - 1) < OWN_SHIFT).all():
        return "a shift, as from a border or a title bar"
    if (np.abs(offset) < OWN_SHIFT * size).all():
        change = "a resize" if abs(scale[0] / scale[1] - 1) < 0.03 else "a stretch"
        return f"{change} to about {_name(sent / scale)}"
    if (offset < OWN_SHIFT * size).all():
        return "a resize with padding"
    return "a resize with a crop"


def _crowded_labels(clicks: Clicks, reading: Reading) -> Finding | None:
    """Blames the labels if the clicks cover the screen as read, and the labels only a corner."""
    reach = np.quantile((clicks.points / clicks.span)[:, reading.hits], 0.98, axis=1)
    labels = np.quantile(clicks.centres / clicks.span, 0.98, axis=1)
    ratios = labels / np.maximum(reach, 1e-9)
    covers = reach.min() > 0.5 and 0.75 < reach.max() <= 1
    if not (covers and ratios.max() < 1.02 and ratios.min() < 0.85) or reading.swapped:
        return None
    size, _, scale, offset = _line(clicks, reading)
    by_chance = ratios.prod() ** clicks.first_in_layout.sum()
    if by_chance > RISK or (np.abs(offset) > 3 * OWN_SHIFT * size * scale).any():
        return None
    extent = size * scale
    grids = [grid for grid in (1, 100, 1000) if (np.abs(extent / grid - 1) < 0.02).all()]
    cure = f"set `grid: {grids[0]}` in dataset.json" if grids else "give them in its pixels"
    return Finding(
        f"{_WRONG_LABELS}, as they crowd the top left while the clicks cover the screen",
        reading.hits,
        f"if the boxes were scaled up. Check the labels: on a screenshot of {_name(size)} they "
        f"seem to be for one of about {_name(extent)}, so {cure}",
    )


def _line(clicks: Clicks, reading: Reading) -> tuple[Floats, Floats, Floats, Floats]:
    """Returns the size with most rescued clicks, as taken and as sent, and its scale and offset."""
    size = np.bincount(clicks.size[reading.hits & ~clicks.scored], minlength=1).argmax()
    same = clicks.size == size
    # Where a size has too few clicks to draw a line through, the others stand in.
    rows = reading.hits & (same | ((reading.hits & same).sum() < FEWEST_MISSES))
    span = clicks.span[:, same][:, :1]
    given = clicks.points[:: -1 if reading.swapped else 1]
    given, wanted = ((each * span / clicks.span)[:, rows] for each in (given, reading.points))
    apart = given - given.mean(axis=1, keepdims=True)
    scale = ((apart * wanted).sum(axis=1) + 1) / ((apart**2).sum(axis=1) + 1)  # 1 if all in line
    offset = wanted.mean(axis=1) - scale * given.mean(axis=1)
    return span[:, 0], clicks.sent[:, same][:, 0], scale, offset


def _name(size: Floats) -> str:
    return size_name((round(size[0]), round(size[1])))
