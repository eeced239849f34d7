"""Quality against time: `learning.py SOURCE TARGET FOLDER`. It takes 90 minutes, and resumes.

`--preset fast --paired` against an hour of unpaired CycleGAN at the same preset. Every generator
that the two runs kept is scored on the same held-out characters. Time is the number of steps times
the median step, so that a moment when the machine was busy counts against neither.
"""

import json
import statistics
import sys
import tempfile
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path

import torch

import hanmo
from hanmo.api.runs import draw
from hanmo.core.progress import silent
from hanmo.gan.run import LOG, open_run
from hanmo.ink.squares import evenly
from hanmo.judge.compare import Judge
from hanmo.judge.fid import Inception

CHARACTERS, HOUR = 200, 3600
FAST = {"preset": "fast", "device": "cpu"}


def step_seconds(run: Path) -> float:
    times = [json.loads(line)["seconds"] for line in (run / LOG).read_text().splitlines()]
    return statistics.median(after - before for before, after in pairwise(times))


def steps_in_an_hour(fonts: list[str]) -> int:
    with tempfile.TemporaryDirectory() as folder:
        hanmo.train(fonts, folder, method="cyclegan", steps=30, **FAST)
        return round(HOUR / step_seconds(Path(folder)))


if __name__ == "__main__":
    *fonts, folder = sys.argv[1:]
    paired, cyclegan = Path(folder, "paired"), Path(folder, "cyclegan")
    paired.parent.mkdir(exist_ok=True)
    hanmo.train(fonts, paired, paired=True, **FAST)
    steps = None if cyclegan.exists() else steps_in_an_hour(fonts)
    hanmo.train(fonts, cyclegan, method="cyclegan", steps=steps, **FAST)

    source, target = open_run(paired).fonts()
    keys = evenly(
        sorted(open_run(paired).split().test & {*source.keys} & {*target.keys}), CHARACTERS
    )
    judge = Judge(keys, target.of(keys), Inception(None, torch.device("cpu")), silent)
    print(json.dumps({"row": "truth", **asdict(judge.own_scores)}))
    print(json.dumps({"row": "source", **asdict(judge.score("source", source.of(keys)))}))
    for run in map(open_run, (paired, cyclegan)):
        for step in run.history():
            scores = judge.score("run", draw(run, source.of(keys), target, step, "cpu", silent))
            minutes = round(step * step_seconds(run.path) / 60, 1)
            row = {"row": run.settings.description, "step": step, "minutes": minutes}
            print(json.dumps(row | asdict(scores)), flush=True)
