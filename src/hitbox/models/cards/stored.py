"""A card as a run folder records it. Anyone may have edited that."""

from collections.abc import Mapping
from typing import Any

import msgspec

from hitbox.core.errors import UsageError, unknown
from hitbox.models.cards.card import Card
from hitbox.models.frames.resize import DOWNSCALES
from hitbox.models.frames.spaces import convention_of


def reading_of(stored: Mapping[str, Any], where: str) -> Card:
    """The keys that say how to read its replies and token counts. It can ask no model."""
    space, order = convention_of(stored, where)
    keys = {
        key: stored[key] for key in ("refusal", "resize", "image_token_factor") if key in stored
    }
    try:
        card = msgspec.convert({"name": "-", "backend": "python", "model": "-", **keys}, Card)
    except msgspec.ValidationError as error:
        raise UsageError(f"{where}: {error}. Correct it there.") from None
    if isinstance(card.resize, str) and card.resize not in DOWNSCALES:
        raise UsageError(f"{where}: {unknown('resize rule', card.resize, DOWNSCALES)}")
    return msgspec.structs.replace(card, space=space, order=order)
