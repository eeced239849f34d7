"""Carry an outline from one centreline to another."""

import numpy as np

from hanmo.core.data import Array
from hanmo.ink.curves import smooth, spans, squared_distances, tangents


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
