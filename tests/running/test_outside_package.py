"""The examples of docs/extending.md, installed as a package with a reader beside them."""

import json
import re
from pathlib import Path

import pytest

from support.command import hitbox, rows
from support.results import summary

DOCS = Path(__file__).parents[2] / "docs"
MORE = """
import os

from hitbox.core.errors import FatalError
from hitbox.datasets.item import Item
from hitbox.datasets.reading import NO_SIZE, Draft, Reader, ReaderOutput
from support.swatches import find_square


class SightedCard(Card, frozen=True, kw_only=True):
    grid: int = 1000

    def create_backend(self):
        return Sighted(self)


class Sighted(Backend):
    async def reply(self, picture, prompt):
        if "yellow" in prompt.text and os.environ.get("NO_QUOTA"):
            raise FatalError("the quota is spent.")
        with open("asked", "a") as log:
            log.write("x")
        left, top, right, bottom = find_square(picture.open(), prompt.text) or (0, 0, 0, 0)
        x, y = (left + right) / 2 / picture.size[0], (top + bottom) / 2 / picture.size[1]
        return Reply(text=f"({x * self.card.grid:.1f}, {y * self.card.grid:.1f})")


def read(given):
    items = [
        Item(id=id, screenshot=shot, size=NO_SIZE, instruction=say, target=tuple(at))
        for id, shot, say, at, *_ in (record.fields.values() for record in given.records)
    ]
    return ReaderOutput([Draft("a tap", item) for item in items], root=given.folder)


READER = Reader(read, keys=("shot", "say", "at"))
"""
ENTRY_POINTS = """
[hitbox.backends]
fixed = my_plugin:FixedCard
sighted = my_plugin:SightedCard
openai = my_plugin:FixedCard
broken = no_such_module:Card
[hitbox.conditions]
grey = my_plugin:Grey
mirror = my_plugin:Mirror
odd = my_plugin:FixedCard
[hitbox.readers]
taps = my_plugin:READER
"""


@pytest.fixture
def command(tmp_path, squares, request):
    info = tmp_path / "site/my_plugin-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: my-plugin\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(ENTRY_POINTS)
    examples = re.findall(r"```python\n(.*?)```", (DOCS / "extending.md").read_text(), re.DOTALL)
    (tmp_path / "site/my_plugin.py").write_text("\n".join([*examples, MORE]))
    names = {"screenshot": "shot", "instruction": "say", "target": "at"}
    items = map(json.loads, (squares / "items.jsonl").read_text().splitlines())
    taps = [{names.get(key, key): value for key, value in item.items()} for item in items]
    (squares / "items.jsonl").unlink()
    (squares / "taps.json").write_text(json.dumps(taps))
    path = f"{tmp_path / 'site'}:{request.config.rootpath}"
    return lambda *words, **env: hitbox(*words, cwd=tmp_path, env={"PYTHONPATH": path, **env})


def accuracies(folder):
    return {each["condition"]: each["score"]["accuracy"] for each in summary(folder)["results"]}


@pytest.mark.parametrize("workers", ["-n0", "-n2"])
def test_it_runs_resumes_and_rescores(command, tmp_path, workers):
    run = (
        "run",
        "--dataset=squares",
        "--condition=mirror,grey+mirror",
        "--report-dir=run",
        workers,
    )
    model = "--model=backend=sighted,model=m,grid=100"
    stopped = command(*run, model, NO_QUOTA="1")
    assert (stopped.code, "the quota is spent" in stopped.output) == (1, True)
    assert "changed in grid" in command(*run, f"{model}0", "--resume").output
    resumed = command(*run, model, "--resume")
    assert (resumed.code, "space: percent" in resumed.output) == (1, True)
    assert len(rows(tmp_path / "run")) == 72
    assert set(accuracies(tmp_path / "run").values()) == {None}
    asked = (tmp_path / "asked").read_text()
    assert len(asked) == 72 or workers == "-n2"  # there, a reply can be lost as the run stops

    assert command("rescore", "run", "--space=percent", "--report-dir=fixed").code == 0
    assert accuracies(tmp_path / "fixed") == {"plain": 1, "mirror": 1, "grey+mirror": 0}
    assert (tmp_path / "asked").read_text() == asked

    without_the_package = hitbox("report", "fixed", cwd=tmp_path)
    assert "grey+mirror (no colour)" in without_the_package.output
    refused = hitbox("rescore", "fixed", "--report-dir=again", cwd=tmp_path)
    assert (refused.code, "unknown condition" in refused.output) == (2, True)


def test_its_keys_are_checked_and_its_faults_are_named(command, tmp_path, server):
    def run(*options):
        return command("run", "--dataset=squares", "--limit=1", *options)

    assert run("--model=backend=fixed,model=m,x=40", "--report-dir=run").code == 0
    assert rows(tmp_path / "run")[0]["point"] == [40, 100]
    assert "did you mean 'grid'" in run("--model=backend=sighted,model=m,grd=4").output
    assert "no_such_module" in run("--model=backend=broken,model=m").output
    assert "it is not a Condition" in run("--condition=odd").output
    assert run(server.option()).code == 0
    assert len(server.requests) == 4
