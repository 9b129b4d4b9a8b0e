# UGround-V1 gives a point from 0 to 1000 (its model card; OSU-NLP-Group/UGround#18). The
# resize is that of its base, Qwen2-VL.
extends: qwen2vl
model: osunlp/UGround-V1-7B
prompt: |-
  {image}Find the one element of this screenshot that is meant here: {instruction}
  Answer with one point inside it, as (x, y).
answer: '({x}, {y})'
drag_prompt: null  # it only points
