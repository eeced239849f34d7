"""From closed polygons to pictures of ink."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy
from PIL import Image

from hanmo.core.data import Array
from hanmo.ink.curves import tangents

PX_PER_EM, FINE_PX_PER_EM = 256, 512  # at which glyphs are drawn, and those with finer detail
SCANLINES = 3  # to a row of pixels


@dataclass(frozen=True, slots=True, eq=False)
class Picture:
    """How much of each pixel ink covers, from 0 to 1, and where the pixels lie in the em."""

    cover: Array
    corner: Array
    px_per_em: float

    def to_em(self, points_px: Array) -> Array:
        """Map (column, row) indices to the centres of those pixels."""
        return (points_px + 0.5) / self.px_per_em + self.corner

    def to_px(self, points: Array) -> Array:
        return (points - self.corner) * self.px_per_em - 0.5

    def look_up(self, field: Array, points: Array) -> Array:
        """The values at (..., 2) points of a field that lies on this picture's pixels."""
        indices = np.moveaxis(self.to_px(points), -1, 0)[::-1]
        return scipy.ndimage.map_coordinates(field, indices, order=1, mode="nearest")


def place(ink: Array, ink_px_per_em: float, centre: Array, px_per_em: float) -> Picture:
    """Resample uint8 ink around `centre`, with a margin of paper."""
    margin = int(np.ceil(4 * max(1, ink_px_per_em / px_per_em)))
    image = Image.fromarray(np.pad(ink, margin))
    size = np.maximum(np.floor(np.array(image.size) * px_per_em / ink_px_per_em), 1)
    right, bottom = np.minimum(size * ink_px_per_em / px_per_em, image.size)
    resized = image.resize(
        size.astype(int).tolist(), Image.Resampling.BICUBIC, (0, 0, right, bottom)
    )
    corner = centre - np.array(image.size) / ink_px_per_em / 2
    return Picture(np.asarray(resized, np.float32) / 255, corner, px_per_em)


def fill(polygons: Sequence[Array], px_per_em: float, margin_px: int = 3) -> Picture:
    """Draw the union of polygons that run clockwise on the page; anticlockwise ones cut holes."""
    starts = np.concatenate(polygons)
    ends = starts[following([len(polygon) for polygon in polygons])]
    corner_px = np.floor(starts.min(0) * px_per_em) - margin_px
    (x0, y0), (x1, y1) = ((p * px_per_em - corner_px).T for p in (starts, ends))
    width, height = int(x0.max()) + margin_px + 2, int(y0.max()) + margin_px + 2

    # Note each edge where it crosses a scanline; summing along the line gives the winding number.
    y0, y1 = y0 * SCANLINES - 0.5, y1 * SCANLINES - 0.5
    first = np.ceil(np.minimum(y0, y1)).astype(int)
    counts = np.ceil(np.maximum(y0, y1)).astype(int) - first
    edge, nth = numbered(counts)
    line = first[edge] + nth
    x = x0[edge] + (line - y0[edge]) * (x1 - x0)[edge] / (y1 - y0)[edge]
    column, turn = x.astype(int), np.sign(y0 - y1)[edge]
    beyond = (x - column) * turn

    # Only where it changes is it clipped to 0 or 1, and then the scanlines of a row are merged.
    cells = np.add.outer((0, 1), line * width + column).ravel()
    order = np.argsort(cells)
    winding = np.concatenate([turn - beyond, beyond])[order].cumsum()
    line, column = np.divmod(cells[order], width)
    changes = np.diff(winding.clip(0, 1), prepend=0) / SCANLINES
    steps = np.bincount(line // SCANLINES * width + column, changes, height * width)
    cover = steps.cumsum().astype(np.float32).reshape(height, width)
    cover[cover < 1e-6] = 0
    return Picture(cover, corner_px / px_per_em, px_per_em)


def numbered(counts: Array) -> tuple[Array, Array]:
    """For groups of these sizes laid end to end, each item's group and its place in that."""
    group = np.repeat(np.arange(len(counts)), counts)
    return group, np.arange(len(group)) - (counts.cumsum() - counts)[group]


def following(sizes: Sequence[int] | Array) -> Array:
    """For closed polygons laid end to end, the index of the point after each."""
    ends = np.cumsum(sizes)
    after = np.arange(1, ends[-1] + 1)
    after[ends - 1] -= sizes
    return after


def area(polygon: Array) -> float:
    """Positive when the polygon runs clockwise on the page."""
    x, y = polygon.T
    return float(x[:-1] @ y[1:] - x[1:] @ y[:-1] + x[-1] * y[0] - x[0] * y[-1]) / 2


def sweep(centrelines: Array, radii: Array) -> Array:
    """The (n, N, 2) clockwise outlines left by discs that move along (n, points, 2) centrelines."""
    ahead = tangents(centrelines) @ (1, 1j) * radii
    path = centrelines @ (1, 1j)
    cap = np.exp(1j * np.linspace(-np.pi / 2, np.pi / 2, 9)[1:-1])
    outline = np.hstack(
        [
            path - 1j * ahead,
            path[:, -1:] + cap * ahead[:, -1:],
            (path + 1j * ahead)[:, ::-1],
            path[:, :1] - cap * ahead[:, :1],
        ]
    )
    return np.stack([outline.real, outline.imag], -1)
