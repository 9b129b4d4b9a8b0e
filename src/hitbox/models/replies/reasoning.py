"""Separates a reply's answer from the reasoning around it."""

import re

_THOUGHT = r"(?:[a-z]{1,16}_)?(?:think|thinking|thought|reasoning|analysis|scratchpad)"
_TAG = re.compile(
    rf"""[<\[◁](?:
        (?P<opens>{_THOUGHT}[>▷]|think\]|\|begin_of_thought\|>|\|channel\|>analysis)
        |(?P<closes>/{_THOUGHT}[>\]▷]|\|end_of_thought\|>|\|channel\|>final)
        |(?P<answers>answer>|tool_call>)
    )""",
    re.IGNORECASE | re.VERBOSE,
)

# Not NFKC, which takes quadratic time on a long run of combining marks.
_PLAIN_FORMS = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    | dict(zip("、。【】−–“”‘’\xa0\u2009\u202f\u3000", ",.[]--\"\"''    ", strict=True))
)
_MARKUP = re.compile(r"\\(?:left|right|text|math[a-z]{2}|[,;!()\[\]]|(?P<newline>n))?|\*\*|[`$]")


def answer_of(reply: str) -> str:
    """Returns the reply less its reasoning, in lower case, with no Markdown, LaTeX or escapes."""
    text = without_reasoning(reply).lower()
    if not text.isascii():
        text = text.translate(_PLAIN_FORMS)
    text = _MARKUP.sub(lambda match: "\n" if match["newline"] else "", text).strip()
    if text.startswith("thought:") and (action := text.find("action:")) > 0:
        text = text[action:]
    if "<answer>" in text:
        inside = text.rpartition("<answer>")[2].partition("</answer>")[0].strip()
        return inside or text
    return text


def without_reasoning(reply: str) -> str:
    """Drops what is in thinking tags. An answer tag ends a thought that was never closed."""
    kept: list[str] = []
    start, thinking, opened = 0, False, False
    for tag in _TAG.finditer(reply):
        if tag.lastgroup == "opens" and not thinking:
            kept.append(reply[start : tag.start()])
            thinking = opened = True
        elif tag.lastgroup == "closes":
            if not opened:  # the prompt held the opening tag
                kept.clear()
            start, thinking, opened = tag.end(), False, False
        elif tag.lastgroup == "answers" and thinking:
            start, thinking = tag.start(), False
    return "\n".join(kept if thinking else [*kept, reply[start:]])
