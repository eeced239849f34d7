"""Characters drawn from a font file."""

import io
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from pathlib import Path
from typing import Self

import numpy as np
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable
from PIL import Image, ImageDraw, ImageFont

from hanmo.core.data import Array, Sample, Skipped, Squares
from hanmo.core.errors import HanmoError
from hanmo.core.progress import Progress
from hanmo.core.workers import spread
from hanmo.ink.raster import Picture
from hanmo.ink.squares import square, stacked
from hanmo.samples.cutout import Cutout, cut_out
from hanmo.samples.scale import to_one_scale
from hanmo.script.charsets import is_visible
from hanmo.script.marks import FOOT

PX_PER_EM = 256


class FontFile:
    """The characters that a font maps, in any cmap subtable; of a collection, its first face."""

    def __init__(self, path: Path, data: bytes | None = None) -> None:
        self.path, self._file = path, data or path.read_bytes()
        try:
            self.font = self._open()
            self.names = _mapped(self.font)
        except Exception as error:  # fontTools has no one error for a bad file
            raise damaged(path) from error
        self.characters = set(self.names)

    def __reduce__(self) -> tuple[type[Self], tuple[Path, bytes]]:
        """A worker opens its own copy."""
        return type(self), (self.path, self._file)

    def _open(self) -> TTFont:
        return TTFont(io.BytesIO(self._file), fontNumber=0, recalcBBoxes=False, lazy=True)

    @cached_property
    def _data(self) -> bytes:
        """The font with its characters in the one subtable that FreeType will use."""
        try:
            font, file = self._open(), io.BytesIO()
            font.flavor = None
            font.setGlyphOrder(self.font.getGlyphOrder())
            set_characters(font, {ord(c): name for c, name in self.names.items()})
            font.save(file, reorderTables=None)
        except Exception as error:
            raise damaged(self.path) from error
        return file.getvalue()

    def samples(self, wanted: Iterable[str], progress: Progress) -> list[Sample]:
        characters = sorted(self.characters.intersection(wanted))
        work = partial(_cut_out, _Face(self._data, self.path, PX_PER_EM), len(characters))
        drawn = spread(work, characters, "Reading", progress, seconds_each=0.006)
        return to_one_scale([c for c in drawn if isinstance(c, Cutout)])  # blank is no glyph

    def pen(self, px_per_em: int) -> Callable[[str], Picture]:
        """A function that draws a character where the font puts it, and can go to a worker."""
        return _Face(self._data, self.path, px_per_em).picture

    def squares(self, wanted: Iterable[str], side: int, progress: Progress) -> Squares:
        """Each character where the font puts it in its em."""
        characters = sorted(self.characters.intersection(wanted))
        face = _Face(self._data, self.path, max(PX_PER_EM // 2, 2 * side))
        drawn = spread(partial(_square, face, side), characters, "Reading", progress, 0.0005)
        pictures = zip(characters, drawn, strict=True)
        return stacked(self.path.name, [(c, p) for c, p in pictures if p.min() < 255], side)


def _mapped(font: TTFont) -> dict[str, str]:
    """Characters and glyph names from every cmap subtable, the most trusted last."""
    missing, names = font.getGlyphName(0), dict[str, str]()
    for table in sorted(font["cmap"].tables, key=lambda t: (t.isUnicode(), t.format)):
        encoding = table.getEncoding()
        if table.format in (13, 14) or not (table.isUnicode() or encoding):
            continue
        cmap = {code: name for code, name in table.cmap.items() if name != missing}
        if table.isUnicode():
            names.update(zip(map(chr, cmap), cmap.values(), strict=True))
        else:
            texts = (code.to_bytes(4).lstrip(b"\0").decode(encoding, "replace") for code in cmap)
            names.update(zip(texts, cmap.values(), strict=True))
    return {c: name for c, name in names.items() if len(c) == 1 and is_visible(c) and c != "\ufffd"}


def set_characters(font: TTFont, names: dict[int, str]) -> None:
    table, whole = newTable("cmap"), CmapSubtable.newSubtable(12)
    whole.platformID, whole.platEncID, whole.language = 3, 10, 0
    whole.cmap = {0: font.getGlyphName(0)} | names
    table.tableVersion, table.tables, font["cmap"] = 0, [whole], table


class _Face:
    def __init__(self, data: bytes, path: Path, px_per_em: int) -> None:
        self.data, self.path, self.px_per_em = data, path, px_per_em

    @cached_property
    def font(self) -> ImageFont.FreeTypeFont:
        return ImageFont.truetype(
            io.BytesIO(self.data), self.px_per_em, layout_engine=ImageFont.Layout.BASIC
        )

    def draw(self, character: str) -> tuple[Array, Array]:
        """Its ink with a margin, and the middle of that in the em."""
        try:
            left, top, right, bottom = self.font.getbbox(character, anchor="ms")
            if max(right - left, bottom - top) > 8 * self.px_per_em:
                raise damaged(self.path)
            page = Image.new("L", (int(right - left) + 32, int(bottom - top) + 32))
            ImageDraw.Draw(page).text((16 - left, 16 - top), character, 255, self.font, "ms")
        except OSError as error:
            raise damaged(self.path) from error
        middle = np.array([left + right, top + bottom]) / 2 / self.px_per_em + (0.5, FOOT)
        return np.asarray(page), middle

    def picture(self, character: str) -> Picture:
        ink, middle = self.draw(character)
        corner = middle - np.array(ink.shape[::-1]) / 2 / self.px_per_em
        return Picture(ink / np.float32(255), corner, self.px_per_em)


def _cut_out(face: _Face, among: int, character: str) -> Cutout | Skipped:
    colours = 1 - face.draw(character)[0][..., None].astype(np.float32) / 255
    return cut_out(character, colours, 1, f"{face.path} ({character})", among)


def _square(face: _Face, side: int, character: str) -> Array:
    ink, middle = face.draw(character)
    return square(ink[15:-15, 15:-15], face.px_per_em, middle, side)


def damaged(path: Path) -> HanmoError:
    return HanmoError(f"{path} is damaged or not a font; copy it again or give another.")
