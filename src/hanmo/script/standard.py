"""The standard (Kai) form of each character, from the bundled centrelines."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import compress

import numpy as np

from hanmo.core.data import Array
from hanmo.ink.curves import interpolate
from hanmo.ink.raster import numbered
from hanmo.script.stroke_types import LEGS

CREDIT = (
    "Standard stroke centrelines from hanzi-writer-data (Make Me a Hanzi), "
    "derived from fonts by Arphic Technology under the Arphic Public License."
)
RARE_CREDIT = "Those of rare characters from LXGW WenKai, under the SIL Open Font License 1.1."
POINTS = 25
GRID, ALONG = 1024, 240  # stored units to the em, and to a stroke
USUAL_CENTRE = np.array([0.5, 0.49])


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


class Table(Mapping[str, Standard]):
    """The forms in one of the bundled files, which `tools/stroke_table.py` describes."""

    def __init__(self, name: str) -> None:
        with (files(__package__) / "data" / name).open("rb") as file, np.load(file) as stored:
            self._rows = {chr(code): row for row, code in enumerate(stored["characters"].tolist())}
            self.counts = stored["strokes"].astype(int)
            self._first_stroke = np.r_[0, self.counts.cumsum()]
            self._first_pair = np.r_[0, (self.counts**2).cumsum()]
            self._first_vertex = np.r_[0, stored["vertices"].cumsum(dtype=int)]
            self._types, self._in_radical = stored["types"], stored["in_radical"]
            self._meets = np.unpackbits(stored["meets"]).view(bool)
            self._vertices, self._along = stored["steps"].cumsum(1, np.int16), stored["along"]

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __contains__(self, character: object) -> bool:
        return character in self._rows

    def __getitem__(self, character: str) -> Standard:
        row = self._rows[character]
        own = slice(*self._first_stroke[row : row + 2])
        meets = self._meets[slice(*self._first_pair[row : row + 2])].reshape(self.counts[row], -1)
        strokes = self.strokes(np.arange(own.start, own.stop), POINTS)
        return Standard(
            character, strokes, self._types[own].astype(int), self._in_radical[own], meets
        )

    def strokes(self, which: Array, points: int) -> Array:
        """So many points along each of these strokes."""
        first = self._first_vertex[which]
        stroke, nth = numbered(self._first_vertex[which + 1] - first)
        vertices = first[stroke] + nth
        wanted = 2 * np.arange(len(which))[:, None] + np.linspace(0, 1, points)
        known = 2 * stroke + self._along[vertices] / ALONG
        return interpolate(wanted, known, self._vertices[:, vertices].T / GRID)

    def with_stroke_count(self, count: int, points: int) -> tuple[str, Array]:
        """Those characters, and (characters, count, points, 2) points along their strokes."""
        which = self._first_stroke[:-1][self.counts == count, None] + np.arange(count)
        strokes = self.strokes(which.ravel(), points).reshape(-1, count, points, 2)
        return "".join(compress(self._rows, self.counts == count)), strokes


@cache
def standards() -> Table:
    """The forms whose strokes are certain enough to check a sample against."""
    return Table("strokes.npz")


@cache
def rare_forms() -> Table:
    """The rest of GBK and of the 8,105, as extracted from a typeface."""
    return Table("rare.npz")


def standard_characters() -> str:
    """Every character that has a standard form, in code point order."""
    return "".join(standards())


def has_standard(character: str) -> bool:
    return character in standards()


def standard(character: str) -> Standard:
    return standards()[character]
