"""Break the middle line of some ink into nearly straight pieces."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import scipy
import skimage

from hanmo.core.data import Array
from hanmo.ink.curves import arc_lengths, interpolate
from hanmo.ink.raster import Picture

POINTS = 7
BOW = 0.018  # a piece that strays further than this from a straight line is split
SHORTEST_BRIDGE = 0.018  # between two junctions; any shorter, and they are one


@dataclass(frozen=True, slots=True, eq=False)
class Pieces:
    """`lines` is (n, POINTS, 2), and `radii` the ink's half width at those points.

    `ways` is (n, 2): how many ways lead from each end, so 1 at a tip, 2 at a bend and 3 or more at
    a junction. `blots` numbers the patch of ink that each piece lies in.
    """

    lines: Array
    radii: Array
    ways: Array
    blots: Array

    def __len__(self) -> int:
        return len(self.lines)


def pieces(picture: Picture, bow: float = BOW, wear: float = 0) -> Pieces:
    """Wearing so much off every edge parts strokes that only graze each other."""
    depth = scipy.ndimage.distance_transform_edt(picture.cover > 0.5) / picture.px_per_em
    ink = depth > wear
    links = _links(skimage.morphology.skeletonize(ink))
    lines, ways = [], []
    for chain in _chains(links):
        pixels = _pixels(chain, picture)
        travelled = arc_lengths(pixels)
        ends = [len(links[chain[0]]), len(links[chain[-1]])]
        if min(ends) > 2 and travelled[-1] < SHORTEST_BRIDGE * picture.px_per_em:
            continue
        for first, last in pairwise(_bends(pixels, bow * picture.px_per_em)):
            along = np.linspace(travelled[first], travelled[last], POINTS)
            lines.append(interpolate(along, travelled, pixels))
            ways.append([max(1, len(links[chain[at]])) for at in (first, last)])
    points = np.reshape(lines, (-1, POINTS, 2))
    columns, rows = np.rint(points).astype(int).transpose(2, 0, 1)
    radii = depth[rows, columns]
    blots = scipy.ndimage.label(ink, np.ones((3, 3)))[0][rows, columns].max(1, initial=0)
    return Pieces(picture.to_em(points), radii, np.reshape(ways, (-1, 2)), blots)


def middle_lines(picture: Picture) -> list[Array]:
    """From each tip or junction to the next, in ems."""
    chains = _chains(_links(skimage.morphology.skeletonize(picture.cover > 0.5)))
    return [picture.to_em(_pixels(chain, picture)) for chain in chains]


def _pixels(chain: list[int], picture: Picture) -> Array:
    return np.stack(np.divmod(chain, picture.cover.shape[1])[::-1], -1)


def _links(thin: Array) -> dict[int, list[int]]:
    """Each pixel's neighbours, by flat index. A diagonal counts only where it is no short cut."""
    width = thin.shape[1]
    links: dict[int, list[int]] = {pixel: [] for pixel in np.flatnonzero(thin).tolist()}
    for pixel, own in links.items():
        below = pixel + width
        diagonals = (below + s for s in (-1, 1) if below not in links and pixel + s not in links)
        for other in (pixel + 1, below, *diagonals):
            if other in links:
                own.append(other)
                links[other].append(pixel)
    return links


def _chains(links: dict[int, list[int]]) -> list[list[int]]:
    """Runs of pixels from tip or junction to tip or junction; then rings, and lone pixels."""
    chains, walked = [], set[tuple[int, int]]()
    for start in sorted(links, key=lambda pixel: len(links[pixel]) == 2):
        if not links[start]:
            chains.append([start, start])
        for second in links[start]:
            if (start, second) in walked:
                continue
            chain = [start, second]
            while len(onward := links[chain[-1]]) == 2 and chain[-1] != start:
                chain.append(onward[onward[0] == chain[-2]])
            walked.update(pairwise(chain), pairwise(reversed(chain)))
            chains.append(chain)
    return chains


def _bends(pixels: Array, bow_px: float) -> list[int]:
    """The indices at which to split a chain, with both ends."""
    corners = skimage.measure.approximate_polygon(pixels, bow_px)[1:-1]
    return [0, *(pixels == corners[:, None]).all(2).argmax(1).tolist(), len(pixels) - 1]
