"""A backend takes pixels and text to a model, and brings text back. It never sees a box."""

from typing import Any

import msgspec

from hitbox.core.registry import Registry
from hitbox.models.cards.card import DRAG_KEYS, HIDDEN, About, Card

BACKENDS = Registry[type[Card]](
    "backend",
    Card,
    {
        "anthropic": f"{__name__}.served:AnthropicCard",
        "ocr": f"{__name__}.ocr:OcrCard",
        "openai": f"{__name__}.served:OpenAICard",
        "openai-responses": f"{__name__}.served:ResponsesCard",
        "python": f"{__name__}.python:PythonCard",
        "transformers": f"{__name__}.transformers:TransformersCard",
    },
)
DEFAULT_SERVED = "openai"  # for a card that has a base_url and no backend


def keys_about(backend: str, *subjects: About) -> set[str]:
    """Returns those keys of a backend's cards. If it is not installed, its own are unknown."""
    return {key for key, annotation in _kind(backend).annotations() if annotation in subjects}


def changed_keys(old: dict[str, Any], new: dict[str, Any], *free: About) -> list[str]:
    """Compares two stored cards, of which one may be from before some key was added."""
    backend = str(new.get("backend"))
    kind = _kind(backend)
    unread = set(kind.__struct_fields__) - kind.takes()
    keys = (old.keys() | new.keys()) - keys_about(backend, *free) - unread
    # `answer` changes no request, and a run from before the others asked for no drag.
    keys -= {"answer", *DRAG_KEYS} - (old.keys() & new.keys())
    fields = msgspec.structs.fields(kind)
    defaults = {each.name: _default(each) for each in fields if not each.required}
    # Where a dataset offered the refusal, the run says so beside the dataset.
    old, new = (
        defaults | each | {"offer_refusal": bool(each.get("offer_refusal"))} for each in (old, new)
    )
    return sorted(key for key in keys if differ(old.get(key), new.get(key)))


def differ(old: object, new: object) -> bool:
    """Compares two stored values of a key. What is hidden, and left no mark, may be anything."""
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        return any(differ(old[name], new[name]) for name in old)
    both_hidden = str(old).startswith(HIDDEN) and str(new).startswith(HIDDEN)
    return old != new and not (both_hidden and HIDDEN in (old, new))


def _kind(backend: str) -> type[Card]:
    return BACKENDS[backend] if backend in BACKENDS else Card  # noqa: SIM401


def _default(field: msgspec.structs.FieldInfo) -> Any:
    value = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
    return msgspec.json.decode(msgspec.json.encode(value))
