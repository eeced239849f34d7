"""Carry an outline from one centreline to another."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise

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

SLACK = 0.015  # how far off a curve may be left
DETAIL = 0.08  # how far the shape of a head, tail or shoulder reaches along a stroke


def bend(curves: Array, wanted: Array) -> Array:
    """Bring curves near to others by smooth moves alone, so that they keep their small shapes.

    A curve is first moved and stretched along the axes, which keeps what is straight, level or
    upright so. It is turned and bent too only if it is then still clearly off.
    """
    local = curves - curves.mean(1, keepdims=True)
    local /= norm(np.ptp(curves, axis=1))[:, None, None] + 0.05
    moves, spread = wanted - curves, (local**2).sum(1, keepdims=True) + 0.003
    stiff = moves.mean(1, keepdims=True) + local * (local * moves).sum(1, keepdims=True) / spread
    inner, squares = local @ local.transpose(0, 2, 1), (local**2).sum(2)
    kernel = 100 + 100 * inner + np.exp((2 * inner - squares[:, None] - squares[..., None]) / 0.15)
    supple = kernel @ np.linalg.solve(kernel + 0.3 * np.eye(curves.shape[1]), moves)
    off = (((supple - stiff) ** 2).sum(2, keepdims=True).mean(1, keepdims=True) / SLACK**2) ** 2
    return curves + stiff + (supple - stiff) * off / (off + 1)


def ripple(random: np.random.Generator, depth: float) -> Callable[[Array], Array]:
    """A random bending of the paper by about `depth`, too gentle to fold it."""
    ways = 4.5 * np.exp(1j * (random.uniform(0, np.pi) + np.arange(3) * np.pi / 3))
    pushes, phases = depth * np.exp(2j * np.pi * random.random(3)), random.uniform(0, 2 * np.pi, 3)
    ways, pushes = (values.view(float).reshape(3, 2) for values in (ways, pushes))
    return lambda points: points + np.sin(points @ ways.T + phases) @ pushes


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
        self.old = old.astype(np.float32)
        self.sharpness = (0.5 / np.maximum(0.7 * spans(old), 0.01) ** 2).astype(np.float32)[
            ..., None
        ]
        turn = (
            widening * (tangents(smooth(new, 2)) @ (1, 1j)) * (tangents(smooth(old, 2)) @ (1, -1j))
        )
        self.frames = np.dstack([old, new, turn.real, turn.imag, np.ones(turn.shape)]).astype(
            np.float32
        )

    def __call__(self, stroke: int, polygons: Sequence[Array]) -> list[Array]:
        outline = np.concatenate(polygons, dtype=np.float32)
        apart = squared_distances(self.old[stroke], outline)
        weights = np.exp(np.maximum((apart.min(0) - apart) * self.sharpness[stroke], -30))
        frames = weights.T @ self.frames[stroke]
        old, new, turn = (frames[:, :-1] / frames[:, -1:]).view(np.complex64).T
        moved = (new + turn * (outline @ (1, 1j) - old)).view(float).reshape(-1, 2)
        return [moved[a:b] for a, b in pairwise(accumulate(map(len, polygons), initial=0))]
