"""Carry an outline from one centreline to another."""

from collections.abc import Sequence

import numpy as np

from hanmo.core.data import Array
from hanmo.ink.curves import (
    arc_lengths,
    interpolate,
    norm,
    smooth,
    spans,
    squared_distances,
    tangents,
)

SLACK = 0.012  # how far off a curve may be left
DETAIL = 0.08  # how far the shape of a head, tail or shoulder reaches along a stroke


def bend(curves: Array, wanted: Array) -> Array:
    """Bring curves near to others by smooth moves alone, so that they keep their small shapes.

    A curve is first moved and stretched along the axes, which keeps what is straight, level or
    upright so. It is turned and bent too only if it is then still clearly off.
    """
    local = curves - curves.mean(1, keepdims=True)
    local /= norm(np.ptp(curves, axis=1))[:, None, None] + 0.05
    axes, moves = (np.moveaxis(values, -1, 0)[..., None] for values in (local, wanted - curves))
    along, apart = axes * axes.swapaxes(2, 3), ((axes - axes.swapaxes(2, 3)) ** 2).sum(0)
    stiff, supple = (
        kernel @ np.linalg.solve(kernel + 0.3 * np.eye(curves.shape[1]), moves)
        for kernel in (100 + 100 * along, 100 + 100 * along.sum(0) + np.exp(-apart / 0.15))
    )
    off = (((supple - stiff) ** 2).sum(0).mean(1, keepdims=True) / SLACK**2) ** 2
    return curves + np.moveaxis((stiff + (supple - stiff) * off / (off + 1))[..., 0], 0, -1)


def stretch_middles(old: Array, new: Array, corners: Array) -> Array:
    """Slide points along the new curves, so that ends and corners keep the size that they had.

    `corners` marks those points, and both ends, on each curve.
    """
    before, after = arc_lengths(old), arc_lengths(new)
    rows, index = np.arange(len(old))[:, None], np.arange(old.shape[1])
    first = np.maximum.accumulate(np.where(corners, index, 0), 1)
    last = np.minimum.accumulate(np.where(corners, index, index[-1])[:, ::-1], 1)[:, ::-1]
    old_leg, new_leg = (along[rows, last] - along[rows, first] + 1e-9 for along in (before, after))
    done = (before - before[rows, first]) / old_leg
    detail = np.minimum(DETAIL / old_leg, 0.3)
    near_start, near_end = (detail * (1 - np.exp(-u / detail)) * (1 - u) for u in (done, 1 - done))
    done += ((old_leg / new_leg).clip(0.3, 1.6) - 1) * (near_start - near_end)
    apart = 10 * rows
    wanted = apart + after[rows, first] + done * new_leg
    return interpolate(wanted, (apart + after).ravel(), new.reshape(-1, 2))


class Warp:
    """Each outline point keeps its offset from the nearest centreline, and turns with it."""

    def __init__(self, old: Array, new: Array, widening: Array) -> None:
        self.old = old
        self.reach = 2 * np.maximum(0.7 * spans(old), 0.01) ** 2
        turn = (tangents(smooth(new, 2)) @ (1, 1j)) * (tangents(smooth(old, 2)) @ (1, -1j))
        self.frames = np.stack([old @ (1, 1j), new @ (1, 1j), turn * widening], -1)

    def __call__(self, stroke: int, polygons: Sequence[Array]) -> list[Array]:
        outline = np.concatenate(polygons)
        apart = squared_distances(outline, self.old[stroke])
        weights = np.exp(
            np.maximum((apart.min(1, keepdims=True) - apart) / self.reach[stroke], -30)
        )
        old, new, turn = (weights @ self.frames[stroke]).T / weights.sum(1)
        moved = (new + turn * (outline @ (1, 1j) - old)).view(float).reshape(-1, 2)
        return np.split(moved, np.cumsum([len(polygon) for polygon in polygons[:-1]], dtype=int))
