# Gemini gives boxes from 0 to 1000, y first (ai.google.dev/gemini-api/docs, image-understanding).
# Asked for click(x, y) in pixels, 3.1 Flash Lite keeps that grid and puts x first
# (Abrar2652/gui-primitives, runs/diagnostic/closed_gemini_flash). A grid needs no resize.
backend: openai
model: gemini-3.1-flash-lite
base_url: https://generativelanguage.googleapis.com/v1beta/openai
api_key_env: GEMINI_API_KEY
space: thousand
order: yx
under_paper_prompt: {order: xy}
prompt: |-
  {image}Find the one element of this screenshot that is meant here: {instruction}
  Give its box in JSON, as [{"box_2d": [ymin, xmin, ymax, xmax]}], on a scale of 0 to 1000.
answer: '[{"box_2d": [{y1}, {x1}, {y2}, {x2}]}]'
# The call is that of Gemini's computer use, whose keys say which number is x.
drag_prompt: |-
  {image}Do this on the screenshot with one drag: {instruction}
  Answer in JSON, as {"name": "drag_and_drop", "args": {"x": X, "y": Y, "destination_x": X, "destination_y": Y}}, on a scale of 0 to 1000.
drag_answer: '{"name": "drag_and_drop", "args": {"x": {x}, "y": {y}, "destination_x": {x2}, "destination_y": {y2}}}'
max_tokens: 8192  # thinking cannot be turned off, and counts against it
extra_body: {reasoning_effort: minimal}
concurrency: 16
priced_by: google
image_tokens: 1120
confirmed: true
retires: 2027-05-07
