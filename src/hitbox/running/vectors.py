"""Steering vectors are fitted once, before scoring, and kept with the run."""

from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from hitbox.core.files import read_bytes, write_atomically
from hitbox.running.setup import Case, Setup
from hitbox.runs.folder import STEERING, load_run

Vectors = dict[tuple[str, str], bytes]  # by model and condition


def steering_vectors(setup: Setup, cases: list[Case], source: Path | None, folder: Path) -> Vectors:
    steered = [case for case in cases if setup.conditions[case.condition].needs_hidden_states]
    if not steered or source is None:
        return {}
    from hitbox.running.conditions.steer import Steer
    from hitbox.running.steering import fit_vectors

    scored = [
        replace(dataset, items=list({case.item: None for case in steered if case.dataset == name}))
        for name, dataset in setup.datasets.items()
    ]
    vectors = {}
    for model, name in dict.fromkeys((case.model, case.condition) for case in steered):
        path = folder / STEERING / quote(f"{model}.{name}.safetensors", safe="=")
        if not path.exists():
            condition = setup.conditions[name]
            assert isinstance(condition, Steer)
            fitted = fit_vectors(setup.cards[model], condition, load_run(source), scored)
            path.parent.mkdir(exist_ok=True)
            write_atomically(path, fitted)
        vectors[model, name] = read_bytes(path)
    return vectors
