"""A font before it has a file format: named shapes in font units, metrics and features."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

import numpy as np

from hanmo.core.data import Array, Glyph
from hanmo.core.errors import HanmoError
from hanmo.fonts.naming import Naming
from hanmo.script.charsets import big5, gb2312, hangul, is_chinese
from hanmo.script.marks import DIGITS, LATIN, VERTICAL

EM, TOP, BOTTOM = 1000, 880, -120
ASCENT, DESCENT = 940, -180
MOST_GLYPHS = 64_000  # CFF runs out of names before OpenType runs out of glyphs
LATIN_BIT, SIMPLIFIED_BIT, KOREAN_BIT, TRADITIONAL_BIT = 0, 18, 19, 20  # of OS/2 ulCodePageRange1

BASELINES = f"""
table BASE {{
    HorizAxis.BaseTagList ideo romn;
    HorizAxis.BaseScriptList DFLT ideo {BOTTOM} 0, hani ideo {BOTTOM} 0, latn romn {BOTTOM} 0;
    VertAxis.BaseTagList ideo romn;
    VertAxis.BaseScriptList DFLT ideo 0 {-BOTTOM}, hani ideo 0 {-BOTTOM}, latn romn 0 {-BOTTOM};
}} BASE;
"""


@dataclass(frozen=True, slots=True, eq=False)
class Shape:
    """`contours` are as in `Glyph.outline`, but in whole font units with y up."""

    contours: tuple[Array, ...]
    advance: int = EM
    generated: bool = False


def require_room(glyphs: int) -> None:
    if glyphs > MOST_GLYPHS:
        raise HanmoError(
            f"A font holds at most {MOST_GLYPHS:,} glyphs; ask for fewer characters or variants."
        )


def glyph_name(character: str, variant: int = 0) -> str:
    code = ord(character)
    return (f"uni{code:04X}" if code <= 0xFFFF else f"u{code:X}") + f".{variant}" * (variant > 0)


def shape_of(glyph: Glyph, em: int = EM, generated: bool = False) -> Shape:
    contours = tuple(_to_font_units(contour, em) for contour in glyph.outline)
    return Shape(contours, round(glyph.advance * em), generated)


class Typeface:
    """`forms` names each character's variants, and `vertical` what replaces a glyph in a column."""

    def __init__(
        self,
        glyphs: Sequence[Glyph],
        naming: Naming,
        generated: Container[str] = (),
        unencoded: Container[str] = (),
    ) -> None:
        """The `unencoded` are vertical forms that only their marks lead to."""
        self.naming = naming
        self.shapes = {".notdef": _missing_mark()}
        self.cmap: dict[int, str] = {}
        self.forms: dict[str, list[str]] = {}
        for glyph in sorted(
            glyphs, key=lambda g: (g.variant, g.character in unencoded, g.character)
        ):
            character, name = glyph.character, glyph_name(glyph.character, glyph.variant)
            self.shapes[name] = shape_of(glyph, generated=character in generated)
            self.forms.setdefault(character, []).append(name)
            if character not in unencoded:
                self.cmap.setdefault(ord(character), name)
        self.vertical = {
            self.forms[mark][0]: self.forms[form][0]
            for mark, form in VERTICAL.items()
            if mark in self.forms and form in self.forms
        }

    @property
    def clipping(self) -> tuple[int, int]:
        """Windows cuts off ink beyond these distances above and below the baseline."""
        heights = np.concatenate(
            [c[:, 1] for shape in self.shapes.values() for c in shape.contours]
        )
        return max(ASCENT, int(heights.max())), -min(DESCENT, int(heights.min()))

    @property
    def code_pages(self) -> list[int]:
        return code_pages(set(map(chr, self.cmap)))


def code_pages(characters: set[str]) -> list[int]:
    """A font claims a code page when it holds its common characters, or little else."""
    latin = [LATIN_BIT] * characters.issuperset(LATIN + DIGITS)
    have = {c for c in characters if is_chinese(c) or "가" <= c <= "힣"}
    if not have:
        return latin
    pages = {
        SIMPLIFIED_BIT: (gb2312(), 3755),
        KOREAN_BIT: (hangul(), 2350),
        TRADITIONAL_BIT: (big5(), 5401),
    }
    shares = {
        bit: max(len(have & set(page)) / len(have), len(have & set(page[:common])) / common)
        for bit, (page, common) in pages.items()
    }
    best = max(shares.values())
    if not best:
        return latin + [SIMPLIFIED_BIT, TRADITIONAL_BIT] * any(map(is_chinese, have))
    return latin + [bit for bit, share in shares.items() if share >= min(0.9, best)]


def _to_font_units(points: Array, em: int = EM) -> Array:
    return np.rint((points * (1, -1) + (0, TOP / EM)) * em).astype(np.int16)


def _missing_mark() -> Shape:
    """An empty frame. Doubled control points make sharp corners."""
    square = np.repeat([(-1, -1), (1, -1), (1, 1), (-1, 1)], 2, axis=0)
    return Shape((_to_font_units(0.5 + 0.4 * square), _to_font_units(0.5 + 0.35 * square[::-1])))
