"""The runs of a learner's ink that each of a model's strokes might be."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy
import skimage

from hanmo.core.data import Array
from hanmo.ink.curves import arc_lengths, norm, smooth
from hanmo.ink.pieces import pieces
from hanmo.ink.raster import Picture
from hanmo.judge.tutor.pose import (
    POINTS,
    as_complex,
    as_pairs,
    centred,
    evenly,
    length,
    spaced,
    spread,
)

SPACING = 0.025  # of the points that stand for the ink
LEAST_MARK = 0.1  # however small a dot is, it counts for this much ink
SPECK = 0.75  # of the pen's usual width
ONE_PLACE = 0.018  # tips and corners nearer than this are one
NEAREST = 26  # so many of them are tried for each end of a stroke
KEPT = 30  # options for each stroke
BARE = 2.5  # the cost of an em of stroke that lies off the ink
JOINED, BROKEN = 0.05, 0.08  # of ending a stroke with the pen down, and of lifting it in one
BACKWARDS = 0.02  # and of writing it from its tail
LIGATURE = 0.15  # what the inner legs of a path count for, as they may only link two strokes
MOST_LEGS = 8
WIDEST_BREAK = 0.15
CORNER = 0.02  # a path that bows more than this may turn from one stroke to the next


@dataclass(frozen=True, slots=True, eq=False)
class Options:
    """For one stroke: (m, POINTS) `curves`, and how far each `covers` each point of the ink.

    `costs` says how unlikely each is as a stroke. If the pen was recorded, `times` is (m, 2): how
    far it had travelled at the stroke's head and at its tail.
    """

    curves: Array
    covers: Array
    costs: Array
    times: Array


@dataclass(frozen=True, slots=True, eq=False)
class Ink:
    """Points on the middle of the ink, with the length that each stands for and its heading.

    `lines` numbers the line that each point is on, and `marks` the separate mark.
    """

    points: Array
    spans: Array
    headings: Array
    lines: Array
    marks: Array

    @classmethod
    def along(cls, lines: Sequence[Array], marks: Array, meant: Array) -> "Ink":
        """`meant` says which lines are the pen's, however short, rather than specks."""
        posts = [spaced(line, int(arc_lengths(line)[-1] / SPACING) + 2) for line in lines]
        steps = np.concatenate([np.diff(row) for row in posts]) + 1e-9
        points = np.concatenate([row[1:] for row in posts]) - steps / 2
        line = np.repeat(np.arange(len(lines)), [len(row) - 1 for row in posts])
        spans, mark = np.abs(steps), marks[line]
        padding = np.maximum(LEAST_MARK * meant[line] / np.bincount(mark, spans)[mark], 1)
        return cls(points, spans * padding, steps / spans, line, mark)


def strain(curves: Array, expected: Array) -> Array:
    """The cost of taking curves for an expected stroke. One gross fault costs little more than a
    mild one, but a stroke of another shape costs a great deal."""
    ours, theirs = centred(curves), centred(expected)
    size = spread(theirs)
    factor = (ours * theirs.conj()).mean(-1) / (size**2 + 1e-9)
    misshapen = spread(ours - factor[..., None] * theirs) / (0.012 + 0.1 * size)
    turned = np.angle(factor) * np.minimum(size, spread(ours)) / (0.008 + 0.2 * size)
    resized = (spread(ours) - size) / (0.01 + 0.12 * size)
    moved = np.abs(curves.mean(-1) - expected.mean(-1)) / 0.07
    mild = np.log1p(resized**2) + np.log1p(turned**2) + np.log1p(moved**2)
    return 0.02 * mild + 0.012 * misshapen**2 + 0.004 * (turned**2 + moved**2 + resized**2 / 2)


def in_picture(picture: Picture, guesses: Array) -> tuple[Ink, list[Options]]:
    """Stretch each stroke between the ink's tips and corners.

    `guesses` is (strokes, any, POINTS): where each might lie, with a fit to the ink last.
    """
    found, paper = pieces(picture), _Paper(picture)
    meant = found.radii.max(1) > SPECK * np.median(found.radii)
    ink = Ink.along(list(found.lines), found.blots, meant)
    ends = as_complex(found.lines[:, [0, -1]]).ravel()
    ends = ends[~np.tril(np.abs(ends[:, None] - ends) < ONE_PLACE, -1).any(1)]
    radii = found.radii.mean(1)[ink.lines]
    fitted = _covers(guesses[:, -1], ink, radii)
    unclaimed = ink.spans * (1 - fitted.sum(0) + fitted).clip(0)

    options = []
    for shapes, free in zip(guesses, unclaimed, strict=True):
        curves = _stretched(shapes, ends)
        rough = paper.bare(curves[:, ::2], 0.04) + strain(curves[:, None, ::2], shapes[:, ::2]).min(
            1
        )
        curves = paper.snapped(curves[np.argsort(rough - 0.2 * length(curves))[: 2 * KEPT]])
        curves = np.r_[shapes[-1:], curves]
        covers, bare = _covers(curves, ink, radii), paper.bare(curves, 0.012)
        promise = bare + strain(curves[:, None], shapes).min(1) - 0.6 * covers @ free
        best = np.r_[0, 1 + np.argsort(promise[1:])[:KEPT]]
        options.append(Options(curves[best], covers[best], bare[best], np.zeros((len(best), 2))))
    return ink, options


class _Paper:
    """A picture that knows, at each pixel, the way to its ink."""

    def __init__(self, picture: Picture) -> None:
        ink, transform = picture.cover > 0.5, scipy.ndimage.distance_transform_edt
        _, nearest = transform(~skimage.morphology.skeletonize(ink), return_indices=True)
        self._middles = as_complex(picture.to_em(np.dstack(nearest[::-1])))
        self._picture, self._gaps = picture, transform(~ink) / picture.px_per_em

    def bare(self, curves: Array, slack: float) -> Array:
        """The cost of lying off the ink, which is in full past `slack`."""
        share = (self._at(self._gaps, curves) / slack).clip(0, 1).mean(1)
        return BARE * share * np.maximum(length(curves), LEAST_MARK)

    def snapped(self, curves: Array) -> Array:
        """Drawn smoothly to the middle of the ink, with their ends held."""
        for reach in (0.05, 0.03):
            moves = self._at(self._middles, curves) - curves
            moves *= np.exp(-((np.abs(moves) / reach) ** 4) / 2)
            moves[:, [0, -1]] = 0
            curves = curves + smooth(moves[..., None], 2)[..., 0]
        return evenly(curves)

    def _at(self, field: Array, points: Array) -> Array:
        x, y = np.rint(self._picture.to_px(as_pairs(points))).astype(int).transpose(2, 0, 1)
        return field[y.clip(0, len(field) - 1), x.clip(0, field.shape[1] - 1)]


def _stretched(shapes: Array, ends: Array) -> Array:
    """A stroke's shape, from each end near its head to each end near its tail."""
    heads, tails = (
        np.r_[own[[0, -1]], ends[np.argsort(np.abs(ends[:, None] - own).min(1))[:NEAREST]]]
        for own in (shapes[:, 0], shapes[:, -1])
    )
    head, tail = (grid.reshape(-1, 1) for grid in np.meshgrid(heads, tails))
    shape, chord = shapes[0] - shapes[0, 0], shapes[0, -1] - shapes[0, 0] + 1e-9
    curves = [head + shape * (tail - head) / chord]
    # Each axis of a bent stroke follows its own progress from head to tail, so corners stay square.
    for bent in shapes[[0, -1]] if length(shape) > 1.15 * abs(chord) else ():
        steps = np.abs(np.diff(as_pairs(bent), axis=0, prepend=as_pairs(bent[:1]))) + 1e-5
        change = as_pairs(tail - head - bent[-1] + bent[0])
        curves.append(head + bent - bent[0] + as_complex(change * steps.cumsum(0) / steps.sum(0)))
    return np.concatenate(curves)


def _covers(curves: Array, ink: Ink, radii: Array) -> Array:
    posts = curves[:, ::2].astype(np.complex64)
    steps = np.diff(posts)[..., None] + 1e-6
    local = (ink.points.astype(np.complex64) - posts[:, :-1, None]) / steps
    beyond = np.abs(local.real - local.real.clip(0, 1))
    apart = np.abs(steps) ** 2 * (local.imag**2 + 4 * beyond**2)
    crosswise = (ink.headings * steps.conj() / np.abs(steps)).imag ** 2
    tiny = (length(curves) < 0.05)[:, None, None]
    misfit = apart / (0.012 + 0.5 * radii) ** 2 + 2 * crosswise**2 * ~tiny
    return np.exp(-misfit.min(1))


def in_trajectory(paths: Sequence[Array], guesses: Array) -> tuple[Ink, list[Options]]:
    """A stroke is a run of the pen's travel, either way round, between lifts or corners."""
    ink = Ink.along(paths, np.arange(len(paths)), np.ones(len(paths), bool))
    starts = np.searchsorted(ink.lines, np.arange(len(paths) + 1))
    runs = []  # each has its points, where it starts and stops among the ink's, and a cost
    for nth, path in enumerate(paths):
        first, last = starts[nth : nth + 2]
        posts = as_pairs(spaced(path, last - first + 1))
        corners = _corners(posts)
        ink.spans[first + corners[1] : first + corners[-2]] *= LIGATURE
        parts = {(a, b) for at, a in enumerate(corners) for b in corners[at + 1 :][:MOST_LEGS]}
        for a, b in sorted({(0, corners[-1]), *parts}):
            cost = JOINED * ((a > 0) + (b < last - first))
            runs.append((posts[a : b + 1] if cost else path, first + a, first + b, cost))
        if nth and (gap := norm(path[0] - paths[nth - 1][-1])) < WIDEST_BREAK:
            runs.append((np.r_[paths[nth - 1], path], starts[nth - 1], last, BROKEN + BARE * gap))
    lines, heads, tails, costs = zip(*runs, strict=True)
    curves, times = np.array([spaced(line, POINTS) for line in lines]), np.c_[heads, tails]
    curves, times = np.r_[curves, curves[:, ::-1]], np.r_[times, times[:, ::-1]]
    cost = np.r_[costs, np.add(costs, BACKWARDS)]
    options, index = [], np.arange(len(ink.points))
    for shapes in guesses:
        best = np.argsort(cost + strain(curves[:, None], shapes).min(1))[:KEPT]
        covers = (times[best].min(1)[:, None] <= index) & (index < times[best].max(1)[:, None])
        options.append(Options(curves[best], covers.astype(float), cost[best], times[best]))
    return ink, options


def _corners(posts: Array) -> list[int]:
    """Their indices, with both ends."""
    corners = skimage.measure.approximate_polygon(posts, CORNER)[1:-1]
    return sorted({0, *(posts == corners[:, None]).all(2).argmax(1).tolist(), len(posts) - 1})
