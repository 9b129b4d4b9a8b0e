"""A callback scores the model in memory while a transformers Trainer trains it."""

import itertools
import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from accelerate.utils import broadcast_object_list
from transformers import Trainer, TrainerCallback

from hitbox.analysis.figures import Withheld
from hitbox.analysis.summary import PartResult
from hitbox.analysis.wording import describe
from hitbox.api import KEYWORDS, Place, Result, evaluate, from_transformers, several
from hitbox.core.arguments import keywords_for
from hitbox.core.errors import UsageError, unknown
from hitbox.core.text import first_line, notify
from hitbox.datasets.catalog import expand, load_datasets

PREFIX = "eval_hitbox/"  # a Trainer's loggers file what starts with eval_ under evaluation
_NOT_IN_A_NAME = re.compile(r"[^\w./ -]")  # MLflow refuses these
_KEYWORDS = KEYWORDS - {"step", "resume", "shard", "base_url", "prompt"}


class ScoringCallback(TrainerCallback):
    """Scores the trainer's model at the start, every so many steps, and at the last step.

    `card` and `processor` are as for `from_transformers`, and other keywords as for `evaluate`.
    With `report_dir`, each step's run is a folder in it.
    """

    def __init__(
        self,
        trainer: Trainer,
        card: Place,
        dataset: Place | Sequence[Place] = "primitives",
        *,
        every: int = 100,
        processor: Any = None,
        report_dir: Place | None = None,
        **keywords: Any,
    ) -> None:
        """Raises UsageError for a bad card, dataset or keyword, while no training is at stake."""
        if not isinstance(every, int) or every < 1:
            raise UsageError(f"every={every!r} is no number of steps: write one such as 100.")
        for name in keywords.keys() - _KEYWORDS:
            raise UsageError(unknown("keyword", name, _KEYWORDS))
        deepspeed = trainer.accelerator.state.deepspeed_plugin
        if trainer.is_fsdp_enabled or (deepspeed and deepspeed.zero_stage == 3):
            raise UsageError(
                "one process cannot score weights that FSDP or ZeRO-3 has sharded: "
                "score the saved checkpoints with `hitbox run --step=N`."
            )
        self._trainer = trainer
        self._card = card
        self._processor = processor or trainer.processing_class
        self._every = every
        self._report_dir = Path(report_dir).expanduser().absolute() if report_dir else None
        self._keywords = {"dataset": dataset, "progress": False, **keywords}
        self._latest: tuple[int, dict[str, float]] | None = None
        if trainer.is_world_process_zero():
            from_transformers(trainer.model, self._processor, card)
            list(load_datasets(expand(map(str, several(dataset)))))

    def on_train_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        if state.global_step == 0:  # a resumed training has logged its start already
            self._figures()

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        if state.global_step % self._every and state.global_step < state.max_steps:
            return
        figure = self._figures().get(self._watched or "", math.nan)
        # Where the Trainer is about to evaluate, it looks for a new best by itself.
        if control.should_evaluate or math.isnan(figure) or args.save_strategy == "no":
            return
        sign = 1 if args.greater_is_better else -1
        if state.best_metric is None or sign * figure > sign * state.best_metric:
            state.best_metric, state.best_global_step = figure, state.global_step
            control.should_save = True

    def on_evaluate(self, args: Any, state: Any, control: Any, **given: Any) -> None:
        """The Trainer stops if it cannot find its metric. NaN is there, and is never the best."""
        if self._watched:
            given["metrics"][self._watched] = self._figures().get(self._watched, math.nan)

    def on_train_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self._latest = None  # the Trainer may have loaded its best checkpoint

    @property
    def _watched(self) -> str | None:
        """Names the figure by which the Trainer keeps its best checkpoint, if it is hitbox's."""
        name = "eval_" + (self._trainer.args.metric_for_best_model or "").removeprefix("eval_")
        return _NOT_IN_A_NAME.sub("_", name) if name.startswith(PREFIX) else None

    def _figures(self) -> dict[str, float]:
        """Scores and logs this step once. Each process gets the figures, so that all save alike."""
        trainer = self._trainer
        step = trainer.state.global_step
        if self._latest is None or self._latest[0] != step:
            own = self._score(step) if trainer.is_world_process_zero() else None
            (figures,) = broadcast_object_list([own])
            self._latest = (step, figures)
            # Not a subclass's `log`, which would empty its running averages. And any `log`
            # cancels the report of this step's loss.
            due = trainer.control.should_log
            Trainer.log(trainer, dict(figures))
            trainer.control.should_log = due
        return self._latest[1]

    def _score(self, step: int) -> dict[str, float]:
        try:
            model = from_transformers(self._trainer.model, self._processor, self._card)
            result = evaluate(model, step=step, report_dir=self._folder(step), **self._keywords)
        except Exception as error:
            notify(f"hitbox could not score step {step}, and training goes on: {first_line(error)}")
            return {f"{PREFIX}withheld": 1.0}
        withheld = [each for each in result.summary.results if isinstance(each.score, Withheld)]
        for each in withheld:
            cause = _why_withheld(each, result)
            notify(f"hitbox withholds the score on {each.dataset} at step {step}: {cause}")
        metrics = result.metrics | {"withheld": float(bool(withheld))}
        figures = {PREFIX + _NOT_IN_A_NAME.sub("_", name): each for name, each in metrics.items()}
        if self._watched and self._watched not in figures and not withheld:
            notify(f"hitbox: {unknown('metric_for_best_model', self._watched, figures)}")
        return figures

    def _folder(self, step: int) -> Path | None:
        """A training that resumes from an earlier checkpoint reaches some steps twice."""
        if not self._report_dir:
            return None
        repeats = (f"-{number}" for number in itertools.count(2))
        folders = (self._report_dir / f"step-{step}{end}" for end in itertools.chain([""], repeats))
        return next(folder for folder in folders if not folder.exists())


def _why_withheld(part: PartResult, result: Result) -> str:
    audits = (each for each in result.checks if each.is_audit and each.dataset == part.dataset)
    failed = (each.message for each in audits if each.verdict == "fail")
    cause = next(iter(part.error_reasons), None) or next(failed, describe(part.score))
    return f"{cause} {keywords_for(cause, _KEYWORDS)}".rstrip()
