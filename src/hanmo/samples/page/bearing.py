"""Which way up a page's characters are."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from scipy.spatial import KDTree

from hanmo.core.data import Array
from hanmo.recognise.odds import odds
from hanmo.samples.page.finder import PX_PER_EM
from hanmo.samples.page.pieces import Patch

SKEWS = np.radians(np.arange(-44, 44.1, 0.5))
WANDER = 0.13 * PX_PER_EM  # of a character's centre from its line
ASKED = 12  # characters that OCR sees in each quarter turn


@dataclass(frozen=True, slots=True, eq=False)
class Bearing:
    """Characters lean clockwise by `skew`, and stand after `turns` quarter turns anticlockwise.

    `pairs` holds (n, 2, 2) centres that share a row or column. `by_hand` leaves out print, unless
    there is nothing else. `legible` is how many of a few characters OCR could be expected to read.
    """

    characters: Sequence[Patch]
    by_hand: Sequence[Patch]
    skew: float
    pairs: Array
    turns: int
    legible: float


def bearing(characters: Sequence[Patch]) -> Bearing:
    skew, pairs = _lined_up(np.array([patch.centre for patch in characters]))
    by_hand = [p for p in characters if p.mean(p.marks.printed) < 0.5] or characters
    typical = sorted(by_hand, key=lambda patch: abs(np.log(patch.size / 0.8)).sum())[: 3 * ASKED]
    inks = [_unskewed(patch, skew) for patch in typical[:: -(-len(typical) // ASKED)]]
    turned = [np.rot90(ink, turns) for turns in range(4) for ink in inks]
    sure = np.exp(odds(turned, PX_PER_EM).max(1)).reshape(4, -1).mean(1)
    # OCR reads upright characters, and those one turn further, which is how it meets columns.
    turns = int(np.argmax(1.2 * sure + np.roll(sure, -1) + (0.8 / len(inks), 0, 0, 0)))
    solid = sum(patch.size.min() > 0.4 for patch in typical)
    return Bearing(characters, by_hand, skew, pairs, turns, float(sure[turns] * min(solid, ASKED)))


def _unskewed(patch: Patch, skew: float) -> Array:
    cover = patch.cover(PX_PER_EM // 12)
    spin = cv2.getRotationMatrix2D([n / 2 for n in cover.shape[::-1]], np.degrees(skew), 1)
    return cv2.warpAffine(cover, spin, cover.shape[::-1])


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
