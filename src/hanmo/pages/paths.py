"""A glyph's outline as SVG and PDF both want it."""

from collections.abc import Iterator

import numpy as np

from hanmo.core.data import Glyph
from hanmo.ink.trace import as_cubics
from hanmo.pages.page import Letter

UNITS = 2000  # to the em
ERROR = 2


def curves(glyph: Glyph) -> Iterator[tuple[list[int], list[list[int]]]]:
    """Each contour's start, and the six numbers of each of its cubic curves, in `UNITS`."""
    for contour in glyph.outline:
        numbers = np.rint(as_cubics(contour * UNITS, ERROR)).astype(int).reshape(-1, 6).tolist()
        yield numbers[-1][4:], numbers


def matrix(letter: Letter) -> str:
    """From a glyph's `UNITS` to the page's."""
    return "{:.4f} {:.4f} {:.4f} {:.4f} {:.0f} {:.0f}".format(
        *letter.matrix[:2].flat, *letter.matrix[2] * UNITS
    )
