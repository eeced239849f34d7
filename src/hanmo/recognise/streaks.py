"""Dry streaks (飞白): the paper that shows within the strokes of a large brush sample."""

from collections.abc import Sequence

import numpy as np
import scipy
from PIL import Image, ImageDraw

from hanmo.core.data import Array, Sample
from hanmo.ink.raster import FINE_PX_PER_EM, Picture, place
from hanmo.ink.trace import contours
from hanmo.script.standard import standard

SMALLEST_PX_PER_EM = 400  # in a smaller sample, a streak cannot be told from grain
WIDEST = 0.012
DRIEST = 0.05  # the share of a stroke that streaks take up, past which a brush is dry
THINNEST_BRUSH = 0.03
FRINGE = 0.012  # how far a stroke's bristles and tips may stray from its outline


def solid(ink: Array, px_per_em: float) -> Array:
    """The uint8 ink with its streaks filled in; the very same ink, if it is not dry."""
    if px_per_em < SMALLEST_PX_PER_EM:
        return ink
    side = round(WIDEST * px_per_em) + 1
    closed = scipy.ndimage.grey_closing(np.pad(ink, side), side)[side:-side, side:-side]
    body = scipy.ndimage.minimum_filter(closed, round(THINNEST_BRUSH * px_per_em / 2)) > 127
    dry = body.sum() > 0.3 * (closed > 127).sum() and (ink[body] < 128).mean() > DRIEST
    return closed if dry else ink


def streaks(sample: Sample, outlines: Sequence[Array]) -> list[list[Array]]:
    """For each stroke's outline, polygons around its real ink and the paper within that.

    Where another stroke is near, the ink could be either's, so the outline stands.
    """
    centre = standard(sample.character).centre
    picture = place(sample.ink, sample.px_per_em, centre, FINE_PX_PER_EM)
    reaches = np.array([_mask(picture, outline, FRINGE) for outline in outlines])
    shared, found = reaches.sum(0) > 1, []
    for outline, reach in zip(outlines, reaches, strict=True):
        cover = picture.cover * np.where(shared, _mask(picture, outline, 0), reach)
        found.append(contours(Picture(cover, picture.corner, FINE_PX_PER_EM)) or [outline])
    return found


def _mask(picture: Picture, outline: Array, fringe: float) -> Array:
    mask = Image.new("1", picture.cover.shape[::-1])
    ImageDraw.Draw(mask).polygon((picture.to_px(outline) + 0.5).ravel().tolist(), 1)
    return scipy.ndimage.maximum_filter(np.asarray(mask), 2 * round(fringe * picture.px_per_em) + 1)
