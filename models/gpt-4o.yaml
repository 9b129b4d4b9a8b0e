# OpenAI advises resizing first, then reading pixels of the image sent
# (developers.openai.com/api/docs, guides/images-vision). It does not say in which frame this model
# was trained. The last day is from its deprecations page.
backend: openai
model: gpt-4o
base_url: https://api.openai.com/v1
api_key_env: OPENAI_API_KEY
space: pixel
order: xy
resize: openai-tiles
image_detail: high
prompt: |-
  {image}This screenshot is {width} pixels wide and {height} high. Find this on it: {instruction}
  Answer with the centre of that element, in pixels, as click(x, y), and nothing else.
answer: click({x}, {y})
drag_prompt: |-
  {image}This screenshot is {width} pixels wide and {height} high. Do this on it: {instruction}
  Answer with one drag, in pixels, as drag(x1, y1, x2, y2), and nothing else. If it must pass through more points, give them all in order.
max_tokens_field: max_completion_tokens
max_tokens: 1024
concurrency: 16
priced_by: openai
confirmed: false
retires: 2027-01-14
