# MAI-UI reasons, then gives a point that its evaluation divides by 1000 and its agent by 999. The
# instruction goes before the image, as there (Tongyi-MAI/MAI-UI,
# evaluation/grounding/eval_server.py).
backend: transformers
model: Tongyi-MAI/MAI-UI-8B
space: thousand
order: xy
resize: {factor: 32, min_pixels: 65536, max_pixels: 6553600}
system: |-
  You find elements on screenshots. Work out which one the user means between <grounding_think> and </grounding_think>, then give a point on it:
  <answer>{"coordinate": [x, y]}</answer>
prompt: |-
  {instruction}
  {image}
answer: '<answer>{"coordinate":[{x},{y}]}</answer>'
# The drag is that of its agent (src/prompt.py).
drag_system: |-
  You operate a screen. Work out what the user wants between <thinking> and </thinking>, then do it with one drag:
  <tool_call>
  {"name": "mobile_use", "arguments": {"action": "drag", "start_coordinate": [x1, y1], "end_coordinate": [x2, y2]}}
  </tool_call>
drag_prompt: |-
  Do this with one drag: {instruction}
  {image}
drag_answer: |-
  <tool_call>
  {"name": "mobile_use", "arguments": {"action": "drag", "start_coordinate": [{x}, {y}], "end_coordinate": [{x2}, {y2}]}}
  </tool_call>
max_tokens: 1024
confirmed: true
