"""The manual's commands work. A `console` block needs weights, a key or the reader's own files."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from support.command import environment, hitbox
from support.server import Server, sees_squares
from support.swatches import write_dataset

REPOSITORY = Path(__file__).parents[2]
GUIDES = [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/*.md"))]
PAGES = [*GUIDES, *sorted(REPOSITORY.glob("docs/reference/*.md"))]


def name_of(page):
    return page.relative_to(REPOSITORY).as_posix()


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def named_files(page):
    """A block whose first line is a comment with a file's name is that file."""
    names = ((re.match(r"# (\S+\.\w+)\n", text), text) for _, text in blocks(page))
    return {match[1]: text for match, text in names if match}


def shell(script, cwd, **variables):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return subprocess.run(
        ["bash", "-e", "-c", script],
        cwd=cwd,
        env=environment({"PATH": path, **variables}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


@pytest.mark.slow
@pytest.mark.parametrize("page", [p for p in PAGES if "sh" in dict(blocks(p))], ids=name_of)
def test_the_commands_of_a_page_run_in_an_empty_folder(page, tmp_path):
    for name, text in named_files(page).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    for script in (text for language, text in blocks(page) if language == "sh"):
        finished = shell(script, tmp_path)
        assert finished.returncode == 0, script + finished.stdout


def test_the_guides_stay_under_twenty_thousand_words():
    assert sum(len(page.read_text("utf-8").split()) for page in GUIDES) <= 20_000


def test_the_readme_links_to_every_page():
    readme = GUIDES[0].read_text("utf-8")
    assert [page for page in map(name_of, PAGES[1:]) if f"({page})" not in readme] == []


@pytest.mark.parametrize("page", [*PAGES, REPOSITORY / "CHANGELOG.md"], ids=name_of)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_github_workflows_pass_actionlint(tmp_path):
    if not shutil.which("actionlint"):
        pytest.skip("no actionlint on PATH")
    gate = tmp_path / "gate.yml"
    gate.write_text(named_files(REPOSITORY / "docs/ci.md")[".github/workflows/gate.yml"])
    subprocess.run(["actionlint", gate, REPOSITORY / ".github/workflows/test.yml"], check=True)


def test_the_workflows_pass_the_same_model_and_fail_a_worse_one(tmp_path):
    github, gitlab = map(yaml.safe_load, named_files(REPOSITORY / "docs/ci.md").values())
    (command,) = (
        s["run"] for s in github["jobs"]["gate"]["steps"] if "hitbox run" in s.get("run", "")
    )
    assert command == gitlab["gate"]["script"][1]
    write_dataset(tmp_path / "squares", screens=40, size=(160, 100), side=10)
    (tmp_path / "pytest.ini").write_text("[pytest]\naddopts = --dataset=squares\n")
    with Server() as server:
        (tmp_path / "card.yaml").write_text(f"backend: openai\nmodel: m\nbase_url: {server.url}\n")
        assert hitbox("run", "--model=card.yaml", "--report-dir=baseline", cwd=tmp_path).code == 0
        variables = {"MODEL_URL": server.url, "MODEL_KEY": "a-key-for-the-test"}
        assert shell(command, tmp_path, **variables).returncode == 0
        assert server.requests[-1].headers["authorization"] == "Bearer a-key-for-the-test"
        shutil.rmtree(tmp_path / "run")
        server.model = lambda request: "(1, 1)" if "red" in request.text else sees_squares(request)
        assert shell(command, tmp_path, **variables).returncode == 1
    assert "fail" in (tmp_path / "run/summary.md").read_text().lower()
