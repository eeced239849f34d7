"""What likeness depends on: `python -m benchmarks.likeness counts|parts HAND…`.

Each HAND is a folder of pictures such as 永.png, of which some are held back and written again.
`counts` varies the number of samples, and plots the result in `counts.png`. `parts` leaves out each
part of the engine in turn, with 24 samples.
"""

import argparse
import json
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

import numpy as np
import torch
from matplotlib.figure import Figure
from scipy.ndimage import gaussian_filter

from hanmo.core.progress import silent
from hanmo.core.workers import spread
from hanmo.hand.hand import Hand, learn_hand
from hanmo.hand.layered import donors, edge, engine, frame, layout, ligatures, retrieval
from hanmo.hand.writer import Writer
from hanmo.ink.curves import norm
from hanmo.ink.raster import fill
from hanmo.ink.separate import pen_width
from hanmo.ink.squares import square
from hanmo.ink.trace import edges, flatten
from hanmo.judge.fid import Inception, frechet
from hanmo.samples.read import read_samples
from hanmo.script.standard import has_standard

SIDE, HELD_BACK = 128, 72
MANNERS = ("size", "weight", "slant", "roughness")  # of generated characters, less the real ones'
COUNTS = (6, 24, 100, 200, 1000)


def standard_layout(self, form, usable=True):
    return form.strokes - form.strokes.mean((0, 1))


WITHOUT = {
    "nothing": [],
    "layout": [(layout.Layout, "place", standard_layout)],
    "frame": [(frame.Frame, "fit", lambda self, strokes: strokes)],
    "habits": [(layout, "NO_HABIT", 1e9)],
    "real ink": [(retrieval, "NO_DONOR", -100)],
    "spacing": [
        (engine, "arrange", lambda strokes, *_: strokes),
        (engine, "thinning", lambda strokes, radii, *_: np.ones_like(radii)),
    ],
    "ligatures": [(ligatures, "RAREST", 1)],
    "moods": [(donors, "MOODINESS", 0)],
    "edge": [(edge, "SCALES", ())],
    "grain": [(edge, "GRAIN_GAIN", 0)],
    "redrawing": [(engine, "ATTEMPTS", engine.ATTEMPTS[:1])],
}


def framed(ink, px_per_em):
    return square(ink, px_per_em, np.full(2, 0.5), SIDE)


class Trial:
    """One hand: its samples in a seeded order, and characters held back to compare with."""

    def __init__(self, folder, most):
        paths = [path for path in sorted(folder.glob("?.png")) if has_standard(path.stem)]
        paths = np.random.default_rng(0).permutation(paths)[: HELD_BACK + most].tolist()
        by_name = {sample.character: sample for sample in read_samples(paths)[0]}
        samples = [by_name[path.stem] for path in paths]
        self.held_back, self.entries = samples[:HELD_BACK], learn_hand(samples[HELD_BACK:]).entries
        self.truth = np.array([framed(s.ink, s.px_per_em) for s in self.held_back])
        self.inception = Inception(None, torch.device("cpu"))
        self.true_statistics = self.inception.statistics(self.truth, "FID", silent)

    def score(self, count):
        writer = Writer(Hand(self.entries[:count]))
        glyphs = [writer.write(sample.character) for sample in self.held_back]
        inks = [fill([flatten(contour) for contour in g.outline], 512).cover for g in glyphs]
        made = np.array([framed(np.uint8(255 * ink), 512) for ink in inks])
        ours, true = made < 128, self.truth < 128
        ious = (ours & true).sum((1, 2)) / (ours | true).sum((1, 2))
        densest = np.argsort([len(glyph.strokes) for glyph in glyphs])[-HELD_BACK // 3 :]
        return {
            "IoU": ious.mean(),
            "IoU of the densest third": ious[densest].mean(),
            "FID": frechet(self.true_statistics, self.inception.statistics(made, "FID", silent)),
            "faulty": np.mean([bool(glyph.faults) for glyph in glyphs]),
            **dict(zip(MANNERS, (manner(made) - manner(self.truth)).tolist(), strict=True)),
        }


def manner(pictures):
    """The means of `MANNERS`, as logarithms but for the slant, which is in degrees."""
    rows = []
    for ink in 1 - pictures / 255:
        y, x = np.nonzero(ink > 0.5)
        slant = np.degrees(np.arctan(np.cov(x, y)[0, 1] / (y.var() + x.var()) * 2))
        edge, worn = (
            sum(map(perimeter, edges(gaussian_filter(ink, blur), 0.5))) for blur in (0, 1)
        )
        rows.append(
            (np.log(max(np.ptp(x), np.ptp(y))), np.log(pen_width(ink)), slant, np.log(edge / worn))
        )
    return np.mean(rows, 0)


def perimeter(polygon):
    return norm(polygon - np.roll(polygon, 1, 0)).sum()


def by_count(folder):
    trial = Trial(folder, COUNTS[-1])
    return {count: trial.score(count) for count in COUNTS if count <= len(trial.entries)}


def by_part(folder):
    trial, scores = Trial(folder, 24), {}
    for part, changes in WITHOUT.items():
        with ExitStack() as stack:
            for change in changes:
                stack.enter_context(patch.object(*change))
            scores[part] = trial.score(24)
    return scores


def plot(results):
    figure = Figure((10, 3.5), layout="constrained")
    for axes, name in zip(
        figure.subplots(1, 3), ("IoU", "IoU of the densest third", "FID"), strict=True
    ):
        for hand, scores in results.items():
            axes.plot(list(scores), [row[name] for row in scores.values()], "o-", label=hand)
        axes.set(title=name, xscale="log", xlabel="Samples")
        axes.set_xticks(COUNTS, map(str, COUNTS))
    figure.legend(axes.lines, results, loc="outside lower center", ncols=4, frameon=False)
    figure.savefig("counts.png", dpi=100)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("counts", "parts"))
    parser.add_argument("hands", nargs="+", type=Path)
    options = parser.parse_args()
    work = by_count if options.what == "counts" else by_part
    scored = spread(work, options.hands, "Scoring", silent, seconds_each=100)
    results = {hand.name: scores for hand, scores in zip(options.hands, scored, strict=True)}
    for hand, scores in results.items():
        for setting, row in scores.items():
            print(
                json.dumps(
                    {
                        "hand": hand,
                        options.what: setting,
                        **{k: round(v, 4) for k, v in row.items()},
                    }
                )
            )
    if options.what == "counts":
        plot(results)
