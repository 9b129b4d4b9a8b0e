"""The Python API scores a model from a script, a notebook or a training loop."""

import contextlib
import dataclasses
import inspect
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Never, cast

from hitbox.analysis.figures import Score, Sound, Withheld
from hitbox.analysis.wording import describe
from hitbox.core.arguments import keywords_for, unknown_arguments
from hitbox.core.errors import UsageError
from hitbox.core.text import count, notify, printable
from hitbox.datasets.item import Item
from hitbox.models.backends.base import Backend
from hitbox.models.backends.python import PythonBackend, PythonCard
from hitbox.models.backends.transformers import TransformersCard
from hitbox.models.cards.loading import card_with
from hitbox.running.options import parse_options
from hitbox.running.session import Session
from hitbox.running.setup import Case
from hitbox.runs.folder import read_run
from hitbox.runs.row import Row
from hitbox.runs.run import PLAIN, Run

if TYPE_CHECKING:
    from hitbox.analysis.summary import Check, Summary

__all__ = ["Result", "UsageError", "evaluate", "from_function", "from_transformers", "load_run"]

Place = str | os.PathLike[str]
AnyModel = Place | Callable[..., Any] | Backend
Share = float | str  # 0.02 or "2%"
Shares = Share | Sequence[Share] | Mapping[str, Share] | None  # a mapping is by slice


class Result:
    """Holds a run's rows and all that hitbox concludes from them. `print` it for the summary."""

    def __init__(self, summary: "Summary", run: Run) -> None:
        self.summary = summary
        self._run = run

    @property
    def accuracy(self) -> float | None:
        """Gives the `plain` score of the one model on the one dataset, or None if withheld."""
        return score.accuracy if isinstance(score := self.score(), Sound) else None

    @property
    def withheld(self) -> str | None:
        """Says why `accuracy` is None."""
        return score.reason if isinstance(score := self.score(), Withheld) else None

    @property
    def caveats(self) -> tuple[str, ...]:
        """Lists what must be said wherever `accuracy` is quoted."""
        return score.caveats if isinstance(score := self.score(), Sound) else ()

    @property
    def passed(self) -> bool:
        """Is True where `hitbox run` would exit 0."""
        return self.summary.exit_code == 0

    @property
    def checks(self) -> list["Check"]:
        return self.summary.checks

    @property
    def metrics(self) -> dict[str, float]:
        """Gives flat figures for an experiment tracker. A withheld score is absent."""
        from hitbox.reports.metrics import tracker_metrics

        return tracker_metrics(self.summary)

    @property
    def rows(self) -> list[Row]:
        return self._run.rows

    def score(
        self, model: str | None = None, dataset: str | None = None, condition: str = PLAIN
    ) -> Score:
        """Returns one score. Name the model or the dataset where the run has several."""
        found = [
            each.score
            for each in self.summary.results
            if model in (None, each.model) and dataset in (None, each.dataset)
            if each.condition == condition
        ]
        if len(found) != 1:
            known = [(r.model, r.dataset, r.condition) for r in self.summary.results]
            raise UsageError(
                f"{count(len(found), 'score fits', 'scores fit')}: call "
                f"score(model, dataset, condition) with one of {', '.join(map(str, known))}."
            )
        return found[0]

    @property
    def details(self) -> str:
        """Gives the full summary, as -v prints it."""
        from hitbox.reports.terminal import summary_lines

        return "\n".join(summary_lines(self.summary, verbose=True))

    def __str__(self) -> str:
        from hitbox.reports.terminal import summary_lines

        text = "\n".join(summary_lines(self.summary))
        return text if self.passed else f"{text}\n{keywords_for(text, KEYWORDS)}".rstrip()

    def __repr__(self) -> str:
        plain = (each for each in self.summary.results if each.condition == PLAIN)
        scores = "; ".join(f"{r.model} on {r.dataset}: {describe(r.score)}" for r in plain)
        return printable(f"<hitbox.Result, {self.summary.verdict}: {scores}>")


@contextlib.contextmanager
def _naming_keywords() -> Iterator[None]:
    """Messages name the command's options, which a program cannot type."""
    try:
        yield
    except UsageError as error:
        error.args = (f"{error} {keywords_for(str(error), KEYWORDS)}".rstrip(),)
        raise


@_naming_keywords()
def evaluate(
    model: AnyModel | Sequence[AnyModel],
    dataset: Place | Sequence[Place] = "primitives",
    *,
    limit: int | None = None,
    select: Callable[[Item], object] | None = None,
    condition: str | Sequence[str] = (),
    controls: bool = False,
    base_url: str | None = None,
    prompt: str | None = None,
    planner: AnyModel | None = None,
    steer_from: Place | None = None,
    shard: str | None = None,
    step: int | None = None,
    trained_on: Place | Sequence[Place] = (),
    report_dir: Place | None = None,
    resume: bool = False,
    max_cost: float | None = None,
    baseline: Place | Result | None = None,
    max_drop: Shares = None,
    stop_early: bool = False,
    min_accuracy: Shares = None,
    gate_on: str | None = None,
    max_invalid: Share | None = None,
    fail_on_miss: bool = False,
    resample: str | None = None,
    progress: bool = True,
    **unknown: Never,
) -> Result:
    """Scores a model, as `hitbox run` does. Without `report_dir` it writes nothing.

    `model` is what --model takes, a function `(image, instruction)`, or what `from_function` or
    `from_transformers` returns. `select` takes the place of -k. The other keywords are the options
    of the same names. Bad usage raises UsageError; a fault of the model withholds the score.
    """
    if unknown:
        raise UsageError(unknown_arguments(f"{name}=..." for name in unknown))
    if resume and report_dir is None:
        raise UsageError("resume needs the run's folder: add report_dir.")
    if not (select is None or callable(select)):
        raise UsageError("`select` is no function: write one as in lambda item: item.primitive.")
    models, datasets = several(model), several(dataset)
    if not (models and datasets):
        raise UsageError("there is nothing to score: name a model and a dataset.")
    options = parse_options(
        model=[_model(each) for each in models],
        dataset=[str(each) for each in datasets],
        limit=limit,
        condition=several(condition),
        controls=controls,
        base_url=base_url,
        prompt=prompt,
        planner=None if planner is None else _model(planner),
        steer_from=steer_from,
        shard=shard,
        step=step,
        trained_on=[str(each) for each in several(trained_on)],
        in_memory=report_dir is None,
        report_dir=report_dir,
        resume=resume,
        max_cost=None if max_cost is None else _typed(max_cost),
        baseline=baseline._run if isinstance(baseline, Result) else baseline,
        max_drop=_shares(max_drop),
        stop_early=stop_early,
        min_accuracy=_shares(min_accuracy),
        gate_on=gate_on,
        max_invalid=None if max_invalid is None else _typed(max_invalid),
        fail_on_miss=fail_on_miss,
        resample=resample,
    )
    if options.report_dir:  # the model's own code may change the working folder
        options = dataclasses.replace(options, report_dir=options.report_dir.absolute())
    with contextlib.closing(Session(options, notify)) as session:
        cases = [case for case in session.setup.cases if select is None or select(case.item)]
        if not cases:
            raise UsageError("`select` keeps no item: correct it.")
        summary = session.run_all(cases, _bar if progress and sys.stderr.isatty() else iter)
    assert session.run
    return Result(summary, session.run)


KEYWORDS = inspect.signature(evaluate).parameters.keys() - {"model", "dataset", "unknown"}


def load_run(folder: Place) -> Result:
    """Reads a run folder, and changes nothing in it."""
    from hitbox.analysis.analyse import analyse

    return Result(*analyse(read_run(Path(folder).expanduser())))


def from_function(
    function: Callable[..., Any], *, batch_size: int | None = None, **card_keys: Any
) -> Backend:
    """Makes a model of a function, with any keys of a card, such as `name` or `space`.

    With `batch_size`, the function takes a list of images and a list of instructions, each at most
    that long, and returns a list.
    """
    inner = function.func if isinstance(function, partial) else function
    named = inner if hasattr(inner, "__qualname__") else type(inner)
    keys = {"backend": "python", "model": f"{named.__module__}:{named.__qualname__}"}
    batching = {} if batch_size is None else {"batched": True, "batch_size": batch_size}
    card = card_with(None, {"prompt": "{instruction}", **batching, **card_keys, **keys})
    return PythonBackend(cast(PythonCard, card), function)


def from_transformers(model: Any, processor: Any, card: Place, **card_keys: Any) -> Backend:
    """Makes a model of a transformers model that is already loaded, and its processor.

    `card` gives the prompt and the coordinate convention of its family, as in "qwen25vl". The model
    is scored where it lies, with the weights that it has then, and is left as it was found.
    """
    from hitbox.models.backends.transformers.loaded import LoadedBackend

    if unread := card_keys.keys() & LoadedBackend.UNREAD:
        raise UsageError(f"the model and its processor are already loaded: drop {min(unread)}.")
    source = getattr(model, "name_or_path", "") or type(model).__name__
    keys = {"model": source, **card_keys, "backend": "transformers", "base_url": None}
    return LoadedBackend(cast(TransformersCard, card_with(str(card), keys)), model, processor)


def _model(model: AnyModel) -> str | Backend:
    if isinstance(model, str | os.PathLike):
        return str(model)
    if hasattr(model, "generate") and not isinstance(model, Backend):
        raise UsageError("a loaded model needs its processor and a card: see from_transformers.")
    return model if isinstance(model, Backend) else from_function(model)


def several(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [] if value is None else [value]


def _shares(shares: Shares) -> list[str]:
    if isinstance(shares, Mapping):
        return [f"{name}:{_typed(share)}" for name, share in shares.items()]
    return [_typed(share) for share in several(shares)]


def _typed(number: Share) -> str:
    """Writes a number as an option takes it: with no exponent."""
    return f"{Decimal(str(number)):f}" if isinstance(number, float) else str(number)


def _bar(cases: list[Case]) -> Iterable[Case]:
    from rich.console import Console
    from rich.progress import track

    return track(cases, "hitbox", console=Console(stderr=True), transient=True)
