"""Ligatures: keep the pen down between two strokes where the writer did between two like them."""

import numpy as np

from hanmo.core.data import Array
from hanmo.hand.bank import Bank
from hanmo.ink.curves import arc_lengths, norm, squared_distances
from hanmo.recognise.links import link_paths
from hanmo.script.standard import Standard

RAREST = 0.04  # in a hand that links fewer of its strokes than this, they only happened to touch
UNLIKE = 5.0  # past this, no written pair of strokes is a precedent
FAVOUR = 1.5  # makes up for the links that are ruled out below
TAPER = 0.025  # the distance over which a stroke's width gives way to the thread's
FINEST = 0.004  # a thread's radius
THINNEST, THICKEST = 0.3, 0.7  # and its share of the pen's


class Ligatures:
    def __init__(self, bank: Bank, expected: Array, pen_radius: float) -> None:
        meets = np.concatenate([np.r_[0, form.meets.diagonal(1)] for form in bank.forms])
        follows = np.r_[False, bank.owner[1:] == bank.owner[:-1]]
        self.sites = np.r_[np.zeros((1, 7)), _sites(expected, meets[1:])]
        self.sites[~follows] = UNLIKE
        habitual = np.count_nonzero(bank.links[:, 0]) > RAREST * follows.sum()
        self.links = bank.links * habitual
        self.radii = np.maximum(FINEST, pen_radius * np.r_[THINNEST, THICKEST])
        self.lengths = np.r_[0, norm(bank.strokes[1:, 0] - bank.strokes[:-1, -1])]

    def draw(self, form: Standard, plan: Array, radii: Array, chosen: Array) -> Array:
        """(links, points, 3) centrelines and radii. A run of donors brings its own."""
        unlike = squared_distances(_sites(plan, form.meets.diagonal(1)), self.sites)
        unlike -= FAVOUR * (self.links[:, 0] > 0)
        each = np.arange(len(unlike))
        unlike[each, chosen[1:]] -= 2 * (np.diff(chosen) == 1)
        precedent = unlike.argmin(1)
        thread, bow = self.links[precedent].T
        paths = link_paths(plan, bow)
        travelled = arc_lengths(paths)
        length = travelled[:, -1]
        wanted = (thread > 0) & (unlike[each, precedent] < UNLIKE)
        wanted &= length < 0.12 + 1.2 * self.lengths[precedent]
        for row in np.flatnonzero(wanted):  # a thread along or across a third stroke would mislead
            others = np.delete(plan, [row, row + 1], 0).reshape(-1, 2)
            nearest = squared_distances(paths[row, 5:-5], others).min(initial=1)
            wanted[row] = nearest > (1.5 * radii.mean()) ** 2
        thread = thread.clip(*self.radii)[:, None]
        leaving = radii[:-1, -1:] * np.exp(-travelled / TAPER / 2)
        landing = radii[1:, :1] * np.exp((travelled - length[:, None]) / TAPER)
        return np.dstack([paths, np.maximum(thread, 0.8 * np.maximum(leaving, landing))])[wanted]


def _sites(strokes: Array, meets: Array) -> Array:
    """Each move between strokes, as a vector in which a distance of 1 is a clear difference."""
    leaving, landing = strokes[:-1, -1] - strokes[:-1, -7], strokes[1:, 6] - strokes[1:, 0]
    headings = [step / (norm(step)[:, None] + 1e-6) / 0.6 for step in (leaving, landing)]
    return np.c_[(strokes[1:, 0] - strokes[:-1, -1]) / 0.08, *headings, 1.5 * meets]
