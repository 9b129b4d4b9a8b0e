"""The callback scores a model under TRL's real trainer, and leaves the training as it was."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

import hitbox
from support.command import environment
from support.trainers import scored, trainer_in

BEST = {"metric_for_best_model": "hitbox/accuracy"}


def logged(trainer, name):
    return {line["step"]: line[name] for line in trainer.state.log_history if name in line}


def test_its_figures_reach_tensorboard_and_the_loss_is_as_without_it(workplace, tmp_path):
    alone = trainer_in(workplace, tmp_path / "alone")
    alone.train()
    trainer = trainer_in(workplace, tmp_path / "out", report_to="tensorboard")
    scored(trainer, workplace, max_invalid="100%", report_dir=tmp_path / "runs").train()

    for name in ("loss", "mean_token_accuracy"):
        assert logged(trainer, name) == logged(alone, name)
    assert len(set(logged(alone, "loss").values())) == 5
    (events,) = (tmp_path / "out").rglob("events.*")
    store = EventAccumulator(str(events.parent)).Reload()
    points = store.Scalars("eval/hitbox/accuracy/containment")
    assert [(each.step, each.value) for each in points] == [(0, 0), (2, 0), (4, 0), (5, 0)]
    assert hitbox.load_run(tmp_path / "runs/step-4").summary.step == 4


def test_a_withheld_score_is_logged_and_is_never_the_best(workplace, tmp_path, capsys):
    trainer = trainer_in(workplace, tmp_path, eval_strategy="steps", eval_steps=3, **BEST)
    scored(trainer, workplace, max_invalid=0).train()  # every reply is cut off
    assert logged(trainer, "eval_hitbox/withheld") == dict.fromkeys([0, 2, 3, 4, 5], 1)
    assert not logged(trainer, "eval_hitbox/accuracy")
    assert (trainer.state.global_step, trainer.state.best_global_step) == (5, None)
    said = capsys.readouterr().err
    assert "withholds the score on squares at step 2" in said
    assert "use the keyword max_invalid for --max-invalid" in said


def test_a_fault_in_scoring_does_not_end_the_training(workplace, tmp_path, capsys):
    dataset = shutil.copytree(workplace / "squares", tmp_path / "squares")
    trainer = scored(trainer_in(workplace, tmp_path / "out"), workplace, dataset=dataset)
    shutil.rmtree(dataset)
    trainer.train()
    assert logged(trainer, "eval_hitbox/withheld") == dict.fromkeys([0, 2, 4, 5], 1)
    assert "could not score step 5, and training goes on" in capsys.readouterr().err


@pytest.mark.parametrize("settings", [{}, {"eval_strategy": "steps", "eval_steps": 2}])
def test_the_trainer_keeps_the_first_of_the_best_checkpoints(workplace, tmp_path, settings):
    trainer = trainer_in(workplace, tmp_path, save_strategy="best", **BEST, **settings)
    scored(trainer, workplace, max_invalid="100%").train()
    assert Path(trainer.state.best_model_checkpoint) == tmp_path / "checkpoint-2"
    assert [each.name for each in tmp_path.glob("checkpoint-*")] == ["checkpoint-2"]


@pytest.mark.parametrize(
    ("keywords", "words"),
    [({"limt": 3}, "did you mean 'limit'"), ({"dataset": "nowhere/"}, "nowhere")],
)
def test_bad_usage_is_refused_before_training(workplace, tmp_path, keywords, words):
    with pytest.raises(hitbox.UsageError, match=words):
        scored(trainer_in(workplace, tmp_path), workplace, **keywords)


def test_of_two_processes_one_scores_and_both_keep_the_same_checkpoint(workplace, tmp_path):
    launch = [sys.executable, "-m", "torch.distributed.run", "--standalone", "--nproc-per-node=2"]
    launch += ["--local-addr=127.0.0.1", "-m", "support.trainers", workplace, tmp_path]
    tests = Path(__file__).parents[1]
    subprocess.run(launch, check=True, timeout=300, env=environment(), cwd=tests)
    runs = sorted(each.name for each in (tmp_path / "runs").iterdir())
    assert runs == ["step-0", "step-2", "step-4", "step-5"]
    assert [each.read_text() for each in tmp_path.glob("best-*")] == ["2", "2"]
