"""Gather inked pixels into pieces, each within one character, and those into likely characters."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from scipy.spatial import KDTree

from hanmo.core.data import Array
from hanmo.samples.page.finder import INKED, PX_PER_EM, Marks
from hanmo.samples.page.view import Box

AGREEMENT = 0.13 * PX_PER_EM  # votes this close are for one centre
LEAST_AREA = 3.0  # in pixels, of a piece
OWN_SHARE = 0.3  # of a character: connected ink is split only to give it at least this much


@dataclass(frozen=True, eq=False)
class Patch:
    """Some of the inked pixels of `marks`, as row numbers."""

    marks: Marks
    rows: Array

    @cached_property
    def points(self) -> Array:
        return self.marks.points[self.rows]

    @cached_property
    def weights(self) -> Array:
        return self.marks.cover[self.points[:, 1], self.points[:, 0]]

    @cached_property
    def area(self) -> float:
        return float(self.weights.sum())

    @cached_property
    def bounds(self) -> Array:
        """The top left corner above the bottom right one."""
        return np.array([self.points.min(0), self.points.max(0) + 1])

    @cached_property
    def vote(self) -> Array:
        return self.mean(self.marks.votes)

    @property
    def centre(self) -> Array:
        return self.bounds.mean(0)

    @property
    def size(self) -> Array:
        """Width and height in ems."""
        return (self.bounds[1] - self.bounds[0]) / PX_PER_EM

    def mean(self, values: Array) -> Array:
        return self.weights @ values[self.rows] / self.area

    def box(self, margin: int = 0) -> Box:
        left, top = np.maximum(self.bounds[0] - margin, 0).tolist()
        right, bottom = np.minimum(self.bounds[1] + margin, self.marks.view.size).tolist()
        return slice(top, bottom), slice(left, right)

    def cover(self, margin: int = 0) -> Array:
        """Within its box, with no other patch's ink."""
        down, across = self.box(margin)
        cover = np.zeros((down.stop - down.start, across.stop - across.start), np.float32)
        cover[self.points[:, 1] - down.start, self.points[:, 0] - across.start] = self.weights
        return cover


def joined(patches: Sequence[Patch]) -> Patch:
    if len(patches) == 1:
        return patches[0]
    return Patch(patches[0].marks, np.concatenate([patch.rows for patch in patches]))


def clusters(marks: Marks) -> list[list[Patch]]:
    """The pieces of each character, as the votes have it."""
    if not len(marks.points):
        return []
    x, y = marks.points.T
    blot = cv2.connectedComponents((marks.cover > INKED).astype(np.uint8))[1][y, x]
    seeds = _seeds(marks)
    choice = KDTree(seeds).query(marks.votes)[1]
    support = np.bincount(choice, minlength=len(seeds))
    found: dict[int, list[Patch]] = {}
    for rows in _groups(blot):
        if marks.cover[y[rows], x[rows]].sum() < LEAST_AREA:
            continue
        chosen, counts = np.unique(choice[rows], return_counts=True)
        large = counts > np.minimum(OWN_SHARE * support[chosen], 0.1 * len(rows) + PX_PER_EM)
        owners = chosen[(large & (counts > 0.5 * PX_PER_EM)) | (counts == counts.max())]
        nearest = np.linalg.norm(marks.votes[rows, None] - seeds[owners], axis=2).argmin(1)
        for part in _groups(nearest):
            found.setdefault(owners[nearest[part[0]]], []).append(Patch(marks, rows[part]))
    return list(found.values())


def _seeds(marks: Marks) -> Array:
    """The places that win the most votes near them."""
    width, height = marks.view.size
    x, y = np.rint(marks.votes / 2).astype(int).clip(0, (width // 2, height // 2)).T
    counts = np.zeros((height // 2 + 1, width // 2 + 1), np.float32)
    np.add.at(counts, (y, x), np.float32(1))
    heat = cv2.GaussianBlur(counts, (0, 0), AGREEMENT / 2)
    peaks = (heat == cv2.dilate(heat, np.ones((int(AGREEMENT) * 2 + 1,) * 2))) & (heat > 0)
    return 2.0 * np.argwhere(peaks)[:, ::-1]


def _groups(keys: Array) -> list[Array]:
    order = np.argsort(keys, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(keys[order])) + 1)
