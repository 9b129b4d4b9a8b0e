"""A direct item names its target: by its words, or by the accessible name of an icon."""

import random
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, zip_longest

from PIL import Image

from hitbox.authoring.mining.screen import Screen, seen, words_of
from hitbox.authoring.mining.wording import direct_instruction
from hitbox.core.files import digest_of
from hitbox.datasets.item import Item
from hitbox.datasets.reading import IdMaker
from hitbox.datasets.scene import Element, Scene

_SAYABLE = re.compile(r"\w[\w .,:&/+'()…-]{1,59}")


def direct_items(scene: Scene, image: Image.Image, seed: int) -> Iterator[Item]:
    """Yields every fair one, icons and words in turn. A change of layout keeps their order."""
    screen, new_id = Screen(scene), IdMaker()
    targets = [control for control in screen.controls if screen.is_target(control)]
    phrases = [(leaf, words_of(leaf.label or leaf.name)) for leaf in screen.leaves]
    anchors = set(screen.anchors)
    words = [e for e in targets if e.label and e in anchors and _is_only(e.label, e, phrases)]
    icons = [e for e in targets if e.name and _is_only(e.name, e, phrases)]
    # A name cannot tell two icons apart that look the same.
    looks = {e.id: image.crop(e.label_box or e.box).tobytes() for e in screen.controls if e.name}
    times = Counter(looks.values())
    icons = [icon for icon in icons if times[looks[icon.id]] == 1]

    def chance(target: Element) -> str:
        return digest_of((seed, target.label or target.name))

    turns = zip_longest(sorted(icons, key=chance), sorted(words, key=chance))
    for target in filter(None, chain.from_iterable(turns)):
        instruction = direct_instruction(target, random.Random(chance(target)))
        yield Item(
            id=new_id(scene.screenshot, instruction),
            screenshot=scene.screenshot,
            size=scene.size,
            instruction=instruction,
            target=seen(target),
            source="real",
            tags=("instruction:direct", f"ui_type:{'text' if target.label else 'icon'}"),
        )


def _is_only(name: str, target: Element, phrases: list[tuple[Element, str]]) -> bool:
    """Tells whether nothing else in view shows these words or bears them in its name."""
    if not _SAYABLE.fullmatch(name) or not any(map(str.isalpha, name)):
        return False
    phrase = words_of(name)
    return not any(phrase in theirs for other, theirs in phrases if other is not target)
