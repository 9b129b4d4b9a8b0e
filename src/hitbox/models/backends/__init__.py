"""Backends, each imported only when a card names it."""

import pkgutil

from hitbox.models.backends.base import Backend
from hitbox.models.cards.card import Card

_BACKENDS = {
    "anthropic": "hitbox.models.backends.anthropic:AnthropicBackend",
    "ocr": "hitbox.models.backends.ocr:OcrBackend",
    "openai": "hitbox.models.backends.openai:OpenAIBackend",
    "python": "hitbox.models.backends.python:PythonBackend",
    "transformers": "hitbox.models.backends.transformers:TransformersBackend",
}


def create_backend(card: Card) -> Backend:
    backend: Backend = pkgutil.resolve_name(_BACKENDS[card.backend])(card)
    return backend
