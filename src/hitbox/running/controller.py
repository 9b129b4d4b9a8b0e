"""This is all that a runner may ask of its session, which may be in another process or host."""

from pathlib import Path
from typing import Protocol

from hitbox.models.backends.base import Reply
from hitbox.runs.row import Row
from hitbox.runs.run import Plan

INTERRUPTED = "it was interrupted."
ENDED_EARLY = "it was ended early, as by -x."
Vectors = dict[tuple[str, str], bytes]  # by model and condition


class Controller(Protocol):
    """A request is claimed, admitted, sent by whoever claimed it, and settled.

    Arguments and results must pickle. Once the run has stopped, whatever would send a request
    raises FatalError.
    """

    async def begin(self, plan: Plan) -> Vectors:
        """Stores the plan before the first request. Each runner calls it, and the first counts."""

    async def read(self, path: Path) -> bytes:
        """Reads a screenshot, so that another host needs no copy of the dataset."""

    async def claim(self, request: str, model: str, owner: str) -> Reply | None:
        """Returns the reply to an identical request. With None, it falls to `owner` to get it."""

    async def admit(self, request: str, most_it_costs: float) -> None:
        """Waits until a claimed request may leave. It keeps its place through its retries."""

    async def retry(self, request: str, cause: str, seconds: float) -> None:
        """Tells the user that a request failed, and waits before it is sent again."""

    async def settle(self, request: str, reply: Reply | None, failure: str | None) -> None:
        """Logs the reply, if there is one, and frees the request's place."""

    async def add_row(self, row: Row) -> None: ...

    async def stop(self, reason: str) -> None:
        """Admits nothing more. Requests that have left are still awaited."""
