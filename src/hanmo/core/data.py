"""The data that flows between layers.

Lengths are in ems, as (x, y) from the top left of the em square with y down, unless a name says px.
"""

from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, replace
from typing import Any, Protocol, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]
UNNAMED, PAIR = "file:", "pair:"


@dataclass(frozen=True, slots=True, eq=False)
class Sample:
    """One character as a person wrote it.

    `ink` is a uint8 picture cropped to the character: 0 is paper and 255 is ink.
    `source` says where it came from, in words that its owner will recognise. One that is
    `confirmed` is kept as written, whether or not its strokes can be found. Punctuation, digits and
    letters have a `drop`: how far their centre lies below that of the characters beside them.
    `trajectory` holds the pen's paths in the order written, if they were recorded. Each is (n, 2)
    points in pixels from the centre of `ink`.
    """

    character: str
    ink: Array
    px_per_em: float
    source: str
    confirmed: bool = False
    drop: float | None = None
    trajectory: tuple[Array, ...] | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Squares:
    """One font's characters as a network sees them: (n, side, side) uint8, dark on white.

    A key is a character. Where that is unknown it is `UNNAMED` and the file's stem, or `PAIR` and
    the stem if one file held the character in both fonts. Keys may repeat.
    """

    name: str
    keys: tuple[str, ...]
    pixels: Array

    def only(self, keys: Container[str]) -> Self:
        rows = [row for row, key in enumerate(self.keys) if key in keys]
        return replace(self, keys=tuple(self.keys[row] for row in rows), pixels=self.pixels[rows])

    def of(self, keys: Iterable[str]) -> Array:
        """The first picture of each key."""
        rows = {key: row for row, key in reversed(list(enumerate(self.keys)))}
        return self.pixels[[rows[key] for key in keys]]


@dataclass(frozen=True, slots=True, eq=False)
class Glyph:
    """One form of a character, ready for a font.

    `outline` holds the (N, 2) control points of closed quadratic B-splines that do not overlap.
    As seen on the page, the ink is to the right of each one's direction of travel.
    `strokes` holds (strokes, points, 2) centrelines in writing order, where they are known.
    `advance` is its width in a row. `faults` are what its engine's check still found wrong, and
    `retreated` says that it is nearer to the standard form than the writer's, in order to pass.
    Among forms of one character, that with the least `strain` is likeliest to please.
    """

    character: str
    variant: int
    outline: tuple[Array, ...]
    strokes: Array | None = None
    advance: float = 1.0
    faults: tuple[str, ...] = ()
    retreated: bool = False
    strain: float = 0.0

    @property
    def points(self) -> Array:
        return np.concatenate(self.outline)

    def scaled(self, zoom: ArrayLike, shift: ArrayLike = 0) -> Self:
        return self.mapped(lambda points: points * np.asarray(zoom) + np.asarray(shift))

    def mapped(self, move: Callable[[Array], Array]) -> Self:
        """With every point moved, by a function of (n, 2) points."""
        outline = tuple(map(move, self.outline))
        if self.strokes is None:
            return replace(self, outline=outline)
        strokes = move(self.strokes.reshape(-1, 2)).reshape(self.strokes.shape)
        return replace(self, outline=outline, strokes=strokes)


@dataclass(frozen=True, slots=True)
class Skipped:
    """A sample that was left out, and why."""

    source: str
    reason: str

    def __str__(self) -> str:
        return f"{self.source} {self.reason}"


class Engine(Protocol):
    """Something that writes characters in one person's style."""

    def can_write(self, character: str) -> bool: ...

    def write(self, character: str, variant: int = 0, seed: int = 0) -> Glyph:
        """Return a glyph that depends on nothing but the hand and these arguments."""
        ...
