# Claude answers in pixels of the image after Anthropic's downscale (platform.claude.com/docs,
# build-with-claude/vision-coordinates and build-with-claude/vision). The tool's version for each
# model, and the advice to put the instruction first, are in tool-use/computer-use-tool.
backend: anthropic
model: claude-sonnet-4-6
base_url: https://api.anthropic.com
api_key_env: ANTHROPIC_API_KEY
space: pixel
order: xy
resize: claude-1568
tools: [{type: computer_20251124, name: computer, enable_zoom: true}]
prompt: |-
  Click this on the screen, with the computer tool: {instruction}
  Your first click is recorded and not carried out, so there is no need to scroll, type or ask.
  This is the screen now:{image}
answer: '{"name": "left_click", "arguments": {"coordinate": [{x}, {y}]}}'
drag_prompt: |-
  Do this on the screen with one drag, using the computer tool: {instruction}
  If it must pass through more points, press the button, move to each and release it, all in one turn.
  Your first drag is recorded and not carried out, so there is no need to scroll, type or ask.
  This is the screen now:{image}
drag_answer: '{"name": "left_click_drag", "arguments": {"start_coordinate": [{x}, {y}], "coordinate": [{x2}, {y2}]}}'
max_tokens: 1024
concurrency: 16
priced_by: anthropic
confirmed: true
