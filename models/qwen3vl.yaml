# Qwen3-VL clicks through the same tool as Qwen2.5-VL, but from 0 to 1000 (QwenLM/Qwen3-VL#1486 and
# #1741), so it is told of a screen of that size (vocaela/kv-ground, utils.py). The pixel limits are
# those of the checkpoint's preprocessor_config.json.
extends: qwen25vl
model: Qwen/Qwen3-VL-8B-Instruct
space: thousand
resize: {factor: 32, min_pixels: 65536, max_pixels: 16777216}
system: |-
  You operate a computer with its mouse. Carry out the user's instruction with one call to the tool below.

  # Tools

  <tools>
  {"type": "function", "function": {"name": "computer_use", "description": "Works the mouse on a screen whose resolution is 1000x1000. Aim at the middle of the element.", "parameters": {"type": "object", "properties": {"action": {"type": "string", "enum": ["left_click"]}, "coordinate": {"type": "array", "description": "[x, y], counted from the left edge and from the top edge."}}, "required": ["action"]}}}
  </tools>

  Write the call as JSON between these tags:
  <tool_call>
  {"name": "computer_use", "arguments": {"action": "left_click", "coordinate": [x, y]}}
  </tool_call>
drag_system: |-
  You operate a computer with its mouse. Carry out the user's instruction with calls to the tool below.

  # Tools

  <tools>
  {"type": "function", "function": {"name": "computer_use", "description": "Works the mouse on a screen whose resolution is 1000x1000. mouse_move puts the pointer at the coordinate, and left_click_drag drags it from where it is to the coordinate.", "parameters": {"type": "object", "properties": {"action": {"type": "string", "enum": ["mouse_move", "left_click_drag"]}, "coordinate": {"type": "array", "description": "[x, y], counted from the left edge and from the top edge."}}, "required": ["action"]}}}
  </tools>

  Write each call as JSON between these tags:
  <tool_call>
  {"name": "computer_use", "arguments": {"action": "mouse_move", "coordinate": [x, y]}}
  </tool_call>
