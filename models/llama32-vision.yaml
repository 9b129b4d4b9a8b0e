# Meta states no convention, so the card asks for pixels of the image sent; in GUI-Primitives, 46%
# of its answers lay near the origin. The resize is that of transformers' MllamaImageProcessor.
backend: transformers
model: meta-llama/Llama-3.2-11B-Vision-Instruct
space: pixel
order: xy
resize: llama-tiles
prompt: |-
  {image}This screenshot is {width} pixels wide and {height} high. Find this on it: {instruction}
  Answer with the centre of that element, in pixels, as click(x, y), and nothing else.
answer: click({x}, {y})
drag_prompt: |-
  {image}This screenshot is {width} pixels wide and {height} high. Do this on it: {instruction}
  Answer with one drag, in pixels, as drag(x1, y1, x2, y2), and nothing else. If it must pass through more points, give them all in order.
confirmed: false
needs: its licence accepted
