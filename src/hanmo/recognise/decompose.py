"""Take a sample apart into its strokes."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from hanmo.core.data import Array, Sample
from hanmo.ink.curves import clearance, spans
from hanmo.ink.raster import Picture, area, place, sweep
from hanmo.ink.skeleton import depth, skeleton
from hanmo.ink.trace import edges, thin_out
from hanmo.recognise.fit import fit
from hanmo.recognise.settle import settle
from hanmo.script.standard import standard

PX_PER_EM = 208
OUTLINE_SPACING = 0.006
FAR = 0.08  # beyond this, a stroke has no say in whose ink a pixel is


@dataclass(frozen=True, slots=True, eq=False)
class Decomposition:
    """A sample's strokes, in standard order and point for point with the standard ones.

    `outlines` holds a polygon around each stroke's own ink. `flaws` says how far each can be
    trusted: 0 for a clean stroke, about 1 for one that was not found.
    """

    strokes: Array
    radii: Array
    flaws: Array
    outlines: tuple[Array, ...]


@dataclass(frozen=True, slots=True)
class Misfit:
    """The ink is not the character it is said to be. `rival` fits it well, if any does."""

    rival: str


def decompose(sample: Sample) -> Decomposition:
    form = standard(sample.character)
    picture = place(sample.ink, sample.px_per_em, form.centre, PX_PER_EM)
    depths = depth(picture)
    fitted = fit(form.strokes, skeleton(picture, depths, 0.025))
    strokes, radii, clear = settle(fitted.strokes, picture, depths)
    outlines, torn = _cut_apart(strokes, radii, picture, depths)
    length = spans(strokes) + 1e-9
    dry = np.average(picture.look_up(depths, strokes) < 0, 1, length)
    hidden = np.average(~clear, 1, length)
    flaws = 2 * dry + 3 * torn + hidden**3
    return Decomposition(strokes, radii, flaws, outlines)


def _cut_apart(
    strokes: Array, radii: Array, picture: Picture, depths: Array
) -> tuple[tuple[Array, ...], Array]:
    """Each stroke's outline, and the share of it that had to cut through ink that no stroke owns.

    A stroke keeps its real edge where it runs free. Where it meets another, both own the ink, and
    its edge follows the swept disc.
    """
    rows, columns = np.nonzero(depths > -0.012)
    pixels = picture.to_em(np.stack([columns, rows], -1))
    gaps = np.full((len(strokes) + 1, len(pixels)), FAR, np.float32)
    for gap, stroke, radius in zip(gaps, strokes, radii, strict=False):
        reach = radius.max() + FAR
        near = ((pixels > stroke.min(0) - reach) & (pixels < stroke.max(0) + reach)).all(1)
        gap[near] = np.minimum(clearance(pixels[near], stroke, radius), FAR)
    nearest, second = np.partition(gaps, 1, axis=0)[:2]

    outlines, torn = [], []
    for gap, radius, swept in zip(gaps, radii, sweep(strokes, radii), strict=False):
        others = np.where(gap == nearest, second, nearest)
        allowed = (0.7 * others).clip(0, 0.008 + 1.4 * radius.mean())
        field = np.full(depths.shape, -0.012, np.float32)
        field[rows, columns] = np.minimum(depths[rows, columns], allowed - gap).clip(-0.012)
        pieces = [picture.to_em(edge) for edge in edges(ndimage.gaussian_filter(field, 0.6), 0)]
        whole = max(pieces, key=area, default=swept)
        if area(whole) < 0.8 * area(swept):  # broken, or not there at all
            outlines.append(thin_out(swept, OUTLINE_SPACING))
            torn.append(0.3)
            continue
        outlines.append(thin_out(whole, OUTLINE_SPACING))
        field[rows, columns] = np.minimum(depths[rows, columns], others)
        torn.append((picture.look_up(field, outlines[-1]) > 0.006).mean())
    return tuple(outlines), np.array(torn)
