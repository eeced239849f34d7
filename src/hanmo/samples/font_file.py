"""Characters drawn from a font file."""

import io
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import numpy as np
from fontTools.fontBuilder import buildCmapSubTable
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from hanmo.core.data import Skipped
from hanmo.core.errors import HanmoError
from hanmo.core.progress import Progress
from hanmo.core.workers import spread
from hanmo.samples.cutout import Cutout, cut_out
from hanmo.script.charsets import is_chinese

SUFFIXES = {".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2"}
PX_PER_EM = 256


def read_font(path: Path, progress: Progress) -> list[Cutout | Skipped]:
    """Every Chinese character that the font draws; of a collection, its first face."""
    data = path.read_bytes()
    try:
        font = TTFont(io.BytesIO(data), fontNumber=0, recalcBBoxes=False)
        glyphs = dict(_chinese(font))
        face = _Face(_with_cmap(font, glyphs), path, len(glyphs))
    except Exception as error:  # fontTools has no one error for a bad file
        raise _damaged(path) from error
    drawn = spread(face, sorted(glyphs), "Reading", progress, seconds_each=0.006)
    return [cutout for cutout in drawn if isinstance(cutout, Cutout)]  # a blank glyph is no glyph


def _chinese(font: TTFont) -> Iterator[tuple[str, str]]:
    """Characters and glyph names from every cmap subtable, the most trusted last."""
    missing = font.getGlyphName(0)
    for table in sorted(font["cmap"].tables, key=lambda t: (t.isUnicode(), t.format)):
        encoding = table.getEncoding()
        if table.format in (13, 14) or not (table.isUnicode() or encoding):
            continue
        for code, name in table.cmap.items():
            raw = code.to_bytes(4).lstrip(b"\0")
            text = chr(code) if table.isUnicode() else raw.decode(encoding, "replace")
            if len(text) == 1 and is_chinese(text) and name != missing:
                yield text, name


def _with_cmap(font: TTFont, glyphs: dict[str, str]) -> bytes:
    """The font with these characters in the one subtable that FreeType will use."""
    mapping = {0: font.getGlyphName(0)} | {ord(c): name for c, name in glyphs.items()}
    font["cmap"].tables, font.flavor = [buildCmapSubTable(mapping, 12, 3, 10)], None
    file = io.BytesIO()
    font.save(file, reorderTables=None)
    return file.getvalue()


class _Face:
    def __init__(self, data: bytes, path: Path, count: int) -> None:
        self.data, self.path, self.count = data, path, count

    @cached_property
    def font(self) -> ImageFont.FreeTypeFont:
        return ImageFont.truetype(
            io.BytesIO(self.data), PX_PER_EM, layout_engine=ImageFont.Layout.BASIC
        )

    def __call__(self, character: str) -> Cutout | Skipped:
        try:
            left, top, right, bottom = self.font.getbbox(character)
            if max(right - left, bottom - top) > 8 * PX_PER_EM:
                raise _damaged(self.path)
            page = Image.new("L", (int(right - left) + 32, int(bottom - top) + 32), 255)
            ImageDraw.Draw(page).text((16 - left, 16 - top), character, 0, self.font)
        except OSError as error:
            raise _damaged(self.path) from error
        colours = np.asarray(page, np.float32)[..., None] / 255
        return cut_out(character, colours, 1, f"{self.path} ({character})", self.count)


def _damaged(path: Path) -> HanmoError:
    return HanmoError(f"{path} is damaged or not a font; copy it again or give another.")
