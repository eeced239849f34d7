"""Our quadratic B-splines in the forms that font formats want."""

from array import array

import numpy as np
from fontTools.cffLib import PrivateDict
from fontTools.misc.psCharStrings import T2CharString
from fontTools.ttLib.tables import _g_l_y_f as glyf
from fontTools.ttLib.tables.ttProgram import Program

from hanmo.core.data import Array
from hanmo.fonts.typeface import EM, Shape
from hanmo.ink.curves import norm

CUBIC_ERROR = 1.5  # font units
CFF_STACK = 48


def _start(contour: Array) -> Array:
    """The point on the curve between the last control point and the first."""
    return np.rint((contour[:1] + contour[-1:]) / 2).astype(int)


def truetype(shape: Shape) -> glyf.Glyph:
    """TrueType implies the points between control points, so only each start is stored."""
    glyph = glyf.Glyph()
    glyph.numberOfContours = len(shape.contours)
    if shape.contours:
        contours = [np.vstack([_start(contour), contour]) for contour in shape.contours]
        glyph.coordinates = glyf.GlyphCoordinates()
        glyph.coordinates.array.extend(array("d", np.concatenate(contours).astype(float).tobytes()))
        glyph.endPtsOfContours = (np.cumsum([len(contour) for contour in contours]) - 1).tolist()
        glyph.flags = bytearray(b"".join(b"\1" + bytes(len(c)) for c in shape.contours))
        glyph.program = Program()
        glyph.program.fromBytecode(b"")
    return glyph


def cubics(shape: Shape) -> list[Array]:
    """Each contour as (segments, 3, 2): two handles and an end, wound as PostScript expects."""
    return [np.rint(_as_cubics(contour[::-1])).astype(np.int16) for contour in shape.contours]


def _as_cubics(controls: Array) -> Array:
    """One cubic for each pair of quadratics where that is close, and one for each elsewhere."""
    ends = (controls + np.roll(controls, -1, 0)) / 2
    starts = np.roll(ends, 1, 0)
    curves = np.stack([(starts + 2 * controls) / 3, (ends + 2 * controls) / 3, ends], 1)
    first = np.arange(0, len(controls) - 1, 2)
    # A pair is a cubic to within a sixteenth of the jump between their second differences.
    bends = starts - 2 * controls + ends
    first = first[norm(bends[first] - bends[first + 1]) / 16 < CUBIC_ERROR]
    curves[first + 1, 0] = (4 * controls[first] - starts[first]) / 3
    curves[first + 1, 1] = (4 * controls[first + 1] - ends[first + 1]) / 3
    return np.delete(curves, first, 0)


class Charstring(T2CharString):  # type: ignore[misc]
    """Compiled and measured once. Saving asks for its bounds three times, which is slow."""

    def __init__(self, program: list[int | str]) -> None:
        super().__init__(program=program, private=PrivateDict())
        self.bounds = super().calcBounds(None)
        self.private = None
        self.compile()

    def calcBounds(self, _: object) -> tuple[float, float, float, float] | None:
        return self.bounds


def charstring(shape: Shape) -> Charstring:
    """A CFF program, for a font whose default width is one em."""
    program: list[int | str] = [] if shape.advance == EM else [shape.advance]
    position = np.zeros(2, int)
    for contour in cubics(shape):
        start = contour[-1, -1]
        program += [*(start - position).tolist(), "rmoveto"]
        steps = np.diff(contour.reshape(-1, 2), axis=0, prepend=[start]).ravel().tolist()
        for index in range(0, len(steps), CFF_STACK):
            program += [*steps[index : index + CFF_STACK], "rrcurveto"]
        position = start
    return Charstring([*program, "endchar"])
