import time

from support.command import hitbox, rows
from support.results import figures, junit_cases, outcomes, summary, timeless_rows, times_sent
from support.server import Response, sees_squares
from support.swatches import write_dataset

CRASHES_ONCE = """
import os, pathlib

def click(image, text):
    if "blue" in text and not pathlib.Path("crashed").exists():
        pathlib.Path("crashed").touch()
        os._exit(1)
    return (1, 1)

def always_crashes(image, text):
    os._exit(1)
"""


def test_two_workers_give_the_serial_result_and_send_nothing_twice(run, server, tmp_path):
    assert run("--controls", "--junitxml=serial.xml", folder="serial").code == 0
    serial_requests = times_sent(server)
    server.requests.clear()
    assert run("--controls", "--junitxml=parallel.xml", "-n", "2", folder="parallel").code == 0
    assert times_sent(server) == serial_requests
    assert max(serial_requests.values()) == 1
    assert timeless_rows(tmp_path / "parallel") == timeless_rows(tmp_path / "serial")
    assert figures(summary(tmp_path / "parallel")) == figures(summary(tmp_path / "serial"))
    assert junit_cases(tmp_path / "parallel.xml") == junit_cases(tmp_path / "serial.xml")


def test_concurrency_is_one_limit_for_the_whole_run(run, server):
    server.model = lambda request: time.sleep(0.2) or sees_squares(request)
    assert run("-n2", "--dist=worksteal", concurrency=3).code == 0
    assert server.most_in_flight == 3


def test_a_worker_that_stops_early_leaves_its_places_to_the_others(tmp_path, server):
    write_dataset(tmp_path / "many", screens=40, size=(160, 100), side=10)
    failing = (tmp_path / "many/0.png").read_bytes()

    def model(request):
        time.sleep(0.05)
        return Response(400) if request.image_bytes == failing else sees_squares(request)

    server.model = model
    options = (server.option(concurrency=2), "--dataset=many", "-n2", "-x", "--report-dir=run")
    assert hitbox("run", *options, cwd=tmp_path).code == 1
    assert outcomes(tmp_path / "run")["error"] >= 1


def test_a_dead_worker_is_replaced(tmp_path, squares):
    (tmp_path / "fragile.py").write_text(CRASHES_ONCE)
    options = ("--model=backend=python,model=fragile:click", "--dataset=squares", "-n2")
    finished = hitbox("run", *options, "--report-dir=run", cwd=tmp_path)
    assert "replacing crashed worker" in finished.output
    assert finished.code == 0, finished.output
    assert outcomes(tmp_path / "run") == {"miss": 24}


def test_workers_that_keep_dying_end_the_run_incomplete(tmp_path, squares):
    (tmp_path / "fragile.py").write_text(CRASHES_ONCE)
    options = ("--model=backend=python,model=fragile:always_crashes", "--dataset=squares", "-n1")
    finished = hitbox("run", *options, "--max-worker-restart=1", "--report-dir=run", cwd=tmp_path)
    assert finished.code == 1
    assert rows(tmp_path / "run") == []


def test_auto_gives_a_local_model_one_worker_for_each_gpu(tmp_path):
    # No GPU is needed to see which one each worker is given, nor any weights for one small test.
    (tmp_path / "spy.py").write_text(
        "import os, pathlib\n"
        "def pytest_sessionstart():\n"
        "    if worker := os.environ.get('PYTEST_XDIST_WORKER'):\n"
        "        pathlib.Path(worker).write_text(os.environ['CUDA_VISIBLE_DEVICES'])\n"
    )
    options = ("--model=qwen25vl", "-k", "parsing", "-n", "auto", "-p", "spy")
    finished = hitbox("run", *options, cwd=tmp_path, env={"CUDA_VISIBLE_DEVICES": "4,7,5"})
    assert finished.code == 0, finished.output
    assert [path.read_text() for path in sorted(tmp_path.glob("gw*"))] == ["4", "7", "5"]
