"""What the layout prior is told about each stroke of a standard form."""

import numpy as np

from hanmo.core.data import Array
from hanmo.ink.curves import lengths, norm, smooth, spans
from hanmo.script.standard import Standard


def key_points(strokes: Array) -> Array:
    """Every second point of each stroke, around the character's mean."""
    keys = smooth(strokes, 0.7)[:, ::2]
    return keys - keys.mean((0, 1))


def context(form: Standard) -> dict[str, Array]:
    """The network's inputs: a row for each stroke, and one for each pair of strokes."""
    keys, length = key_points(form.strokes), lengths(form.strokes)[:, None]
    count, middles = len(keys), keys.mean(1)
    low, high = keys.min((0, 1)), keys.max((0, 1))
    half = np.maximum((high - low) / 2, 0.15)
    whole = np.r_[2 * np.log(half / 0.4), np.log(length.sum() / 3.5)]
    coarse = keys[:, ::2] - (low + high) / 2
    order = np.arange(count)
    strokes = [
        coarse / half,
        2 * (keys - middles[:, None]) / (length[..., None] + 0.05),
        6 * _crowding(coarse.reshape(-1, 2), spans(coarse).ravel()),
        np.c_[np.log(length / 0.3 + 0.1), order == 0, order == count - 1, order / count],
        np.c_[form.in_radical, form.meets.sum(1) / 3, np.tile(whole, (count, 1))],
    ]
    offsets, later = middles - middles[:, None], order - order[:, None]
    pairs = [4 * offsets, 4 * np.abs(offsets), form.meets, later == 0, later == 1, later == -1]
    pairs += [np.tanh(later / 4), np.equal.outer(form.in_radical, form.in_radical)]
    return {
        "keys": keys.astype(np.float32),
        "types": form.types.astype(np.int64),
        "strokes": np.hstack([part.reshape(count, -1) for part in strokes]).astype(np.float32),
        "pairs": np.dstack(pairs).astype(np.float32),
    }


def _crowding(points: Array, ink: Array) -> Array:
    """The moves that would draw ink together, even it out, or square off the silhouette."""
    points, ink = points.astype(np.float32), ink.astype(np.float32) + 1e-6
    offsets = points - points[:, None]
    apart = norm(offsets) ** 2
    moves = []
    for reach in (0.06, 0.14):
        near = np.exp(-np.minimum(apart / (2 * reach**2), 30)) * ink
        moves.append(near @ points / near.sum(1, keepdims=True) - points)
    for axis in (0, 1):
        along, beside = offsets[..., axis], offsets[..., 1 - axis] ** 2
        before, size = np.tanh(-along / 0.04), np.ptp(points[:, axis])
        for reach in (0.08, 0.3):
            near = np.exp(-np.minimum(beside / (2 * reach**2), 30)) * ink
            moves.append(
                (size / 2 * (near * before).sum(1) / near.sum(1) - points[:, axis])[:, None]
            )
        first, last = (along + 8 * beside).min(1), (along - 8 * beside).max(1)
        moves.append(
            (-size / 2 * (first + last) / (last - first + 0.15) - points[:, axis])[:, None]
        )
    return np.hstack(moves)
