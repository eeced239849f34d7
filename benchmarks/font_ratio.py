"""The font ratio: `font_ratio.py [SAMPLES]`, on an idle machine.

The baseline is SGCE-Font's generator at the paper's size, in plain fp32 PyTorch, only drawing the
6,763 characters: its training is left out. Against that stands the whole of `hanmo font`.
"""

import json
import sys
import tempfile
import timeit
from pathlib import Path

import numpy as np
import torch
from measure import EXAMPLE, measure
from PIL import Image

from hanmo.gan.methods import build
from hanmo.gan.settings import choose

GLYPHS, BATCH = 6763, 4


@torch.inference_mode()
def baseline_glyphs_per_second() -> float:
    """In its fastest batch of several."""
    paths = sorted(EXAMPLE.iterdir())[:BATCH]
    pixels = np.array([Image.open(path).convert("RGB").resize((128, 128)) for path in paths])
    images = (torch.tensor(pixels).permute(0, 3, 1, 2) / 127.5 - 1).contiguous()
    plain = build(choose("sgce", "paper", paired=False), fonts=2)
    timer = timeit.Timer(lambda: plain.generators[0](plain.expanded(images)))
    return BATCH / min(timer.repeat(repeat=8, number=1))


if __name__ == "__main__":
    samples = sys.argv[1] if sys.argv[1:] else EXAMPLE
    baseline = GLYPHS / baseline_glyphs_per_second()
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "font.ttf")
        ours = measure("font", samples, "--chars", "gb2312", "-o", output)
        ours["font_mb"] = round(output.stat().st_size / 1e6, 1)
    ratio = round(baseline / ours["seconds"], 1)
    print(json.dumps({"baseline_seconds": round(baseline), **ours, "ratio": ratio}))
