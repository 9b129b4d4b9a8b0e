"""The examples of docs/reference/python.md, installed as a package with a reader beside them."""

import json
import re
from pathlib import Path

import pytest

from support.command import hitbox, rows
from support.results import summary

DOCS = (Path(__file__).parents[2] / "docs/reference/python.md").read_text("utf-8")
MORE = """
import asyncio, builtins, os, time

import msgspec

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


class FaultyCard(Card, frozen=True):
    def secrets(self):
        return ["hush-hush"]

    def create_backend(self):
        return Faulty(self)


class Faulty(Backend):
    async def reply(self, picture, prompt):
        raise getattr(builtins, self.card.model, asyncio.CancelledError)("key hush-hush")


class Both(Condition, frozen=True):
    async def answer(self, trial):
        slow = trial.screen.painted("slow", lambda i: time.sleep(0.2) or ImageOps.flip(i))
        return (await asyncio.gather(trial.ground(slow), trial.ground(trial.screen)))[1]


class Moody(Condition, frozen=True):
    def prepare(self, trial):
        trial.instruction += "!"

    async def answer(self, trial):
        looks = [await trial.ground(trial.screen.cropped((0, 0, side, 200))) for side in (320, 9)]
        return looks[not trial.instruction.endswith("!")]


class Regrid(Condition, frozen=True):
    def prepare(self, trial):
        trial.card = msgspec.structs.replace(trial.card, space="unit")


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
faulty = my_plugin:FaultyCard
broken = no_such_module:Card
[hitbox.conditions]
grey = my_plugin:Grey
mirror = my_plugin:Mirror
both = my_plugin:Both
moody = my_plugin:Moody
regrid = my_plugin:Regrid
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
    sections = DOCS[DOCS.index("### A backend") : DOCS.index("### A dataset reader")]
    examples = re.findall(r"```python\n(.*?)```", sections, re.DOTALL)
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


@pytest.mark.parametrize("error", ["ConnectionError", "SystemExit", "CancelledError"])
def test_whatever_a_backend_raises_is_an_error_without_its_secrets(command, tmp_path, error):
    options = ("--dataset=squares", "--limit=1", "--report-dir=run", "--junitxml=run/junit.xml")
    finished = command("run", f"--model=backend=faulty,model={error}", *options)
    assert (finished.code, {row["outcome"] for row in rows(tmp_path / "run")}) == (1, {"error"})
    written = [path.read_text("utf-8") for path in (tmp_path / "run").glob("*.*")]
    assert "hush" not in "".join([finished.output, *written])


def test_a_rescored_condition_keeps_its_score_or_loses_it_visibly(command, tmp_path):
    options = ("--dataset=squares", "--limit=1", "--condition=both,moody,regrid")
    command("run", "--model=backend=sighted,model=m,space=thousand", *options, "--report-dir=run")
    assert accuracies(tmp_path / "run") == {"plain": 1, "both": 1, "moody": 1, "regrid": None}
    command("rescore", "run", "--report-dir=again")
    assert accuracies(tmp_path / "again") == {"plain": 1, "both": 1, "moody": None, "regrid": None}
