# KV-Ground is asked as Qwen3-VL is, and no screenshot is shrunk. For OSWorld-G its publisher offers
# the action `refusal`, as offer_refusal does here (vocaela/kv-ground, utils.py and
# eval_sspro_hf_dp.py).
extends: qwen3vl
model: vocaela/KV-Ground-8B-BaseGuiOwl1.5-0315
resize: {max_pixels: 99999999}
refusal: |-
  <tool_call>
  {"name": "computer_use", "arguments": {"action": "refusal"}}
  </tool_call>
drag_prompt: null  # it only points
