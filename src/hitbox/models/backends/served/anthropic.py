"""Asks Claude, through Anthropic's Messages API or a gateway in front of it."""

from typing import Any

import anthropic
import msgspec

from hitbox.core.images import Picture
from hitbox.models.backends.base import Reply, Stop
from hitbox.models.backends.served.backend import Body, ServedBackend, Tokens, tool_call, turns
from hitbox.models.cards.prompts import Prompt

_STOPS: dict[str | None, Stop] = {
    "max_tokens": "length",
    "model_context_window_exceeded": "length",
    "refusal": "refusal",
}


class _Block(msgspec.Struct):
    type: str
    text: str = ""
    name: str = ""
    input: Any = None


class _Usage(msgspec.Struct):
    input_tokens: Tokens = None
    output_tokens: Tokens = None
    cache_read_input_tokens: Tokens = None
    cache_creation_input_tokens: Tokens = None


class _Message(msgspec.Struct):
    content: list[_Block]
    stop_reason: str | None = None
    usage: _Usage | None = None


class AnthropicBackend(ServedBackend):
    sdk = anthropic
    path = "/v1/messages"
    caches_by_default = True

    def connect(self, **options: Any) -> anthropic.AsyncAnthropic:
        return anthropic.AsyncAnthropic(open_telemetry=False, **options)

    def write(self, picture: Picture, prompt: Prompt) -> Body:
        card = self.card
        source = {"type": "base64", "media_type": picture.media_type, "data": picture.base64}
        image: Body = {"type": "image", "source": source}
        if card.space == "pixel":  # an error is better than a click in a frame that is not ours
            image["transformations"] = {"oversized_image": "error"}
        if self.caches:
            image["cache_control"] = {"type": "ephemeral"}
        # The API refuses a prefill that ends in white space.
        prompt = msgspec.structs.replace(prompt, prefill=(prompt.prefill or "").rstrip())
        return {
            "model": card.model,
            "system": prompt.system or None,
            "messages": turns(prompt, image),
            "tools": card.tools or None,
            "temperature": card.temperature,
            "max_tokens": prompt.max_tokens,
        }

    def read(self, body: object) -> Reply:
        message = msgspec.convert(body, _Message, strict=False)
        words = "".join(block.text for block in message.content if block.type == "text")
        calls = (block for block in message.content if block.type == "tool_use")
        usage = message.usage or _Usage()
        read, written = usage.cache_read_input_tokens or 0, usage.cache_creation_input_tokens or 0
        fresh = usage.input_tokens  # only those after the cached prefix
        return Reply(
            text="\n".join(filter(None, (words, *(tool_call(c.name, c.input) for c in calls)))),
            stop=_STOPS.get(message.stop_reason, "end"),
            input_tokens=None if fresh is None else fresh + read + written,
            output_tokens=usage.output_tokens,
            cached_tokens=read,
            cache_write_tokens=written,
        )
