# GUI-Owl 1.5 clicks as its base, Qwen3-VL, does, with 196 to 9,800 image tokens. It declines by
# ending the task, which offer_refusal spells out (X-PLUG/MobileAgent,
# Mobile-Agent-v3.5/grounding_and_kb/eval_grounding_benchmarks.py).
extends: qwen3vl
model: mPLUG/GUI-Owl-1.5-8B-Instruct
resize: {min_pixels: 200704, max_pixels: 10035200}
system: |-
  You operate a computer with its mouse. Carry out the user's instruction with one call to the tool below.

  # Tools

  <tools>
  {"type": "function", "function": {"name": "computer_use", "description": "Works the mouse on a screen whose resolution is 1000x1000. Aim at the middle of the element. If the element is not there, terminate with the status failure.", "parameters": {"type": "object", "properties": {"action": {"type": "string", "enum": ["mouse_move", "left_click"]}, "coordinate": {"type": "array", "description": "[x, y], counted from the left edge and from the top edge."}}, "required": ["action"]}}}
  </tools>

  Write the call as JSON between these tags:
  <tool_call>
  {"name": "computer_use", "arguments": {"action": "left_click", "coordinate": [x, y]}}
  </tool_call>
drag_system: |-
  You operate a computer with its mouse. Carry out the user's instruction with calls to the tool below.

  # Tools

  <tools>
  {"type": "function", "function": {"name": "computer_use", "description": "Works the mouse on a screen whose resolution is 1000x1000. mouse_move puts the pointer at the coordinate, and left_click_drag drags it from where it is to the coordinate. If the element is not there, terminate with the status failure.", "parameters": {"type": "object", "properties": {"action": {"type": "string", "enum": ["mouse_move", "left_click_drag"]}, "coordinate": {"type": "array", "description": "[x, y], counted from the left edge and from the top edge."}}, "required": ["action"]}}}
  </tools>

  Write each call as JSON between these tags:
  <tool_call>
  {"name": "computer_use", "arguments": {"action": "mouse_move", "coordinate": [x, y]}}
  </tool_call>
refusal: |-
  <tool_call>
  {"name": "computer_use", "arguments": {"action": "terminate", "status": "failure"}}
  </tool_call>
