"""Adding to a card's prompt without contradicting it."""

import re
from typing import Any

import msgspec

from hitbox.models.cards.prompts import Prompt
from hitbox.models.frames.view import View
from hitbox.running.conditions.base import Trial

_BARE_ANSWER = re.compile(
    r""",?\ (?:and|with)\ nothing\ (?:else|more)
    |\ nothing\ but(?=\ )
    |(?:(?<=answer)|(?<=reply)|(?<=respond)|(?<=return)|(?<=output)|(?<=write)|(?<=give)|(?<=with))
        \ (?:only|just)(?=\ )
    |\bonly\ (?=answer|reply|respond|return|output)
    |\ ?\b(?:do\ not|don't|no)\ (?:\w+\ ){0,3}?(?:explain|explanations?|reasoning|other\ text)\b
        [^.{\n]{0,60}\.?""",
    re.IGNORECASE | re.VERBOSE,
)


def guided_prompt(trial: Trial, view: View, guidance: str, **card_keys: Any) -> Prompt:
    """The card's prompt, less any demand for a bare answer, and then a paragraph of `guidance`."""
    card = trial.model.card
    prompt = trial.prompt(
        view,
        system=card.system and _BARE_ANSWER.sub("", card.system),
        prompt=_BARE_ANSWER.sub("", card.prompt),
        **card_keys,
    )
    return msgspec.structs.replace(prompt, after_image=f"{prompt.after_image}\n\n{guidance}")
