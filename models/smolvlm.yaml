# SmolVLM-256M-Instruct: small enough to try the in-process path on a CPU. It was not trained to
# point, so expect invalid replies and misses.
# Source: the checkpoint's own files. It has no coordinate convention; the prompt asks for pixels.
backend: transformers
model: HuggingFaceTB/SmolVLM-256M-Instruct
space: pixel
order: xy
resize: {stretch: [1024, 1024]}  # the four 512-pixel tiles that its processor would make
processor: {size: {longest_edge: 1024}}  # its default, 2048, makes about three times the tiles
dtype: float32  # in 16 bits, the other questions of a batch can tip a near tie
prompt: |-
  {image}This screenshot is {width} by {height} pixels. Say where to click, as click(x, y).
  Task: {instruction}
answer: click({x}, {y})
drag_prompt: |-
  {image}This screenshot is {width} by {height} pixels. Say where to drag, as drag(x1, y1, x2, y2).
  Task: {instruction}
max_tokens: 24
tested: true
