# Google states no convention, and Gemma 3 is said not to have been trained to locate things
# (ariG23498/gemma3-object-detection#6 and #39), so the card asks for pixels of the image
# sent. Its processor stretches every image to 896 pixels.
backend: transformers
model: google/gemma-3-4b-it
space: pixel
order: xy
resize: {stretch: [896, 896]}
prompt: |-
  {image}This screenshot is {width} pixels wide and {height} high. Find this on it: {instruction}
  Answer with the centre of that element, in pixels, as click(x, y), and nothing else.
answer: click({x}, {y})
drag_prompt: |-
  {image}This screenshot is {width} pixels wide and {height} high. Do this on it: {instruction}
  Answer with one drag, in pixels, as drag(x1, y1, x2, y2), and nothing else. If it must pass through more points, give them all in order.
confirmed: false
needs: its licence accepted
