"""The training ratio: `training_ratio.py [DEVICE [FLAG…]]`, on an idle machine.

`hanmo train --preset paper` against the same command with `--untuned`, which is plain fp32 PyTorch.
Both start from the same weights and batch, so their first losses are compared too.
"""

import json
import statistics
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

from measure import EXAMPLE, measure

BATCH = 4


def train(device: str, steps: int, *flags: str) -> tuple[dict[str, float], dict[str, float]]:
    """The speed of the median step after the first, and the first step's losses."""
    with tempfile.TemporaryDirectory() as folder:
        options = ["--preset", "paper", "--device", device, "--steps", steps, *flags]
        whole = measure("train", EXAMPLE, EXAMPLE, "-o", folder, *options)
        log = list(map(json.loads, Path(folder, "log.jsonl").read_text().splitlines()))
    seconds = statistics.median(b["seconds"] - a["seconds"] for a, b in pairwise(log))
    return {"pairs_per_s": round(BATCH / seconds, 3), "peak_mb": whole["peak_mb"]}, log[0]["losses"]


if __name__ == "__main__":
    device = sys.argv[1] if sys.argv[1:] else "cpu"
    steps = 4 if device == "cpu" else 50
    plain, expected = train(device, steps, "--untuned")
    tuned, losses = train(device, 2 * steps, *sys.argv[2:])
    ratio = round(tuned["pairs_per_s"] / plain["pairs_per_s"], 2)
    gaps = {name: f"{abs(losses[name] / expected[name] - 1):.5%}" for name in expected}
    print(json.dumps({"plain": plain, "tuned": tuned, "ratio": ratio, "loss_gaps": gaps}))
