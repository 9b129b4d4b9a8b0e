"""A checkpoint or card that cannot work is refused in one sentence."""

import asyncio
import json
import shutil
import subprocess
import sys

import pytest
import safetensors.torch

from hitbox.core.errors import FatalError, UsageError
from hitbox.models.cards.loading import load_card
from hitbox.models.cards.prompts import Prompt
from hitbox.models.frames.view import View
from support.command import hitbox
from support.local_models import ask_together
from support.swatches import write_dataset


@pytest.fixture
def folder(tiny, tmp_path):
    return shutil.copytree(tiny("qwen2_5_vl"), tmp_path / "checkpoint")


def backend_for(folder, keys=""):
    return load_card(f"backend=transformers,name=tuned,model={folder}{keys}").create_backend()


def refusal(folder, keys=""):
    with pytest.raises(UsageError) as raised:
        asyncio.run(backend_for(folder, keys).check())
    assert "\n" not in str(raised.value)
    return str(raised.value)


def first_answer(backend):
    picture = View.of(None, (56, 56)).render(None, (56, 56))
    return ask_together(backend, picture, [Prompt(max_tokens=1)])[0]


def edit_config(folder, **changes):
    path = folder / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


@pytest.mark.parametrize(
    ("lost", "words"),
    [
        ("config.json", "has no config.json"),
        ("model.safetensors", "holds no weights"),
        ("processor_config.json", "has no usable processor"),
        ("tokenizer*", "has no usable processor"),
        ("chat_template.jinja", "has no chat template"),
    ],
)
def test_a_missing_file_is_found_before_any_work(folder, lost, words):
    for file in folder.glob(lost):
        file.unlink()
    assert words in refusal(folder)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        (",device=cuda:99", "the device 'cuda:99', which torch does not find"),
        (",dtype=int4", "choose from auto, bfloat16"),
        (",temperature=0.7", "decodes greedily"),
    ],
)
def test_a_card_that_cannot_be_followed_is_refused(folder, keys, words):
    assert words in refusal(folder, keys)


def test_the_cards_dtype_is_used(folder):
    backend = backend_for(folder, ",dtype=bfloat16,device=cpu")
    assert first_answer(backend).output_tokens == 1
    assert str(backend.checkpoint.model.dtype) == "torch.bfloat16"


def test_a_folder_may_start_with_a_tilde(folder, monkeypatch):
    monkeypatch.setenv("HOME", str(folder.parent))
    assert first_answer(backend_for("~/checkpoint")).output_tokens == 1


def test_a_damaged_config_is_refused(folder):
    (folder / "config.json").write_text("{")
    assert "check its config.json" in refusal(folder)


def test_a_model_without_eyes_is_refused(folder):
    (folder / "config.json").write_text('{"model_type": "llama"}')
    assert "is a llama model" in refusal(folder)


def test_a_checkpoints_own_code_does_not_run_unless_the_card_trusts_it(folder, tmp_path):
    (folder / "custom.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    edit_config(folder, model_type="custom", auto_map={"AutoConfig": "custom.Config"})
    assert "set trust_remote_code" in refusal(folder)
    assert not (tmp_path / "ran").exists()


def test_tools_that_the_template_would_drop_are_refused(folder):
    template = folder / "chat_template.jinja"
    template.write_text(template.read_text().replace("if tools", "if false"))
    assert "no place for tools" in refusal(folder, ",tools=[{type: function}]")


def test_a_template_that_refuses_system_text_is_found_before_any_work(folder):
    template = folder / "chat_template.jinja"
    guard = "{% if messages[0].role == 'system' %}{{ raise_exception('no system') }}{% endif %}"
    template.write_text(guard + template.read_text())
    assert "(no system)" in refusal(folder, ",system=Click")


def test_a_prefill_that_paligemma_would_take_for_a_question_is_refused(tiny):
    assert "takes no prefill" in refusal(tiny("paligemma"), ",prefill=click")


def test_weights_that_would_be_filled_in_at_random_stop_the_run(folder):
    weights = safetensors.torch.load((folder / "model.safetensors").read_bytes())
    del weights["lm_head.weight"]
    safetensors.torch.save_file(weights, folder / "model.safetensors")
    error = first_answer(backend_for(folder))
    assert isinstance(error, FatalError)
    assert "lacks 1 of its weights, such as lm_head.weight" in str(error)


def test_cut_off_weights_stop_the_run(folder):
    (folder / "model.safetensors").write_bytes((folder / "model.safetensors").read_bytes()[:9000])
    error = first_answer(backend_for(folder))
    assert isinstance(error, FatalError)
    assert "cannot be loaded" in str(error)


def test_a_missing_extra_gives_the_install_command(folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert "pip install '.[local]'" in refusal(folder)


def test_no_heavy_library_loads_before_the_check():
    program = """
import sys
import hitbox.running.conditions.steer
from hitbox.models.cards.loading import load_card
load_card("smolvlm").create_backend(), load_card("ocr").create_backend()
print(sys.modules.keys() & {"torch", "transformers", "rapidocr", "onnxruntime", "numpy"})
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


def test_a_checkpoint_that_is_nowhere_is_bad_usage(tmp_path):
    dataset = write_dataset(tmp_path / "squares", screens=1)
    arguments = "--model=qwen25vl,model=ckpt/2000", f"--dataset={dataset}", "--report-dir=run"
    result = hitbox("run", *arguments, cwd=tmp_path, env={"HF_HUB_OFFLINE": "1"})
    assert result.code == 4
    assert "ckpt/2000 is no folder, and no model that can be fetched" in result.output
    assert not (tmp_path / "run" / "results.jsonl").exists()
