"""Frame: how large the writer makes a character, and how far its outermost strokes reach.

The layout is an average, so it is too even in size and its long strokes stop short.
"""

from collections.abc import Sequence

import numpy as np

from hanmo.core.data import Array
from hanmo.ink.curves import lengths, spans

RIDGE = np.diag([1e-3, 0.3, 0.3, 0.6])
MOST_GROWTH, MOST_REACH = 0.3, 0.1


class Frame:
    def __init__(self, placed: Sequence[Array], written: Sequence[Array]) -> None:
        """From each sample as the others would have placed it, and as it was written."""
        features = np.array([*map(_features, placed)])
        growth = np.log(
            [_spread(real) / _spread(ours) for ours, real in zip(placed, written, strict=True)]
        )
        self.weights = np.linalg.solve(features.T @ features + RIDGE, features.T @ growth)
        reach = np.log(
            [_size(real) / _size(ours) for ours, real in zip(placed, written, strict=True)]
        )
        self.reach = (reach - growth).mean(0).clip(0, MOST_REACH)

    def fit(self, strokes: Array) -> Array:
        """Stretch strokes that lie around 0."""
        low, high = strokes.min((0, 1)), strokes.max((0, 1))
        outward = strokes / np.where(strokes > 0, high + 1e-6, low - 1e-6)
        growth = (_features(strokes) @ self.weights).clip(-MOST_GROWTH, MOST_GROWTH)
        return strokes * np.exp(growth + 3 * self.reach * (outward**4 - 0.3))


def _size(strokes: Array) -> Array:
    return np.ptp(strokes, axis=(0, 1)) + 0.1


def _spread(strokes: Array) -> Array:
    points, ink = strokes.reshape(-1, 2), spans(strokes).ravel() + 1e-9
    return np.sqrt(np.average((points - np.average(points, 0, ink)) ** 2, 0, ink)) + 0.03


def _features(strokes: Array) -> Array:
    return np.r_[
        1, np.log(_size(strokes).clip(0.5) / 0.85), np.log(lengths(strokes).sum() / 3.5).clip(-1)
    ]
