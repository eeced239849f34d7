"""Decide which of a learner's ink is which of a model's strokes.

Learning a hand assumes that every stroke is there, and about right. Here any may be absent or far
off, so each has many options, and one choice among them all has to explain the ink just once.
"""

from dataclasses import dataclass

import numpy as np

from hanmo.core.data import Array, Sample
from hanmo.ink.raster import Picture, place
from hanmo.ink.separate import pen_width
from hanmo.judge.tutor.options import LEAST_MARK, Ink, Options, in_picture, in_trajectory, strain
from hanmo.judge.tutor.pose import MIDDLE, Pose, align, as_complex, as_pairs, evenly
from hanmo.recognise.decompose import skeleton_of
from hanmo.recognise.fit import Fit
from hanmo.recognise.streaks import solid

PX_PER_EM = 176
ABSENT = 0.05  # costs are in ems of ink left unexplained
HIDDEN = 0.15
PARTED = 0.02  # the cost of neighbours' moving apart
POSES = 3


@dataclass(frozen=True, slots=True, eq=False)
class Match:
    """A sample, brought to the model's size, and its (n, POINTS) `strokes` where `present`.

    `pose` takes the model to it. `strays` are the points of each mark that is no stroke's. If the
    pen was recorded, `times` says when it was at each stroke's head and tail, and `paths` which of
    its paths each stroke is part of.
    """

    picture: Picture
    strokes: Array
    present: Array
    pose: Pose
    strays: tuple[Array, ...]
    times: Array | None
    paths: Array


def match(sample: Sample, model: Array, absent: float = ABSENT) -> Match | None:
    """None if the ink is a blot or a texture. `absent` is the cost of leaving out a stroke."""
    corners = as_pairs(model).reshape(-1, 2)
    side_px = max(max(sample.ink.shape) - pen_width(sample.ink / 255), max(sample.ink.shape) / 2)
    px_per_em, centre = side_px / np.ptp(corners, axis=0).max(), np.full(2, 0.5)
    if (skeleton := skeleton_of(sample.ink, px_per_em)) is None:
        return None
    picture = place(solid(sample.ink, px_per_em), px_per_em, centre, PX_PER_EM)
    fitted = evenly(as_complex(Fit(as_pairs(model), skeleton).strokes()))
    poses = [
        align(model, fitted),
        *_likely_poses(model, as_complex(skeleton.points), skeleton.spans),
    ]
    guesses = np.stack([*(pose(model) for pose in poses), fitted], 1)
    costs = np.full(len(model), absent)
    if sample.trajectory:
        paths = [centre + path / px_per_em for path in sample.trajectory]
        ink, options = in_trajectory(paths, guesses)
    else:
        ink, options = in_picture(picture, guesses)
        # Where its place is all ink, a stroke may only be hidden by others.
        costs += HIDDEN * picture.look_up(picture.cover, as_pairs(guesses[:, 0])).mean(1) ** 4
    puzzle = _Puzzle(model, ink, options, costs)
    _, chosen, pose = min((puzzle.solve(pose) for pose in poses), key=lambda found: found[0])
    times = puzzle.times[chosen] if sample.trajectory else None
    lines = ink.lines[puzzle.covers[chosen].argmax(1)]
    strays = _strays(ink, puzzle.covers[chosen].sum(0))
    return Match(picture, puzzle.curves[chosen], puzzle.real[chosen], pose, strays, times, lines)


def _likely_poses(model: Array, points: Array, spans: Array) -> list[Pose]:
    """Those that lay the model best on the ink, with all of its strokes or without any one."""
    weights = np.abs(np.gradient(model, axis=1))
    middle = np.average(points, 0, spans)
    size = np.average(np.abs(points - middle) ** 2, 0, spans) ** 0.5
    tried = []
    for left_out in range(-1, len(model) if len(model) > 1 else 0):
        kept = np.arange(len(model)) != left_out
        own, weight = model[kept, ::2].ravel(), weights[kept, ::2].ravel()
        centre = np.average(own, 0, weight)
        zoom = size / np.average(np.abs(own - centre) ** 2, 0, weight) ** 0.5
        pose = Pose(float(zoom), middle - zoom * (centre - MIDDLE))
        apart = np.abs(pose(own)[:, None] - points)
        gap = np.average(apart.min(1), 0, weight) + np.average(apart.min(0), 0, spans)
        tried.append((gap, left_out, pose))
    return [pose for *_, pose in sorted(tried)[: POSES - 1]]


class _Puzzle:
    """Every stroke's options laid end to end. Each stroke's last is that it was left out."""

    def __init__(self, model: Array, ink: Ink, options: list[Options], absent: Array) -> None:
        def joined(rows: list[Array]) -> Array:
            return np.concatenate([np.r_[row, 0 * row[:1]] for row in rows])

        self.model = model
        self.curves, self.covers = (
            joined([o.curves for o in options]),
            joined([o.covers for o in options]),
        )
        self.times = joined([o.times for o in options])
        self.real = joined([np.ones(len(o.costs)) for o in options]) > 0
        self.stroke = np.repeat(np.arange(len(model)), [len(o.costs) + 1 for o in options])
        self.rivals = np.equal.outer(self.stroke, self.stroke)
        # Each point of ink costs (1 - its cover)², which falls apart into single and paired terms.
        shared = (self.covers * ink.spans) @ self.covers.T
        costs = np.where(self.real, joined([o.costs for o in options]), absent[self.stroke])
        self.alone = costs + shared.diagonal() - 2 * self.covers @ ink.spans
        self.shared = 2 * shared
        gaps = np.abs(model[:, None, ::3, None] - model[:, None, ::3]).min((2, 3))
        near = np.exp(-gaps / 0.08) * (1 - np.eye(len(model)))
        near /= near.sum(1, keepdims=True) + 0.3
        self.near = (near + near.T)[np.ix_(self.stroke, self.stroke)] * np.outer(
            self.real, self.real
        )

    def solve(self, pose: Pose) -> tuple[float, Array, Pose]:
        """The cost of the best choice that is found from this pose, the choice, and its pose."""
        alone, paired = self._costs(pose)
        chosen = self._annealed(alone, paired)
        for _ in range(2):
            chosen = self._improved(chosen, alone, paired)
            if (present := self.real[chosen]).any():
                pose = align(self.model[present], self.curves[chosen][present])
            alone, paired = self._costs(pose)
        return float(alone[chosen].sum() + paired[np.ix_(chosen, chosen)].sum() / 2), chosen, pose

    def _costs(self, pose: Pose) -> tuple[Array, Array]:
        expected = pose(self.model)[self.stroke]
        moves = ((self.curves - expected).mean(1) / 0.05).astype(np.complex64)
        parted = PARTED / 2 * self.near * np.log1p(np.abs(moves[:, None] - moves) ** 2)
        alone = self.alone + self.real * strain(self.curves, expected)
        return alone, np.where(self.rivals, 0, self.shared + parted)

    def _annealed(self, alone: Array, paired: Array) -> Array:
        """Let the odds of each stroke's options settle together, ever more sharply."""
        firsts = np.searchsorted(self.stroke, np.arange(len(self.model)))
        odds = np.zeros(len(alone))
        for heat in np.geomspace(0.2, 0.01, 30):
            costs = alone + paired @ odds
            fresh = np.exp((np.minimum.reduceat(costs, firsts)[self.stroke] - costs) / heat)
            odds += 0.35 * (fresh / np.add.reduceat(fresh, firsts)[self.stroke] - odds)
        return np.lexsort((-odds, self.stroke))[firsts]

    def _improved(self, chosen: Array, alone: Array, paired: Array) -> Array:
        """Change one stroke, or two at once, for as long as that helps."""
        while True:
            now = chosen[self.stroke]
            costs = alone + paired[chosen].sum(0)
            single, change = costs - costs[now], paired - paired[now]
            both = np.where(self.rivals, 0, single[:, None] + single + change - change[:, now])
            np.fill_diagonal(both, single)
            pair = np.array(np.unravel_index(both.argmin(), both.shape))
            if both.min() > -1e-6:
                return chosen
            chosen = chosen.copy()
            chosen[self.stroke[pair]] = pair


def _strays(ink: Ink, cover: Array) -> tuple[Array, ...]:
    used = np.bincount(ink.marks, cover * ink.spans)
    whole = np.bincount(ink.marks, ink.spans)
    stray = (used < 0.2 * whole) & (whole > 0.9 * LEAST_MARK)
    return tuple(ink.points[ink.marks == mark] for mark in np.flatnonzero(stray))
