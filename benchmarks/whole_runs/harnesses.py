"""The command that makes each harness do the same work, with its quickest settings."""

import subprocess
import sys
from pathlib import Path

HITBOX = Path(sys.executable).with_name("hitbox")
TASKS = Path(__file__).with_name("peers")
IN_FLIGHT = 32


def installed(folder, *requirements):
    """The bin folder of a peer's own environment."""
    if not (folder / "ready").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin/pip", "install", "--quiet", *requirements], check=True)
        (folder / "ready").touch()
    return folder / "bin"


def hitbox(server, dataset, *keys):
    card = ["backend=openai", "model=m", f"base_url={server}/v1", f"concurrency={IN_FLIGHT}", *keys]
    return [HITBOX, "run", f"--model={','.join(card)}", f"--dataset={dataset}"]


def inspect_ai(peers, server, dataset):
    program = installed(peers / "inspect", "inspect-ai==0.3.299", "openai", "pillow") / "inspect"
    options = (
        f"--model openai-api/mock/m --max-connections {IN_FLIGHT} --display none --no-log-images "
        "--no-log-realtime --no-log-model-api --no-score-display --log-buffer 1000 "
        "--ctl-server false"
    )
    command = [program, "eval", "inspect_task.py", "-T", f"folder={dataset}", *options.split()]
    return command, {"MOCK_BASE_URL": f"{server}/v1", "MOCK_API_KEY": "none"}


def lmms_eval(peers, server, dataset):
    python = installed(peers / "lmms", "lmms-eval==0.7.3", "filelock==3.20.4") / "python"
    model = f"model_version=m,base_url={server}/v1,api_key=none,num_concurrent={IN_FLIGHT}"
    options = f"-m lmms_eval --model openai --model_args {model} --tasks grounding --include_path ."
    return [python, *options.split()], {"ITEMS_FOLDER": str(dataset), "HF_HUB_OFFLINE": "1"}
