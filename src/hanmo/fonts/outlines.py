"""Our quadratic B-splines in the forms that font formats want."""

from array import array

import numpy as np
from fontTools.cffLib import PrivateDict
from fontTools.misc.psCharStrings import T2CharString
from fontTools.ttLib.tables import _g_l_y_f as glyf
from fontTools.ttLib.tables.ttProgram import Program

from hanmo.core.data import Array
from hanmo.fonts.typeface import EM, Shape
from hanmo.ink.trace import as_cubics

CUBIC_ERROR = 1.5  # font units
CFF_STACK = 48
UNSEEN = 0.4  # a bulge of fewer font units is flattened rather than given a point
SHARES = np.linspace(0, 1, 33)
BERNSTEIN = (1, 3, 3, 1) * np.vander(SHARES, 4, increasing=True) * np.vander(1 - SHARES, 4)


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
    return [
        np.rint(as_cubics(contour[::-1], CUBIC_ERROR)).astype(np.int16)
        for contour in shape.contours
    ]


def editable(shape: Shape) -> list[Array]:
    """As `cubics`, with a point at each extreme, where a designer expects one."""
    found = []
    for contour in shape.contours:
        curves = as_cubics(contour[::-1], CUBIC_ERROR)
        for axis in (0, 0, 1, 1):  # a cubic turns at most twice on each
            curves = _split_at_a_turn(curves, axis)
        curves = np.rint(curves)
        curves = curves[(curves[:, 2] != np.roll(curves[:, 2], 1, 0)).any(1)]
        ends = np.stack([np.roll(curves[:, 2], 1, 0), curves[:, 2]], 1)
        curves[:, :2] = curves[:, :2].clip(ends.min(1)[:, None], ends.max(1)[:, None])
        found.append(curves.astype(np.int16))
    return [contour for contour in found if len(contour) > 1]


def _split_at_a_turn(curves: Array, axis: int) -> Array:
    points = np.concatenate([np.roll(curves[:, 2:], 1, 0), curves], 1)
    along = BERNSTEIN @ points[..., axis].T
    beyond = np.maximum(along - along[[0, -1]].max(0), along[[0, -1]].min(0) - along)
    rows = np.flatnonzero(beyond.max(0) > UNSEEN)
    share, levels = SHARES[beyond.argmax(0)[rows], None, None], [points[rows]]
    for _ in range(3):  # de Casteljau
        levels.append(levels[-1][:, :-1] + share * np.diff(levels[-1], axis=1))
    curves = curves.copy()
    curves[rows] = np.stack([level[:, -1] for level in levels[2::-1]], 1)
    return np.insert(curves, rows, np.stack([level[:, 0] for level in levels[1:]], 1), 0)


class Charstring(T2CharString):  # type: ignore[misc]
    """Compiled and measured once. Saving asks for its bounds three times, which is slow."""

    def __init__(self, program: list[int | str]) -> None:
        super().__init__(program=program, private=PrivateDict())
        self.bounds = super().calcBounds(None)
        self.private = None
        self.compile()

    def calcBounds(self, _: object) -> tuple[float, float, float, float] | None:
        return self.bounds


def charstring(shape: Shape, default_width: int = EM, nominal_width: int = 0) -> Charstring:
    """A CFF program, for a font with these widths in its private dictionary."""
    program: list[int | str] = [shape.advance - nominal_width] * (shape.advance != default_width)
    position = np.zeros(2, int)
    for contour in cubics(shape):
        start = contour[-1, -1]
        program += [*(start - position).tolist(), "rmoveto"]
        steps = np.diff(contour.reshape(-1, 2), axis=0, prepend=[start]).ravel().tolist()
        for index in range(0, len(steps), CFF_STACK):
            program += [*steps[index : index + CFF_STACK], "rrcurveto"]
        position = start
    return Charstring([*program, "endchar"])
