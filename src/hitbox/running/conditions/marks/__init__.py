"""Set-of-Mark: the candidates are outlined and lettered, and the model picks one."""

import random
from functools import partial
from typing import Annotated

from msgspec import Meta

from hitbox.core.files import digest_of
from hitbox.core.geometry import Box, centre, contains, intersection
from hitbox.datasets.item import Dataset, Item
from hitbox.datasets.scene import CONTROLS, Scene
from hitbox.models.replies.answers import Answer, is_hit
from hitbox.models.replies.marks import read_choice
from hitbox.running.conditions.base import Condition, Trial
from hitbox.running.conditions.guidance import guided_prompt
from hitbox.running.conditions.marks.drawing import draw_marks

__all__ = ["Marks", "read_choice"]

# Digits would collide with "the second item", and I and O look like digits.
LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"


class Marks(Condition, frozen=True):
    """An upper bound: the target is always among the marks."""

    count: Annotated[int, Meta(ge=2, le=len(LETTERS))] = 2

    def lacks(self, item: Item, dataset: Dataset) -> str | None:
        # A letter is scored as a click on the centre of its box.
        if item.target is None or not is_hit(item, centre(item.target)):
            return "a target with a centre to click"
        if item.distractor and contains(item.target, centre(item.distractor)):
            return "a distractor that is apart from the target"
        if self.count == 2:
            return None if item.distractor else "a distractor"
        scene = dataset.scenes.get(item.screenshot)
        if scene is None:
            return "a scene"
        return None if item.distractor or len(self.marks(item, scene)) > 1 else "a second control"

    def marks(self, item: Item, scene: Scene | None) -> dict[str, Box]:
        """Nothing here depends on which candidate is the target, so twins see one picture."""
        boxes = sorted(_in_floats(box) for box in (item.target, item.distractor) if box)
        rng = random.Random(digest_of((item.screenshot, boxes)))
        elements = scene.elements if scene else ()
        others = [each.visible for each in elements if each.role in CONTROLS and each.visible]
        for other in rng.sample(others, len(others)):
            if len(boxes) < self.count and not any(intersection(other, box) for box in boxes):
                boxes.append(other)
        rng.shuffle(boxes)
        return dict(zip(LETTERS, boxes, strict=False))

    async def answer(self, trial: Trial) -> Answer:
        scene = trial.dataset.scenes.get(trial.item.screenshot)
        marks = trial.marks = self.marks(trial.item, scene)
        view = trial.screen.painted(
            f"marks {digest_of(marks)}", partial(draw_marks, marks=marks, scene=scene)
        )
        guidance = (
            f"The candidates are outlined in colour, and lettered {', '.join(marks)}. One of them "
            "is meant. In place of a position, answer with the word mark and its letter. "
            "If you can only give a position, give that of the candidate itself."
        )
        await trial.ground(view, guided_prompt(trial, view, guidance))

        step, card = trial.steps[-1], trial.model.card
        answer = read_choice(step.reply, step.stop, step.frame(card), marks, card.refusal)
        step.point = answer.point
        return answer


def _in_floats(box: Box) -> Box:
    """5 and 5.0 must seed alike."""
    return (float(box[0]), float(box[1]), float(box[2]), float(box[3]))
