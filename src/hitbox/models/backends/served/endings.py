"""Decides whether a response holds the model's answer. Each API's backend only reports to it."""

import json
import re
from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

import msgspec

from hitbox.core.errors import Tokens
from hitbox.core.text import has_open_bracket
from hitbox.models.backends.base import Reply, Stop

_Count = Annotated[int, msgspec.Meta(ge=0, le=2**31)]
# Gateways pass on each other's words, so one list serves every API. Any other reason is a fault.
_REASONS: dict[Stop, str] = {
    "end": """
        stop end end_turn eos eos_token stop_sequence complete completed finished eosfound
        stopstringfound tool_calls tool_call toolcalls tool_use function_call
    """,
    "length": """
        length model_length max_length limit token_limit max_tokens max_new_tokens
        max_output_tokens max_completion_tokens model_context_window_exceeded
        context_length_exceeded maxpredictedtokensreached contextlengthreached repetition
    """,
    "refusal": """
        refusal content_filter content_filtered safety recitation blocklist prohibited_content
        spii image_safety sensitive guardrail_intervened error_toxic
    """,
}
_STOPS = {reason: stop for stop, reasons in _REASONS.items() for reason in reasons.split()}


class UnfinishedError(Exception):
    """The response is not known to hold a whole answer. The message says what shows that."""


class Act(NamedTuple):
    """A model calls a tool, or asks for one action of its computer tool."""

    name: str
    arguments: Any
    call_id: str = ""  # if the API has a way to answer it with an image

    def __str__(self) -> str:
        """Writes it as the parser reads it. Text arguments stay so: they may be broken JSON."""
        given = self.arguments
        text = given if isinstance(given, str) else json.dumps(given, ensure_ascii=False)
        return f'{{"name": {json.dumps(self.name)}, "arguments": {text}}}'


class Said(msgspec.Struct, frozen=True, kw_only=True):
    """This is what a response says, in terms that every API shares."""

    words: str | None  # None if the response has no such part
    acts: tuple[Act, ...] = ()
    reasoning: str = ""
    # Why it ended: the server's word, and then that of any provider behind it.
    reasons: tuple[str | None, ...] = ()
    refused: bool = False
    error: object = None  # one that stands inside the answer

    @property
    def text(self) -> str | None:
        return "\n".join(filter(None, (self.words, *map(str, self.acts)))) or self.words


def reply_of(said: Said, tokens: Tokens, limit: int | None, prefill: str | None) -> Reply:
    """Returns the reply, or raises UnfinishedError."""
    text = with_prefill(prefill or "", said.text or "")
    stop = "refusal" if said.refused else _stated(said.reasons)
    # Some servers call a reply whole that the limit cut, and some leave reasoning out of the
    # limit. A count beyond the limit shows only that the limit was not applied.
    counts = (tokens.output, tokens.output - tokens.reasoning) if tokens.output else ()
    if stop in ("end", None) and limit in counts:
        stop = "length"
    if stop is None:
        _check_whole(text, said, tokens)
    if stop in ("end", None) and not (said.text or "").strip():
        if said.reasoning.strip():
            text, stop = said.reasoning, "reasoning"
        elif tokens.output == 0 or (tokens.output is None and said.text is None):
            raise UnfinishedError("it has no text, and no tokens were generated")
    # Servers that count nothing put zeros. No prompt is so short, nor any text.
    output = tokens.output or (None if text or not tokens.input else tokens.output)
    counted = tokens._replace(input=tokens.input or None, output=output)
    return Reply.using(counted, text=text, stop=stop or "end")


def with_prefill(prefill: str, text: str) -> str:
    """llama.cpp repeats the prefill in its reply, after any empty thought of the chat template."""
    repeated = re.match(rf"\s*+(?:<think>\s*+</think>\s*+)?{re.escape(prefill.strip())}", text)
    return text if repeated or not text else prefill + text


def _stated(reasons: tuple[str | None, ...]) -> Stop | None:
    """Returns the first end that is not clean, since a gateway may call a failure `stop`."""
    stop = None
    for reason in filter(None, reasons):
        stop = _STOPS.get(reason.partition(":")[0].strip().lower())  # Gemini names its filter
        if stop is None:
            raise UnfinishedError(f"it ended with `{reason}`")
        if stop != "end":
            break
    return stop


def _check_whole(text: str, said: Said, tokens: Tokens) -> None:
    """Small servers give no reason for any end, so such a reply stands if nothing looks amiss."""
    broken_off = None in said.reasons[:1] and tokens.output == 0  # as when Ollama's runner dies
    if has_open_bracket(text) or broken_off or not (text + said.reasoning).strip():
        raise UnfinishedError("it gives no reason for its end, and looks unfinished")


def count_in(usage: object, *path: str) -> int | None:
    """Returns a count of tokens, or None where it is missing or nonsense, such as -1."""
    for name in path:
        usage = usage.get(name) if isinstance(usage, Mapping) else None
    try:
        return int(msgspec.convert(usage, _Count, strict=False))
    except ValueError:
        return None


def text_in(reasoning: object) -> str:
    """Returns the text of reasoning, which servers give as a string, a part or a list of parts."""
    if isinstance(reasoning, dict):
        reasoning = [reasoning.get(name) for name in ("text", "thinking", "content", "summary")]
    if isinstance(reasoning, list):
        return "\n".join(filter(None, map(text_in, reasoning)))
    return reasoning if isinstance(reasoning, str) else ""
