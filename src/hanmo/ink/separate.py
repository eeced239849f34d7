"""Tell ink from paper in a picture of one character."""

import numpy as np
import scipy
import skimage

from hanmo.core.data import Array

FAINTEST = 0.04  # the least contrast that counts as ink, of the range from black to white
PALEST = 0.65  # of the usual ink's contrast
EIGHT_WAYS = np.ones((3, 3))


def separate(colours: Array) -> Array | None:
    """Crop the ink out of (rows, columns, channels) colours from 0 to 1, or find none.

    The result is uint8 with 255 for ink, whatever the colours of pen and paper.
    """
    tone = _tone(colours)
    if np.ptp(tone) < FAINTEST:
        return None
    if np.isin(tone, (tone.min(), tone.max())).all():  # pure black and white has stepped edges
        tone = scipy.ndimage.gaussian_filter(tone, 0.6)
    tone = _evenly_lit(tone)
    if _paper_is_dark(tone < skimage.filters.threshold_otsu(tone)):
        tone = -tone
    depth = _paper(tone) - tone
    inked = depth > skimage.filters.threshold_otsu(depth)
    if not inked.any():
        return None
    paper, grain = np.median(depth[~inked]), depth[~inked].std()
    contrast = np.percentile(depth[inked], 75) - paper
    if contrast < max(FAINTEST, 4 * grain):
        return None
    cover = ((depth - paper) / contrast).clip(0, 1)
    # A stroke made with less pressure is paler all over: judge it by its own darkest ink.
    palest = min(max(PALEST, 8 * grain / contrast), 1)
    cover /= scipy.ndimage.maximum_filter(cover, int(pen_width(cover)) * 2 + 1).clip(palest)
    cover *= scipy.ndimage.binary_dilation(without_dust(cover), EIGHT_WAYS, 2)
    return np.rint(255 * cover[_bounds(cover > 0.5)]).astype(np.uint8)


def pen_width(cover: Array) -> float:
    """The mean width of the strokes in pixels: twice their area over their perimeter."""
    ink = scipy.ndimage.gaussian_filter(np.pad(cover > 0.5, 3).astype(np.float32), 0.6)
    return float(2 * ink.sum() / np.hypot(*np.gradient(ink)).sum())


def _tone(colours: Array) -> Array:
    """Project onto the direction in which the colours vary most, with light above dark."""
    some = colours[::2, ::2].reshape(-1, colours.shape[2])
    some = some - some.mean(0)
    axis = np.linalg.eigh(some.T @ some)[1][:, -1]
    return colours @ (axis / np.copysign(np.abs(axis).sum(), axis.sum()))


def _evenly_lit(tone: Array) -> Array:
    """Take out a lamp's or a lens's falloff, where there is enough bare paper to measure it."""
    down, across = (np.polynomial.legendre.legvander(np.linspace(-1, 1, n), 2) for n in tone.shape)
    step = max(tone.shape) // 64 + 1
    terms, some = np.kron(down[::step], across[::step]), tone[::step, ::step].ravel()
    paper = np.ones(len(some), bool)
    for _ in range(4):
        weights = np.linalg.lstsq(terms[paper], some[paper])[0]
        misses = np.abs(some - terms @ weights)
        paper = misses <= np.quantile(misses, 0.7)
    if np.quantile(misses, 0.7) > 0.1 * misses.max():
        return tone
    return tone - (down @ weights.reshape(3, 3) @ across.T).astype(np.float32)


def _paper_is_dark(dark: Array) -> bool:
    """Paper has most of the area, of the border and of the corners, even in a tight crop."""
    border = np.concatenate([dark[0], dark[-1], dark[:, 0], dark[:, -1]])
    corners = dark[[0, 0, -1, -1], [0, -1, 0, -1]]
    return bool(dark.mean() + border.mean() + corners.mean() / 2 > 1.45)


def _paper(tone: Array) -> Array:
    """What the paper would look like with no ink on it, shading included."""
    return scipy.ndimage.grey_closing(tone, max(tone.shape) // 4 * 2 + 1)


def without_dust(cover: Array) -> Array:
    """The ink, less marks that are smaller than the pen's tip and away from every stroke."""
    ink, width = cover > 0.5, pen_width(cover)
    marks, count = scipy.ndimage.label(ink, EIGHT_WAYS)
    areas = np.bincount(marks.ravel())
    large = areas >= min(0.5 * width**2 + 2, areas[1:].max())
    if large[1:].all():
        return ink
    near = scipy.ndimage.maximum_filter(large[marks] & ink, int(2 * width) * 2 + 1)
    return (np.bincount(marks[near], minlength=count + 1) > 0)[marks] & ink


def _bounds(ink: Array) -> tuple[slice, ...]:
    """The box around the ink, with a pixel to spare for its soft edge."""
    box = scipy.ndimage.find_objects(ink.astype(np.uint8))[0]
    return tuple(slice(max(side.start - 1, 0), side.stop + 1) for side in box)
