# As a GUI agent, InternVL3 writes a pyautogui click in fractions of the screen
# (OpenGVLab/InternVL#998). With no such system text it counts from 0 to 1000 (internvl.readthedocs.io,
# chat data format). This is the checkpoint in transformers' own format, which needs no remote code.
backend: transformers
model: OpenGVLab/InternVL3-8B-hf
space: unit
order: xy
under_paper_prompt: {space: thousand}
resize: internvl-tiles
system: |-
  You are a GUI agent that acts through pyautogui. Carry out the user's task on the screenshot with pyautogui.click(x=X, y=Y), where X and Y are fractions of the screen from 0 to 1.
prompt: "{image}{instruction}"
answer: pyautogui.click(x={x}, y={y})
drag_system: |-
  You are a GUI agent that acts through pyautogui. Carry out the user's task on the screenshot with pyautogui.moveTo(x=X, y=Y) and pyautogui.dragTo(x=X, y=Y), where X and Y are fractions of the screen from 0 to 1.
drag_prompt: |-
  {image}{instruction}
  Do it with pyautogui.moveTo to where the drag starts, then pyautogui.dragTo to where it ends, or to each point of its path in turn.
drag_answer: |-
  pyautogui.moveTo(x={x}, y={y})
  pyautogui.dragTo(x={x2}, y={y2})
confirmed: true
