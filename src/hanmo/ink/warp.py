"""Carry an outline from one centreline to another."""

import numpy as np

from hanmo.core.data import Array
from hanmo.ink.curves import norm, smooth, spans, squared_distances, tangents


def bend(curves: Array, wanted: Array) -> Array:
    """Bring curves near to others by smooth moves alone, so that they keep their small shapes."""
    local = curves - curves.mean(1, keepdims=True)
    local /= norm(np.ptp(curves, axis=1))[:, None, None] + 0.05
    inner = local @ local.transpose(0, 2, 1)
    apart = (local**2).sum(2)[:, None] + (local**2).sum(2)[..., None] - 2 * inner
    kernel = 100 + 100 * inner + np.exp(-apart / 0.15)
    return curves + kernel @ np.linalg.solve(
        kernel + 0.3 * np.eye(curves.shape[1]), wanted - curves
    )


class Warp:
    """Each outline point keeps its offset from the nearest stretch of centreline, turned with it."""

    def __init__(self, old: Array, new: Array, widening: Array) -> None:
        self.old = old
        self.reach = 2 * np.maximum(0.7 * spans(old), 0.01) ** 2
        turn = (tangents(smooth(new, 2)) @ (1, 1j)) * (tangents(smooth(old, 2)) @ (1, -1j))
        self.frames = np.stack([old @ (1, 1j), new @ (1, 1j), turn * widening], -1)

    def __call__(self, stroke: int, outline: Array) -> Array:
        apart = squared_distances(outline, self.old[stroke])
        weights = np.exp(
            np.maximum((apart.min(1, keepdims=True) - apart) / self.reach[stroke], -30)
        )
        old, new, turn = (weights @ self.frames[stroke]).T / weights.sum(1)
        return (new + turn * (outline @ (1, 1j) - old)).view(float).reshape(-1, 2)
