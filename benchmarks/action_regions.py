"""Measures whether the regions of `--preset=actions` take in all the points that work.

It moves one end of each answer to just outside each side of its region, and does the action.

    python benchmarks/action_regions.py --seed=994 --pages=11
"""

import argparse
from collections import Counter

from hitbox.authoring.actions.choosing import Chooser, Tally
from hitbox.authoring.actions.generation import ITEMS_ON_A_PAGE, opened_page
from hitbox.authoring.capture.browser import launched_chromium
from hitbox.core.geometry import centre, contains, grow, whole

OUTSET = 2  # CSS pixels


def probes(claim, viewport):
    """Yields each path that has one point outside, with that region's kind and the side."""
    middles = [centre(box) for box in claim.regions]
    for index, box in enumerate(claim.regions):
        (x, y), (left, top, right, bottom) = middles[index], grow(box, OUTSET)
        sides = {"left": (left, y), "top": (x, top), "right": (right, y), "bottom": (x, bottom)}
        kind = (claim.task.start, claim.task.end)[index][0]
        for side, point in sides.items():
            if contains(whole(viewport), point):
                yield kind, side, [*middles[:index], point, *middles[index + 1 :]]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=994)
    parser.add_argument("--pages", type=int, default=11)
    args = parser.parse_args()
    tally, tried, worked = Tally(), Counter(), Counter()
    with launched_chromium() as browser:
        for number in range(1, args.pages + 1):
            with opened_page(browser, args.seed, number) as (page, stage, rng):
                stage.shoot()
                chooser = Chooser(page, stage, "", tally, rng)
                chooser.choose(ITEMS_ON_A_PAGE)
                for claim in chooser.claims:
                    widget = page.panes[claim.pane].widget.name
                    for kind, side, path in probes(claim, page.viewport):
                        tried[widget, kind] += 1
                        worked[widget, kind, side] += stage.works(claim, path)
    for key, total in sorted(tried.items()):
        sides = {side: n for (*of, side), n in worked.items() if tuple(of) == key and n}
        print(f"{' '.join(key):<18} {sum(sides.values()):>3} of {total:>4} work", sides or "")
    print(f"In all, {worked.total()} of {tried.total()}. Dropped: {dict(tally.dropped)}")


if __name__ == "__main__":
    main()
