"""Edge: draw an outline again from stretches of the writer's real outlines, and add their grain.

This mends the seams where carried strokes meet, and restores the corners and the roughness that
cutting and warping wore off. Outlines here are loops of evenly spaced complex points.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from hanmo.core.data import Array, Sample
from hanmo.hand.bank import Bank
from hanmo.ink.raster import PX_PER_EM, Picture, fill, following, numbered, place
from hanmo.ink.trace import contours, respace_all

SPACING = 0.005
MOST_SAMPLES, MOST_STRETCHES = 200, 60_000
SCALES = ((48, 0.01), (24, 0.006))  # a stretch's points, and the misfit past which it is no help
STRIDE = 12
TERMS = 6  # waves that describe a stretch's shape
TURN = 0.7  # the share of a difference in direction that a real stretch keeps
GRAIN_BLURS = 14
GRAIN_GAIN = 1.75  # makes up for what filtering and tracing lose


class Edge:
    def __init__(self, bank: Bank) -> None:
        points, sizes, grain, counts = bank.recall("edge", lambda: _study(bank.samples))
        real = _Loops(points.astype(float).view(complex), sizes)
        self.scales = [_Scale(real, *scale) for scale in SCALES]
        self.grains = np.split(grain, counts.cumsum()[:-1])

    def finish(self, polygons: Sequence[Array], random: np.random.Generator, mend: bool) -> Picture:
        """The union of the polygons, with grain, and first redrawn if it is to `mend`."""
        polygons = contours(fill(polygons, PX_PER_EM))
        for scale in self.scales if mend else ():
            polygons = scale.redraw(_Loops.of(polygons))
        return fill(self._roughen(_Loops.of(polygons), random), PX_PER_EM)

    def _roughen(self, loops: "_Loops", random: np.random.Generator) -> list[Array]:
        """Add as much of one sample's grain as makes the outline equally rough."""
        own, normals = loops.grain()
        real = self.grains[random.integers(len(self.grains))]
        usual = np.median(np.abs(real)) + 1e-9
        lacking = max(0, 1 - (np.median(np.abs(own)) / usual) ** 2) ** 0.5
        added = np.resize(np.roll(real, random.integers(len(real))), len(own))
        added[np.abs(added) > 6 * usual] = 0  # those are corners
        return loops.polygons(GRAIN_GAIN * lacking * added * normals)


def _study(samples: Sequence[Sample]) -> list[Array]:
    """The real outlines' points and sizes; their grain, and how much of it is each sample's."""
    some = samples[:: -(-len(samples) // MOST_SAMPLES)]
    real = [_Loops.of(contours(place(s.ink, s.px_per_em, np.zeros(2), PX_PER_EM))) for s in some]
    every = _Loops.of([polygon for loops in real for polygon in loops.polygons()])
    grains = [loops.grain()[0] for loops in real]
    grain, counts = np.concatenate(grains, dtype=np.float32), np.array([*map(len, grains)])
    return [every.points.view(float).astype(np.float32), every.sizes, grain, counts]


@dataclass(frozen=True, slots=True, eq=False)
class _Loops:
    """Closed outlines, laid end to end."""

    points: Array
    sizes: Array

    @classmethod
    def of(cls, polygons: Sequence[Array]) -> "_Loops":
        return cls(*respace_all(polygons, SPACING))

    def polygons(self, moves: Array | float = 0) -> list[Array]:
        return np.split((self.points + moves).view(float).reshape(-1, 2), self.sizes.cumsum()[:-1])

    @property
    def firsts(self) -> Array:
        return self.sizes.cumsum() - self.sizes

    def starts(self, stride: int) -> tuple[Array, Array]:
        """Loops, and places in them, about every `stride` points."""
        counts = -(-self.sizes // stride)
        loop, nth = numbered(counts)
        return loop, nth * self.sizes[loop] // counts[loop]

    def stretches(self, length: int, stride: int) -> Array:
        """A row of indices from each of `starts`."""
        loop, nth = self.starts(stride)
        return self.firsts[loop, None] + (nth[:, None] + np.arange(length)) % self.sizes[loop, None]

    def grain(self) -> tuple[Array, Array]:
        """How far each point lies off a smoothed outline, and in which direction."""
        after = following(self.sizes)
        before = np.argsort(after)

        def blurred(values: Array) -> Array:
            for _ in range(GRAIN_BLURS):
                values = (values[before] + values + values[after]) / 3
            return values

        even = blurred(self.points)
        ahead = even[after] - even[before]
        normals = 1j * ahead / (np.abs(ahead) + 1e-9)
        off = ((self.points - even) * normals.conj()).real
        return off - blurred(off), normals  # blurring also shrinks a curve


class _Scale:
    """The real stretches of one length, searchable by shape."""

    def __init__(self, real: _Loops, length: int, reach: float) -> None:
        self.length, self.reach = length, reach
        along = np.linspace(0, 1, length + 2)[1:-1]
        taper = np.sin(np.pi * along)[:, None]
        self.shares = taper[:, 0] ** 2 / (taper**2).sum()
        waves = np.linalg.qr(taper * np.cos(np.pi * np.outer(along, np.arange(TERMS + 1))))[0]
        self.waves = taper * waves[:, 1:] * np.r_[TURN, np.ones(TERMS - 1)]
        loop, nth = numbered(real.sizes + length)  # each runs on past its start
        self.points = real.points[real.firsts[loop] + nth % real.sizes[loop]]
        loop, nth = real.starts(-(-len(real.points) // MOST_STRETCHES))
        self.starts = real.firsts[loop] + length * loop + nth
        shapes = [self._stretches(some) @ self.waves for some in np.array_split(self.starts, 64)]
        self.tree = scipy.spatial.KDTree(
            np.concatenate(shapes).view(float), 32, balanced_tree=False
        )

    def _stretches(self, starts: Array) -> Array:
        return np.lib.stride_tricks.sliding_window_view(self.points, self.length)[starts]

    def redraw(self, loops: _Loops) -> list[Array]:
        """Move each point toward the real stretches that are most like those it is part of."""
        rows = loops.stretches(self.length, STRIDE)
        drawn = loops.points[rows]
        _, nearest = self.tree.query((drawn @ self.waves).view(float), eps=2)
        real, drawn = (
            x - (x @ self.shares)[:, None] for x in (self._stretches(self.starts[nearest]), drawn)
        )
        turn = np.exp(1j * (1 - TURN) * np.angle((drawn * real.conj()) @ self.shares))
        moves = real * turn[:, None] - drawn
        misfit = (np.abs(moves) ** 2 @ self.shares)[:, None] / self.reach**2
        weights = self.shares / (0.05 + misfit)
        small = (np.ptp(rows, axis=1) < self.length) & (np.diff(rows) < 0).any(1)  # a whole dot
        moves *= weights * ~small[:, None] / (1 + misfit**2)
        x, y, total = (
            np.bincount(rows.ravel(), v.ravel()) for v in (moves.real, moves.imag, weights)
        )
        return loops.polygons((x + 1j * y) / total)
