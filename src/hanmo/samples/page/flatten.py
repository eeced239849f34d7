"""Undo the camera: a quarter turn, a slight one, and perspective."""

import cv2
import numpy as np
from scipy.optimize import least_squares
from scipy.spatial.transform import Rotation

from hanmo.core.data import Array
from hanmo.samples.page.bearing import WANDER, Bearing
from hanmo.samples.page.finder import PX_PER_EM, Marks
from hanmo.samples.page.view import View, moved, scaling

FOCAL = 0.85  # of a phone's lens, in lengths of its picture
USUAL_TILT = np.radians(12)
MARGIN = 2.3 * PX_PER_EM  # around the characters, with room for a full stop in a cell of its own


def flattened(marks: Marks, bearing: Bearing, around: Array) -> View:
    """The view in which the characters stand upright, in level lines and at the finder's size.

    It is framed around the given points.
    """
    view, skew, pairs, by_hand = marks.view, bearing.skew, bearing.pairs, bearing.by_hand
    centres = np.array([patch.centre for patch in bearing.characters])
    height, width = view.photo.shape[:2]
    lens = scaling(FOCAL * max(width, height))
    lens[:2, 2] = width / 2, height / 2
    to_rays = np.linalg.inv(lens) @ view.to_photo
    edges = _edges(marks, centres)
    sizes = np.log([patch.size.max() for patch in by_hand])
    places = np.array([patch.centre for patch in by_hand])

    def flat(angles: Array) -> Array:
        return Rotation.from_euler("xyz", angles).as_matrix() @ to_rays

    def crooked(segments: Array, angles: Array) -> Array:
        return (
            np.sin(2 * np.angle(np.diff(moved(segments, flat(angles)), axis=1)[:, 0] @ (1, 1j))) / 2
        )

    start = np.array([0, 0, -skew])
    edges = edges[np.abs(crooked(edges, start)) < 0.3]
    edge_lengths, pair_lengths = (np.linalg.norm(s[:, 0] - s[:, 1], axis=1) for s in (edges, pairs))

    def misses(angles: Array, leeway: float) -> Array:
        seen = sizes + np.log(_zooms(places, flat(angles)))
        return np.r_[
            angles[:2] / USUAL_TILT,
            0.1 * (angles[2] + skew),
            0.7 * _robust(angles / 0.02 / leeway),  # a scan is square already
            _robust(crooked(pairs, angles) * pair_lengths / WANDER / leeway**0.5) * 0.4,
            _robust(crooked(edges, angles) / 0.015 / leeway)
            * np.sqrt(edge_lengths / (6 * PX_PER_EM)),
            _robust((seen - np.median(seen)) / 0.24),
        ]

    for leeway in (4, 1):  # at first, so loosely that far-off lines still pull
        start = least_squares(misses, start, bounds=(-0.8, 0.8), max_nfev=15, args=(leeway,)).x
    change = flat(start)
    zoom = marks.zoom / np.median(_zooms(places, change))
    turn = Rotation.from_euler("z", -90 * bearing.turns, degrees=True)
    return view.through(scaling(zoom) @ turn.as_matrix() @ change, around, MARGIN)


def _robust(misses: Array) -> Array:
    """Residuals whose squares are Cauchy's loss, under which a stray counts for little."""
    return np.sign(misses) * np.sqrt(np.log1p(misses**2))


def _zooms(points: Array, homography: Array) -> Array:
    depths = points @ homography[2, :2] + homography[2, 2]
    return np.sqrt(np.abs(np.linalg.det(homography) / depths**3))


def _edges(marks: Marks, centres: Array) -> Array:
    """The (n, 2, 2) ends of rules and of the sheet's sides: long lines with paper beside them."""
    colours = cv2.pyrDown(marks.colours)
    found = cv2.createLineSegmentDetector().detect(cv2.cvtColor(colours, cv2.COLOR_RGB2GRAY))[0]
    ends = np.reshape([] if found is None else found, (-1, 2, 2))
    ends = ends[np.linalg.norm(ends[:, 0] - ends[:, 1], axis=1) > 0.6 * PX_PER_EM]

    def tint(points: Array) -> Array:
        x, y = np.moveaxis(points.astype(int).clip(0, np.array(colours.shape[1::-1]) - 1), -1, 0)
        return np.log(colours[y, x] + 8.0)

    aside = (ends[:, 1] - ends[:, 0]) @ [[0, 1], [-1, 0]]
    aside *= 4 / np.linalg.norm(aside, axis=1, keepdims=True)
    paper = np.quantile(tint(centres / 2 + PX_PER_EM / 4), 0.7, axis=0)
    unlike = tint(np.array([ends.mean(1) + aside, ends.mean(1) - aside])) - paper
    return 2 * ends[((np.ptp(unlike, axis=2) < 0.2) & (np.abs(unlike.mean(2)) < 0.5)).any(0)]
