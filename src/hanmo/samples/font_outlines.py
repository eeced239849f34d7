"""A font's own outlines, to write with as they are."""

from typing import Self

import numpy as np
from fontTools.cu2qu import curve_to_quadratic
from fontTools.pens.basePen import BasePen, decomposeQuadraticSegment

from hanmo.core.data import Array, Glyph
from hanmo.ink.raster import area
from hanmo.samples.font_file import FontFile, damaged
from hanmo.script.marks import FOOT, is_narrow

CUBIC_ERROR = 0.0003
LARGEST = 8  # ems that a glyph may reach

Point = tuple[float, float]


class Outlines:
    """An `Engine` with one form of each character. Unlike other glyphs', contours may overlap."""

    def __init__(self, face: FontFile) -> None:
        self.face, self._drawn = face, dict[str, Glyph]()
        try:
            self._glyphs, self._em = face.font.getGlyphSet(), face.font["head"].unitsPerEm
        except Exception as error:  # fontTools has no one error for a bad file
            raise damaged(face.path) from error

    def __reduce__(self) -> tuple[type[Self], tuple[FontFile]]:
        return type(self), (self.face,)

    def can_write(self, character: str) -> bool:
        return character in self.face.names and bool(self.write(character).outline)

    def write(self, character: str, variant: int = 0, seed: int = 0) -> Glyph:
        if character not in self._drawn:
            try:
                self._drawn[character] = self._read(character)
            except Exception as error:
                raise damaged(self.face.path) from error
        return self._drawn[character]

    def _read(self, character: str) -> Glyph:
        glyph, pen = self._glyphs[self.face.names[character]], _SplinePen(self._glyphs, self._em)
        glyph.draw(pen)
        advance = glyph.width / self._em
        shift = 0 if is_narrow(character) else (1 - advance) / 2, FOOT
        outline = [points * (1, -1) / self._em + shift for points in pen.contours]
        if any(np.abs(contour).max() > LARGEST for contour in outline):
            raise ValueError("far too large")
        way = 1 if sum(map(area, outline)) > 0 else -1
        return Glyph(character, 0, tuple(contour[::way] for contour in outline), advance=advance)


class _SplinePen(BasePen):  # type: ignore[misc]
    """Gathers closed quadratic B-splines, in which a doubled point is a corner."""

    def __init__(self, glyphs: object, em: float) -> None:
        super().__init__(glyphs)
        self.contours: list[Array] = []
        self._error = CUBIC_ERROR * em

    def _moveTo(self, point: Point) -> None:
        self._points = [point, point]

    def _lineTo(self, point: Point) -> None:
        self._points += [point, point]

    def _qCurveToOne(self, control: Point, end: Point) -> None:
        start = self._points[-1]
        self._points += [_between(start, control), _between(control, end), end, end]

    def _curveToOne(self, first: Point, second: Point, end: Point) -> None:
        _, *points = curve_to_quadratic((self._points[-1], first, second, end), self._error)
        for control, reached in decomposeQuadraticSegment(points):
            self._qCurveToOne(control, reached)

    def _closePath(self) -> None:
        if len(self._points) > 4:
            self.contours.append(np.array(self._points, float))


def _between(a: Point, b: Point) -> Point:
    return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
