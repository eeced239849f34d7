"""From pictures of ink to smooth outlines, and back to polygons."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp

from hanmo.core.data import Array
from hanmo.ink.curves import boxes, norm
from hanmo.ink.raster import PX_PER_EM, Picture, area, fill, following, numbered

# Both are at the usual resolution, and less in a finer picture.
SPECK = 0.007  # marks and holes of less area than a square of this side are dropped
TOLERANCE = 0.0022  # roughly how far a spline may stray from the ink's edge
LONGEST_SEGMENT = 0.09


def edges(field: Array, level: float) -> list[Array]:
    """Closed (column, row) polygons, clockwise around where `field` is above `level`."""
    padded = np.full(np.add(field.shape, 2), level - 1.0)
    padded[1:-1, 1:-1] = field
    y, x = np.indices(padded.shape, float)
    lines = SerialContourGenerator(  # `contour_generator` would take as long again to check these
        x,
        y,
        padded,
        None,  # type: ignore[arg-type]
        corner_mask=False,
        line_type=LineType.Separate,
        fill_type=FillType.OuterOffset,
        quad_as_tri=False,
        z_interp=ZInterp.Linear,
    ).lines(level)
    return [np.asarray(line)[:-1] - 1 for line in lines]


def contours(picture: Picture) -> list[Array]:
    """Polygons in ems around the ink, clockwise, and around its holes."""
    polygons = [picture.to_em(edge) for edge in edges(picture.cover, 0.5)]
    return [
        polygon for polygon in polygons if abs(area(polygon)) > (SPECK * _coarseness(picture)) ** 2
    ]


def trace(picture: Picture) -> tuple[Array, ...]:
    """Fit closed quadratic B-splines to the edges of the ink; see `Glyph.outline`."""
    polygons = contours(picture)
    return _fit_splines(polygons, TOLERANCE * _coarseness(picture)) if polygons else ()


def _coarseness(picture: Picture) -> float:
    return min(1, PX_PER_EM / picture.px_per_em)


def _fit_splines(polygons: Sequence[Array], tolerance: float) -> tuple[Array, ...]:
    """Put segments closest where the edge bends most, then make each pass through its middle."""
    sizes = np.array([len(polygon) for polygon in polygons])
    points = np.concatenate(polygons) @ (1, 1j)
    after, before = _neighbours(sizes)
    points = (points[before] + 6 * points + points[after]) / 8
    steps = points[after] - points
    length = np.abs(steps) + 1e-12
    chords = steps[before] + steps + steps[after]
    turning = np.abs(np.angle(chords[after] * chords[before].conj())) / 2
    demand = np.sqrt(turning * length / (8 * tolerance)) + length / LONGEST_SEGMENT
    for _ in range(3):
        demand = (demand[before] + demand + demand[after]) / 3

    reached = np.r_[0, demand.cumsum()]
    bounds = reached[np.r_[0, sizes.cumsum()]]
    counts = np.maximum(np.ceil(np.diff(bounds)), 4).astype(int)
    owner, nth = numbered(counts)
    share = (nth + 0.5) / counts[owner]
    wanted = bounds[owner] + share * np.diff(bounds)[owner]
    step = np.searchsorted(reached, wanted) - 1
    middles = points[step] + steps[step] * (wanted - reached[step]) / demand[step]

    after, before = _neighbours(counts)
    controls = middles
    for _ in range(4):
        controls = controls + middles - (controls[before] + 6 * controls + controls[after]) / 8
    return tuple(np.split(np.stack([controls.real, controls.imag], -1), counts.cumsum()[:-1]))


def _neighbours(sizes: Array) -> tuple[Array, Array]:
    after = following(sizes)
    return after, np.argsort(after)


def flatten(controls: Array, steps: int = 6) -> Array:
    """A polygon along one closed quadratic B-spline."""
    around = np.arange(len(controls))[:, None] + (-1, 0, 1 - len(controls))
    return (_basis(steps) @ controls[around]).reshape(-1, 2)


@cache
def _basis(steps: int) -> Array:
    t = np.linspace(0, 1, steps, endpoint=False)
    return np.c_[(1 - t) ** 2 / 2, 0.5 + t - t**2, t**2 / 2]


def as_cubics(controls: Array, error: float) -> Array:
    """A closed B-spline as (segments, 3, 2) handles and ends; two pieces share one if they can."""
    ends = (controls + np.roll(controls, -1, 0)) / 2
    starts = np.roll(ends, 1, 0)
    curves = np.stack([(starts + 2 * controls) / 3, (ends + 2 * controls) / 3, ends], 1)
    first = np.arange(0, len(controls) - 1, 2)
    # A pair is a cubic to within a sixteenth of the jump between their second differences.
    bends = starts - 2 * controls + ends
    first = first[norm(bends[first] - bends[first + 1]) / 16 < error]
    curves[first + 1, 0] = (4 * controls[first] - starts[first]) / 3
    curves[first + 1, 1] = (4 * controls[first + 1] - ends[first + 1]) / 3
    return np.delete(curves, first, 0)


def bounds(outline: Sequence[Array]) -> Array:
    """A box around closed quadratic B-splines, as [[left, top], [right, bottom]]."""
    return boxes(np.concatenate(outline))


def painted(outline: Sequence[Array], px_per_em: float) -> Picture:
    return fill([flatten(contour) for contour in outline], px_per_em)


def respace(polygon: Array, spacing: float) -> Array:
    """Respace a closed polygon's points evenly."""
    return respace_all([polygon], spacing)[0].view(float).reshape(-1, 2)


def respace_all(polygons: Sequence[Array], spacing: float) -> tuple[Array, Array]:
    """Closed polygons as evenly spaced complex points, end to end, and how many each has."""
    closed = np.concatenate([part for p in polygons for part in (p, p[:1])]) @ (1, 1j)
    travelled = np.r_[0, np.abs(np.diff(closed)).cumsum()]
    ends = np.cumsum([len(polygon) + 1 for polygon in polygons])
    starts = travelled[np.r_[0, ends[:-1]]]
    perimeters = travelled[ends - 1] - starts
    sizes = np.maximum(perimeters // spacing, 8).astype(int)
    owner, nth = numbered(sizes)
    return np.interp(starts[owner] + nth * (perimeters / sizes)[owner], travelled, closed), sizes
