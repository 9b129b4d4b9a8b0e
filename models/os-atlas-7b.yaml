# OS-Atlas gives a label, then a box as its base, Qwen2-VL, does; "(with bbox)" is the cue that it
# learnt (OS-Copilot/OS-Atlas, README).
extends: qwen2vl
model: OS-Copilot/OS-Atlas-Base-7B
prompt: |-
  {image}Where on this screenshot is the element for "{instruction}" (with bbox)?
drag_prompt: null  # it only points
