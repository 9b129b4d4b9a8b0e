"""Under xdist, these hooks connect each worker to the session, and give it a GPU."""

import itertools
import os
import shutil
import subprocess
from collections.abc import Sequence

import pytest
from execnet import Gateway, RemoteError, XSpec

from hitbox.plugin import private
from hitbox.plugin.distributed.link import Answerer
from hitbox.plugin.distributed.scheduler import LARGEST_CHUNK, Scheduler, Workload
from hitbox.plugin.options import is_own_suite
from hitbox.plugin.private import Worker
from hitbox.running.session import Session

# Without these, ssh waits for ever on a host that vanishes.
_KEEP_ALIVE = "-o ServerAliveInterval=5 -o ServerAliveCountMax=3"
_USE_OWN_SUITE = "from hitbox.cli.run import point_pytest_at_suite; point_pytest_at_suite()"


class Distributor:
    def __init__(self, config: pytest.Config, session: Session, shared: bytes) -> None:
        self._config = config
        self._session = session
        self._shared = shared
        self._count = 0
        self._workloads: dict[Worker, Workload] = {}
        private.replace_only_local_workers(config, self._why_stop)

    def pytest_xdist_setupnodes(self, specs: Sequence[XSpec]) -> None:
        self._count = len(specs)
        if any(card.uses_gpus for card in self._session.setup.every_card.values()):
            assign_gpus([spec for spec in specs if spec.popen])
        for spec in specs:
            if spec.ssh:
                spec.ssh = f"{_KEEP_ALIVE} {spec.ssh}"

    def pytest_xdist_newgateway(self, gateway: Gateway) -> None:
        if gateway.spec.popen or not is_own_suite(self._config):
            return
        try:
            gateway.remote_exec(_USE_OWN_SUITE).waitclose()
        except RemoteError:
            raise pytest.UsageError(
                f"{gateway.spec} has no hitbox: install it there, and name its Python with "
                "//python=PATH."
            ) from None

    def pytest_configure_node(self, node: Worker) -> None:
        calls, assignments = node.gateway.newchannel(), node.gateway.newchannel()
        Answerer(calls, self._session, node.gateway.id)
        self._workloads[node] = Workload(assignments)
        node.workerinput.update(
            hitbox_shared=self._shared, hitbox_calls=calls, hitbox_assignments=assignments
        )

    def pytest_xdist_make_scheduler(self) -> Scheduler | None:
        own = is_own_suite(self._config)
        if self._config.option.dist != "load" and not own:
            return None  # another project's tests may depend on the grouping that it asked for
        served = [card.concurrency for card in self._session.setup.cards.values() if card.served]
        # Answers count towards stopping early only in order, so no worker may run far ahead.
        largest = 1 if self._session.setup.shuffled else LARGEST_CHUNK
        return Scheduler(
            self._workloads, self._count, max(served, default=1), largest, retry_crashed=own
        )

    def _why_stop(self) -> str | None:
        if self._workloads:
            return None
        self._session.loop.run(self._session.stop("every host was lost: bring one back."))
        return "every host was lost"


_VISIBLE = "CUDA_VISIBLE_DEVICES"


def visible_gpus() -> list[str]:
    """Finds them without torch, which takes seconds to import."""
    if _VISIBLE in os.environ:
        named = [name.strip() for name in os.environ[_VISIBLE].split(",")]
        return list(itertools.takewhile(lambda name: name not in ("", "-1"), named))
    if not shutil.which("nvidia-smi"):
        return []
    query = ["nvidia-smi", "--query-gpu=uuid", "--format=csv,noheader"]
    result = subprocess.run(query, capture_output=True, text=True, check=False)
    return result.stdout.split() if result.returncode == 0 else []


def assign_gpus(workers: Sequence[XSpec]) -> None:
    """Gives each worker one. A lone worker keeps them all, for a model too large for one."""
    if len(workers) > 1:
        for worker, gpu in zip(workers, itertools.cycle(visible_gpus()), strict=False):
            worker.env.setdefault(_VISIBLE, gpu)
