# For grounding, UI-TARS 1.5 clicks a start_box (bytedance/UI-TARS#138), in pixels of the image after
# the resize of its base, Qwen2.5-VL (codes/ui_tars/action_parser.py).
extends: qwen25vl
model: ByteDance-Seed/UI-TARS-1.5-7B
resize: {min_pixels: 78400}
system: null
prompt: |-
  {image}You operate this screen. Do the task with one click, and write only the action, like this:
  Action: click(start_box='<|box_start|>(x1,y1)<|box_end|>')
  Task: {instruction}
answer: |-
  Action: click(start_box='<|box_start|>({x},{y})<|box_end|>')
drag_prompt: |-
  {image}You operate this screen. Do the task with one drag, and write only the action, like this:
  Action: drag(start_box='<|box_start|>(x1,y1)<|box_end|>', end_box='<|box_start|>(x2,y2)<|box_end|>')
  Task: {instruction}
drag_answer: |-
  Action: drag(start_box='<|box_start|>({x},{y})<|box_end|>', end_box='<|box_start|>({x2},{y2})<|box_end|>')
max_tokens: 512  # a thought may come first
