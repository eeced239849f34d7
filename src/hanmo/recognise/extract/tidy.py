"""From a path along a skeleton to the path of a pen."""

from itertools import pairwise

import numpy as np

from hanmo.core.data import Array
from hanmo.ink.curves import arc_lengths, interpolate, lengths, mend, resample, squared_distances
from hanmo.script.legs import HEADINGS, corners, shares
from hanmo.script.standard import POINTS
from hanmo.script.stroke_types import LEGS

STEP = 0.008
SHORTEST = 0.04
SERIF, SWERVE = 0.055, 0.028  # how far along a stroke each of these reaches


def tidy(line: Array, name: str, junctions: Array) -> Array:
    """Straighten the serif at its head and its swerves at junctions; space it as a `Standard`."""
    length = lengths(line)
    if length < SHORTEST:  # a round dot thins to a point
        return _dot(line, name)
    line = resample(line[None], max(int(length / STEP), 12))[0]
    travelled, cuts = arc_lengths(line), corners(line, name)
    serif = travelled < min(SERIF, 0.3 * travelled[cuts[1]])
    swerve = squared_distances(line, junctions).min(1, initial=1) < SWERVE**2
    trust = np.where(serif, 1e-5, np.where(swerve, 3e-4, 0.01))
    trust[cuts[1:-1]] = 3
    legs = [mend(line[a : b + 1], trust[a : b + 1]) for a, b in pairwise(cuts)]
    ahead = legs[0][1] - legs[0][0]  # a serif adds to a path's length, but not to its reach
    spare = max((line[0] - legs[0][0]) @ ahead / (ahead @ ahead + 1e-12), 0)
    even = np.concatenate([legs[0][min(int(spare), cuts[1] - 1) :], *(leg[1:] for leg in legs[1:])])
    if lengths(even) < SHORTEST / 2:  # and so does a path that doubles back
        return _dot(line, name)
    return interpolate(np.linspace(0, 1, POINTS), shares(even, name), even)


def _dot(line: Array, name: str) -> Array:
    reach = SHORTEST / 2 * HEADINGS[LEGS[name][0]]
    return line.mean(0) + np.outer(np.linspace(-1, 1, POINTS), (reach.real, reach.imag))
