"""The one writer of a run folder. Under xdist it lives in the controller, and workers call it."""

import asyncio
import contextlib
import importlib
import threading
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from hitbox.core.errors import UsageError
from hitbox.core.files import write_json
from hitbox.core.images import read_image
from hitbox.running.ledger import Call, Ledger
from hitbox.running.opening import check_gate, open_run
from hitbox.running.options import Options
from hitbox.running.plan import planned_cases, share_of
from hitbox.running.setup import Case, Setup
from hitbox.running.vectors import Vectors, steering_vectors
from hitbox.runs.folder import CALLS, INFO, RESULTS, in_plan_order, read_log, save_run
from hitbox.runs.log import Log
from hitbox.runs.row import Row
from hitbox.runs.run import Part, Run

if TYPE_CHECKING:
    from hitbox.analysis.summary import Summary


class Keeper(Ledger):
    def __init__(self, setup: Setup, options: Options) -> None:
        served = {name: card.concurrency for name, card in setup.every_card.items() if card.served}
        super().__init__(served, options.max_cost)
        self.run: Run | None = None
        self.share_answered = False  # set by `finish`: all that this run, or shard, owes is there
        self._setup = setup
        self._options = options
        self._share: list[Case] = []
        self._vectors: Vectors = {}
        self._open = contextlib.ExitStack()
        self._chores = threading.Thread(target=self._keep_screenshots, daemon=True)
        self._hurry = threading.Event()

    async def begin(self, plan: tuple[Part, ...]) -> Vectors:
        """Store the plan before the first request. Every worker calls it, and the first counts."""
        if self.run is None:
            try:
                self._begin(plan)
            except OSError as error:
                raise UsageError(self._cannot_write(error)) from None
        return self._vectors

    def rehearse(self, plan: tuple[Part, ...]) -> None:
        """Refuse the floors and baseline that `begin` would, and write nothing."""
        check_gate(self._setup, self._options, plan)

    async def add_row(self, row: Row) -> None:
        if self.run:
            self.run.rows.append(row)
            self._append(self._results, row)

    async def read(self, path: Path) -> bytes:
        """A screenshot's bytes, for workers too: another host needs no copy of the dataset."""
        return await asyncio.to_thread(read_image, path)

    def prepare_reports(self) -> None:
        """Slow work for the reports, best done while replies are awaited."""
        if self.run and self._chores.ident is None:
            # Not on the new thread: a test that looks for numpy could find it half imported.
            importlib.import_module("hitbox.reports")
            self._chores.start()

    async def finish(self, *, interrupted: bool) -> "Summary":
        """Write the reports. It holds up the loop, so that no late row slips in."""
        assert self.run
        latest = {row.key: row.outcome for row in self.run.rows}
        self.share_answered = all(latest.get(case.key, "error") != "error" for case in self._share)
        if interrupted:
            self._hurry.set()
        self.prepare_reports()
        self._chores.join()
        self._results.close()
        from hitbox.reports import publish

        stopped = None if self.share_answered else self.stopped
        info = msgspec.structs.replace(self.run.info, stopped=stopped)
        self.run = replace(self.run, info=info, rows=in_plan_order(info, self.run.rows))
        summary = publish(self.run)
        if self.share_answered:
            write_json(self.run.folder / INFO, msgspec.structs.replace(info, resumable=False))
        return summary

    def close(self) -> None:
        self._open.close()

    def _begin(self, plan: tuple[Part, ...]) -> None:
        cases = planned_cases(self._setup, plan)
        run = open_run(self._setup, self._options, plan, self._open)
        self._vectors = steering_vectors(self._setup, cases, self._options.steer_from, run.folder)
        save_run(run)
        self._results = self._open.enter_context(contextlib.closing(Log(run.folder / RESULTS)))
        self._calls = self._open.enter_context(contextlib.closing(Log(run.folder / CALLS)))
        self.recall(read_log(run.folder / CALLS, Call))
        self._share = share_of(cases, self._options.shard)
        self.on_call = lambda call: self._append(self._calls, call)
        self.run = run

    def _append(self, log: Log, record: object) -> None:
        try:
            log.append(record)
        except OSError as error:
            self.halt(self._cannot_write(error))

    @staticmethod
    def _cannot_write(error: OSError) -> str:
        return f"the run folder cannot be written ({error.strerror}): make room for it."

    def _keep_screenshots(self) -> None:
        assert self.run
        from hitbox.runs.screenshots import keep_screenshots

        datasets = self._setup.datasets
        files = {c.screen: datasets[c.dataset].root / c.item.screenshot for c in self._share}
        with contextlib.suppress(OSError):  # on a full disk, the replies matter more
            keep_screenshots(self.run.folder, files, stop=self._hurry)
