"""Words the planner's requests, and reads its replies."""

import contextlib
import re

import msgspec
from PIL import Image, ImageDraw

from hitbox.core.geometry import Box, centre, clipped_round, height, last_pixels, width
from hitbox.models.frames.view import View
from hitbox.models.replies import without_reasoning

OUTLINE = 5
SMALLEST_OUTLINE = 48  # so that a point shows

PLAN = """\
This is a screenshot, or a part of one. Someone must click the element meant by: {instruction}

Work out where it is likely to be, the likeliest place first. Give no coordinates. Another model \
will look for each thing that you name, one name at a time, so each name must pick out one thing \
on this image by itself. Tag the names:
- the element to click, between <element> and </element>;
- each toolbar, panel or window that holds it, between <area> and </area>{neighbours}.
Name only what is on this image as it is. Do not suggest opening a menu or going to another page.
If the element cannot be on this image, write <absent/> and tag nothing."""
NEIGHBOURS = (
    ";\n- each element that is likely to be next to it, between <neighbour> and </neighbour>"
)

CHECK = """\
This is a screenshot, or a part of one. A red box has been drawn round a guess at the element \
meant by: {instruction}

Describe the image, and what is at the centre of the red box. Then end with one JSON object:
- {{"verdict": "target"}} if that is the element;
- {{"verdict": "elsewhere", "instruction": "..."}} if the element is elsewhere on this image, \
with a more exact description of it that does not mention the red box;
- {{"verdict": "absent"}} if the element is not on this image."""

_KINDS = ("element", "area", "neighbo")  # in the order that they are grounded
_TAGGED = re.compile(r"<(element|area|neighbo)(?:u?r)?>([^<]{1,300}+)</", re.IGNORECASE)
_ABSENT = re.compile(r"<absent ?/?>", re.IGNORECASE)
_VERDICT = re.compile(r"""["']verdict["']\s*+:\s*+["'](\w{1,20})""", re.IGNORECASE)
_INSTRUCTION = re.compile(r'"instruction"\s*+:\s*+("(?:[^"\\]|\\.){1,1000}+")', re.IGNORECASE)


def read_plan(reply: str, neighbours: bool) -> tuple[list[str], bool]:
    """Returns the names to ground, and whether the planner says that the element is absent."""
    text = without_reasoning(reply)
    tagged = [(kind.lower(), " ".join(name.split())) for kind, name in _TAGGED.findall(text)]
    kinds = _KINDS if neighbours else _KINDS[:-1]
    names = [name for wanted in kinds for kind, name in tagged if kind == wanted and name]
    return list(dict.fromkeys(names)), not names and bool(_ABSENT.search(text))


def read_verdict(reply: str) -> tuple[str | None, str]:
    """Returns the verdict, or None if it is unreadable, and a new instruction for `elsewhere`."""
    text = without_reasoning(reply)
    word = ["", *_VERDICT.findall(text)][-1].lower()
    if word == "elsewhere" and (quoted := _INSTRUCTION.findall(text)):
        with contextlib.suppress(msgspec.DecodeError):
            if instruction := msgspec.json.decode(quoted[-1], type=str).strip():
                return word, instruction
    return word if word in ("target", "absent") else None, ""


def outlined(view: View, box: Box) -> View:
    """The outline goes round the box, not on it, and stays in view."""
    across, down = (max(side(box) + 2 * OUTLINE, SMALLEST_OUTLINE) for side in (width, height))
    frame = clipped_round(centre(box), across, down, view.region)

    def draw(image: Image.Image) -> Image.Image:
        ImageDraw.Draw(image).rectangle(last_pixels(frame), outline="red", width=OUTLINE)
        return image

    return view.painted(f"outline {frame}", draw)
