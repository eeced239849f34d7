"""Plain centrelines of characters and punctuation, to print them without a font."""

import numpy as np

from hanmo.core.data import Array
from hanmo.script.standard import has_standard, standard


def _arc(x: float, y: float, radius: float, start: float, end: float) -> Array:
    """Angles are in degrees, clockwise from the right."""
    angles = np.radians(np.linspace(start, end, 17))
    return (x, y) + radius * np.c_[np.cos(angles), np.sin(angles)]


def _dot(x: float, y: float) -> Array:
    return _arc(x, y, 0.02, 0, 360)


def _comma(x: float, y: float, way: int = 1) -> Array:
    tail = np.vstack([_arc(0, 0, 0.035, 0, 360), _arc(-0.13, 0, 0.165, 0, 65)])
    return (x, y) + way * tail


def _angle(x: float, way: int) -> Array:
    return np.array([(x + 0.1 * way, 0.15), (x - 0.1 * way, 0.5), (x + 0.1 * way, 0.85)])


_MARKS = {
    "，": [_comma(0.3, 0.72)],
    "。": [_arc(0.3, 0.76, 0.11, 0, 360)],
    "、": [np.array([(0.2, 0.66), (0.3, 0.75), (0.37, 0.86)])],
    "；": [_dot(0.3, 0.42), _comma(0.3, 0.72)],
    "：": [_dot(0.3, 0.42), _dot(0.3, 0.76)],
    "？": [
        np.vstack([_arc(0.35, 0.32, 0.17, 180, 420), [(0.35, 0.55), (0.35, 0.65)]]),
        _dot(0.35, 0.83),
    ],
    "！": [np.array([(0.3, 0.15), (0.3, 0.64)]), _dot(0.3, 0.83)],
    "“": [_comma(0.58, 0.3, -1), _comma(0.8, 0.3, -1)],
    "”": [_comma(0.2, 0.16), _comma(0.42, 0.16)],
    "‘": [_comma(0.75, 0.3, -1)],
    "’": [_comma(0.25, 0.16)],
    "（": [_arc(1.2, 0.5, 0.55, 135, 225)],
    "）": [_arc(-0.2, 0.5, 0.55, -45, 45)],
    "《": [_angle(0.58, 1), _angle(0.78, 1)],
    "》": [_angle(0.22, -1), _angle(0.42, -1)],
    "—": [np.array([(0.04, 0.5), (0.96, 0.5)])],
    "…": [_dot(x, 0.5) for x in (0.18, 0.5, 0.82)],
    "·": [_dot(0.5, 0.5)],
}


def lettering(character: str) -> list[Array]:
    """Polylines in the em square, or none if the character's form is unknown."""
    return (
        list(standard(character).strokes) if has_standard(character) else _MARKS.get(character, [])
    )
