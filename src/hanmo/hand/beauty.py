"""Move a sample's strokes toward a model's. Each takes its own ink along, so the pen stays theirs.

As in Xu et al., a new stroke is a weighted mean of others: here the writer's and the model's.
"""

from dataclasses import replace

import numpy as np
import scipy

from hanmo.core.data import Array, Sample
from hanmo.ink.curves import refine, smooth, squared_distances
from hanmo.ink.raster import FINE_PX_PER_EM, PX_PER_EM, Picture, fill, place, sweep
from hanmo.ink.skeleton import depth
from hanmo.ink.trace import contours
from hanmo.ink.warp import Warp, bend, stretch_middles
from hanmo.recognise.decompose import Decomposition
from hanmo.recognise.streaks import streaks
from hanmo.script.standard import CORNERS, POINTS, standard
from hanmo.script.stroke_types import ENDS_IN_A_POINT

CLEAN = 0.4  # by this amount, stray ink has faded away and faint strokes have been filled in
FAINTEST = 0.7  # of the pen's usual width
SEAM, OVERLAP = 0.006, 0.016  # stray ink lies this far from every stroke, and is taken with a rim


def beautified(sample: Sample, parts: Decomposition, model: Array, amount: float) -> Sample:
    """`model` holds centrelines point for point with the standard's. `amount` is from 0 to 1."""
    if not amount:
        return sample
    form, old = standard(sample.character), parts.strokes
    new = stretch_middles(old, old + amount * (bend(old, model) - old), CORNERS[form.types])
    warp = Warp(old, new, np.ones(old.shape[:2]))
    inks = streaks(sample, parts.outlines) if parts.dry else [[o] for o in parts.outlines]
    polygons = [polygon for nth, ink in enumerate(inks) for polygon in warp(nth, ink)]

    px_per_em = min(max(sample.px_per_em, PX_PER_EM), FINE_PX_PER_EM)
    cleaned, pen = min(amount / CLEAN, 1), float(np.median(parts.radii))
    if not parts.dry:
        polygons += _underlines(new, form.types, cleaned * FAINTEST * pen)
    if cleaned < 1:
        picture = place(sample.ink, sample.px_per_em, form.centre, px_per_em)
        polygons += [_between(s, old, new) for s in _strays(picture, parts, 1.2 * cleaned * pen)]
    ink = np.rint(255 * fill(polygons, px_per_em, 1).cover).astype(np.uint8)
    return replace(sample, ink=ink, px_per_em=px_per_em, confirmed=True, trajectory=None)


def _underlines(strokes: Array, types: Array, radius: float) -> list[Array]:
    """A fine line within each stroke, which shows only where that was faint, broken or left out."""
    along = np.linspace(0, 1, 3 * POINTS - 2)
    tapered = np.array(ENDS_IN_A_POINT)[types, None]
    shape = np.minimum(0.6 + 4 * along, 1) * np.where(tapered, (4.2 - 4 * along).clip(0, 1), 1)
    return list(sweep(refine(smooth(strokes, 1)), radius * shape))


def _strays(picture: Picture, parts: Decomposition, wear: float) -> list[Array]:
    """Polygons around ink that is no stroke's, such as ligatures, with its edges worn back."""
    places = picture.to_em(np.moveaxis(np.indices(picture.cover.shape)[::-1], 0, -1))
    strokes, deep = fill(parts.outlines, picture.px_per_em, 8), depth(picture)
    stray = (deep > 0) & (strokes.look_up(depth(strokes), places) < -SEAM)
    rim = scipy.ndimage.binary_dilation(stray, iterations=round(OVERLAP * picture.px_per_em))
    return contours(
        replace(picture, cover=rim * (0.5 + (deep - wear) * picture.px_per_em).clip(0, 1))
    )


def _between(points: Array, old: Array, new: Array) -> Array:
    """Move points as the nearest strokes do, so that a thread stays tied at both ends."""
    pull = (squared_distances(points, old.reshape(-1, 2)) + 0.02**2) ** -3
    return points + pull @ (new - old).reshape(-1, 2) / pull.sum(1, keepdims=True)
