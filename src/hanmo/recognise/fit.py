"""Bend a character's standard centrelines onto the skeleton of its ink.

Points are matched softly, on position and direction, and ever more strictly. Each match is balanced
so that no ink serves two strokes, with slack for ligatures and specks. A Gaussian process then
smooths the moves: the whole character, each component and each stroke hold together.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from hanmo.core.data import Array
from hanmo.ink.curves import arc_lengths, lengths, norm, smooth, squared_distances, tangents
from hanmo.ink.skeleton import Skeleton

SPACING = 0.032
P = dict(
    start=0.12,
    end=0.016,
    steps=18,
    turn=1.6,
    slack=0.03,
    sink=6,
    noise=3.0,
    whole=0.04,
    part=0.03,
    shift=0.018,
    tilt=0.14,
    bend=0.012,
    bal=1.0,
    tang=1.0,
)


@dataclass(frozen=True, slots=True, eq=False)
class Fit:
    """Fitted centrelines, point for point with the standard ones, and how badly they fit.

    `miss` is about the share of the strokes and of the ink that found no partner. `strain` is how
    far the strokes had to move from the standard, in ems, beyond an affine change of the whole.
    """

    strokes: Array
    miss: float
    strain: float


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
        self.given_along = 10 * np.arange(len(strokes))[:, None] + travelled
        known = self.given_along.ravel()
        self.points = np.stack(
            [np.interp(self.along, known, a) for a in strokes.reshape(-1, 2).T], -1
        )

    def steps(self, points: Array) -> Array:
        return (points[self.after] - points[self.before]) @ (0.5, 0.5j)

    def strokes(self, points: Array) -> Array:
        return np.stack([np.interp(self.given_along, self.along, a) for a in points.T], -1)

    def covariance(self) -> Array:
        apart = squared_distances(self.points, self.points)
        order = np.subtract.outer(self.stroke, self.stroke)
        centred = self.points - self.points.mean(0)
        return (
            0.05**2
            + 0.12**2 * centred @ centred.T
            + P["whole"] ** 2 * np.exp(-apart / (2 * 0.25**2))
            + P["part"] ** 2 * np.exp(-apart / (2 * 0.2**2) - np.abs(order) / 3)
            + self.own_covariance(P["shift"], P["tilt"], P["bend"])
        )

    def own_covariance(self, shift: float, tilt: float, bend: float) -> Array:
        """Of the moves that each stroke makes by itself."""
        middles = np.stack([np.bincount(self.stroke, a) for a in self.points.T], -1)
        local = self.points - (middles / np.bincount(self.stroke)[:, None])[self.stroke]
        near = np.exp(-np.minimum(np.subtract.outer(self.along, self.along) ** 2 / 0.07**2 / 2, 40))
        same = np.equal.outer(self.stroke, self.stroke)
        return same * (shift**2 + tilt**2 * local @ local.T + bend**2 * near)


def fit(standard: Array, ink: Skeleton) -> Fit:
    chain = _Chain(smooth(standard, 0.8))
    prior = chain.covariance()
    fits = [
        _anneal(chain, prior, start, ink, s)
        for start in _starts(chain, ink)
        for s in P.get("starts", [0.12])
    ]
    return min(fits, key=lambda fit: fit.miss + P.get("sw", 2) * fit.strain)


def _starts(chain: _Chain, ink: Skeleton) -> list[Array]:
    spans = np.abs(chain.steps(chain.points))
    mean, ink_mean = np.average(chain.points, 0, spans), np.average(ink.points, 0, ink.spans)
    spread = np.average((chain.points - mean) ** 2, 0, spans)
    ink_spread = np.average((ink.points - ink_mean) ** 2, 0, ink.spans)
    stretch = np.sqrt((ink_spread + 0.002) / (spread + 0.002))
    moments = ink_mean + stretch * (chain.points - mean)
    shares = np.linspace(0, 1, P.get("q", 5))
    ranked = [
        np.interp(
            a,
            *(
                np.quantile(v, shares, weights=w, method="inverted_cdf") + 1e-6 * shares
                for v, w in ((a, spans + 1e-9), (b, ink.spans))
            ),
        )
        for a, b in zip(chain.points.T, ink.points.T, strict=True)
    ]
    low, ilow = chain.points.min(0), ink.points.min(0)
    box = (
        ilow
        - 0.015
        + (chain.points - low)
        * (np.ptp(ink.points, axis=0) + 0.03)
        / (np.ptp(chain.points, axis=0) + 0.001)
    )
    return [[moments, (np.stack(ranked, -1) + moments) / 2, box][i] for i in P.get("kinds", [0])]


def _anneal(chain: _Chain, prior: Array, start: Array, ink: Skeleton, first) -> Fit:
    points = start
    for reach in np.geomspace(first, P["end"], P["steps"]):
        steps = chain.steps(points)
        match = _match(points, steps, ink, reach)
        points = _follow(start, prior, match, ink, P["noise"] * reach**2)
    affine = np.c_[chain.points, np.ones(len(points))]
    strain = norm(points - affine @ np.linalg.lstsq(affine, points)[0]).mean()
    miss = _miss(points, chain.steps(points), ink)
    return Fit(chain.strokes(_polish(chain, points, ink)), miss, float(strain))


def _polish(chain: _Chain, start: Array, ink: Skeleton) -> Array:
    """Let each stroke, alone and more supple, follow the ink that is nearest to it."""
    points, prior = start, chain.own_covariance(0.008, P.get("ptilt", 0.2), P.get("pbend", 0.012))
    for reach in np.geomspace(0.025, 0.014, P.get("psteps", 5)):
        likeness = np.exp(-np.minimum(_costs(points, chain.steps(points), ink, reach), 40))
        match = likeness * ink.spans / (likeness.sum(0) + 0.02)
        points = _follow(start, prior, match, ink, P.get("pnoise", 0.5) * reach**2)
    return points


def _follow(start: Array, prior: Array, match: Array, ink: Skeleton, noise: float) -> Array:
    """The likeliest smooth move of the points towards the ink they are matched with."""
    weights = match.sum(1) + 1e-9
    moves = match @ ink.points / weights[:, None] - start
    factor = cho_factor(prior + np.diag(noise * SPACING / weights), check_finite=False)
    return start + prior @ cho_solve(factor, moves, check_finite=False)


def _costs(points: Array, steps: Array, ink: Skeleton, reach: float) -> Array:
    axes = (steps / (np.abs(steps) + 1e-9)) ** 2
    agreement = np.c_[axes.real, axes.imag] @ np.c_[ink.axes.real, ink.axes.imag].T
    turned = (1 + np.abs(ink.axes)) / 2 - agreement
    return squared_distances(points, ink.points) / (2 * reach**2) + P["turn"] * turned


def _match(points: Array, steps: Array, ink: Skeleton, reach: float) -> Array:
    """How much length each point shares with each piece of ink (Sinkhorn, with slack)."""
    spans = np.abs(steps)
    spans *= ink.spans.sum() / spans.sum()
    likeness = np.exp(-np.minimum(_costs(points, steps, ink, reach), 40)) / reach
    taken = ink.spans
    for _ in range(P["sink"]):
        given = spans / (likeness @ taken + P["slack"])
        taken = ink.spans / (given @ likeness + P["slack"])
    return given[:, None] * likeness * taken


def _miss(points: Array, steps: Array, ink: Skeleton) -> float:
    likeness = np.exp(-_costs(points, steps, ink, 0.03) / 2)
    found = np.average(likeness.max(1), 0, np.abs(steps) + 1e-9) + np.average(
        likeness.max(0), 0, ink.spans
    )
    return float(1 - found / 2)
