"""Chain of thought keeps the card's question and answer format, with reasoning in between."""

from typing import ClassVar

from hitbox.models.cards.card import TokenLimit
from hitbox.models.replies import answer_of
from hitbox.running.conditions.base import Condition, Trial
from hitbox.runs.run import Traits

# The same for both twins: the relation is the model's to read from the instruction.
STEPS = {
    "rel_pos_horizontal": (
        "Find the landmark that the instruction names, and say where it is. Name its neighbour on "
        "the left and its neighbour on the right. Say which side the instruction asks for."
    ),
    "rel_pos_vertical": (
        "Find the landmark that the instruction names, and say where it is. Name its neighbour "
        "above and its neighbour below. Say which of the two the instruction asks for."
    ),
    "containment": (
        "Find the container that the instruction names, and say where its edges are. List the "
        "elements that fit the description, and say of each whether it is within those edges. "
        "Say whether the instruction asks for one inside or outside."
    ),
    "alignment": (
        "Find the landmark that the instruction names, and say where it is. List the elements that "
        "fit the description, and say which shares the landmark's row and which its column. Say "
        "which of the two the instruction asks for."
    ),
    "proximity": (
        "Find the landmark that the instruction names, and say where it is. List the elements that "
        "fit the description, and estimate how far each is from the landmark. Say whether the "
        "instruction asks for the nearest or the farthest."
    ),
    "list_ordinal": (
        "Find the list that the instruction names. Number its entries from the start, leaving out "
        "its title. Say which entry has the position that the instruction asks for."
    ),
    "occlusion": (
        "List the elements that fit the description, and say of each whether anything lies on top "
        "of it. Say whether the instruction asks for a covered one or a fully visible one. Of a "
        "covered one, only the part that shows can be clicked."
    ),
}
GENERAL_STEPS = (
    "Say what kind of element the instruction means, and in which part of the screen it belongs. "
    "List the elements there that might fit, and say what tells them apart. Choose one."
)
DRAG_STEPS = (
    "Say what the instruction wants moved or selected, and where that is. Say where the drag must "
    "start, and then where it must end."
)


class ChainOfThought(Condition, frozen=True):
    traits: ClassVar[Traits] = Traits(asks_reasoning=True)

    tokens: TokenLimit = 1024  # the least room to reason

    def prepare(self, trial: Trial) -> None:
        card = trial.card
        steps = STEPS.get(trial.item.primitive or "", GENERAL_STEPS)
        if trial.item.action == "drag":
            steps = DRAG_STEPS
        if trial.dataset.offer_refusal and card.can_refuse:  # whether or not the target is absent
            steps += " If nothing on the screen fits, say so."
        guidance = (
            f"Reason in words before you answer. {steps} Write these steps out. "
            "Then end with your answer, on a line of its own, in the form asked for."
        )
        if card.prefill and answer_of(card.prefill):
            guidance += f" That line begins: {card.prefill}"
        # A prefill would begin the answer before any reasoning.
        trial.guide(guidance, prefill=None, max_tokens=max(card.max_tokens, self.tokens))
