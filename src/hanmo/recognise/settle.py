"""Settle fitted centrelines into the ink: centre them, find their ends and measure their width."""

import numpy as np

from hanmo.core.data import Array
from hanmo.ink.curves import arc_lengths, clearance, lengths, mend, smooth, tangents
from hanmo.ink.raster import Picture

THINNEST = 0.003
ACROSS = np.linspace(-0.016, 0.016, 9)
STEP = 0.004
ONWARD = np.arange(-0.08, 0.14, STEP)  # distances along a ray from the end of a stroke


def settle(
    strokes: Array, corners: Array, picture: Picture, depths: Array
) -> tuple[Array, Array, Array]:
    """Return the centrelines, their radii, and which of their points no other stroke hides."""
    for _ in range(2):
        radii, clear = _measure(strokes, picture, depths)
        strokes = _to_ends(
            _to_ridge(strokes, clear, corners, picture, depths), radii, picture, depths
        )
    return strokes, *_measure(strokes, picture, depths)


def _from_others(points: Array, strokes: Array, radii: Array) -> Array:
    """How far each stroke's (n, m, 2) points are from the ink of all the other strokes."""
    flat = points.reshape(-1, 2)
    gaps = np.stack([clearance(flat, *stroke) for stroke in zip(strokes, radii, strict=True)])
    gaps = gaps.reshape(len(strokes), *points.shape[:2])
    gaps[np.diag_indices(len(strokes))] = 1
    return gaps.min(0)


def _measure(strokes: Array, picture: Picture, depths: Array) -> tuple[Array, Array]:
    """Where strokes meet, the ink is deeper than either, so carry the width over from each side."""
    radii = np.maximum(picture.look_up(depths, strokes) + 0.3 / picture.px_per_em, THINNEST)
    clear = _from_others(strokes, strokes, radii) > 0.8 * radii + 0.004
    usual = np.median(radii[clear] if clear.any() else radii)
    for along, radius, seen in zip(arc_lengths(strokes), radii, clear, strict=True):
        carried = np.interp(along, along[seen], radius[seen]) if seen.sum() > 2 else usual
        np.minimum(radius, np.where(seen, radius, carried), out=radius)
    return np.maximum(smooth(radii[..., None], 0.7)[..., 0], THINNEST), clear


def _to_ridge(
    strokes: Array, clear: Array, corners: Array, picture: Picture, depths: Array
) -> Array:
    normals = tangents(strokes)[..., ::-1] * (1, -1)
    found = picture.look_up(depths, strokes[:, :, None] + ACROSS[:, None] * normals[:, :, None])
    moves = ACROSS[(found - 0.3 * np.abs(ACROSS)).argmax(-1)] * clear
    centred = strokes + smooth(moves[..., None] * normals, 1.5)
    # A skeleton swerves at each junction, so bridge those, but not the stroke's own corners.
    trust = np.where(clear | corners | (clear.sum(1, keepdims=True) < 6), 10, 0.002)
    return np.stack([mend(stroke, weights) for stroke, weights in zip(centred, trust, strict=True)])


def _to_ends(strokes: Array, radii: Array, picture: Picture, depths: Array) -> Array:
    """Run each end on to the tip of its ink, or into the stroke it meets; or draw it back."""
    for _ in range(2):
        travelled, total = arc_lengths(strokes), lengths(strokes)[:, None]
        heading = tangents(smooth(strokes, 1.2))[:, -1:]
        ray = strokes[:, -1:] + ONWARD[:, None] * heading
        deep = picture.look_up(depths, ray)
        back = -np.minimum(0.3 * total, 0.08)
        inked = deep > 0
        entry = _last(inked & (back <= ONWARD) & (ONWARD <= 0), back)
        # A tip that only grazes another stroke ends at the neck between them.
        neck = (np.roll(deep, -2, 1) > deep + STEP / 2) & (deep < 0.75 * radii[:, -1:])
        edge = _first((~inked | neck) & (entry < ONWARD), ONWARD[-1]) - STEP
        # The last disc is the largest one that still touches the tip.
        tip = _first((deep >= 0.7 * (edge - ONWARD)) & (edge >= ONWARD), edge)
        free = (_from_others(ray, strokes, radii) > STEP) & (deep > STEP) & (edge > ONWARD)
        joint = np.maximum(_last(free, -1) + 0.8 * np.median(radii), 0)
        move = np.maximum(np.minimum(tip, joint), back)
        stretch = np.minimum(total + 1e-9, np.maximum(-2 * move, 0.08))
        ramp = (1 - (total - travelled) / stretch).clip(0)
        strokes = (strokes + (move * ramp)[..., None] * heading)[:, ::-1]
        radii = radii[:, ::-1]
    return strokes


def _first(holds: Array, otherwise: Array | float) -> Array:
    return np.where(holds, ONWARD, otherwise).min(1, keepdims=True)


def _last(holds: Array, otherwise: Array | float) -> Array:
    return np.where(holds, ONWARD, otherwise).max(1, keepdims=True)
