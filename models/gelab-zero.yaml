# For ScreenSpot-Pro, GELab-Zero gives a point from 0 to 1000 (stepfun-ai/gelab-zero#8). The source
# states no resize, so the card keeps that of its base, Qwen3-VL, which leaves a grid as it is.
extends: qwen3vl
model: stepfun-ai/GELab-Zero-4B-preview
system: null
prompt: |-
  {image}{instruction}
  Give the centre of that element, on a scale of 0-1000, as point:x,y
answer: point:{x},{y}
drag_prompt: "{image}{instruction}\nDo it with one slide, on a scale of 0-1000, as action:SLIDE\tpoint1:x1,y1\tpoint2:x2,y2"
drag_answer: "action:SLIDE\tpoint1:{x},{y}\tpoint2:{x2},{y2}"
