"""Hands tests out in chunks that end at a screenshot's last question."""

from collections import deque
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import pytest
from execnet import Channel

from hitbox.plugin.private import Worker

LARGEST_CHUNK = 256


@dataclass
class Workload:
    assignments: Channel  # it sends each test's screenshot, and hears which tests will come
    pending: dict[int, None] = field(default_factory=dict)  # in the order that they run


class Scheduler:
    """xdist's `Scheduling`. A worker hears of each chunk at once, and asks ahead only within it."""

    def __init__(
        self,
        workloads: dict[Worker, Workload],
        workers: int,
        in_flight: int,
        largest_chunk: int,
        retry_crashed: bool,
    ) -> None:
        self._largest_chunk = max(largest_chunk, in_flight // workers)
        self._retry_crashed = retry_crashed
        self.nodes: list[Worker] = []
        self._workloads = workloads
        self._workers = workers
        self._in_flight = in_flight
        self._ready: list[Worker] = []
        self._collection: Sequence[str] | None = None
        self._screens: Sequence[Hashable] = ()
        self._queue: deque[int] = deque()

    @property
    def collection_is_completed(self) -> bool:
        return self._collection is not None and len(self._ready) == len(self._workloads)

    @property
    def tests_finished(self) -> bool:
        # A worker holds its last test back until it is told that no other follows.
        busy = any(len(workload.pending) > 1 for workload in self._workloads.values())
        return self.collection_is_completed and not self._queue and not busy

    @property
    def has_pending(self) -> bool:
        return any(workload.pending for workload in self._workloads.values())

    def add_node(self, node: Worker) -> None:
        self.nodes.append(node)

    def add_node_collection(
        self, node: Worker, collection: Sequence[str], group_names: object = None
    ) -> None:
        screens = self._workloads[node].assignments.receive()
        if self._collection is None:
            self._collection, self._screens = collection, screens
            self._queue.extend(range(len(collection)))
        if collection != self._collection:
            raise pytest.UsageError(
                f"worker {node.gateway.id} collected other tests than the first: install the same "
                "hitbox on every host, and there use --resume in place of --lf."
            )
        self._ready.append(node)

    def schedule(self) -> None:
        for _ in range(2):  # a chunk each, before anyone gets a second
            for node in self._ready:
                self._top_up(node)

    def mark_test_complete(self, node: Worker, index: int, duration: float = 0) -> None:
        self._workloads[node].pending.pop(index)
        self._top_up(node)

    def remove_node(self, node: Worker) -> str | None:
        """Gives its tests to the others, and returns the one that xdist is to report as crashed.

        hitbox's own tests are tried again instead: a row that stays missing fails the run.
        """
        pending = list(self._workloads.pop(node).pending)
        crashed = pending.pop(0) if pending and not self._retry_crashed else None
        self._queue.extendleft(reversed(pending))
        self.nodes = [other for other in self.nodes if other is not node]
        self._ready = [other for other in self._ready if other is not node]
        self.schedule()
        return self._collection[crashed] if self._collection and crashed is not None else None

    def _top_up(self, node: Worker) -> None:
        # Chunks shrink as the run nears its end, so that the workers finish together.
        share = max(len(self._queue) // 4, self._in_flight) // self._workers
        size = min(max(share, 1), self._largest_chunk)
        workload = self._workloads[node]
        if not self._queue or node.shutting_down or len(workload.pending) > size:
            return
        chunk = [self._queue.popleft()]
        while self._queue and (len(chunk) < size or self._same_screen(chunk[-1], self._queue[0])):
            chunk.append(self._queue.popleft())
        workload.pending.update(dict.fromkeys(chunk))
        with suppress(OSError):  # xdist is about to report this worker as lost
            workload.assignments.send(chunk)
            node.send_runtest_some(chunk)

    def _same_screen(self, one: int, other: int) -> bool:
        return self._screens[one] is not None and self._screens[one] == self._screens[other]
