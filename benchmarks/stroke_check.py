"""The check of strokes: `python -m benchmarks.stroke_check SAMPLES… [--whole]`.

For each hand, it plants faults in glyphs that passed, and counts those caught. With `--whole`, it
also makes a GB2312 font, lists what still fails, and counts what retreated.
"""

import argparse
import json
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np

import hanmo
from hanmo.hand.hand import learn_hand
from hanmo.hand.layered.check import faults
from hanmo.hand.writer import Writer
from hanmo.samples.read import read_samples
from hanmo.script.charsets import gb2312
from hanmo.script.standard import standard
from tools.synthetic.faults import broken, fused, missing

CHARACTERS = 120


def planted(samples: Path) -> dict[str, str]:
    engine, random = Writer(learn_hand(read_samples([samples])[0])).method, np.random.default_rng(0)
    caught = defaultdict(list)
    for character in random.choice(list(gb2312()), CHARACTERS, replace=False):
        _, plan, ink = next(engine.attempts(standard(character), random))
        for plant in () if faults(plan, ink) else (missing, broken, fused):
            if spoiled := plant(plan, ink, random):
                caught[plant.__name__].append(bool(faults(plan, spoiled)))
    return {kind: f"{sum(found)}/{len(found)}" for kind, found in caught.items()}


def whole(samples: Path) -> dict[str, object]:
    with tempfile.TemporaryDirectory() as folder:
        report = hanmo.font(samples, Path(folder, "font.ttf"), chars="gb2312")
    return {"retreated": len(report.retreated), "faulty": report.faulty}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", nargs="+", type=Path)
    parser.add_argument("--whole", action="store_true")
    options = parser.parse_args()
    for samples in options.samples:
        figures = planted(samples) | (whole(samples) if options.whole else {})
        print(json.dumps({"hand": str(samples), **figures}, ensure_ascii=False), flush=True)
