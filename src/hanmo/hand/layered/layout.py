"""Layout: where this writer puts any stroke, as a regression on where the standard puts it."""

import numpy as np
from scipy.linalg import solve

from hanmo.core.data import Array
from hanmo.hand.bank import Bank
from hanmo.ink.curves import lengths, norm, smooth, spans, squared_distances
from hanmo.script.standard import POINTS
from hanmo.script.stroke_types import TYPES

KEYS = np.arange(0, POINTS, 4)  # moves are predicted at these points, and interpolated between
BETWEEN = np.stack([np.interp(np.arange(POINTS), KEYS, row) for row in np.eye(len(KEYS))], 1)
GRID = np.stack(np.meshgrid(*[np.linspace(-1, 1, 5)] * 2), -1).reshape(-1, 2)


class Layout:
    def __init__(self, bank: Bank) -> None:
        gram, moment = np.zeros(()), np.zeros(())
        for rows in bank.rows:
            form = bank.standard[rows]
            features = _features(form, bank.types[rows])
            moves = smooth(bank.strokes[rows] - form, 1.0)[:, KEYS].reshape(-1, 2)
            weighted = solve(_noise(form, bank.flaws[rows]), features, assume_a="pos").T
            gram, moment = gram + weighted @ features, moment + weighted @ moves
        self.weights = solve(gram + np.eye(len(gram)), moment, assume_a="pos")

    def place(self, form: Array, types: Array) -> Array:
        """Move a character's standard strokes to where the writer would, on average, put them."""
        moves = (_features(form, types) @ self.weights).reshape(len(form), -1, 2)
        return smooth(form, 1.0) + BETWEEN @ (moves - moves.mean((0, 1)))


def _noise(form: Array, flaws: Array) -> Array:
    """The covariance of what one writing of a character does by chance."""
    keys = form[:, KEYS]
    points, local = (
        p.reshape(-1, 2) for p in (keys - keys.mean((0, 1)), keys - keys.mean(1, keepdims=True))
    )
    stroke = np.repeat(np.arange(len(form)), len(KEYS))
    whole = (
        0.1**2
        + 0.06**2 * points @ points.T
        + 0.02**2 * np.exp(-squared_distances(points, points) / 0.08)
    )
    own = 0.015**2 + 0.08**2 * local @ local.T + 0.008**2 * np.eye(len(points))
    return whole + np.equal.outer(stroke, stroke) * own * (1 + 8 * flaws[stroke] ** 2)


def _features(form: Array, types: Array) -> Array:
    """A row for each key point. Each block is scaled by how much it usually matters."""
    low, high = form.min((0, 1)), form.max((0, 1))
    half = np.maximum((high - low) / 2, 0.15)
    keys = form[:, KEYS] - (low + high) / 2
    local = keys - keys.mean(1, keepdims=True)
    points, length = keys.reshape(-1, 2), lengths(form)
    across = points / half
    whole = np.r_[1, 2 * np.log(half / 0.4), 0.7 * np.log(length.sum() / 3.5)]
    chord = (form[:, -1] - form[:, 0]) @ (1, 1j)
    axis = (chord / (np.abs(chord) + 1e-9)) ** 2
    manner = np.c_[
        np.ones(len(form)), axis.real, axis.imag, np.log(length / 0.3), (keys - local)[:, 0] / half
    ]
    kind = np.eye(len(TYPES))[types]
    shape = np.sqrt(0.3 * length)[:, None, None] * np.eye(len(KEYS))
    ink = spans(keys).ravel()
    crowd = _crowding(points, ink)
    stroke_crowd = crowd.reshape(len(form), len(KEYS), -1).mean(1).repeat(len(KEYS), 0)
    return np.hstack(
        [
            0.06 * (points[:, :, None] * whole).reshape(len(points), -1),
            0.02 * np.exp(-squared_distances(across, GRID) / 0.5),
            0.03 * _by_stroke(manner, local),
            0.03 * _by_stroke(kind, local),
            0.04 * _by_stroke(kind, shape),
            0.1 * np.c_[crowd, stroke_crowd],
        ]
    )


def _by_stroke(of_stroke: Array, of_point: Array) -> Array:
    return (of_stroke[:, None, :, None] * of_point[:, :, None]).reshape(
        len(of_point) * len(KEYS), -1
    )


def _crowding(points: Array, ink: Array) -> Array:
    """The moves that would draw ink together, even it out, or square off the silhouette."""
    offsets = points - points[:, None]
    apart = norm(offsets) ** 2
    moves = []
    for reach in (0.06, 0.14):
        near = np.exp(-apart / (2 * reach**2)) * ink
        moves.append(near @ points / near.sum(1, keepdims=True) - points)
    for axis in (0, 1):
        along, beside = offsets[..., axis], offsets[..., 1 - axis] ** 2
        before, size = np.tanh(-along / 0.04), np.ptp(points[:, axis])
        for reach in (0.08, 0.3):
            near = np.exp(-beside / (2 * reach**2)) * ink
            moves.append(
                (size / 2 * (near * before).sum(1) / near.sum(1) - points[:, axis])[:, None]
            )
        first, last = (along + 8 * beside).min(1), (along - 8 * beside).max(1)
        moves.append(
            (-size / 2 * (first + last) / (last - first + 0.15) - points[:, axis])[:, None]
        )
    return np.hstack(moves)
