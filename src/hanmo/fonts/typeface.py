"""A font before it has a file format: named shapes in font units, metrics and features."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hanmo.core.data import Array, Glyph
from hanmo.fonts.naming import Naming
from hanmo.script.charsets import big5, gb2312, hangul, is_chinese

EM, TOP, BOTTOM = 1000, 880, -120
ASCENT, DESCENT = 940, -180
MOST_GLYPHS = 64_000  # CFF runs out of names before OpenType runs out of glyphs
ADVANCES = {" ": 500}
SIMPLIFIED_BIT, KOREAN_BIT, TRADITIONAL_BIT = 18, 19, 20  # of OS/2 ulCodePageRange1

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


class Typeface:
    def __init__(self, glyphs: Sequence[Glyph], naming: Naming) -> None:
        """Every character but a space must come in the same number of variants."""
        self.naming = naming
        self.shapes = {".notdef": _missing_mark()}
        self.cmap: dict[int, str] = {}
        self.variants: dict[int, list[str]] = {}
        for glyph in sorted(glyphs, key=lambda glyph: (glyph.variant, glyph.character)):
            code = ord(glyph.character)
            name = f"uni{code:04X}" if code <= 0xFFFF else f"u{code:X}"
            if glyph.variant:
                name += f".{glyph.variant}"
            else:
                self.cmap[code] = name
            if glyph.outline:
                self.variants.setdefault(glyph.variant, []).append(name)
            contours = tuple(_to_font_units(contour) for contour in glyph.outline)
            self.shapes[name] = Shape(
                contours, ADVANCES.get(glyph.character, round(glyph.advance * EM))
            )

    @property
    def clipping(self) -> tuple[int, int]:
        """Windows cuts off ink beyond these distances above and below the baseline."""
        heights = np.concatenate(
            [c[:, 1] for shape in self.shapes.values() for c in shape.contours]
        )
        return max(ASCENT, int(heights.max())), -min(DESCENT, int(heights.min()))

    @property
    def code_pages(self) -> list[int]:
        """A font claims a code page when it holds its common characters, or little else."""
        have = {chr(code) for code in self.cmap if not chr(code).isspace()}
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
            return [SIMPLIFIED_BIT, TRADITIONAL_BIT] if any(map(is_chinese, have)) else []
        return [bit for bit, share in shares.items() if share >= min(0.9, best)]

    @property
    def features(self) -> str:
        """Feature-file text. With variants, each glyph takes the one after its neighbour's."""
        if len(self.variants) < 2:
            return BASELINES
        classes = "".join(
            f"@form{k} = [{' '.join(names)}];\n" for k, names in self.variants.items()
        )
        rules = "".join(
            f"    sub @form{k - 1} @form0' by @form{k};\n" for k in range(1, len(self.variants))
        )
        return (
            "languagesystem DFLT dflt;\nlanguagesystem hani dflt;\n"
            f"{classes}lookup rotate {{\n{rules}}} rotate;\n"
            "feature calt { lookup rotate; } calt;\n"
            "feature vert { lookup rotate; } vert;  # HarfBuzz skips calt in vertical text\n"
            f"{BASELINES}"
        )


def _to_font_units(points: Array) -> Array:
    return np.rint(points * (EM, -EM) + (0, TOP)).astype(np.int16)


def _missing_mark() -> Shape:
    """An empty frame. Doubled control points make sharp corners."""
    square = np.repeat([(-1, -1), (1, -1), (1, 1), (-1, 1)], 2, axis=0)
    return Shape((_to_font_units(0.5 + 0.4 * square), _to_font_units(0.5 + 0.35 * square[::-1])))
