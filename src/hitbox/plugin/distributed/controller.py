"""The hooks of xdist's controller."""

from collections.abc import Sequence

import pytest
from execnet import Gateway, RemoteError, XSpec
from xdist.workermanage import WorkerController

from hitbox.plugin.distributed.gpus import assign_gpus
from hitbox.plugin.distributed.link import Answerer
from hitbox.plugin.distributed.scheduler import Post, Scheduler
from hitbox.plugin.selection import is_own_suite
from hitbox.running.keeper import Keeper
from hitbox.running.loop import BackgroundLoop
from hitbox.running.setup import Setup

# Without these, ssh waits for ever on a host that vanishes.
_KEEP_ALIVE = "-o ServerAliveInterval=5 -o ServerAliveCountMax=3"
_USE_OWN_SUITE = "from hitbox.cli.run import point_pytest_at_suite; point_pytest_at_suite()"


class Controller:
    def __init__(
        self,
        config: pytest.Config,
        setup: Setup,
        shared: bytes,
        keeper: Keeper,
        loop: BackgroundLoop,
    ) -> None:
        self._config = config
        self._setup = setup
        self._shared = shared
        self._keeper = keeper
        self._loop = loop
        self._workers = 0
        self._posts: dict[WorkerController, Post] = {}
        self._answerers: dict[WorkerController, Answerer] = {}
        self._session = config.pluginmanager.getplugin("dsession")
        # xdist has no hook for this, and crashes when it cannot reach a lost host again.
        self._restart, self._session._clone_node = self._session._clone_node, self._replace

    def pytest_xdist_setupnodes(self, specs: Sequence[XSpec]) -> None:
        self._workers = len(specs)
        if any(card.backend == "transformers" for card in self._setup.every_card.values()):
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

    def pytest_configure_node(self, node: WorkerController) -> None:
        calls, assignments = node.gateway.newchannel(), node.gateway.newchannel()
        self._answerers[node] = Answerer(calls, self._keeper, self._loop, node.gateway.id)
        self._posts[node] = Post(assignments)
        node.workerinput.update(
            hitbox_shared=self._shared, hitbox_keeper=calls, hitbox_assignments=assignments
        )

    def pytest_xdist_make_scheduler(self) -> Scheduler | None:
        if self._config.option.dist != "load" and not is_own_suite(self._config):
            return None  # another project's tests may depend on the grouping that it asked for
        served = [card.concurrency for card in self._setup.cards.values() if card.served]
        return Scheduler(self._posts, self._workers, max(served, default=1))

    def pytest_testnodedown(self, node: WorkerController) -> None:
        self._loop.run(self._answerers[node].hang_up())

    def _replace(self, lost: WorkerController) -> None:
        if lost.gateway.spec.popen:
            self._restart(lost)
        elif not self._posts:
            self._session.shouldstop = "every host was lost"
            self._loop.run(self._keeper.stop("every host was lost: bring one back."))
