"""Take a run from its checkpoint to its last step."""

import json
import math
import os
import shutil
import time
from contextlib import ExitStack
from pathlib import Path

import torch

from hanmo.core.errors import HanmoError
from hanmo.core.files import DRAFT_PREFIX, replacing, writing
from hanmo.core.progress import Progress
from hanmo.gan import checkpoint
from hanmo.gan.batches import Batches
from hanmo.gan.devices import Team, has_fast_bf16, keeping_freed_memory
from hanmo.gan.drawing import Drawer
from hanmo.gan.log import continued, plot_losses
from hanmo.gan.run import CHECKPOINT, CURVES, HISTORY, LOG, SHEET, Run
from hanmo.gan.settings import rate_at
from hanmo.gan.trainer import Trainer
from hanmo.ink.squares import columns, evenly, sheet

CHECKPOINT_SECONDS, SAVING_SHARE = 60, 0.01  # this often, unless that would take more of the time
MILESTONES, FEWEST_STEPS_APART = 10, 20
SHEET_BANDS = 2


def train_run(
    run: Run, device: torch.device, team: Team, tuned: bool, compiled: bool, progress: Progress
) -> None:
    """Only the first process of a team writes."""
    settings, (done, seconds), training = run.settings, run.done(), run.split().train
    fonts = [font.only(training) for font in run.fonts()]
    batches = Batches(fonts, settings, device)
    trainer = Trainer(settings, len(fonts), device, team, tuned, tuned and has_fast_bf16(device))
    if compiled:
        trainer.compile_networks()
    if done:
        checkpoint.restore(trainer, run.path / CHECKPOINT)
    apart = max(math.ceil(run.steps / MILESTONES), FEWEST_STEPS_APART)

    with ExitStack() as stack:
        if tuned and device.type == "cpu":
            stack.enter_context(keeping_freed_memory())
        if first := team.rank == 0:
            recorder = _Recorder(run, device, done)
            log = stack.enter_context(continued(run.path / LOG, done))
        start = time.perf_counter() - seconds
        due = seconds + CHECKPOINT_SECONDS
        progress("Training", done, run.steps)
        for step in range(done + 1, run.steps + 1):
            rate = rate_at(settings, step - 1, run.steps)
            losses = trainer.step(batches.at(step - 1, team.rank), step - 1, rate)
            seconds = time.perf_counter() - start
            for name, loss in losses.items():
                if not math.isfinite(loss):
                    raise _diverged(run, f"The {name} loss", step)
            if first:
                line = {"step": step, "seconds": round(seconds, 3), "rate": rate, "losses": losses}
                print(json.dumps(line), file=log)
            milestone = step % apart == 0 or step == run.steps
            if team.follow(milestone or seconds > due, device):
                state = checkpoint.gather_state(trainer)
                if not all(value.isfinite().all() for value in state.values()):
                    raise _diverged(run, "A weight", step)
                if first:
                    os.fsync(log.fileno())
                    recorder.show(trainer, step, seconds, milestone)
                    checkpoint.save(state, run.path / CHECKPOINT, step, seconds)
                spent = time.perf_counter() - start - seconds
                due = seconds + max(CHECKPOINT_SECONDS, spent / SAVING_SHARE)
            progress("Training", step, run.steps)


class _Recorder:
    """Keeps a run's pictures and its history of generators."""

    def __init__(self, run: Run, device: torch.device, done: int) -> None:
        self.run, self.drawer = run, Drawer(run.settings, device)
        (source, target, *_), split = run.fonts(), run.split()
        self.references = target.only(split.train).pixels
        held_out = [key for key in dict.fromkeys(source.keys) if key in split.test]
        shared = sorted(set(held_out) & set(target.keys))
        keys = shared or held_out or list(source.keys)
        keys = evenly(keys, SHEET_BANDS * columns(run.settings.size))
        self.source = source.of(keys)
        self.truth = (
            {"Truth": target.of(keys)} if shared else {"Target": target.pixels[: len(keys)]}
        )
        with writing(run.path):
            (run.path / HISTORY).mkdir(exist_ok=True)
            for draft in run.path.rglob(f"{DRAFT_PREFIX}*"):  # what a kill left half written
                shutil.rmtree(draft)
            for step, path in run.history().items():
                if step > done:
                    path.unlink()
                    path.with_suffix(".png").unlink(missing_ok=True)

    def show(self, trainer: Trainer, step: int, seconds: float, milestone: bool) -> None:
        folder, caption = self.run.path, f"{self.run.settings.description}, step {step:,}"
        weights = trainer.generator.state_dict()
        self.drawer.load(weights)
        rows = {"Source": self.source, "Generated": self.drawer.draw(self.source, self.references)}
        picture, pictures = sheet(rows | self.truth, caption), [folder / SHEET]
        if milestone:
            kept = Path(folder, HISTORY, f"{step:07}.safetensors")
            checkpoint.save(weights, kept, step, seconds)
            pictures.append(kept.with_suffix(".png"))
        for path in pictures:
            with replacing(path) as draft:
                picture.save(draft)
        plot_losses(folder / LOG, step, caption, folder / CURVES)


def _diverged(run: Run, what: str, step: int) -> HanmoError:
    done = run.done()[0]
    kept = f"keeps its checkpoint from step {done:,}" if done else "has no checkpoint"
    return HanmoError(
        f"{what} stopped being finite at step {step:,}, and {run.path} {kept}; "
        "start a new run with a lower --rate."
    )
