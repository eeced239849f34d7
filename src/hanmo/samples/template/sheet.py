"""Where everything lies on a template, and its code. Both are fixed for each format version.

Lengths are in millimetres from the top left of an area that fits both A4 and Letter.
"""

import struct
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from hanmo.core.data import Array
from hanmo.samples.page.errors import PageError
from hanmo.script.charsets import is_visible

AREA = (190, 256)
CODE = (146, 0, 44)  # left, top and side
MARKERS = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_50)
MARKER, FIRST_MARKER = 9, 20  # their side, and the number of the first
TOP, LEFT = 47, 13  # of the markers, and of the cells
MAGIC, VERSION = b"hanmo", 1
HEADER = struct.Struct("5sBB")


@dataclass(frozen=True, slots=True)
class Grid:
    """A cell's side, the height of the prompt above it, and how many fit."""

    cell: float
    prompt: float
    columns: int
    rows: int

    @property
    def most(self) -> int:
        return self.columns * self.rows


GRIDS = {"pen": Grid(16, 7, 8, 8), "brush": Grid(38, 8, 4, 4)}


@dataclass(frozen=True, slots=True)
class Sheet:
    tool: str
    characters: str

    @property
    def grid(self) -> Grid:
        return GRIDS[self.tool]

    @property
    def cells(self) -> Array:
        """The top left corner of each character's cell."""
        grid = self.grid
        row, column = np.divmod(np.arange(len(self.characters)), grid.columns)
        pitch = (AREA[0] - 2 * LEFT - grid.cell) / (grid.columns - 1)
        top = TOP + MARKER + 1 + grid.prompt
        return np.c_[LEFT + pitch * column, top + (grid.cell + grid.prompt) * row]

    @property
    def markers(self) -> dict[int, Array]:
        """By number, each marker's corners, clockwise from the top left. They ring the cells."""
        xs = np.linspace(0, AREA[0] - MARKER, 4)
        ys = np.linspace(TOP, self.cells[-1, 1] + self.grid.cell + 4, 3)
        ring = [(x, y) for y in ys for x in xs if y != ys[1] or x in xs[[0, -1]]]
        square = MARKER * np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
        return {number: corner + square for number, corner in enumerate(ring, FIRST_MARKER)}

    def code(self) -> bytes:
        tool = list(GRIDS).index(self.tool)
        return HEADER.pack(MAGIC, VERSION, tool) + self.characters.encode("utf-16-be")

    @classmethod
    def from_code(cls, code: bytes) -> Self:
        try:
            _, version, tool = HEADER.unpack_from(code)
            if version > VERSION:
                raise PageError("is a template from a newer hanmo; upgrade hanmo to read it")
            sheet = cls(list(GRIDS)[tool], code[HEADER.size :].decode("utf-16-be"))
            if not (
                0 < len(sheet.characters) <= sheet.grid.most
                and all(map(is_visible, sheet.characters))
            ):
                raise ValueError(sheet.characters)
        except (struct.error, IndexError, ValueError) as error:
            raise PageError(
                "has a template code that makes no sense; print a new template"
            ) from error
        return sheet
