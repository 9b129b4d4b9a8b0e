# Qwen scores ScreenSpot with a click through its computer_use tool (QwenLM/Qwen3-VL#763). The tool
# is written into the system text, as there. Qwen2.5-VL answers in pixels of the image after its
# processor's resize (#676 and #733), whose limits are from the checkpoint's own files.
backend: transformers
model: Qwen/Qwen2.5-VL-7B-Instruct
space: pixel
order: xy
resize: {factor: 28, min_pixels: 3136, max_pixels: 12845056}
system: |-
  You operate a computer with its mouse. Carry out the user's instruction with one call to the tool below.

  # Tools

  <tools>
  {"type": "function", "function": {"name": "computer_use", "description": "Works the mouse on a screen whose resolution is {width}x{height}. Aim at the middle of the element.", "parameters": {"type": "object", "properties": {"action": {"type": "string", "enum": ["left_click"]}, "coordinate": {"type": "array", "description": "[x, y], counted from the left edge and from the top edge."}}, "required": ["action"]}}}
  </tools>

  Write the call as JSON between these tags:
  <tool_call>
  {"name": "computer_use", "arguments": {"action": "left_click", "coordinate": [x, y]}}
  </tool_call>
prompt: "{image}{instruction}"
answer: |-
  <tool_call>
  {"name": "computer_use", "arguments": {"action": "left_click", "coordinate": [{x}, {y}]}}
  </tool_call>
drag_system: |-
  You operate a computer with its mouse. Carry out the user's instruction with calls to the tool below.

  # Tools

  <tools>
  {"type": "function", "function": {"name": "computer_use", "description": "Works the mouse on a screen whose resolution is {width}x{height}. mouse_move puts the pointer at the coordinate, and left_click_drag drags it from where it is to the coordinate.", "parameters": {"type": "object", "properties": {"action": {"type": "string", "enum": ["mouse_move", "left_click_drag"]}, "coordinate": {"type": "array", "description": "[x, y], counted from the left edge and from the top edge."}}, "required": ["action"]}}}
  </tools>

  Write each call as JSON between these tags:
  <tool_call>
  {"name": "computer_use", "arguments": {"action": "mouse_move", "coordinate": [x, y]}}
  </tool_call>
drag_prompt: |-
  {image}{instruction}
  Write all the calls in this one reply: mouse_move to where the drag starts, then left_click_drag to where it ends, or to each point of its path in turn.
drag_answer: |-
  <tool_call>
  {"name": "computer_use", "arguments": {"action": "mouse_move", "coordinate": [{x}, {y}]}}
  </tool_call>
  <tool_call>
  {"name": "computer_use", "arguments": {"action": "left_click_drag", "coordinate": [{x2}, {y2}]}}
  </tool_call>
confirmed: true
