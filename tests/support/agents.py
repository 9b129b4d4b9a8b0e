"""Stand-ins that know a dataset's answers, and click, drag or decline in each family's own form."""

import json
from dataclasses import dataclass
from itertools import chain

import numpy as np
from PIL import Image

from hitbox.core.geometry import bounds, centre
from support import computers, publishers


def tool_call(name="computer_use", **arguments):
    return f"<tool_call>\n{json.dumps({'name': name, 'arguments': arguments})}\n</tool_call>"


def plain(*path):
    return f"drag({', '.join(map(str, chain(*path)))})"


def two_calls(start, *rest):
    drags = (tool_call(action="left_click_drag", coordinate=point) for point in rest)
    return "\n".join([tool_call(action="mouse_move", coordinate=start), *drags])


def pyautogui(start, *rest):
    drags = ("pyautogui.dragTo(x={}, y={}, button='left')".format(*point) for point in rest)
    return "\n".join(["pyautogui.moveTo(x={}, y={})".format(*start), *drags])


def two_ends(style):
    return lambda *path: style.format(*path[0], *path[-1])


@dataclass
class Family:
    drag: object  # writes a path
    cues: tuple  # what the prompt must hold for the model to drag
    refusal: str = "There is no such element on this screen."
    has_paths: bool = True


def ends_only(style, cues, refusal):
    return Family(two_ends(style), cues, refusal, has_paths=False)


GENERAL = Family(plain, ("drag(x1, y1, x2, y2)",))
COMPUTER = Family(plain, ("drag", "computer tool"), "I don't see that on the screen.")
QWEN = Family(
    two_calls,
    ('"mouse_move"', '"left_click_drag"'),
    tool_call(action="terminate", status="failure"),
)
SCRIPT = Family(pyautogui, ("moveTo", "dragTo"), "computer.terminate(status='failure')")
# By a part of the model's name. The first that fits counts.
FAMILIES = {
    **dict.fromkeys(["claude", "gpt-5.6", "gpt-6"], COMPUTER),
    **dict.fromkeys(["gpt", "gemma-3", "gemma3", "Llama", "SmolVLM", "Qwen2-VL"], GENERAL),
    **dict.fromkeys(["Qwen2.5-VL", "Qwen3-VL", "GUI-Owl"], QWEN),
    **dict.fromkeys(["OpenCUA", "GTA1", "InternVL3"], SCRIPT),
    "gemini": ends_only(
        '```json\n{{"name": "drag_and_drop", "args": '
        '{{"destination_x": {2}, "destination_y": {3}, "x": {0}, "y": {1}}}}}\n```',
        ("drag_and_drop", "destination_x", "1000"),
        "```json\n[]\n```",
    ),
    "UI-TARS": ends_only(
        "Thought: From row 2, 3.\nAction: drag(start_box='({},{})', end_box='({},{})')",
        ("drag(start_box=", "end_box="),
        "Thought: It is not here.\nAction: call_user()",
    ),
    "GLM": ends_only(
        "<think>Not [1, 2].</think><|begin_of_box|>left_drag(start_box='[{},{}]', "
        "end_box='[{},{}]', element_info='it')<|end_of_box|>",
        ("left_drag(start_box=",),
        "<|begin_of_box|>FAIL()<|end_of_box|>",
    ),
    "MAI-UI": ends_only(
        '<thinking>Not [1, 2].</thinking>\n<tool_call>\n{{"name": "mobile_use", "arguments": {{'
        '"action": "drag", "start_coordinate": [{}, {}], "end_coordinate": [{}, {}]}}}}'
        "\n</tool_call>",
        ("start_coordinate", "end_coordinate"),
        tool_call("mobile_use", action="terminate", status="fail"),
    ),
    "UI-Venus": ends_only("Drag(start=({}, {}), end=({}, {}))", ("Drag(start=",), "[-1,-1]"),
    "GELab": ends_only(
        "explain:拖动\taction:SLIDE\tpoint1:{},{}\tpoint2:{},{}",
        ("action:SLIDE\tpoint1:",),
        "explain:无\taction:ABORT\tvalue:无法完成",
    ),
}
OFFERS = ("If nothing on the screen fits", "answer [-1,-1]")


def family_of(model):
    return next((family for part, family in FAMILIES.items() if part in model), None)


def right_path(item):
    if item.waypoints:
        return [centre(bounds(waypoint[0])) for waypoint in item.waypoints]
    return [centre(box) for box in (item.target, item.to) if box]


@dataclass
class Agent:
    """It declines only if it is told that it may, and drags only if it is asked in its own way."""

    name: str
    dataset: object
    swaps_ends: bool = False

    def __post_init__(self):
        self.model, self.family = publishers.MODELS[self.name], family_of(self.name)
        self.sees = self.model.sees

    def __call__(self, request):
        return self.model.service(request, self)

    def path(self, image, text):
        """Returns the answer in the model's own frame: no points if it declines."""
        item = self._item(image, text)
        path = right_path(item) or ([] if any(offer in text for offer in OFFERS) else [(9, 9)])
        if not all(cue in text for cue in self.family.cues):
            path = path[:1]
        extent = [self.model.grid] * 2 if self.model.grid else self.sees(image.size)
        scaled = np.reshape(path, (-1, 2)) / item.size * extent
        points = (scaled.round(4) if extent[0] == 1 else scaled.round().astype(int)).tolist()
        return points[::-1] if self.swaps_ends else points

    def reply(self, image, text):
        match self.path(image, text):
            case []:
                return self.family.refusal
            case [[x, y]]:
                return self.model.style.format(x=x, y=y, x1=x, y1=y, x2=x, y2=y)
            case path:
                return self.family.drag(*path)

    def turn(self, talk):
        path = self.path(talk.screen, talk.text)
        if len(path) < 2:
            return [computers.click(talk.tool, *path[0]) if path else self.family.refusal]
        if talk.tool["type"] == "computer":
            return [{"type": "drag", "path": [{"x": x, "y": y} for x, y in path]}]
        if len(path) == 2:
            return [{"type": "left_click_drag", "start_coordinate": path[0], "coordinate": path[1]}]
        first, *rest = ({"type": "mouse_move", "coordinate": point} for point in path)
        return [first, {"type": "left_mouse_down"}, *rest, {"type": "left_mouse_up"}]

    def _item(self, image, text):
        """Of the items with these words, it takes the one whose screenshot is most alike."""
        asked = [item for item in self.dataset.items if item.instruction in text]
        longest = max(len(item.instruction) for item in asked)
        asked = [item for item in asked if len(item.instruction) == longest]

        def difference(item):
            own = Image.open(self.dataset.root / item.screenshot).convert("RGB")
            own = own.resize(image.size, Image.Resampling.BICUBIC)
            return np.abs(np.asarray(own, int) - np.asarray(image.convert("RGB"))).sum()

        return min(asked, key=difference) if asked[1:] else asked[0]
