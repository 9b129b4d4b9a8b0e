# On a desktop, GLM-4.5V thinks, then clicks a start_box in thousandths of the screen, between the
# tokens that mark its answer (zai-org/GLM-V, examples/gui-agent/glm-45v/agent.md). Its own resize
# leaves a grid as it is.
backend: openai
model: zai-org/GLM-4.5V
base_url: http://127.0.0.1:8000/v1
space: thousand
order: xy
prompt: |-
  {image}You operate this screen. Do the task with one action, left_click(start_box='[x,y]'), where x and y are thousandths of the screen, from 0 to 999.
  Task: {instruction}
answer: |-
  <|begin_of_box|>left_click(start_box='[{x}, {y}]')<|end_of_box|>
drag_prompt: |-
  {image}You operate this screen. Do the task with one action, left_drag(start_box='[x1,y1]', end_box='[x2,y2]'), where the numbers are thousandths of the screen, from 0 to 999.
  Task: {instruction}
drag_answer: |-
  <|begin_of_box|>left_drag(start_box='[{x}, {y}]', end_box='[{x2}, {y2}]')<|end_of_box|>
max_tokens: 8192  # thinking counts against it
timeout: 300
confirmed: true
