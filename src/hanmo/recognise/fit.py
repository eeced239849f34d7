"""Bend a character's standard centrelines onto the skeleton of its ink.

Points are matched softly, on position and direction, and ever more strictly. Each match is balanced
so that no ink serves two strokes, with slack for ligatures and specks. A Gaussian process then
smooths the moves, so that the whole character, each component and each stroke hold together.
"""

import numpy as np
import scipy

from hanmo.core.data import Array
from hanmo.ink.curves import arc_lengths, interpolate, norm, smooth, squared_distances
from hanmo.ink.skeleton import Skeleton

SPACING = 0.032
REACHES = np.geomspace(0.12, 0.016, 16)  # how far apart a matched pair may be, round by round
CROSSWISE = 1.6  # the cost of a difference in direction, against one in position
SLACK = 0.03
STIFFNESS = 4.0


class Fit:
    """The standard strokes, fitted to the ink.

    `cost` adds the share of strokes and ink that found no partner to how far the strokes strayed
    from an affine copy of the standard. It is about 0.2 for the right character, 0.4 for another.
    """

    def __init__(self, standard: Array, ink: Skeleton) -> None:
        self._chain, self._ink = _Chain(smooth(standard, 0.8)), ink
        chain, prior = self._chain, self._chain.covariance()
        points = start = _with_moments_of(ink, chain)
        for reach in REACHES:
            match = _balanced(
                self._likeness(points, reach) / reach, np.abs(chain.steps(points)), ink.spans
            )
            points = self._follow(start, prior, match, STIFFNESS * reach**2)
        self._points = points

        likeness = np.sqrt(self._likeness(points, 0.03))
        placed = np.average(likeness.max(1), 0, np.abs(chain.steps(points)))
        explained = np.average(likeness.max(0), 0, ink.spans)
        affine = np.c_[chain.points, np.ones(len(points))]
        strain = norm(points - affine @ np.linalg.lstsq(affine, points)[0]).mean()
        self.cost = float(1 - (placed + explained) / 2 + 1.5 * strain)

    def strokes(self) -> Array:
        """Centrelines, point for point with the standard ones.

        For these last rounds each stroke moves alone, and follows whatever ink is nearest to it.
        """
        points, prior = self._points, self._chain.own_covariance(shift=0.008, tilt=0.25)
        for reach in np.geomspace(0.025, 0.014, 4):
            likeness = self._likeness(points, reach)
            match = likeness * self._ink.spans / (likeness.sum(0) + 0.02)
            points = self._follow(self._points, prior, match, reach**2 / 2)
        return self._chain.strokes(points)

    def _likeness(self, points: Array, reach: float) -> Array:
        ink, axes = self._ink, np.exp(2j * np.angle(self._chain.steps(points)))
        agreement = np.c_[axes.real, axes.imag] @ np.c_[ink.axes.real, ink.axes.imag].T
        turned = (1 + np.abs(ink.axes)) / 2 - agreement
        return _falloff(squared_distances(points, ink.points) / reach**2 + 2 * CROSSWISE * turned)

    def _follow(self, start: Array, prior: Array, match: Array, noise: float) -> Array:
        """The likeliest smooth move of the points towards the ink that they are matched with."""
        weights = match.sum(1) + 1e-9
        moves = match @ self._ink.points / weights[:, None] - start
        factor = scipy.linalg.cho_factor(
            prior + np.diag(noise * SPACING / weights), check_finite=False
        )
        return start + prior @ scipy.linalg.cho_solve(factor, moves, check_finite=False)


class _Chain:
    """Evenly spaced points along all of a character's strokes."""

    def __init__(self, strokes: Array) -> None:
        travelled = arc_lengths(strokes)
        total = travelled[:, -1]
        counts = np.maximum(np.rint(total / SPACING).astype(int) + 1, 4)
        self.stroke = np.repeat(np.arange(len(strokes)), counts)
        index = np.arange(len(self.stroke))
        first, last = (counts.cumsum() - counts)[self.stroke], counts.cumsum()[self.stroke] - 1
        self.before, self.after = np.maximum(index - 1, first), np.minimum(index + 1, last)
        self.along = 10 * self.stroke + (index - first) / (last - first) * total[self.stroke]
        self.given = 10 * np.arange(len(strokes))[:, None] + travelled
        self.points = interpolate(self.along, self.given.ravel(), strokes.reshape(-1, 2))

    def steps(self, points: Array) -> Array:
        return (points[self.after] - points[self.before]) @ (0.5, 0.5j) + 1e-9

    def strokes(self, points: Array) -> Array:
        return interpolate(self.given, self.along, points)

    def covariance(self) -> Array:
        """Of the points' moves. Each term starts with how large such a move usually is."""
        apart = squared_distances(self.points, self.points)
        order = np.abs(np.subtract.outer(self.stroke, self.stroke))
        centred = self.points - self.points.mean(0)
        affine = 0.05**2 + 0.12**2 * centred @ centred.T
        whole = 0.04**2 * _falloff(apart / 0.25**2)
        component = 0.03**2 * _falloff(apart / 0.2**2 + order / 1.5)
        return affine + whole + component + self.own_covariance(shift=0.018, tilt=0.16)

    def own_covariance(self, shift: float, tilt: float) -> Array:
        """Of the moves that each stroke makes by itself."""
        same = np.equal.outer(self.stroke, self.stroke)
        local = self.points - same @ self.points / same.sum(1, keepdims=True)
        bend = 0.012**2 * _falloff(np.subtract.outer(self.along, self.along) ** 2 / 0.07**2)
        return same * (shift**2 + tilt**2 * local @ local.T + bend)


def _falloff(squared: Array) -> Array:
    return np.exp(np.maximum(squared / -2, -40))  # any smaller and arithmetic slows to a crawl


def _with_moments_of(ink: Skeleton, chain: _Chain) -> Array:
    spans = np.abs(chain.steps(chain.points))
    mean, ink_mean = np.average(chain.points, 0, spans), np.average(ink.points, 0, ink.spans)
    spread = np.average((chain.points - mean) ** 2, 0, spans)
    ink_spread = np.average((ink.points - ink_mean) ** 2, 0, ink.spans)
    return ink_mean + np.sqrt((ink_spread + 0.002) / (spread + 0.002)) * (chain.points - mean)


def _balanced(likeness: Array, spans: Array, ink_spans: Array) -> Array:
    """How much length each point shares with each piece of ink (Sinkhorn, with slack)."""
    spans, taken = spans * ink_spans.sum() / spans.sum(), ink_spans
    for _ in range(6):
        given = spans / (likeness @ taken + SLACK)
        taken = ink_spans / (given @ likeness + SLACK)
    return given[:, None] * likeness * taken
