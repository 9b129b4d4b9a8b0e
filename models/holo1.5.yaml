# Holo1.5 gives JSON, in pixels of the resized image. Its publisher has a server force the schema,
# and in process only shows it in the prompt; so does this card (hcompai/hai-cookbook, holo1_5/).
# The cap is 2560 x 1440 (likaixin2000/ScreenSpot-Pro-GUI-Grounding, models/holo1_5.py).
extends: qwen25vl
model: Hcompany/Holo1.5-7B
resize: {max_pixels: 3686400}
system: null
prompt: |-
  {image}Find where to click on this screenshot for the target below, in pixels from the left and from the top. Answer in JSON that fits this schema:
  {"type": "object", "properties": {"action": {"const": "click_absolute"}, "x": {"type": "integer"}, "y": {"type": "integer"}}, "required": ["action", "x", "y"]}
  Target: {instruction}
answer: '{"action": "click_absolute", "x": {x}, "y": {y}}'
drag_prompt: null  # it only points
max_tokens: 64
when_served:
  offer_refusal: false  # the schema leaves no way to take the offer
  extra_body:
    response_format:
      type: json_schema
      json_schema:
        name: click
        schema:
          type: object
          properties: {action: {const: click_absolute}, x: {type: integer}, y: {type: integer}}
          required: [action, x, y]
          additionalProperties: false
