"""How the strokes of a character lie among one another."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from hanmo.core.data import Array
from hanmo.ink.curves import boxes, norm, squared_distances

NEIGHBOURS = 4
NEARBY_ENDS = 0.11
MOST_FUSIONS = 2


def topology(stroke_boxes: Array) -> Array:
    """Fx and Fy, stacked: fx(i, j) = right of i − left of j, and likewise downward [R]."""
    low, high = stroke_boxes[:, 0].T, stroke_boxes[:, 1].T
    return high[:, :, None] - low[:, None]


def boxes_of(matrices: Array, centre: Array) -> Array:
    """The boxes that have this topology. It fixes them up to a shift, so give their mean."""
    found = np.stack([-matrices.mean(1).T, matrices.mean(2).T - matrices.mean((1, 2))], 1)
    return found - found.mean((0, 1)) + centre


def topology_distance(a: Array, b: Array) -> Array:
    """θtopo = ‖Fx₁ − Fx₂‖ + ‖Fy₁ − Fy₂‖, over any leading axes."""
    return np.sqrt(((a - b) ** 2).sum((-2, -1))).sum(-1)


def contexts(strokes: Array) -> Array:
    """Vx and Vy, as (n, 2, 4): from each stroke to its four nearest, padded with zeros [R]."""
    count, points = len(strokes), strokes[:, ::2, :2]
    flat = points.reshape(-1, 2)
    apart = squared_distances(flat, flat).reshape(count, -1, count, points.shape[1]).min((1, 3))
    np.fill_diagonal(apart, -1)
    nearest = apart.argsort(1, kind="stable")[:, 1 : NEIGHBOURS + 1]
    found = topology(boxes(strokes))[:, np.arange(count)[:, None], nearest].transpose(1, 0, 2)
    return np.pad(found, ((0, 0), (0, 0), (0, NEIGHBOURS - nearest.shape[1])))


def context_distance(a: Array, b: Array) -> Array:
    """θctx = ‖Vx₁ − Vx₂‖ + ‖Vy₁ − Vy₂‖."""
    return np.linalg.norm(a - b, axis=-1).sum(-1)


def fusions(strokes: Array) -> Iterator[Array]:
    """Each way to fuse up to two consecutive pairs with nearby ends [R], as a group per stroke."""
    near = np.flatnonzero(norm(strokes[1:, 0, :2] - strokes[:-1, -1, :2]) < NEARBY_ENDS) + 1
    for count in range(MOST_FUSIONS + 1):
        for joined in combinations(near, count):
            yield np.cumsum(~np.isin(np.arange(len(strokes)), joined)) - 1


def fused(stroke_boxes: Array, groups: Array) -> Array:
    """A fused stroke takes the union of its parts' boxes."""
    starts = np.flatnonzero(np.diff(groups, prepend=-1))
    low, high = (
        np.minimum.reduceat(stroke_boxes[:, 0], starts),
        np.maximum.reduceat(stroke_boxes[:, 1], starts),
    )
    return np.stack([low, high], 1)


def into_boxes(points: Array, old: Array, new: Array) -> Array:
    """Map each stroke's points from one box to another. A box with no height stretches little."""
    stretch = (np.diff(new, axis=1).clip(0) + 0.01) / (np.diff(old, axis=1) + 0.01)
    return (points - old.mean(1, keepdims=True)) * stretch + new.mean(1, keepdims=True)
