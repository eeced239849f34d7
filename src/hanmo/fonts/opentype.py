"""TTF, OTF and WOFF2 files."""

import zlib
from pathlib import Path

from fontTools.fontBuilder import FontBuilder, buildCmapSubTable
from fontTools.misc.arrayTools import intRect
from fontTools.misc.timeTools import timestampFromString
from fontTools.ttLib import newTable

from hanmo.core.progress import Progress, one_step
from hanmo.core.workers import spread
from hanmo.fonts import outlines
from hanmo.fonts.features import add_substitutions
from hanmo.fonts.typeface import ASCENT, BASELINES, BOTTOM, DESCENT, EM, TOP, Typeface
from hanmo.script.charsets import SPACES, gb2312
from hanmo.script.marks import IN_A_FONT

DATE = timestampFromString("Fri Jan  1 00:00:00 2027")  # fixed, so that a seed fixes every byte
FORMAT_4_ROOM = 8000  # code points that fit however they are scattered


def save_ttf(typeface: Typeface, path: Path, progress: Progress, flavor: str | None = None) -> None:
    builder = _begin(typeface, truetype=True)
    shapes = typeface.shapes
    glyphs = [outlines.truetype(shape) for shape in shapes.values()]
    builder.setupGlyf(dict(zip(shapes, glyphs, strict=True)))
    corners = [(getattr(glyph, "xMin", 0), getattr(glyph, "yMax", 0)) for glyph in glyphs]
    _finish(builder, typeface, corners)
    builder.font["gasp"] = newTable("gasp")
    builder.font["gasp"].gaspRange = {0xFFFF: 0b1010}  # smooth at every size; there are no hints
    builder.font.flavor = flavor
    with one_step("Saving", progress):
        builder.save(path)


def save_woff2(typeface: Typeface, path: Path, progress: Progress) -> None:
    save_ttf(typeface, path, progress, "woff2")


def save_otf(typeface: Typeface, path: Path, progress: Progress) -> None:
    builder = _begin(typeface, truetype=False)
    shapes, naming = typeface.shapes, typeface.naming
    programs = spread(
        outlines.charstring, list(shapes.values()), "Packing", progress, seconds_each=0.002
    )
    builder.setupCFF(
        naming.postscript,
        {"FullName": naming.english, "FamilyName": naming.english, "Weight": "Regular"},
        dict(zip(shapes, programs, strict=True)),
        {"defaultWidthX": EM, "nominalWidthX": 0},
    )
    bounds = (intRect(program.bounds or (0, 0, 0, 0)) for program in programs)
    _finish(builder, typeface, [(left, top) for left, _, _, top in bounds])
    builder.setupVerticalOrigins({}, defaultVerticalOrigin=TOP)
    with one_step("Saving", progress):
        builder.save(path)


def _begin(typeface: Typeface, truetype: bool) -> FontBuilder:
    builder = FontBuilder(EM, isTTF=truetype)
    builder.updateHead(created=DATE, modified=DATE)
    builder.setupGlyphOrder(list(typeface.shapes))
    map_characters(builder, typeface.cmap)
    return builder


def map_characters(builder: FontBuilder, cmap: dict[int, str]) -> None:
    try:
        builder.setupCharacterMap(cmap)
    except ValueError:  # format 4 overflowed: it gets what matters most, and format 12 everything
        common = set(map(ord, gb2312() + IN_A_FONT + SPACES))
        kept = sorted(cmap, key=lambda code: (code not in common, code))[:FORMAT_4_ROOM]
        builder.setupCharacterMap({code: cmap[code] for code in kept if code <= 0xFFFF})
        builder.font["cmap"].tables.append(buildCmapSubTable(cmap, 12, 3, 10))


def _finish(builder: FontBuilder, typeface: Typeface, corners: list[tuple[int, int]]) -> None:
    """Add metrics, names and features, given each glyph's left and top."""
    placed = list(zip(typeface.shapes.items(), corners, strict=True))
    builder.setupHorizontalMetrics({name: (shape.advance, x) for (name, shape), (x, _) in placed})
    builder.setupVerticalMetrics({name: (EM, TOP - y) for (name, _), (_, y) in placed})
    builder.setupHorizontalHeader(ascent=ASCENT, descent=DESCENT, lineGap=0)
    builder.setupVerticalHeader(
        tableVersion=0x00011000, ascent=EM // 2, descent=-EM // 2, caretSlopeRise=0, caretSlopeRun=1
    )
    _add_names(builder, typeface)
    above, below = typeface.clipping
    builder.setupOS2(
        version=4,
        achVendID="NONE",
        fsType=0,
        fsSelection=0xC0,
        sTypoAscender=ASCENT,
        sTypoDescender=DESCENT,
        sTypoLineGap=0,
        usWinAscent=above,
        usWinDescent=below,
        ulCodePageRange1=sum(1 << bit for bit in typeface.code_pages),
        ySubscriptXSize=650,
        ySubscriptYSize=600,
        ySubscriptYOffset=75,
        ySuperscriptXSize=650,
        ySuperscriptYSize=600,
        ySuperscriptYOffset=350,
        yStrikeoutSize=50,
        yStrikeoutPosition=(TOP + BOTTOM + 50) // 2,
    )
    builder.setupPost(keepGlyphNames=False, underlinePosition=BOTTOM, underlineThickness=50)
    builder.addOpenTypeFeatures(BASELINES)
    add_substitutions(builder.font, typeface)


def _add_names(builder: FontBuilder, typeface: Typeface) -> None:
    naming, content = typeface.naming, 0
    for shape in typeface.shapes.values():
        for contour in shape.contours:
            content = zlib.crc32(contour.tobytes(), content)
    family = {"en": naming.english, **naming.local}
    names = {
        "copyright": naming.copyright,
        "familyName": family,
        "styleName": dict.fromkeys(family, "Regular"),
        "uniqueFontIdentifier": f"{naming.postscript};{content:08X}",
        "fullName": family,
        "version": "Version 1.000",
        "psName": naming.postscript,
        "description": naming.description,
        "licenseDescription": naming.licence,
    }
    builder.setupNameTable({key: text for key, text in names.items() if text}, mac=False)
