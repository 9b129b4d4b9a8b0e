import subprocess
import sys

import pytest

from support.command import environment, hitbox, rows
from support.results import outcomes

MODELS = """
from support.swatches import find_square

def click(image, text):
    return find_square(image, text)

def broken(image, text):
    raise SystemExit("no weights")
"""

TESTS = """
def test_the_dataset(item, answer):
    assert answer.outcome == "hit"

def test_one_screenshot(model):
    assert model.click("squares/0.png", "the red square") is not None
    assert model.click("squares/0.png", "the cyan square") is None

def test_a_failure_of_my_own_is_still_a_failure():
    assert 1 == 2
"""


def test_the_fixtures_work_in_another_project_with_a_function_for_a_model(
    tmp_path, squares, request
):
    (tmp_path / "conftest.py").write_text('pytest_plugins = ["hitbox.plugin"]\n')
    (tmp_path / "mine.py").write_text(MODELS)
    (tmp_path / "test_mine.py").write_text(TESTS)
    options = ["--model=backend=python,model=mine:click", "--dataset=squares", "--report-dir=run"]
    process = subprocess.run(
        [sys.executable, "-m", "pytest", *options],
        cwd=tmp_path,
        env=environment({"PYTHONPATH": str(request.config.rootpath)}),
        capture_output=True,
        text=True,
    )
    assert "1 failed, 25 passed" in process.stdout, process.stdout
    assert process.returncode == 1
    assert outcomes(tmp_path / "run") == {"hit": 24}


def test_a_function_that_raises_gives_errors_and_no_misses(tmp_path, squares, request):
    (tmp_path / "mine.py").write_text(MODELS)
    options = ["--model=backend=python,model=mine:broken", "--dataset=squares", "--report-dir=run"]
    env = {"PYTHONPATH": str(request.config.rootpath)}
    assert hitbox("run", *options, cwd=tmp_path, env=env).code == 1
    assert outcomes(tmp_path / "run") == {"error": 24}
    assert "no weights" in rows(tmp_path / "run")[0]["reason"]


def test_an_exit_status_that_the_project_chose_is_kept(tmp_path, squares, server):
    (tmp_path / "conftest.py").write_text('pytest_plugins = ["hitbox.plugin"]\n')
    (tmp_path / "test_mine.py").write_text(
        "import pytest\ndef test_a(answer): pass\ndef test_b(): pytest.exit('no', returncode=7)\n"
    )
    command = [sys.executable, "-m", "pytest", server.option(), "--dataset=squares"]
    assert subprocess.run(command, cwd=tmp_path, env=environment()).returncode == 7


def test_installing_hitbox_adds_no_option_to_other_projects(tmp_path):
    command = [sys.executable, "-m", "pytest", "--help"]
    shown = subprocess.run(command, cwd=tmp_path, env=environment(), capture_output=True, text=True)
    assert "--maxfail" in shown.stdout
    assert "--report-dir" not in shown.stdout


def project(tmp_path, tests, *options, conftest='pytest_plugins = ["hitbox.plugin"]\n'):
    (tmp_path / "conftest.py").write_text(conftest)
    (tmp_path / "test_mine.py").write_text(tests)
    command = [sys.executable, "-m", "pytest", *options]
    return subprocess.run(command, cwd=tmp_path, env=environment(), capture_output=True, text=True)


@pytest.mark.parametrize("fixture", ["", "answer"])
def test_a_test_that_kills_its_worker_fails(tmp_path, squares, server, fixture):
    tests = f"import os\ndef test_a(): pass\ndef test_b({fixture}): os._exit(1)\n"
    finished = project(tmp_path, tests, "-n1", server.option(), "--dataset=squares", "--limit=1")
    assert finished.returncode == 1
    assert "crashed while running 'test_mine.py::test_b" in finished.stdout


@pytest.mark.parametrize("workers", ["-n0", "-n1"])
def test_a_screenshot_that_is_overwritten_is_read_again(tmp_path, squares, server, workers):
    tests = """
import shutil
def test_again(model):
    first = model.click("squares/0.png", "the red square")
    shutil.copy("squares/1.png", "squares/0.png")
    second = model.click("squares/0.png", "the red square")
    assert first != second == model.click("squares/1.png", "the red square")
"""
    assert project(tmp_path, tests, server.option(), workers).returncode == 0


RIVAL = """
import pytest

def pytest_addoption(parser):
    parser.addoption("--base-url")
    parser.addoption("--limit")

@pytest.fixture
def base_url(request):
    return request.config.getoption("base_url")
"""


class TestAnotherPluginWithTheSameOption:
    @pytest.fixture(autouse=True)
    def installed(self, tmp_path, squares, monkeypatch):
        info = tmp_path / "site/rival-1.0.dist-info"
        info.mkdir(parents=True)
        (info / "METADATA").write_text("Metadata-Version: 2.1\nName: rival\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text("[pytest11]\nrival = rival\n")
        (tmp_path / "site/rival.py").write_text(RIVAL)
        (tmp_path / "pytest.ini").write_text("[pytest]\naddopts = --dataset=squares\n")
        monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))

    def test_in_hitboxs_own_suite_it_is_hitboxs(self, tmp_path, server):
        options = ("--model=backend=openai,model=m", "--base-url", server.url, "--limit=2")
        assert hitbox("run", *options, cwd=tmp_path).code == 0
        assert len(server.requests) == 8

    @pytest.mark.parametrize("loaded_by", ["conftest", "-p"])
    def test_in_a_project_each_plugin_gets_its_own(self, tmp_path, server, loaded_by):
        tests = "def test_a(answer, base_url): assert base_url == 'http://127.0.0.1:9/app'"
        options = [server.option(), "--base-url=http://127.0.0.1:9/app", "--limit=x"]
        how = {"conftest": ""} if loaded_by == "-p" else {}
        options += ["--hitbox-limit=1", *(["-p", "hitbox.plugin"] if how else [])]
        finished = project(tmp_path, tests, *options, **how)
        assert finished.returncode == 0, finished.stdout + finished.stderr
        assert "hitbox's is --hitbox-limit" in finished.stdout
        assert len(server.requests) == 4

    def test_a_card_with_no_server_takes_the_shared_address(self, tmp_path, server):
        options = ("--model=backend=openai,model=m", f"--base-url={server.url}")
        assert project(tmp_path, "def test_a(answer): pass", *options).returncode == 0
        assert len(server.requests) == 24


def test_an_error_in_collection_costs_no_request(tmp_path, squares, server):
    (tmp_path / "test_broken.py").write_text("import no_such_module")
    finished = project(tmp_path, "def test_a(answer): pass", server.option(), "--dataset=squares")
    assert (finished.returncode, server.requests) == (2, [])
