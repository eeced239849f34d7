"""UFO sources, with cubic outlines for editing."""

from functools import partial
from pathlib import Path
from types import SimpleNamespace

from fontTools.pens.pointPen import AbstractPointPen
from fontTools.ufoLib import UFOWriter
from fontTools.ufoLib.glifLib import glyphNameToFileName, writeGlyphToString

from hanmo.core.data import Array
from hanmo.core.progress import Progress
from hanmo.core.workers import spread
from hanmo.fonts import outlines
from hanmo.fonts.naming import CHINESE
from hanmo.fonts.typeface import ASCENT, BOTTOM, DESCENT, EM, TOP, Shape, Typeface

MARK = "metainfo.plist"  # every UFO holds this


def save_ufo(typeface: Typeface, path: Path, progress: Progress) -> None:
    codes = {name: [code] for code, name in typeface.cmap.items()}
    glyphs = [(name, shape, codes.get(name)) for name, shape in typeface.shapes.items()]
    texts = spread(_glif, glyphs, "Packing", progress, seconds_each=0.005)
    with UFOWriter(path) as writer:
        glyph_set = writer.getGlyphSet()
        for name, text in zip(typeface.shapes, texts, strict=True):
            file = glyph_set.contents[name] = glyphNameToFileName(name, set())
            (path / "glyphs" / file).write_bytes(text.encode())
        glyph_set.writeContents()
        writer.writeLayerContents()
        writer.writeInfo(_info(typeface))
        writer.writeLib({"public.glyphOrder": list(typeface.shapes)})
        writer.writeFeatures(typeface.features)


def _glif(glyph: tuple[str, Shape, list[int] | None]) -> str:
    name, shape, codes = glyph
    lib = {"public.verticalOrigin": TOP}
    facts = SimpleNamespace(width=shape.advance, height=EM, unicodes=codes, lib=lib)
    return writeGlyphToString(name, facts, partial(_draw, outlines.cubics(shape)), validate=False)


def _draw(contours: list[Array], pen: AbstractPointPen) -> None:
    for contour in contours:
        pen.beginPath()
        for first, second, end in contour.tolist():
            pen.addPoint(first)
            pen.addPoint(second)
            pen.addPoint(end, "curve", smooth=True)
        pen.endPath()


def _info(typeface: Typeface) -> SimpleNamespace:
    naming, (above, below) = typeface.naming, typeface.clipping
    return SimpleNamespace(
        familyName=naming.english,
        styleName="Regular",
        postscriptFontName=naming.postscript,
        openTypeNameRecords=[
            {
                "nameID": key,
                "platformID": 3,
                "encodingID": 1,
                "languageID": CHINESE[tag],
                "string": text,
            }
            for tag, family in naming.local.items()
            for key, text in ((1, family), (2, "Regular"), (4, family))
        ],
        openTypeNameDescription=naming.description or None,
        copyright=naming.copyright or None,
        openTypeNameLicense=naming.licence or None,
        versionMajor=1,
        versionMinor=0,
        unitsPerEm=EM,
        ascender=TOP,
        descender=BOTTOM,
        openTypeHheaAscender=ASCENT,
        openTypeHheaDescender=DESCENT,
        openTypeHheaLineGap=0,
        openTypeOS2TypoAscender=ASCENT,
        openTypeOS2TypoDescender=DESCENT,
        openTypeOS2TypoLineGap=0,
        openTypeOS2WinAscent=above,
        openTypeOS2WinDescent=below,
        openTypeOS2Type=[],
        openTypeOS2Selection=[7],
        openTypeOS2CodePageRanges=typeface.code_pages,
        openTypeVheaVertTypoAscender=EM // 2,
        openTypeVheaVertTypoDescender=-EM // 2,
        openTypeVheaVertTypoLineGap=0,
    )
