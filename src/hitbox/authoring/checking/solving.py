"""Answers a question about a scene. Every way to measure must put one candidate clearly first."""

import math
from collections.abc import Callable, Sequence

from hitbox.authoring.checking.questions import PLACES, Name, Question, UnsoundError
from hitbox.core.geometry import (
    Box,
    area,
    bounds,
    centre,
    contains,
    grow,
    height,
    intersection,
    width,
)
from hitbox.datasets.scene import CONTROLS, Element, Scene

Cost = Callable[[Box], float]  # lowest wins; infinite for one that the measure rules out

LEAST_LEAD = 5  # points: a smaller lead than this is not seen without measuring
ADJACENT = 64  # points: what is farther off is no longer "immediately" beside
NOUNS = {"button", "link", "tab", "field"}
DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "above": (0, -1), "below": (0, 1)}


def solve(question: Question, scene: Scene) -> tuple[Element, Element | None]:
    """Returns the answer and the anchor."""
    needed = 2 if question.primitive in ("containment", "alignment", "proximity") else 1
    if len(question.names) != needed:
        raise UnsoundError(f"its instruction names {len(question.names)} things, not {needed}")
    relation, first, last = question.relation, question.names[0], question.names[-1]
    anchor = None
    match question.primitive:
        case "occlusion":
            answer = _by_cover(relation, _several(first, scene), scene)
        case "list_ordinal":
            anchor = _one(last, scene, {"list"})
            answer = _by_counting(PLACES[relation], anchor, scene)
        case "containment":
            anchor = _one(last, scene, {"panel", "popup"})
            answer = _by_panel(relation, _several(first, scene), anchor, scene)
        case "alignment":
            anchor = _one(last, scene)
            answer = _by_line(relation, _several(first, scene), anchor)
        case "proximity":
            anchor = _one(last, scene)
            answer = _by_distance(relation, _several(first, scene), anchor, scene)
        case _:
            anchor = _one(last, scene)
            answer = _by_direction(relation, anchor, scene)
    if (question.words & NOUNS) - {answer.role}:
        raise UnsoundError(f"its answer is a {answer.role}, which it calls something else")
    if answer.unclear or (relation != "covered" and not _shows(answer, answer.box, scene)):
        raise UnsoundError("its answer is not wholly in view")
    if first.might_mean(answer) and not _is_readable(answer, scene):
        raise UnsoundError(f"{first} cannot be read on its answer")
    return answer, anchor


def _in_view(name: Name, scene: Scene) -> list[Element]:
    found = [element for element in scene.elements if element.visible and name.might_mean(element)]
    if not any(name.is_borne_by(element) and _is_readable(element, scene) for element in found):
        raise UnsoundError(f"{name} is not legible on the screen")
    return found


def _one(name: Name, scene: Scene, roles: set[str] | None = None) -> Element:
    found = _in_view(name, scene)
    if len({element.label_box or element.box for element in found}) > 1:
        raise UnsoundError(f"{name} is on the screen more than once")
    fitting = [element for element in found if not roles or element.role in roles]
    if not fitting:
        raise UnsoundError(f"{name} is the title of no {' or '.join(sorted(roles or ()))}")
    return min(fitting, key=lambda element: area(element.box))


def _several(name: Name, scene: Scene) -> list[Element]:
    found = _in_view(name, scene)
    if len(found) < 2:
        raise UnsoundError(f"{name} is on the screen only once, so the relation is not needed")
    return found


def _shows(element: Element, part: Box, scene: Scene) -> bool:
    return _encloses(grow(_visible(element), scene.scale), part)


def _encloses(outer: Box, inner: Box) -> bool:
    return contains(outer, inner[:2]) and contains(outer, inner[2:])


def _is_readable(element: Element, scene: Scene) -> bool:
    return not element.unclear and _shows(element, element.label_box or element.box, scene)


def _visible(element: Element) -> Box:
    return element.visible or element.box


def _sole(fitting: Sequence[Element]) -> Element:
    if len(fitting) != 1:
        raise UnsoundError(f"{len(fitting)} elements fit it, not one")
    return fitting[0]


def _winner(candidates: Sequence[Element], cost: Cost, lead: float, ratio: float = 0) -> Element:
    """Returns the cheapest, if no other is within `lead` of it, or `ratio` of its cost."""
    costs = [(cost(_visible(element)), element) for element in candidates]
    best = min((value for value, _ in costs), default=math.inf)
    return _sole([e for value, e in costs if value < best + max(lead, ratio * abs(best))])


def _agreed(winners: Sequence[Element]) -> Element:
    if len({winner.id for winner in winners}) > 1:
        raise UnsoundError("its answer depends on how one measures")
    return winners[0]


def _gap(a: Box, b: Box) -> float:
    both = bounds([a[:2], a[2:], b[:2], b[2:]])
    across, down = width(both) - width(a) - width(b), height(both) - height(a) - height(b)
    return math.hypot(max(across, 0), max(down, 0))


def _band(box: Box, horizontal: bool) -> Box:
    """Stretches the box without end."""
    if horizontal:
        return (-math.inf, box[1], math.inf, box[3])
    return (box[0], -math.inf, box[2], math.inf)


def _by_direction(relation: str, anchor: Element, scene: Scene) -> Element:
    dx, dy = DIRECTIONS[relation]
    x, y = centre(anchor.box)
    lane = _band(grow(anchor.box, -scene.scale), horizontal=bool(dx))

    def progress(box: Box) -> float:
        return (centre(box)[0] - x) * dx + (centre(box)[1] - y) * dy

    def along_the_lane(box: Box) -> float:
        return _gap(anchor.box, box) if intersection(lane, box) else math.inf

    def between_centres(box: Box) -> float:
        distance = math.dist((x, y), centre(box))
        facing = progress(box) > distance * math.cos(math.radians(44))
        return distance if facing or intersection(lane, box) else math.inf

    ahead = [
        element
        for element in scene.elements
        if element.role in CONTROLS
        and element.visible
        and progress(element.visible) > 0
        and not _shows(element, anchor.box, scene)
    ]
    measures = (along_the_lane, between_centres)
    answer = _agreed([_winner(ahead, cost, LEAST_LEAD * scene.scale) for cost in measures])
    if _gap(anchor.box, answer.box) > ADJACENT * scene.scale:
        raise UnsoundError("no control is next to its anchor on that side")
    return answer


def _by_panel(relation: str, candidates: list[Element], panel: Element, scene: Scene) -> Element:
    core, halo = grow(panel.box, scene.scale), grow(panel.box, LEAST_LEAD * scene.scale)
    inside = [e for e in candidates if _encloses(core, e.box)]
    outside = [e for e in candidates if not intersection(halo, e.box)]
    if len(inside) + len(outside) < len(candidates):
        raise UnsoundError("a candidate lies on the panel's edge")
    return _sole(inside if relation == "inside" else outside)


def _by_line(relation: str, candidates: list[Element], anchor: Element) -> Element:
    horizontal = relation == "row"
    lane = _band(anchor.box, horizontal)
    answer = _sole([element for element in candidates if intersection(lane, _visible(element))])
    own_lane = _band(answer.box, horizontal)
    if not contains(lane, centre(answer.box)) and not contains(own_lane, centre(anchor.box)):
        raise UnsoundError(f"its answer only grazes the anchor's {relation}")
    return answer


def _by_distance(
    relation: str, candidates: list[Element], anchor: Element, scene: Scene
) -> Element:
    sign, ratio = (1, 0.4) if relation == "nearest" else (-1, 0.15)
    words = anchor.label_box or anchor.box
    measures: list[Cost] = [
        lambda box: sign * math.dist(centre(anchor.box), centre(box)),
        lambda box: sign * math.dist(centre(words), centre(box)),
        lambda box: sign * _gap(anchor.box, box),
    ]
    lead = 5 * LEAST_LEAD * scene.scale
    return _agreed([_winner(candidates, cost, lead, ratio) for cost in measures])


def _by_counting(place: int, listing: Element, scene: Scene) -> Element:
    entries = [e for e in scene.elements if e.parent == listing.id and e.position and e.visible]
    # Down the screen, or across it: whichever way the entries spread more.
    spread = bounds(centre(e.box) for e in entries) if entries else listing.box
    axis = 1 if height(spread) >= width(spread) else 0
    counted = sorted(entries, key=lambda entry: centre(entry.box)[axis])[:place]
    if [entry.position for entry in counted] != list(range(1, place + 1)):
        raise UnsoundError(f"its list does not show entries 1 to {place} in order")
    return counted[-1]


def _by_cover(relation: str, candidates: list[Element], scene: Scene) -> Element:
    clear = [e for e in candidates if _shows(e, e.box, scene)]
    covered = [
        e
        for e in candidates
        if e.covered_by is not None and area(_visible(e)) <= 0.85 * area(e.box)
    ]
    if len(clear) + len(covered) != len(candidates):
        raise UnsoundError("a candidate is neither plainly whole nor plainly covered")
    return _sole(clear if relation == "visible" else covered)
