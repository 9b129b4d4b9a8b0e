# OpenCUA writes a pyautogui click, in pixels of the image after Qwen2.5-VL's resize
# (xlang-ai/OpenCUA, model/README.md). OpenCUA-Qwen2-7B alone needs `space: unit`.
backend: openai
model: xlangai/OpenCUA-7B
base_url: http://127.0.0.1:8000/v1
space: pixel
order: xy
resize: {factor: 28, min_pixels: 3136, max_pixels: 12845056}
system: |-
  You are a GUI agent that acts through pyautogui. Write the pyautogui code that carries out the user's task on the screenshot.
prompt: "{image}{instruction}"
answer: |-
  ```python
  pyautogui.click(x={x}, y={y})
  ```
drag_prompt: |-
  {image}{instruction}
  Do it with pyautogui.moveTo to where the drag starts, then pyautogui.dragTo to where it ends, or to each point of its path in turn.
drag_answer: |-
  ```python
  pyautogui.moveTo(x={x}, y={y})
  pyautogui.dragTo(x={x2}, y={y2}, button='left')
  ```
max_tokens: 512
confirmed: true
needs: its remote code
