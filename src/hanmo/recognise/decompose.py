"""Take a sample apart into its strokes."""

from dataclasses import dataclass

import numpy as np

from hanmo.core.data import Array, Sample
from hanmo.ink.curves import arc_lengths, smooth, spans, turning
from hanmo.ink.raster import Picture, place
from hanmo.ink.skeleton import Skeleton, depth, skeleton
from hanmo.recognise.cut import cut_apart
from hanmo.recognise.fit import Fit
from hanmo.recognise.label import Misfit, doubt
from hanmo.recognise.links import find_links
from hanmo.recognise.settle import settle
from hanmo.recognise.streaks import solid
from hanmo.script.standard import standard
from hanmo.script.stroke_types import ENDS_IN_A_POINT

PX_PER_EM, CHECK_PX_PER_EM = 208, 160
SKELETON_SPACING = 0.025
LONGEST_INK = 20.0  # the densest character has 8 ems of centreline; more is a texture or a page
THICKEST_RADIUS = 0.17  # and ink deeper than this is a blot


@dataclass(frozen=True, slots=True, eq=False)
class Decomposition:
    """A sample's strokes, in standard order and point for point with the standard ones.

    `flaws` says how far each is to be doubted: 0 for a clean stroke, 1 or more for one that was not
    found. `outlines` holds a clockwise polygon around each stroke's own ink. `links` is as
    `find_links` gives it. `area` is that of all the sample's ink. A `dry` sample has streaks,
    which all of this takes as filled in.
    """

    strokes: Array
    radii: Array
    flaws: Array
    outlines: tuple[Array, ...]
    links: Array
    area: float
    dry: bool


def decompose(sample: Sample) -> Decomposition | Misfit:
    form = standard(sample.character)
    filled = solid(sample.ink, sample.px_per_em)
    picture = place(filled, sample.px_per_em, form.centre, PX_PER_EM)
    depths = depth(picture)
    ink = _thinned(picture, depths)
    if ink is None:
        return Misfit()
    fit = Fit(form.strokes, ink)
    if misfit := doubt(sample.character, fit, ink):
        return misfit

    corners = turning(smooth(form.strokes, 2)) > 0.15
    strokes, radii, clear = settle(fit.strokes(), corners, picture, depths)
    outlines, torn = cut_apart(strokes, radii, clear, picture, depths)
    length = spans(strokes) + 1e-9
    bare = np.average(picture.look_up(depths, strokes) < 0, 1, length)
    hidden = np.average(~clear, 1, length)
    flaws = 2 * bare + 3 * torn + hidden**3 + _threads(strokes, radii, form.types)
    links = find_links(strokes, radii, form.meets, picture, depths)
    area = float((picture.cover > 0.5).sum() / PX_PER_EM**2)
    return Decomposition(strokes, radii, flaws, outlines, links, area, filled is not sample.ink)


def skeleton_of(ink: Array, px_per_em: float) -> Skeleton | None:
    """Of uint8 ink, finely enough to check its label by."""
    picture = place(solid(ink, px_per_em), px_per_em, np.full(2, 0.5), CHECK_PX_PER_EM)
    return _thinned(picture, depth(picture))


def _thinned(picture: Picture, depths: Array) -> Skeleton | None:
    """The skeleton, unless no character could have such ink."""
    if not 0.002 < depths.max() < THICKEST_RADIUS:
        return None
    ink = skeleton(picture, SKELETON_SPACING)
    return ink if 0.05 < ink.spans.sum() < LONGEST_INK else None


def _threads(strokes: Array, radii: Array, types: Array) -> Array:
    """How much each stroke looks to have taken in a ligature: by a neck, or a long thin stretch."""
    before = np.maximum.accumulate(radii, 1)
    after = np.maximum.accumulate(radii[:, ::-1], 1)[:, ::-1]
    neck = (1 - radii / np.minimum(before, after)).max(1)
    travelled = arc_lengths(strokes)
    tail = np.array(ENDS_IN_A_POINT)[types, None] & (travelled > 0.7 * travelled[:, -1:])
    thin = (radii < 0.4 * np.median(radii)) & ~tail
    return neck**2 + 8 * (thin * spans(strokes)).sum(1)
