"""A page before it has a file format. Lengths are in ems of its text, with y down."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hanmo.core.data import Array, Glyph

Colour = tuple[int, int, int]


@dataclass(frozen=True, slots=True, eq=False)
class Letter:
    """A glyph's points go to `points @ matrix[:2] + matrix[2]`."""

    glyph: Glyph
    matrix: Array
    colour: Colour

    def place(self, points: Array) -> Array:
        return points @ self.matrix[:2] + self.matrix[2]


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    """Letters, and what they say: pieces of text with the length of line that each takes.

    `start` is on the line's middle. A line that is only there to be traced says nothing.
    """

    letters: list[Letter]
    text: list[tuple[str, float]]
    start: tuple[float, float]
    vertical: bool
    size: float

    @property
    def baseline(self) -> tuple[float, float]:
        """Where its text would start if it were typed, and in a column turned clockwise."""
        x, y = self.start
        return (x - 0.3 * self.size, y) if self.vertical else (x, y + 0.3 * self.size)


@dataclass(frozen=True, slots=True, eq=False)
class Patch:
    """Clockwise polygons of one colour, under the writing."""

    polygons: Sequence[Array]
    colour: Colour


@dataclass(frozen=True, slots=True, eq=False)
class Page:
    size: Array
    mm_per_em: float
    paper: Colour
    patches: list[Patch]
    lines: list[Line]

    @property
    def size_mm(self) -> Array:
        return self.size * self.mm_per_em

    @property
    def text(self) -> str:
        return "\n".join("".join(text for text, _ in line.text) for line in self.lines if line.text)


def box(left: float, top: float, right: float, bottom: float) -> Array:
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], float)


def rule(start: Array, end: Array, width: float) -> Array:
    ahead = (end - start) / np.hypot(*(end - start)) * width / 2
    aside, start, end = ahead[::-1] * (-1, 1), start - ahead, end + ahead
    return np.array([start - aside, end - aside, end + aside, start + aside])


def frame(corners: Array, width: float) -> list[Array]:
    return [rule(a, b, width) for a, b in zip(corners, np.roll(corners, -1, 0), strict=True)]


def mixed(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + share * (b - a)) for a, b in zip(colour, other, strict=True))
    return red, green, blue
