"""A session has a run's whole life. pytest, the commands and the Python API all drive one."""

import asyncio
import contextlib
import importlib
import threading
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from hitbox.core.errors import FatalError, UsageError
from hitbox.core.images import read_image
from hitbox.models.backends.base import Reply
from hitbox.running.controller import ENDED_EARLY, INTERRUPTED, Failure, Vectors
from hitbox.running.ledger import Ledger
from hitbox.running.loop import BackgroundLoop, hold_interrupt
from hitbox.running.opening import fit_vectors, new_run, open_folder, spent_on
from hitbox.running.options import Options
from hitbox.running.runner import Runner
from hitbox.running.setup import Case, prepare, share_of
from hitbox.runs.folder import CALLS, RESULTS, Log, in_plan_order, save_run
from hitbox.runs.row import Call, Row
from hitbox.runs.run import EarlyFailure, Plan, Run, served_names
from hitbox.runs.screenshots import is_over_budget, keep_screenshots

if TYPE_CHECKING:
    from hitbox.analysis.gate.early import Bets
    from hitbox.analysis.summary import Summary


class Session:
    """A session is the `Controller` of its runner and of any workers. Close it to free the folder.

    The coroutines run on `loop`. The other methods are for the thread that drives the session.
    """

    def __init__(self, options: Options, say: Callable[[str], None]) -> None:
        """Loads and checks the cards and datasets. `say` gets notices, on any thread."""
        self.options = options
        self.setup = prepare(options)
        self.ledger = Ledger(self.setup.every_card.values(), options.max_cost, say, self._log)
        self.run: Run | None = None  # from `begin` on
        self.interrupted = False
        self.loop = BackgroundLoop()
        self.runner = Runner(self.setup, self, self.loop, "session")
        self._say = say
        self._share: list[Case] = []
        self._rows: list[Row] = []
        self._bets: dict[tuple[str, str, str], Bets] = {}
        self._failed_early: EarlyFailure | None = None
        self._vectors: Vectors = {}
        self._logs: dict[str, Log] = {}
        self._held = ExitStack()
        self._chores = threading.Thread(target=self._keep_screenshots, daemon=True)
        self._cut_short = threading.Event()

    def run_all(
        self, cases: list[Case], progress: Callable[[list[Case]], Iterable[Case]] = iter
    ) -> "Summary":
        """Takes these cases from the plan to the summary, and then passes on any Ctrl-C."""
        try:
            self.runner.start(self.setup.plan_for(cases))
            self.runner.look_ahead(self._share)
            for case in progress(self._share):
                self.runner.row(case)
                self.prepare_reports()
        except FatalError:
            pass  # the summary says why the run stopped
        except KeyboardInterrupt:
            self.interrupted = True
        finally:
            summary = self.finish()
        if self.interrupted or summary is None:
            raise KeyboardInterrupt
        return summary

    def prepare_reports(self) -> None:
        """Starts the slow work for the reports, which is best done while replies are awaited."""
        if self.run and self._chores.ident is None:
            # Not on the new thread: a test that looks for numpy could find it half imported.
            with hold_interrupt():
                importlib.import_module("hitbox.reports.folders")
                self._chores.start()

    def finish(self) -> "Summary | None":
        """Waits for the replies in flight, and then judges the run, if one was begun."""
        with hold_interrupt(self._cut_short):
            if self.interrupted:
                self.loop.run(self.stop(INTERRUPTED))
            self.runner.close(ENDED_EARLY, self._cut_short)
            self.loop.run_unless(self._cut_short, self.ledger.drain())
            self.loop.run(self._seal())
            if self.run is None:
                return None
            if self.interrupted:
                self._cut_short.set()
            self.prepare_reports()
            self._chores.join()
            summary, self.run = publish(self.run)
            return summary

    def close(self) -> None:
        self.loop.close()
        self._held.close()

    async def begin(self, plan: Plan) -> Vectors:
        try:
            if self.run is None:
                self._begin(plan)
        except OSError as error:
            raise UsageError(_cannot_write(error)) from None
        return self._vectors

    async def read(self, path: Path) -> bytes:
        return await asyncio.to_thread(read_image, path)

    async def claim(self, request: str, model: str, owner: str) -> Reply | None:
        return await self.ledger.claim(request, model, owner)

    async def admit(self, request: str, most_it_costs: float) -> None:
        await self.ledger.admit(request, most_it_costs)

    async def retry(self, request: str, failure: Failure, seconds: float) -> None:
        await self.ledger.retry(request, failure, seconds)

    async def settle(self, request: str, reply: Reply | None, failure: Failure | None) -> None:
        self.ledger.settle(request, reply, failure)

    async def stop(self, reason: str) -> None:
        self.ledger.halt(reason)

    async def add_row(self, row: Row) -> None:
        self._rows.append(row)
        self._append(RESULTS, row)
        bets = self._bets.get(row.key[:3])
        if bets and not self.ledger.stopped and bets.shows_failure(row):
            counts = (bets.items, bets.lost, bets.gained)
            self._failed_early = EarlyFailure(row.model, row.dataset, *counts)
            self.ledger.halt("the gate is already shown to fail.")

    def _begin(self, plan: Plan) -> None:
        cases = self.setup.cases_in(plan)
        run = new_run(self.setup, self.options, plan)
        if not self.options.in_memory:
            run = open_folder(run, self.setup, self.options, self._held)
        self._vectors = fit_vectors(self.setup, cases, self.options.steer_from, run.folder)
        if run.folder:
            save_run(run, run.folder)
            for name in (RESULTS, CALLS):
                self._logs[name] = Log(run.folder / name)
                self._held.callback(self._logs[name].close)
        spent = spent_on(run.calls, self.setup) if self.options.max_cost is not None else 0.0
        self.ledger.recall(run.calls, spent)
        self._share = share_of(cases, self.options.shard)
        self._failed_early = run.info.failed_early  # a run that is resumed from there is finished
        if self.options.stop_early and run.baseline and not self._failed_early:
            from hitbox.analysis.gate.early import place_bets

            self._bets = place_bets(run, ((case.key, case.item.screenshot) for case in cases))
        self.run = run
        self.loop.start(self.ledger.watch())

    def _log(self, call: Call) -> None:
        if self.run:
            self.run.calls.append(call)
        self._append(CALLS, call)

    def _append(self, name: str, record: Row | Call) -> None:
        try:
            if name in self._logs:
                self._logs[name].append(record)
        except OSError as error:
            self.ledger.halt(_cannot_write(error))

    async def _seal(self) -> None:
        """Takes the rows as they stand. It runs on the loop, so that no late one slips in."""
        if self.run is None:
            return
        for log in self._logs.values():
            log.close()
        earlier = {row.key: row.added for row in self.run.rows if row.added}
        rows = [
            msgspec.structs.replace(row, added=earlier[row.key]) if row.key in earlier else row
            for row in in_plan_order(self.run.info, [*self.run.rows, *self._rows])
        ]
        answered = {row.key for row in rows if row.outcome != "error"}
        owing = any(case.key not in answered for case in self._share)
        info = msgspec.structs.replace(
            self.run.info,
            stopped=self.ledger.stopped if owing else None,
            failed_early=self._failed_early if owing else None,
            served=served_names(self.run.calls),
            resumable=owing and self.run.folder is not None,
        )
        self.run = replace(self.run, info=info, rows=rows, calls=list(self.run.calls))

    def _keep_screenshots(self) -> None:
        if self.run and self.run.folder:
            datasets = self.setup.datasets
            files = {c.screen: datasets[c.dataset].path_of(c.item.screenshot) for c in self._share}
            with contextlib.suppress(OSError):  # on a full disk, the replies matter more
                keep_screenshots(self.run.folder, files, self._cut_short, self._progress)
                if is_over_budget(self.run.folder):
                    self._say(
                        "The replies came faster than the report's screenshots could be shrunk: "
                        f"for a smaller folder, run `hitbox report {self.run.folder}`."
                    )

    def _progress(self) -> float:
        return len(self._rows) / len(self._share)


def publish(run: Run) -> tuple["Summary", Run]:
    """Judges a run, live or made from others, and writes it with its reports to its folder."""
    from hitbox.analysis.analyse import analyse
    from hitbox.reports.folders import write_reports

    summary, run = analyse(run)
    if run.folder:
        # The reports come first: if the disk is full, run.json still says that --resume can go on.
        write_reports(run, summary, run.folder)
        save_run(run, run.folder)
    return summary, run


def _cannot_write(error: OSError) -> str:
    return f"the run folder cannot be written ({error.strerror}): make room for it."
