"""Add glyphs to a TrueType or CFF font. Tables that say nothing of them are copied untouched."""

import io
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from statistics import mode

import numpy as np
from fontTools.fontBuilder import FontBuilder
from fontTools.misc.arrayTools import intRect
from fontTools.pens.boundsPen import BoundsPen
from fontTools.ttLib import TTFont

from hanmo.core.data import Array, Glyph
from hanmo.core.errors import HanmoError
from hanmo.core.progress import Progress, one_step
from hanmo.core.workers import spread
from hanmo.fonts import outlines
from hanmo.fonts.complete.reserved import FAMILY_IDS, new_family
from hanmo.fonts.naming import Naming
from hanmo.fonts.opentype import map_characters
from hanmo.fonts.typeface import Shape, code_pages, glyph_name, require_room, shape_of
from hanmo.script.charsets import is_chinese

STALE = ("DSIG", "hdmx", "LTSH")  # a signature, and caches that must cover every glyph
PER_GLYPH = ("cmap", "post", "glyf", "CFF ", "hmtx", "vmtx", "VORG", "sbix")
NOTICE_IDS, DESCRIPTION_ID = (0, 7, 13), 10
MODELS = 50


class BinaryFont:
    """`names` gives the glyph of each character that it maps."""

    def __init__(self, source: Path, output: Path, names: Mapping[str, str]) -> None:
        file = io.BytesIO(source.read_bytes())
        self.font = font = TTFont(file, fontNumber=0, recalcBBoxes=False, recalcTimestamp=False)
        if "fvar" in font or not ("glyf" in font or "CFF " in font):
            raise HanmoError(
                f"{source} is a variable or bitmap font; complete a static outline one."
            )
        suffix = ".ttf" if "glyf" in font else ".otf"
        if output.suffix.lower() not in (suffix, ".woff2"):
            raise HanmoError(
                f"{output} could not hold the outlines of {source} as they are; "
                f"end it in {suffix} or .woff2."
            )
        font.flavor = "woff2" if output.suffix.lower() == ".woff2" else None
        self.output, self.names, self.em = output, names, int(font["head"].unitsPerEm)
        try:
            self._tables = {tag: font[tag] for tag in (*PER_GLYPH, "name", "OS/2") if tag in font}
            glyphs = font.getGlyphSet()
            self._inked = {c: name for c, name in names.items() if _has_ink(font, name)}
            self._models = [name for c, name in self._inked.items() if is_chinese(c)][:MODELS]
            self._tops = [_top(glyphs, name) for name in self._models]
        except Exception as error:  # fontTools has no one error for a bad file
            raise HanmoError(f"{source} is damaged; copy it again or give another.") from error
        self.has = {*self._inked, *(chr(c) for c in font.getBestCmap() or () if chr(c).isspace())}

    @property
    def advance(self) -> float:
        """Of its Chinese characters, in ems."""
        return float(mode(self.font["hmtx"][name][0] for name in self._models) / self.em)

    def family(self, name: str | None) -> str | None:
        records = self.font["name"].names if "name" in self.font else []
        families, notices = (
            [record.toUnicode("replace") for record in records if record.nameID in ids]
            for ids in (FAMILY_IDS, NOTICE_IDS)
        )
        return new_family(name, self.output, families, notices)

    def save(
        self,
        glyphs: Sequence[Glyph],
        naming: Naming | None,
        credit: str,
        draft: Path,
        progress: Progress,
    ) -> None:
        font = self.font
        order = list(font.getGlyphOrder())
        require_room(len(order) + len(glyphs))
        shapes = [shape_of(glyph, self.em) for glyph in glyphs]
        names = self._new_names(glyphs, set(order))
        add = self._add_truetype if "glyf" in font else self._add_cff
        boxes = add(dict(zip(names, shapes, strict=True)), progress)
        font.setGlyphOrder(order + names)
        font["maxp"].numGlyphs = len(order + names)
        if glyphs:
            self._add_metrics(names, np.array([shape.advance for shape in shapes]), np.array(boxes))
        self._add_characters({ord(g.character): n for g, n in zip(glyphs, names, strict=True)})
        self._name(naming, credit)
        for tag in filter(font.has_key, STALE):
            del font[tag]
        with one_step("Saving", progress):
            font.save(draft)

    def _new_names(self, glyphs: Sequence[Glyph], taken: set[str]) -> list[str]:
        if "CFF " in self.font and hasattr(self.font["CFF "].cff[0], "ROS"):
            free = (name for cid in count(1) if (name := f"cid{cid:05}") not in taken)
            return [next(free) for _ in glyphs]
        choices = ((glyph_name(glyph.character, n) for n in count()) for glyph in glyphs)
        return [next(name for name in names if name not in taken) for names in choices]

    def _add_truetype(self, shapes: dict[str, Shape], _: Progress) -> list[tuple[int, ...]]:
        table, most, boxes = self.font["glyf"], self.font["maxp"], list[tuple[int, ...]]()
        for name, shape in shapes.items():
            glyph = table.glyphs[name] = outlines.truetype(shape)
            glyph.recalcBounds(table)
            boxes.append((glyph.xMin, glyph.yMin, glyph.xMax, glyph.yMax))
            most.maxContours = max(most.maxContours, len(shape.contours))
            most.maxPoints = max(most.maxPoints, sum(len(c) + 1 for c in shape.contours))
        return boxes

    def _add_cff(self, shapes: dict[str, Shape], progress: Progress) -> list[tuple[int, ...]]:
        top = self.font["CFF "].cff[0]
        strings = top.CharStrings
        model, group = strings.getItemAndSelector(self._models[0])
        widths = int(model.private.defaultWidthX), int(model.private.nominalWidthX)
        work = partial(outlines.charstring, default_width=widths[0], nominal_width=widths[1])
        programs = spread(work, list(shapes.values()), "Packing", progress, seconds_each=0.002)
        for name, program in zip(shapes, programs, strict=True):
            strings.charStrings[name] = len(strings.charStringsIndex)
            strings.charStringsIndex.append(program)
        top.charset = [*top.charset, *shapes]
        if hasattr(top, "ROS"):  # the new glyphs follow no registered order
            top.FDSelect.gidArray += [group] * len(shapes)
            top.ROS = ("Adobe", "Identity", 0)
            top.CIDCount = 1 + max(int(name[3:]) for name in top.charset[1:])
        return [intRect(program.bounds or (0, 0, 0, 0)) for program in programs]

    def _add_metrics(self, names: list[str], advances: Array, boxes: Array) -> None:
        font, (left, bottom, right, top) = self.font, boxes.T
        head, across = font["head"], font["hhea"]
        font["hmtx"].metrics |= zip(
            names, zip(advances.tolist(), left.tolist(), strict=True), strict=True
        )
        _lower(head, xMin=left, yMin=bottom)
        _raise(head, xMax=right, yMax=top)
        _lower(across, minLeftSideBearing=left, minRightSideBearing=advances - right)
        _raise(across, advanceWidthMax=advances, xMaxExtent=right)
        if "CFF " in font:
            font["CFF "].cff[0].FontBBox = [head.xMin, head.yMin, head.xMax, head.yMax]
        if "vmtx" in font:
            heights, bearings = zip(*(font["vmtx"][name] for name in self._models), strict=True)
            origin = mode(np.add(bearings, self._tops).tolist())
            origin = font["VORG"].defaultVertOriginY if "VORG" in font else origin
            above, height = origin - top, mode(heights)
            font["vmtx"].metrics |= {
                n: (height, a) for n, a in zip(names, above.tolist(), strict=True)
            }
            _lower(
                font["vhea"], minTopSideBearing=above, minBottomSideBearing=height - origin + bottom
            )
            _raise(font["vhea"], yMaxExtent=origin - bottom)

    def _add_characters(self, added: dict[int, str]) -> None:
        font = self.font
        cmap = {ord(c): name for c, name in self.names.items()} | (font.getBestCmap() or {}) | added
        others = [t for t in font["cmap"].tables if t.format == 14 or not t.isUnicode()]
        map_characters(FontBuilder(font=font), cmap)
        font["cmap"].tables += others
        if "OS/2" in font:
            os2 = font["OS/2"]
            claimed = os2.getUnicodeRanges()
            os2.setUnicodeRanges(claimed | os2.recalcUnicodeRanges(font))
            if os2.version:
                os2.ulCodePageRange1 |= sum(1 << bit for bit in code_pages(set(map(chr, cmap))))

    def _name(self, naming: Naming | None, credit: str) -> None:
        table = self.font["name"]
        told = table.getDebugName(DESCRIPTION_ID) or ""
        table.setName(
            told if credit in told else f"{told} {credit}".strip(), DESCRIPTION_ID, 3, 1, 0x409
        )
        if naming is None:
            return
        style = table.getDebugName(2) or "Regular"
        postscript = naming.postscript_in(style)
        table.names = [record for record in table.names if record.nameID not in FAMILY_IDS]
        families = {"en": naming.english, **naming.local}
        full = {k: f"{v} {style}".removesuffix(" Regular") for k, v in families.items()}
        for key, names in {
            1: families,
            3: {"en": postscript},
            4: full,
            6: {"en": postscript},
        }.items():
            table.addMultilingualName(names, nameID=key, mac=False)
        if "CFF " in self.font:
            cff = self.font["CFF "].cff
            cff[0].FullName, cff[0].FamilyName, cff.fontNames = (
                full["en"],
                naming.english,
                [postscript],
            )


def _has_ink(font: TTFont, name: str) -> bool:
    """Judged without unpacking the glyph, so that its bytes are kept."""
    if "glyf" in font:
        return bool(getattr(font["glyf"].glyphs[name], "data", b"")[:2].strip(b"\0"))
    program = font["CFF "].cff[0].CharStrings[name]
    return len(program.bytecode or program.program) > 4 or bool(program.calcBounds(None))


def _top(glyphs: Mapping[str, object], name: str) -> int:
    pen = BoundsPen(glyphs)
    glyphs[name].draw(pen)  # type: ignore[attr-defined]
    return int(intRect(pen.bounds or (0, 0, 0, 0))[3])


def _lower(table: object, **fields: Array) -> None:
    for name, values in fields.items():
        setattr(table, name, min(getattr(table, name), int(values.min())))


def _raise(table: object, **fields: Array) -> None:
    for name, values in fields.items():
        setattr(table, name, max(getattr(table, name), int(values.max())))
