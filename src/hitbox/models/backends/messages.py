"""The parts of a request and an answer that Chat Completions and Messages have in common."""

import json
from typing import Annotated, Any

import msgspec

from hitbox.models.cards.prompts import Prompt

Body = dict[str, Any]
Tokens = Annotated[int, msgspec.Meta(ge=0, le=2**31)] | None


def tool_call(name: str, arguments: object) -> str:
    """As the parser reads it. Arguments that come as text stay so: they may be broken JSON."""
    text = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
    return f'{{"name": {json.dumps(name)}, "arguments": {text}}}'


def turns(prompt: Prompt, image: Body) -> list[Body]:
    """The user's turn, in the prompt's own order, and any prefill."""
    before, after = (
        [{"type": "text", "text": text}] if text.strip() else []
        for text in (prompt.before_image, prompt.after_image)
    )
    prefill = [{"role": "assistant", "content": prompt.prefill}] if prompt.prefill else []
    return [{"role": "user", "content": [*before, image, *after]}, *prefill]
