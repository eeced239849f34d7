"""The data that flows between layers.

Lengths are in ems, as (x, y) from the top left of the em square with y down, unless a name says px.
"""

from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


@dataclass(frozen=True, slots=True, eq=False)
class Sample:
    """One character as a person wrote it.

    `ink` is a uint8 picture cropped to the character: 0 is paper and 255 is ink.
    `source` says where it came from, in words that its owner will recognise.
    """

    character: str
    ink: Array
    px_per_em: float
    source: str


@dataclass(frozen=True, slots=True, eq=False)
class Glyph:
    """One form of a character, ready for a font.

    `outline` holds the (N, 2) control points of closed quadratic B-splines that do not overlap.
    As seen on the page, the ink is to the right of each one's direction of travel.
    `strokes` holds (strokes, points, 2) centrelines in writing order, where they are known.
    """

    character: str
    variant: int
    outline: tuple[Array, ...]
    strokes: Array | None = None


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
