"""Write text on a flat sheet."""

from dataclasses import dataclass
from dataclasses import field as default

import cv2
import numpy as np

from hanmo.ink.separate import pen_width
from tools.synthetic.noise import between
from tools.synthetic.writers import SIDE, struck_out

STRUCK = "\0"  # in a text, before a character that is written and then crossed out


@dataclass(frozen=True)
class Layout:
    """In pixels. `cell` is 0 where each character takes the room that it needs."""

    em: float
    corner: tuple[float, float]
    size: tuple[float, float]
    leading: float
    cell: float
    gap: float
    vertical: bool
    untidy: float
    shape: np.ndarray


def any_layout(em, corner, size, cells, vertical, random):
    cell = em * random.uniform(0.95, 1.7) if cells else 0
    leading = cell * random.choice([1, 1, 1.3, 1.5]) if cells else em * random.uniform(1, 1.9)
    wide = np.exp(random.normal(0, 0.1) + 0.2 * (random.random() < 0.1))
    shape = np.array([[wide, random.normal(0, 0.06)], [random.normal(-0.03, 0.06), 1 / wide]])
    gap, untidy = em * (between(0.05, 0.7, random) - 0.05), random.uniform(0.01, 0.07)
    return Layout(em, corner, size, leading, cell, gap, vertical, untidy, shape)


@dataclass
class Sheet:
    """Layers of cover from 0 to 1, and in `owner` the number of the mark at each pixel.

    `marks` starts with one for bare paper. The rest are a character and "written", "struck" or
    "printed".
    """

    written: np.ndarray
    printed: np.ndarray
    owner: np.ndarray
    marks: list = default(default_factory=lambda: [("", "")])

    @classmethod
    def blank(cls, shape):
        return cls(*np.zeros((2, *shape), np.float32), np.zeros(shape, np.uint16))

    def put(self, square, character, kind, centre, shape):
        """`shape` is a 2 × 2 matrix from ems to pixels."""
        reach = int(np.abs(shape).sum(1).max() / 2) + 2
        left, top = np.maximum(np.int32(centre) - reach, 0)
        box = np.s_[top : top + 2 * reach, left : left + 2 * reach]
        layer = (self.printed if kind == "printed" else self.written)[box]
        if not layer.size:
            return
        linear = shape / SIDE
        move = np.c_[linear, np.subtract(centre, (left, top)) - linear @ (SIDE / 2, SIDE / 2)]
        soft = cv2.GaussianBlur(square, (0, 0), 0.4 / np.abs(linear).max())
        cover = cv2.warpAffine(soft, move, layer.shape[::-1]) / np.float32(255)
        self.owner[box][(cover > 0.1) & (cover > layer)] = len(self.marks)
        np.maximum(layer, cover, out=layer)
        self.marks.append((character, kind))


def write(sheet, text, writer, layout, random, guide=None):
    """Fill the layout with as much of the text as fits. `guide` prints the first cell of a line."""
    (left, top), (width, height), em = layout.corner, layout.size, layout.em
    length, breadth = (height, width) if layout.vertical else (width, height)
    along, across, kind, drift = 0.0, layout.leading / 2, "written", 0.0
    for character in text:
        if character == STRUCK:
            kind = "struck"
            continue
        square = None if character == "\n" else writer(character)
        if square is None and character != "\n":
            continue
        if character != "\n":
            if kind == "struck":
                square = struck_out(square, pen_width(square / 255), random)
            shape = layout.shape + random.normal(0, 0.7 * layout.untidy, (2, 2))
            shape *= em * np.exp(random.normal(0, 1.6 * layout.untidy))
            box = np.reshape(cv2.boundingRect(square), (2, 2))
            axis = int(layout.vertical)
            start, extent = (box[:, axis] / SIDE - (0.5, 0)) * shape[axis, axis]
            step = layout.cell or extent + layout.gap * random.uniform(0.3, 1.7)
        if character == "\n" or along + step > length:
            along, across, drift = 0.0, across + layout.leading, 0.0
        if across + layout.leading / 2 > breadth + 1:
            return
        if character == "\n":
            continue

        def at(along, across):
            return (
                (left + width - across, top + along)
                if layout.vertical
                else (left + along, top + across)
            )

        if guide and not along and (model := guide(character)) is not None:
            along = layout.cell or 1.1 * em
            sheet.put(model, character, "printed", at(along / 2, across), em * np.eye(2))
        drift = 0.8 * drift + em * random.normal(0, 0.7 * layout.untidy)
        middle = step / 2 + em * random.normal(0, layout.untidy) if layout.cell else -start
        sheet.put(square, character, kind, at(along + middle, across + drift), shape)
        along, kind = along + step, "written"


def heading(sheet, text, printer, start, em):
    """One printed line, from the middle of its left end."""
    x, y = start
    for character in text:
        step = em * (0.55 if character.isascii() else 1)
        if (square := printer(character)) is not None:
            sheet.put(square, character, "printed", (x + step / 2, y), em * np.eye(2))
        x += step
