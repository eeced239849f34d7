"""Quality against time: `learning.py SOURCE TARGET FOLDER`. It takes 90 minutes, and resumes.

`--preset fast --paired` against an hour of unpaired CycleGAN at the same preset. Every generator
that the two runs kept is scored on the same held-out characters. Time is the number of steps times
the lower quartile of their times, so that a busy machine counts against neither.
"""

import json
import statistics
import sys
import tempfile
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from typing import Any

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
    return statistics.quantiles(after - before for before, after in pairwise(times))[0]


def steps_in_an_hour(fonts: list[str]) -> int:
    with tempfile.TemporaryDirectory() as folder:
        hanmo.train(fonts, folder, method="cyclegan", steps=30, **FAST)
        return round(HOUR / step_seconds(Path(folder)))


def score(folder: Path) -> list[dict[str, Any]]:
    """Rows for the truth, the source and every kept generator. Each is measured once."""
    runs, saved = [open_run(folder / name) for name in ("paired", "cyclegan")], folder / "rows.json"
    source, target = runs[0].fonts()
    keys = evenly(sorted(runs[0].split().test & {*source.keys} & {*target.keys}), CHARACTERS)
    judge = Judge(keys, target.of(keys), Inception(None, torch.device("cpu")), silent)
    rows = json.loads(saved.read_text()) if saved.exists() else {}
    if not rows:
        rows["truth"] = asdict(judge.own_scores)
        rows["source"] = asdict(judge.score("source", source.of(keys)))
    for run in runs:
        for step in run.history():
            if (name := f"{run.settings.description}, step {step}") not in rows:
                drawn = draw(run, source.of(keys), target, step, "cpu", silent)
                rows[name] = asdict(judge.score(name, drawn))
            rows[name]["minutes"] = round(step * step_seconds(run.path) / 60, 1)
            saved.write_text(json.dumps(rows))
    return [{"row": name, **row} for name, row in rows.items()]


if __name__ == "__main__":
    fonts, folder = sys.argv[1:3], Path(sys.argv[3])
    folder.mkdir(exist_ok=True)
    hanmo.train(fonts, folder / "paired", paired=True, **FAST)
    steps = None if (folder / "cyclegan").exists() else steps_in_an_hour(fonts)
    hanmo.train(fonts, folder / "cyclegan", method="cyclegan", steps=steps, **FAST)
    for row in score(folder):
        print(json.dumps(row))
