"""Two ways to put questions to a checkpoint: through hitbox, and by a plain `generate` loop."""

import asyncio
import json
from pathlib import Path

import msgspec
from huggingface_hub import snapshot_download

from hitbox.models.backends.base import Reply

SMOLVLM = "HuggingFaceTB/SmolVLM-256M-Instruct"


def one_tile_smolvlm(folder):
    """A folder, since `transformers serve` has no option for the processor's size."""
    for file in Path(snapshot_download(SMOLVLM, ignore_patterns=["onnx/*"])).glob("*.*"):
        if file.name == "preprocessor_config.json":
            settings = json.loads(file.read_bytes())
            settings |= {"size": {"longest_edge": 512}, "do_image_splitting": False}
            (folder / file.name).write_text(json.dumps(settings))
        else:
            (folder / file.name).symlink_to(file)
    return folder


def ask_together(backend, picture, prompts):
    """Each prompt's reply without its time, or its error."""

    async def ask():
        asked = (backend.reply(picture, prompt) for prompt in prompts)
        return await asyncio.gather(*asked, return_exceptions=True)

    return [
        msgspec.structs.replace(answer, seconds=0.0) if isinstance(answer, Reply) else answer
        for answer in asyncio.run(ask())
    ]


class PlainLoop:
    """The reference, as a model's own page would have it. It shares no code with the backend."""

    def __init__(self, checkpoint, **processor_options):
        import transformers as hf

        self.processor = hf.AutoProcessor.from_pretrained(checkpoint, **processor_options)
        self.model = hf.AutoModelForImageTextToText.from_pretrained(checkpoint, dtype="float32")

    def replies(self, picture, prompts):
        return [self.reply(picture.open(), prompt) for prompt in prompts]

    def reply(self, image, prompt):
        inputs = self.inputs(image, prompt)
        length = inputs["input_ids"].shape[1]
        tokens = self.model.generate(
            **inputs, max_new_tokens=prompt.max_tokens, do_sample=False, repetition_penalty=1.0
        )[0, length:].tolist()
        ended = tokens[-1] == self.processor.tokenizer.eos_token_id
        text = self.processor.decode(
            tokens[:-1] if ended else tokens, clean_up_tokenization_spaces=False
        )
        return Reply(
            text=(prompt.prefill or "") + text,
            stop="end" if ended else "length",
            input_tokens=length,
            output_tokens=len(tokens),
        )

    def inputs(self, image, prompt):
        if not self.processor.chat_template:
            text = "<image>" + prompt.after_image
            inputs = self.processor(images=image, text=text, return_tensors="pt")
            return {name: value for name, value in inputs.items() if name != "labels"}
        content = [{"type": "image", "image": image}, {"type": "text", "text": prompt.after_image}]
        if prompt.before_image:
            content.insert(0, {"type": "text", "text": prompt.before_image})
        messages = [{"role": "user", "content": content}]
        if prompt.system:
            messages.insert(0, _says("system", prompt.system))
        if prompt.prefill:
            messages.append(_says("assistant", prompt.prefill))
        return self.processor.apply_chat_template(
            messages,
            add_generation_prompt=not prompt.prefill,
            continue_final_message=bool(prompt.prefill),
            tokenize=True,
            return_dict=True,
            return_tensors="pt",
        )


def _says(role, text):
    return {"role": role, "content": [{"type": "text", "text": text}]}
