# UI-Venus 1.5 gives a point from 0 to 1000, and is always told how to decline (inclusionAI/UI-Venus,
# models/grounding/ui_venus1_5_gd.py). The resize is that of its base, Qwen3-VL. The card does not
# fit version 1.0, whose base is Qwen2.5-VL.
extends: qwen3vl
model: inclusionAI/UI-Venus-1.5-8B
system: null
prompt: |-
  {image}Find the centre of the place that this instruction means:
  {instruction}

  Answer with that point alone, as [x,y]. If the instruction cannot be carried out on this screen, answer [-1,-1].
answer: '[{x},{y}]'
drag_prompt: |-
  {image}Carry out this instruction with one drag:
  {instruction}

  Answer with that action alone, as Drag(start=(x1,y1), end=(x2,y2)). If the instruction cannot be carried out on this screen, answer [-1,-1].
drag_answer: Drag(start=({x},{y}), end=({x2},{y2}))
refusal: '[-1,-1]'
