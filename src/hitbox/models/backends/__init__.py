"""A backend takes pixels and text to a model, and brings text back. It never sees a box."""

from hitbox.core.registry import Registry
from hitbox.models.cards.card import About, Card

BACKENDS = Registry[type[Card]](
    "backend",
    Card,
    {
        "anthropic": f"{__name__}.served:AnthropicCard",
        "ocr": f"{__name__}.ocr:OcrCard",
        "openai": f"{__name__}.served:OpenAICard",
        "python": f"{__name__}.python:PythonCard",
        "transformers": f"{__name__}.transformers:TransformersCard",
    },
)
DEFAULT_SERVED = "openai"  # for a card that has a base_url and no backend


def keys_about(backend: str, *subjects: About) -> set[str]:
    """Returns those keys of a backend's cards. If it is not installed, its own are unknown."""
    kind = BACKENDS[backend] if backend in BACKENDS else Card  # noqa: SIM401
    return {key for key, annotation in kind.annotations() if annotation in subjects}
