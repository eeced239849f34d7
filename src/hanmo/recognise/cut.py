"""Cut a character's ink into one outline for each stroke."""

import numpy as np
import scipy

from hanmo.core.data import Array
from hanmo.ink.curves import clearance, mend, norm, smooth, squared_distances, tangents, turning
from hanmo.ink.raster import Picture, area, sweep
from hanmo.ink.trace import edges, respace

SPACING = 0.006
FAR = 0.08  # beyond this, a stroke has no say in whose ink a pixel is
PAPER = -0.012  # depths below this are all the same
LOST = 0.4  # what counts as torn, for a stroke that has no whole outline


def cut_apart(
    strokes: Array, radii: Array, clear: Array, picture: Picture, depths: Array
) -> tuple[tuple[Array, ...], Array]:
    """Each stroke's outline, and the share of it that tore through ink that no stroke owns.

    A stroke keeps its real edge where it runs free. Where it meets another, both own the ink.
    """
    pixels = np.nonzero(depths > PAPER)
    gaps = _gaps(picture.to_em(np.stack(pixels[::-1], -1)), strokes, radii)
    ranked = np.partition(np.vstack([gaps, np.full_like(gaps[0], FAR)]), 1, axis=0)

    def as_field(values: Array) -> Array:
        field = np.full(depths.shape, PAPER, np.float32)
        field[pixels] = np.minimum(depths[pixels], values).clip(PAPER)
        return field

    outlines, torn = [], []
    for gap, stroke, radius, seen in zip(gaps, strokes, radii, clear, strict=True):
        (swept,) = sweep(stroke[None], radius[None])
        others = np.where(gap == ranked[0], ranked[1], ranked[0])
        allowed = (0.7 * others).clip(0, 0.008 + 1.4 * radius.mean())
        whole = _largest_piece(as_field(allowed - gap), picture)
        if whole is None or not _holds(whole, stroke, radius, swept):
            outlines.append(respace(swept, SPACING))
            torn.append(LOST)
            continue
        outline = respace(whole, SPACING)
        torn.append(float((picture.look_up(as_field(others), outline) > 0.006).mean()))
        at_junction = ~seen[squared_distances(outline, stroke).argmin(1)]
        cut = picture.look_up(depths, outline) > 0.002
        outlines.append(_without_scars(outline, cut, at_junction, stroke, radius))
    return tuple(outline.astype(np.float32) for outline in outlines), np.array(torn)


def _gaps(points: Array, strokes: Array, radii: Array) -> Array:
    """How far each point is from each stroke's swept disc."""
    gaps, (x, y) = np.full((len(strokes), len(points)), FAR, np.float32), points.T
    for gap, stroke, radius in zip(gaps, strokes, radii, strict=True):
        (left, top), (right, bottom) = (
            stroke.min(0) - radius.max() - FAR,
            stroke.max(0) + radius.max() + FAR,
        )
        near = (x > left) & (x < right) & (y > top) & (y < bottom)
        gap[near] = np.minimum(clearance(points[near], stroke[::2], radius[::2]), FAR)
    return gaps


def _largest_piece(field: Array, picture: Picture) -> Array | None:
    rows, columns = (np.flatnonzero((field > PAPER).any(axis)) for axis in (1, 0))
    if not len(rows):
        return None
    window = scipy.ndimage.gaussian_filter(
        field[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1], 0.5
    )
    pieces = (picture.to_em(edge + np.array([columns[0], rows[0]])) for edge in edges(window, 0))
    return max(pieces, key=area, default=None)


def _holds(outline: Array, stroke: Array, radius: Array, swept: Array) -> bool:
    """Whether an outline takes in the whole stroke, ends and hook included."""
    reach = np.sqrt(squared_distances(stroke, outline).min(1))
    return area(outline) > 0.8 * area(swept) and bool((reach < 1.6 * radius + 0.015).all())


def _without_scars(
    outline: Array, cut: Array, at_junction: Array, stroke: Array, radius: Array
) -> Array:
    """Where an outline cuts through ink or passes a junction, draw it on from either side."""
    scarred = scipy.ndimage.maximum_filter1d(cut, 7, mode="wrap")
    ends, outward = stroke[[0, -1]], tangents(stroke)[[0, -1]] * [[-1], [1]]
    offsets = outline[:, None] - ends
    cap = ((offsets * outward).sum(-1) > 0) & (norm(offsets) < 2 * radius[[0, -1]] + 0.005)
    corners = stroke[turning(smooth(stroke, 1)) > 0.25]
    bent = squared_distances(outline, corners).min(1, initial=1) < (2 * radius.mean()) ** 2
    trust = np.where(
        cap.any(1) | bent, np.where(scarred, 0.3, 50), np.where(scarred | at_junction, 0.0003, 50)
    )
    return mend(np.tile(outline, (3, 1)), np.tile(trust, 3), 0.1)[len(outline) : -len(outline)]
