# Qwen2-VL gives two corners from 0 to 1000 (QwenLM/Qwen3-VL#866). The pixel limits are those
# of the checkpoint's preprocessor_config.json.
backend: transformers
model: Qwen/Qwen2-VL-7B-Instruct
space: thousand
order: xy
resize: {factor: 28, min_pixels: 3136, max_pixels: 12845056}
prompt: |-
  {image}Find the one element of this screenshot that is meant here: {instruction}
  Give its bounding box, as (x1,y1),(x2,y2).
answer: '<|box_start|>({x1},{y1}),({x2},{y2})<|box_end|>'
drag_prompt: |-
  {image}Do this on the screenshot: {instruction}
  Answer with one drag, on a scale of 0 to 1000, as drag(x1, y1, x2, y2). If it must pass through more points, give them all in order.
confirmed: true
