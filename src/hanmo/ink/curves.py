"""Open curves, held as arrays of shape (..., points, 2)."""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np
import scipy

from hanmo.core.data import Array


def norm(vectors: Array) -> Array:
    return np.sqrt(vectors[..., 0] ** 2 + vectors[..., 1] ** 2)


def squared_distances(a: Array, b: Array) -> Array:
    """Between every row of `a` and every row of `b`."""
    return np.maximum((a * a).sum(1)[:, None] + (b * b).sum(1) - 2 * a @ b.T, 0)


def arc_lengths(curves: Array) -> Array:
    """The distance travelled to each point."""
    travelled = np.zeros(curves.shape[:-1])
    np.cumsum(norm(np.diff(curves[..., :2], axis=-2)), -1, out=travelled[..., 1:])
    return travelled


def lengths(curves: Array) -> Array:
    return arc_lengths(curves)[..., -1]


def spans(curves: Array) -> Array:
    """The length of curve that each point stands for."""
    return arc_lengths(curves) @ _gradient(curves.shape[-2]).T


@cache
def _gradient(count: int) -> Array:
    """`np.gradient` as a matrix, which is several times quicker on short curves."""
    return np.asarray(np.gradient(np.eye(count), axis=0))


def tangents(curves: Array) -> Array:
    steps = _gradient(curves.shape[-2]) @ curves
    return steps / (norm(steps)[..., None] + 1e-9)


def turning(curves: Array) -> Array:
    """About how many radians a curve turns at each point."""
    return norm(np.gradient(tangents(curves), axis=-2))


def interpolate(wanted: Array, known: Array, points: Array) -> Array:
    """The points at `wanted` along a line whose (n, any) `points` lie at `known`."""
    return np.stack([np.interp(wanted, known, values) for values in points.T], -1)


def resample(curves: Array, count: int) -> Array:
    """Space `count` points evenly along each of (n, points, 2 or more) curves."""
    travelled = arc_lengths(curves) + 1e-9 * np.arange(curves.shape[1])
    offsets = 2 * np.arange(len(curves))[:, None]
    known = (offsets + travelled / travelled[:, -1:]).ravel()
    wanted = offsets + np.linspace(0, 1, count)
    return interpolate(wanted, known, curves.reshape(len(known), -1))


@cache
def smoother(count: int, reach: float) -> Array:
    """A matrix that smooths over about `reach` of `count` points and leaves straight lines be."""
    bends = np.diff(np.eye(count), 2, axis=0)
    return np.linalg.inv(np.eye(count) + reach**4 * bends.T @ bends)


def smooth(curves: Array, reach: float) -> Array:
    return smoother(curves.shape[-2], reach) @ curves


def spline(known: Array, wanted: Array) -> Array:
    """The matrix from values at `known` places to a natural cubic spline's at `wanted` ones.

    SciPy has this, but importing it would add a fifth of a second to every command.
    """

    def terms(places: Array) -> Array:
        return np.c_[np.abs(places[:, None] - known) ** 3, np.ones(len(places)), places]

    at_knots = terms(known)
    system = np.r_[at_knots, np.c_[at_knots[:, -2:].T, np.zeros((2, 2))]]
    return np.linalg.solve(system, terms(wanted).T).T[:, :-2]


@cache
def _spline_through(count: int) -> Array:
    return spline(np.linspace(0, 1, count), np.linspace(0, 1, 3 * count - 2))


def refine(curves: Array) -> Array:
    """Three times the points, on a spline through the given ones."""
    return _spline_through(curves.shape[-2]) @ curves


def boxes(curves: Array) -> Array:
    """Each curve's bounds, as [[left, top], [right, bottom]]."""
    return np.stack([curves[..., :2].min(-2), curves[..., :2].max(-2)], -2)


def clearance(points: Array, curve: Array, radii: Array) -> Array:
    """How far each point lies outside a disc swept along one curve; negative within it."""
    points, curve, radii = (values.astype(np.float32) for values in (points, curve, radii))
    x, y = (points[:, axis] - curve[:-1, axis, None] for axis in (0, 1))
    dx, dy = np.diff(curve, axis=0).T[..., None]
    share = ((x * dx + y * dy) / (dx * dx + dy * dy + 1e-12)).clip(0, 1)
    reach = radii[:-1, None] + share * np.diff(radii)[:, None]
    return (np.sqrt((x - share * dx) ** 2 + (y - share * dy) ** 2) - reach).min(0)


def mend(curve: Array, trust: Array, tension: float = 0.0) -> Array:
    """Bridge the stretches of one curve where `trust` is near 0, smoothly and without wandering."""
    bands = np.zeros((3, len(curve)))
    bands[2] = trust + 1e-6
    for stencil, weight in (((1, -2, 1), 1), ((1, -1), tension)):
        rows = len(curve) - len(stencil) + 1
        for i, j in combinations_with_replacement(range(len(stencil)), 2):
            bands[2 + i - j, j : j + rows] += weight * stencil[i] * stencil[j]
    return scipy.linalg.solveh_banded(bands, (trust + 1e-6)[:, None] * curve)
