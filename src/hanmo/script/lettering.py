"""Plain centrelines of punctuation, digits and letters, and of characters to print with them."""

from functools import cache
from importlib.resources import files

import numpy as np

from hanmo.core.data import Array
from hanmo.ink.curves import arc_lengths, spline
from hanmo.script.marks import is_narrow
from hanmo.script.standard import POINTS, has_standard, standard

BASELINE = 0.86  # where the pen runs along the foot of a Latin letter
DOT = np.array([(-0.006, -0.008), (0.006, 0.008)])
RING = 0.02 * np.exp(1j * np.linspace(0, 2 * np.pi, 17)).view(float).reshape(-1, 2)  # a printed dot


@cache
def _designs() -> dict[str, str]:
    lines = (files(__package__) / "data/marks.txt").read_text("utf-8").splitlines()
    rows = (line.partition(" ") for line in lines if line and not line.startswith("//"))
    return {mark[-1]: design for mark, _, design in rows}


def is_designed(mark: str) -> bool:
    return mark in _designs()


def design(mark: str) -> Array:
    """(strokes, POINTS, 2) centrelines in writing order. An accent's lie around y = 0."""
    strokes = []
    for text in _designs()[mark].split(";"):
        knots = np.array([point.split(",") for point in text.split()], float) / 100
        knots = knots + DOT if len(knots) == 1 else knots
        travelled = arc_lengths(knots)
        strokes.append(spline(travelled / travelled[-1], np.linspace(0, 1, POINTS)) @ knots)
    return np.array(strokes)


def lettering(character: str) -> list[Array]:
    """Polylines in the em square, or none if the character is unknown or does not fill one."""
    if has_standard(character):
        return list(standard(character).strokes)
    if not is_designed(character) or is_narrow(character):
        return []
    return [s if np.ptp(s, axis=0).max() > 0.03 else s.mean(0) + RING for s in design(character)]
