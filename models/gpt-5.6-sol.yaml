# OpenAI's computer tool clicks in pixels of the image sent (developers.openai.com/api/docs,
# guides/tools-computer-use and guides/images-vision). With `original` detail this model takes an
# image as it is, up to 30,000 patches.
backend: openai-responses
model: gpt-5.6-sol
base_url: https://api.openai.com/v1
api_key_env: OPENAI_API_KEY
space: pixel
order: xy
resize: openai-largest
image_detail: original
tools: [{type: computer}]
prompt: |-
  {image}This is the screen now. Click this on it, with the computer tool: {instruction}
  Your first click is recorded and not carried out, so there is no need to scroll, type or ask.
answer: '{"name": "click", "arguments": {"button": "left", "x": {x}, "y": {y}}}'
drag_prompt: |-
  {image}This is the screen now. Do this on it with one drag, using the computer tool: {instruction}
  Its path may pass through as many points as the task needs.
  Your first drag is recorded and not carried out, so there is no need to scroll, type or ask.
drag_answer: '{"name": "drag", "arguments": {"path": [{"x": {x}, "y": {y}}, {"x": {x2}, "y": {y2}}]}}'
max_turns: 3  # this tool has no zoom
max_tokens: 25000  # reasoning counts against it
temperature: null  # refused while reasoning is on
extra_body: {reasoning: {effort: low}}
timeout: 300
cache_image: true
concurrency: 16
priced_by: openai
image_token_factor: 1.2
confirmed: true
