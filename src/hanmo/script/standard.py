"""The standard (Kai) form of each character, from the bundled centrelines."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import compress

import numpy as np

from hanmo.core.data import Array
from hanmo.script.stroke_types import LEGS

CREDIT = (
    "Standard stroke centrelines from hanzi-writer-data (Make Me a Hanzi), "
    "derived from fonts by Arphic Technology under the Arphic Public License."
)
POINTS = 25
GRID = 1024  # stored units to the em


def _corners(name: str) -> Array:
    """Each leg has an equal share of a stroke's points, and a hook half as many."""
    shares = np.ones(len(LEGS[name]))
    shares[-1] = 0.5 if name.endswith("钩") else 1
    return np.isin(
        np.arange(POINTS), np.rint(np.r_[0, shares.cumsum()] / shares.sum() * (POINTS - 1))
    )


CORNERS = np.array([_corners(name) for name in LEGS])  # by type: the points that end its legs


@dataclass(frozen=True, slots=True, eq=False)
class Standard:
    """A character's strokes in writing order.

    `strokes` is (n, POINTS, 2). Strokes of one type turn their corners at the same indices, so they
    can be compared and averaged point by point. `types` indexes `stroke_types.TYPES`, and
    `in_radical` marks the strokes of the character's radical. `meets` is (n, n): which share ink.
    """

    character: str
    strokes: Array
    types: Array
    in_radical: Array
    meets: Array

    @property
    def centre(self) -> Array:
        return (self.strokes.min((0, 1)) + self.strokes.max((0, 1))) / 2

    @property
    def size(self) -> Array:
        return np.ptp(self.strokes, axis=(0, 1))


class _Table:
    """The arrays of `strokes.npz`, which `tools/build_strokes.py` describes."""

    def __init__(self) -> None:
        with (files(__package__) / "data/strokes.npz").open("rb") as file, np.load(file) as stored:
            self.rows = {chr(code): row for row, code in enumerate(stored["characters"])}
            self.first_stroke = np.r_[0, stored["strokes"].cumsum(dtype=int)]
            self.first_vertex = np.r_[0, stored["vertices"].cumsum(dtype=int)]
            self.types = stored["types"].astype(int)
            self.in_radical = stored["in_radical"]
            self.meets = np.unpackbits(stored["meets"]).astype(bool)
            self.first_pair = np.r_[0, (np.diff(self.first_stroke) ** 2).cumsum()]
            self.x, self.y = stored["steps"].cumsum(1) / GRID
            stroke = np.repeat(np.arange(len(self.types)), stored["vertices"])
            self.along = 2 * stroke + stored["along"] / stored["along"].max()

    def strokes(self, first: int, last: int) -> Array:
        part = slice(self.first_vertex[first], self.first_vertex[last])
        wanted = 2 * np.arange(first, last)[:, None] + np.linspace(0, 1, POINTS)
        return np.stack(
            [np.interp(wanted, self.along[part], a[part]) for a in (self.x, self.y)], -1
        )


_table = cache(_Table)


def standard_characters() -> str:
    """Every character that has a standard form, in code point order."""
    return "".join(_table().rows)


def with_stroke_count(count: int) -> str:
    counts = np.diff(_table().first_stroke)
    return "".join(compress(_table().rows, counts == count))


def has_standard(character: str) -> bool:
    return character in _table().rows


def standard(character: str) -> Standard:
    table = _table()
    row = table.rows[character]
    first, last = table.first_stroke[row : row + 2]
    strokes = table.strokes(first, last)
    meets = table.meets[table.first_pair[row] : table.first_pair[row + 1]].reshape(len(strokes), -1)
    return Standard(
        character, strokes, table.types[first:last], table.in_radical[first:last], meets
    )
