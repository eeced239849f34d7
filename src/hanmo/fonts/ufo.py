"""UFO sources, with cubic outlines for editing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from fontTools.pens.pointPen import AbstractPointPen
from fontTools.ufoLib import UFOWriter
from fontTools.ufoLib.glifLib import GlyphSet, glyphNameToFileName, writeGlyphToString

from hanmo.core.data import Array
from hanmo.core.progress import Progress
from hanmo.core.ufo import SEAL, facts_print, outline_print
from hanmo.core.workers import spread
from hanmo.fonts import outlines
from hanmo.fonts.features import feature_text
from hanmo.fonts.naming import CHINESE, Naming
from hanmo.fonts.typeface import ASCENT, BOTTOM, DESCENT, EM, TOP, Shape, Typeface

GENERATED_COLOUR = "1,0.8,0.4,1"


def save_ufo(typeface: Typeface, path: Path, progress: Progress) -> None:
    codes = {name: [code] for code, name in typeface.cmap.items()}
    drafts = [Draft(name, shape, codes.get(name, [])) for name, shape in typeface.shapes.items()]
    with UFOWriter(path) as writer:
        add_glyphs(writer.getGlyphSet(), drafts, progress)
        writer.writeLayerContents()
        writer.writeInfo(_info(typeface))
        writer.writeLib({"public.glyphOrder": list(typeface.shapes)})
        writer.writeFeatures(feature_text(typeface))


@dataclass(frozen=True, slots=True)
class Draft:
    """A glyph to be written, with its advance down a column and the height at which that starts."""

    name: str
    shape: Shape
    codes: list[int]
    height: float = EM
    origin: float | None = TOP


def add_glyphs(glyph_set: GlyphSet, drafts: Sequence[Draft], progress: Progress) -> None:
    work = partial(_glif, 1 if glyph_set.ufoFormatVersionTuple.major < 3 else 2)
    texts = spread(work, drafts, "Packing", progress, seconds_each=0.007)
    put_glyphs(glyph_set, {d.name: text.encode() for d, text in zip(drafts, texts, strict=True)})


def put_glyphs(glyph_set: GlyphSet, glifs: Mapping[str, bytes]) -> None:
    taken = {file.lower() for file in glyph_set.contents.values()}
    for name, glif in glifs.items():
        file = glyph_set.contents.setdefault(name, glyphNameToFileName(name, taken))
        taken.add(file.lower())
        glyph_set.fs.writebytes(file, glif)
    glyph_set.writeContents()


def _glif(version: int, draft: Draft) -> str:
    contours = outlines.editable(draft.shape)
    lib: dict[str, object] = {} if draft.origin is None else {"public.verticalOrigin": draft.origin}
    facts = SimpleNamespace(width=draft.shape.advance, unicodes=draft.codes, lib=lib)
    facts.height = draft.height * (version > 1)
    if draft.shape.generated:
        lib["public.markColor"] = GENERATED_COLOUR
        points = [point for contour in contours for point in contour.reshape(-1, 2).tolist()]
        lib[SEAL] = f"{outline_print(points)} {facts_print(facts)}"
    return writeGlyphToString(draft.name, facts, partial(_draw, contours), version, validate=False)


def _draw(contours: list[Array], pen: AbstractPointPen) -> None:
    for contour in contours:
        pen.beginPath()
        for first, second, end in contour.tolist():
            pen.addPoint(first)
            pen.addPoint(second)
            pen.addPoint(end, "curve", smooth=True)
        pen.endPath()


def name_info(naming: Naming, style: str = "Regular") -> dict[str, Any]:
    return {
        "familyName": naming.english,
        "styleName": style,
        "postscriptFontName": naming.postscript_in(style),
        "openTypeNameRecords": [
            {
                "nameID": key,
                "platformID": 3,
                "encodingID": 1,
                "languageID": CHINESE[tag],
                "string": text,
            }
            for tag, family in naming.local.items()
            for key, text in ((1, family), (2, style), (4, family))
        ],
    }


def _info(typeface: Typeface) -> SimpleNamespace:
    naming, (above, below) = typeface.naming, typeface.clipping
    return SimpleNamespace(
        **name_info(naming),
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
