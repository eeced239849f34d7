"""Pages as a PDF. Each glyph is stored once, and unseen text lies straight along each line.

That text is in a font with one unpainted glyph, so it can hold any character, and no reader takes
the drift of the writing for a space or a new line.
"""

import io
import zlib
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

from hanmo.core.data import Glyph
from hanmo.core.errors import HanmoError
from hanmo.core.progress import Progress, one_step
from hanmo.pages.book import Book
from hanmo.pages.page import Colour, Line, Page
from hanmo.pages.paths import UNITS, curves, matrix

FONT, MOST_CODES = "Unseen", 0xFFFF
REACH = 10 * UNITS  # of a glyph, beyond which a form would cut it off
WIDTH_STEP = 200  # thousandths of an em

Codes = dict[tuple[str, int], int]  # by character and width


def save_pdf(book: Book, path: Path, progress: Progress) -> None:
    forms: dict[Glyph, str] = {}
    codes: Codes = {}
    with path.open("wb") as file:
        pdf = Canvas(file, invariant=True, pageCompression=False)
        pdf.setTitle(path.stem.encode(errors="replace").decode())
        pdf.setCreator("hanmo")
        pdf._doc.defaultStreamFilters = [pdfdoc.PDFZCompress]  # its own choice adds slow ASCII85
        for number in range(book.count):
            _draw(pdf, book.page(number), forms, codes)
            progress("Setting", number + 1, book.count)
        pdf._doc.idToObject["BasicFonts"].dict[FONT] = _font(pdf._doc, codes)
        with one_step("Saving", progress):
            pdf.save()


def _draw(pdf: Canvas, page: Page, forms: dict[Glyph, str], codes: Codes) -> None:
    letters = [letter for line in page.lines for letter in line.letters]
    for glyph in dict.fromkeys(letter.glyph for letter in letters if letter.glyph not in forms):
        forms[glyph] = f"g{len(forms)}"
        pdf.beginForm(forms[glyph], -REACH, -REACH, REACH, REACH)
        for (x, y), steps in curves(glyph):
            pdf.addLiteral(
                f"{x} {y} m " + " ".join("{} {} {} {} {} {} c".format(*s) for s in steps)
            )
        pdf.addLiteral("f")
        pdf.endForm()
    width, height = page.size_mm * mm
    pdf.setPageSize((width, height))
    pdf.addLiteral(f"{_paint(page.paper)} 0 0 {width:.3f} {height:.3f} re f")
    scale = page.mm_per_em * mm / UNITS
    pdf.addLiteral(f"{scale:.8f} 0 0 {-scale:.8f} 0 {height:.3f} cm")
    for patch in page.patches:
        pdf.addLiteral(_paint(patch.colour))
        for polygon in patch.polygons:
            first, *rest = (f"{x:.0f} {y:.0f}" for x, y in (polygon * UNITS).tolist())
            pdf.addLiteral(f"{first} m {' l '.join(rest)} l h")
        pdf.addLiteral("f")
    for letter in letters:
        pdf.addLiteral(f"q {_paint(letter.colour)} {matrix(letter)} cm")
        pdf.doForm(forms[letter.glyph])
        pdf.addLiteral("Q")
    for line in page.lines:
        if line.text:
            pdf.addLiteral(_unseen_text(line, codes))
    pdf.showPage()


def _paint(colour: Colour) -> str:
    return "{:.3f} {:.3f} {:.3f} rg".format(*(part / 255 for part in colour))


def _unseen_text(line: Line, codes: Codes) -> str:
    """One string, as readers drop or part small ones. A character has a code for each width."""
    digits, behind = [], 0.0
    for text, length in line.text:
        behind += 1000 * length / line.size
        for character in text:
            width = max(round(behind / WIDTH_STEP), 0) * WIDTH_STEP
            width = width if len(codes) < MOST_CODES // 2 else 1000
            digits.append(f"{codes.setdefault((character, width), len(codes) + 1):04X}")
            behind -= width
    if line.vertical:  # PDFium would sort columns from the left, but for a string between them
        digits.append(f"> Tj <{codes.setdefault((' ', WIDTH_STEP), len(codes) + 1):04X}")
    if len(codes) > MOST_CODES:
        raise HanmoError("The text has too many different characters for a PDF; write it in parts.")
    x, y = np.array(line.baseline) * UNITS
    place = f"{'0 1 1 0' if line.vertical else '1 0 0 -1'} {x:.0f} {y:.0f} Tm"
    return f"BT 3 Tr /{FONT} {line.size * UNITS:.0f} Tf {place} <{''.join(digits)}> Tj ET"


def _font(document: Any, codes: Codes) -> Any:
    """ReportLab's own fonts give characters past U+FFFF the wrong text."""

    def stored(data: bytes, **facts: int) -> Any:
        head = pdfdoc.PDFDictionary({"Filter": "/FlateDecode", **facts})
        return document.Reference(pdfdoc.PDFStream(head, zlib.compress(data)))

    def described(**facts: object) -> Any:
        return document.Reference(pdfdoc.PDFDictionary(facts))

    program = _empty_font()
    descriptor = described(
        Type="/FontDescriptor",
        FontName=f"/{FONT}",
        FontBBox=pdfdoc.PDFArray([0, -200, 1000, 800]),
        FontFile2=stored(program, Length1=len(program)),
        **{"Flags": 5, "ItalicAngle": 0, "Ascent": 800, "Descent": -200},
        **{"CapHeight": 800, "StemV": 80},
    )
    system = {"Registry": pdfdoc.PDFString("Adobe"), "Ordering": pdfdoc.PDFString("Identity")}
    inner = described(
        Type="/Font",
        Subtype="/CIDFontType2",
        BaseFont=f"/{FONT}",
        CIDSystemInfo=pdfdoc.PDFDictionary(system | {"Supplement": 0}),
        CIDToGIDMap=stored(b"\0\1" * (len(codes) + 1)),
        FontDescriptor=descriptor,
        W=pdfdoc.PDFArray([1, pdfdoc.PDFArray([width for _, width in codes])]),
    )
    return described(
        Type="/Font",
        Subtype="/Type0",
        BaseFont=f"/{FONT}",
        Encoding="/Identity-H",
        DescendantFonts=pdfdoc.PDFArray([inner]),
        ToUnicode=stored(_to_unicode(codes)),
    )


def _to_unicode(codes: Codes) -> bytes:
    pairs = (f"<{code:04X}> <{c.encode('utf-16-be').hex()}>" for (c, _), code in codes.items())
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
        "1 begincodespacerange <0000> <FFFF> endcodespacerange",
    ]
    while block := list(islice(pairs, 100)):  # the most that one may hold
        lines += [f"{len(block)} beginbfchar", *block, "endbfchar"]
    return "\n".join(
        [*lines, "endcmap CMapName currentdict /CMap defineresource pop end end"]
    ).encode()


def _empty_font() -> bytes:
    builder, names, file = FontBuilder(1000), [".notdef", "empty"], io.BytesIO()
    builder.updateHead(created=0, modified=0)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({})
    pen = TTGlyphPen(None)  # PDFium passes over text whose glyphs have no extent
    pen.moveTo((0, -200))
    pen.lineTo((1000, 800))
    pen.closePath()
    builder.setupGlyf(dict.fromkeys(names, pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys(names, (1000, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": FONT, "psName": FONT})
    builder.setupPost()
    builder.save(file)
    return file.getvalue()
