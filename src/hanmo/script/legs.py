"""Find the corners of a stroke's centreline, given its type."""

import numpy as np

from hanmo.core.data import Array
from hanmo.ink.curves import arc_lengths
from hanmo.script.standard import CORNERS, POINTS
from hanmo.script.stroke_types import LEGS, TYPES

HEADINGS = {arrow: np.exp(1j * np.pi / 4 * eighth) for eighth, arrow in enumerate("→↘↓↙←↖↑↗")}


def corners(line: Array, name: str) -> list[int]:
    """The vertices that cut a line into the legs of its type, with both ends."""
    points = line @ (1, 1j)
    best, came_from = np.r_[0, np.full(len(line) - 1, -np.inf)], []
    earlier = np.where(np.tri(len(line), k=-1), 0, -np.inf)
    for arrow in LEGS[name]:
        gained = (points / HEADINGS[arrow]).real
        scores = best - gained + gained[:, None] + earlier
        best = scores.max(1)
        came_from.append(scores.argmax(1))
    cuts = [len(line) - 1]
    for starts in reversed(came_from):
        cuts.append(int(starts[cuts[-1]]))
    return cuts[::-1]


def shares(line: Array, name: str) -> Array:
    """How far along each vertex is, from 0 to 1, with the corners where a `Standard` has them."""
    travelled = arc_lengths(line)
    if len(line) <= len(LEGS[name]):
        return travelled / travelled[-1]
    marks = np.flatnonzero(CORNERS[TYPES.index(name)]) / (POINTS - 1)
    return np.interp(travelled, travelled[corners(line, name)], marks)
