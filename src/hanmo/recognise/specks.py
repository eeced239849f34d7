"""Tell a character's dots from specks beside it, such as the pits in a stone, by its strokes."""

import numpy as np
import scipy

from hanmo.core.data import Array
from hanmo.ink.separate import EIGHT_WAYS, pen_width
from hanmo.recognise.decompose import skeleton_of
from hanmo.recognise.fit import Fit
from hanmo.script.standard import has_standard, standard

SMALLEST, LARGEST = 0.3, 1.6  # the area of a speck worth a fit, in pen widths squared


def without_specks(character: str, ink: Array, px_per_em: float) -> Array:
    """Erase each small, round, outlying blot without which the strokes fit better."""
    blots, count = scipy.ndimage.label(ink > 127, EIGHT_WAYS)
    if count < 2 or not has_standard(character):
        return ink

    def cost(ink: Array) -> float:
        skeleton = skeleton_of(ink, px_per_em)
        return np.inf if skeleton is None else Fit(standard(character).strokes, skeleton).cost

    areas = np.bincount(blots.ravel()) / pen_width(ink / 255) ** 2
    for number in np.flatnonzero((areas > SMALLEST) & (areas < LARGEST)):
        blot = blots == number
        points, others = np.argwhere(blot), np.argwhere((ink > 127) & ~blot)
        sides, middle = np.ptp(points, axis=0) + 1, points.mean(0)
        if len(others) and sides.max() < 1.5 * sides.min():
            outlying = ((middle < others.min(0)) | (middle > others.max(0))).any()
            erased = ink * ~scipy.ndimage.binary_dilation(blot, EIGHT_WAYS, 2)
            if outlying and cost(erased) < cost(ink):
                ink = erased
    return ink
