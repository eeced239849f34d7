"""Weight, slant and neatness. They act on finished glyphs, so written and generated ones agree."""

from dataclasses import asdict, dataclass, replace

import numpy as np
import scipy
import skimage

from hanmo.core.data import Array, Glyph
from hanmo.core.errors import HanmoError
from hanmo.ink.curves import resample, smooth, squared_distances
from hanmo.ink.raster import PX_PER_EM, Picture, fill
from hanmo.ink.separate import pen_width
from hanmo.ink.skeleton import depth
from hanmo.ink.trace import flatten, trace

RANGES = {"weight": (0.5, 2), "slant": (-20, 20), "neatness": (0, 1)}
KEYS = 7  # points of each stroke that guide its ink
SPARED_PX = 1.4  # on each side of the middle of a thin stroke or a narrow gap


@dataclass(frozen=True, slots=True)
class Manner:
    """`weight` multiplies the pen's width, and `slant` leans to the right, in degrees.

    `neatness` is how far strokes move from the writer's places toward the standard ones.
    """

    weight: float = 1.0
    slant: float = 0.0
    neatness: float = 0.0

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            least, most = RANGES[name]
            if not least <= value <= most:
                raise HanmoError(f"The {name} cannot be {value:g}; choose {least} to {most}.")

    def changed(self, **settings: float | None) -> "Manner":
        return replace(self, **{k: float(v) for k, v in settings.items() if v is not None})

    def apply(self, glyph: Glyph, standard: Array | None) -> Glyph:
        """`standard` holds the centrelines that neatness aims at, if there are any."""
        if self.neatness and standard is not None and glyph.strokes is not None:
            glyph = _toward(glyph, glyph.strokes, standard, self.neatness)
        if self.weight != 1 or self.neatness:
            polygons = [flatten(contour) for contour in glyph.outline]
            ink = _weighted(fill(polygons, PX_PER_EM, PX_PER_EM // 12), self.weight)
            glyph = replace(glyph, outline=trace(ink))
        lean = np.tan(np.radians(self.slant))
        return glyph.mapped(lambda points: points + np.outer(0.5 - points[:, 1], (lean, 0)))


def _toward(glyph: Glyph, strokes: Array, standard: Array, share: float) -> Glyph:
    """Bend the paper under the ink, smoothly, so that no stroke tears or crosses another."""
    ours, theirs = (
        smooth(resample(s, 2 * KEYS), 1)[:, ::2].reshape(-1, 2) for s in (strokes, standard)
    )
    middle = ours.mean(0)

    def alike(points: Array) -> Array:
        apart = squared_distances(points, ours)
        affine = 1 + 4 * (points - middle) @ (ours - middle).T
        return 4 * affine + np.exp(-apart / 0.08) + 0.12 * np.exp(-apart / 0.015)

    weights = np.linalg.solve(alike(ours) + 0.25 * np.eye(len(ours)), share * (theirs - ours))
    return glyph.mapped(lambda points: points + alike(points) @ weights)


def _weighted(ink: Picture, weight: float) -> Picture:
    """Move every edge by one amount, but never so far as to break a stroke or close a gap."""
    if weight == 1:
        return ink
    grown = np.sign(weight - 1)
    room = -grown * depth(ink) * ink.px_per_em  # positive in what is eaten into
    step = abs(weight - 1) * pen_width(ink.cover) / 2
    rounds, before = int(np.ceil(2 * step)), room.copy()
    for _ in range(rounds):
        room -= (scipy.ndimage.maximum_filter(room, 5) - SPARED_PX).clip(0, step / rounds)
    spared = scipy.ndimage.binary_dilation(_bridges(before > 0, room > 0, 2 * rounds))
    room[spared] = np.maximum(room, np.minimum(before, SPARED_PX / 2))[spared]
    return replace(ink, cover=(0.5 - grown * room).clip(0, 1))


def _bridges(whole: Array, left: Array, longest_spur: int) -> Array:
    """The middle lines that joined what is left of a shape, less those that lead nowhere."""
    lines = skimage.morphology.skeletonize(whole) & ~left
    rows, columns = np.nonzero(lines)
    kept = np.pad(left | lines, 1)
    for _ in range(longest_spur):
        around = sum(kept[rows + down, columns + across] for down, across in np.ndindex(3, 3))
        kept[rows + 1, columns + 1] &= np.greater(around, 2)
    return kept[1:-1, 1:-1] & lines
