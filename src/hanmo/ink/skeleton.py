"""Thin ink to points along its middle."""

from dataclasses import dataclass

import numpy as np
import scipy
import skimage

from hanmo.core.data import Array
from hanmo.ink.raster import Picture


@dataclass(frozen=True, slots=True, eq=False)
class Skeleton:
    """Points on the middle of the ink, with the length that each stands for.

    `axes` are directions with their angle doubled, so that a line has one whichever way it was
    drawn. They are complex, of size 1 along a plain stroke and less at corners and crossings.
    """

    points: Array
    axes: Array
    spans: Array


def depth(picture: Picture) -> Array:
    """The distance from each pixel to the ink's edge, in ems: positive in the ink."""
    ink = picture.cover > 0.5
    inside, outside = (
        scipy.ndimage.distance_transform_edt(ink),
        scipy.ndimage.distance_transform_edt(~ink),
    )
    rough = np.where(ink, inside - 0.5, 0.5 - outside)
    soft = scipy.ndimage.gaussian_filter(picture.cover, 0.5)
    return np.where(np.abs(rough) < 1, 1.6 * (soft - 0.5), rough) / picture.px_per_em


def skeleton(picture: Picture, spacing: float) -> Skeleton:
    """Keep about one point for each `spacing` of length."""
    rows, columns = np.nonzero(skimage.morphology.skeletonize(picture.cover > 0.5))
    pixels = picture.to_em(np.stack([columns, rows], -1))
    cell = np.unique(np.floor(pixels / spacing) @ (1, 1024), return_inverse=True)[1]
    counts = np.bincount(cell)
    points = np.stack([np.bincount(cell, values) / counts for values in pixels.T], -1)

    near = scipy.spatial.KDTree(points).sparse_distance_matrix(
        scipy.spatial.KDTree(pixels), 0.022, output_type="ndarray"
    )
    offsets = (pixels[near["j"]] - points[near["i"]]) @ (1, 1j)
    moment = np.zeros(len(points), complex)
    np.add.at(moment, near["i"], offsets**2)
    axes = moment / (np.bincount(near["i"], np.abs(offsets) ** 2, len(points)) + 1e-5)
    slant = np.angle(axes) / 2
    spans = counts / picture.px_per_em / np.maximum(np.abs(np.cos(slant)), np.abs(np.sin(slant)))
    return Skeleton(points, axes, spans)
