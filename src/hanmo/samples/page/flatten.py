"""Undo the camera: a quarter turn, a slight one, and perspective."""

from collections.abc import Sequence

import cv2
import numpy as np
from scipy.optimize import least_squares
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation

from hanmo.core.data import Array
from hanmo.recognise.odds import odds
from hanmo.samples.page.finder import PX_PER_EM, Marks
from hanmo.samples.page.pieces import Patch
from hanmo.samples.page.view import View, moved, scaling

FOCAL = 0.85  # of a phone's lens, in lengths of its picture
USUAL_TILT = np.radians(12)
SKEWS = np.radians(np.arange(-40, 40.1, 0.5))
WANDER = 0.13 * PX_PER_EM  # of a character's centre from its line
ASKED = 12  # characters that OCR sees in each quarter turn


def flattened(marks: Marks, characters: Sequence[Patch], by_hand: Sequence[Patch]) -> View:
    """The view in which these characters stand upright, in level lines and at the finder's size."""
    view, centres = marks.view, np.array([patch.centre for patch in characters])
    skew, pairs = _lined_up(centres)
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

    def misses(angles: Array) -> Array:
        seen = sizes + np.log(_zooms(places, flat(angles)))
        return np.r_[
            angles[:2] / USUAL_TILT,
            0.1 * (angles[2] + skew),
            _robust(crooked(pairs, angles) * pair_lengths / WANDER) * 0.4,
            _robust(crooked(edges, angles) / 0.015) * np.sqrt(edge_lengths / (6 * PX_PER_EM)),
            _robust((seen - np.median(seen)) / 0.2),
        ]

    change = flat(least_squares(misses, start, bounds=(-0.8, 0.8), max_nfev=25).x)
    zoom = marks.zoom / np.median(_zooms(places, change))
    turn = Rotation.from_euler("z", -90 * _quarter_turns(characters, skew), degrees=True)
    return view.through(scaling(zoom) @ turn.as_matrix() @ change, centres, 1.6 * PX_PER_EM)


def _robust(misses: Array) -> Array:
    """Residuals whose squares are Cauchy's loss, under which a stray counts for little."""
    return np.sign(misses) * np.sqrt(np.log1p(misses**2))


def _zooms(points: Array, homography: Array) -> Array:
    depths = points @ homography[2, :2] + homography[2, 2]
    return np.sqrt(np.abs(np.linalg.det(homography) / depths**3))


def _lined_up(centres: Array) -> tuple[float, Array]:
    """The angle at which most centres line up, and the (n, 2, 2) pairs that share such a line."""
    pairs = centres[KDTree(centres).query_pairs(5 * PX_PER_EM, output_type="ndarray")]
    steps = (pairs[:, 1] - pairs[:, 0]) @ (1, 1j)
    turned = steps[:: len(steps) // 3000 + 1] * np.exp(-1j * SKEWS)[:, None]
    support = np.exp(-0.5 * (np.array([turned.imag, turned.real]) / (1.3 * WANDER)) ** 2).sum(2)
    best = np.argmax(support.sum(0) * np.cos(SKEWS) - 8 * SKEWS**2)
    lined = support[:, best] > 1.5 * support.mean(1) + 1
    level = steps * np.exp(-1j * SKEWS[best])
    near = np.abs([level.imag, level.real]) < np.minimum(0.5 * PX_PER_EM, 0.3 * np.abs(level))
    return float(SKEWS[best]), pairs[near[lined].any(0)]


def _edges(marks: Marks, centres: Array) -> Array:
    """The (n, 2, 2) ends of rules and of the sheet's sides: long lines with paper beside them."""
    colours = cv2.pyrDown(marks.colours)
    found = cv2.createLineSegmentDetector().detect(cv2.cvtColor(colours, cv2.COLOR_RGB2GRAY))[0]
    ends = np.reshape([] if found is None else found, (-1, 2, 2))
    ends = ends[np.linalg.norm(ends[:, 0] - ends[:, 1], axis=1) > PX_PER_EM]

    def tint(points: Array) -> Array:
        x, y = np.moveaxis(points.astype(int).clip(0, np.array(colours.shape[1::-1]) - 1), -1, 0)
        return np.log(colours[y, x] + 8.0)

    aside = (ends[:, 1] - ends[:, 0]) @ [[0, 1], [-1, 0]]
    aside *= 4 / np.linalg.norm(aside, axis=1, keepdims=True)
    paper = np.quantile(tint(centres / 2 + PX_PER_EM / 4), 0.7, axis=0)
    unlike = tint(np.array([ends.mean(1) + aside, ends.mean(1) - aside])) - paper
    return 2 * ends[((np.ptp(unlike, axis=2) < 0.2) & (np.abs(unlike.mean(2)) < 0.5)).any(0)]


def _quarter_turns(characters: Sequence[Patch], skew: float) -> int:
    """Anticlockwise, to stand them up. OCR reads upright characters, and those one turn further."""
    typical = sorted(characters, key=lambda p: abs(np.log(p.size / 0.8)).sum())[: 3 * ASKED]
    inks = []
    for patch in typical[:: -(-len(typical) // ASKED)]:
        cover = patch.cover(PX_PER_EM // 12)
        spin = cv2.getRotationMatrix2D(np.divide(cover.shape[::-1], 2), np.degrees(skew), 1)
        inks.append(cv2.warpAffine(cover, spin, cover.shape[::-1]))
    sure = np.array(
        [np.exp(odds([np.rot90(i, k) for i in inks], PX_PER_EM).max(1)).mean() for k in range(4)]
    )
    return int(np.argmax(1.2 * sure + np.roll(sure, -1) + (0.05, 0, 0, 0)))
