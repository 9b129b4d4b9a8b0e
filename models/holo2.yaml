# To find an element, Holo2 runs with thinking off, and gives x and y in JSON, from 0 to 1000. It
# resizes as its base, Qwen3-VL, does (hcompai/hai-cookbook,
# holo2/holo_2_localization_huggingface.ipynb).
extends: qwen3vl
model: Hcompany/Holo2-8B
system: null
prompt: |-
  {image}Find where to click on this screenshot for the target below. Answer in JSON that fits this schema:
  {"type": "object", "properties": {"x": {"type": "integer", "minimum": 0, "maximum": 1000}, "y": {"type": "integer", "minimum": 0, "maximum": 1000}}, "required": ["x", "y"]}
  Target: {instruction}
answer: '{"x":{x},"y":{y}}'
chat_template_kwargs: {thinking: false}
drag_prompt: null  # it only points
