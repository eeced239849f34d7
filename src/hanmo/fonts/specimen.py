"""A picture of a font, to judge it by before installing it."""

from collections.abc import Collection, Sequence

import numpy as np
from PIL import Image, ImageDraw

from hanmo.core.data import Glyph
from hanmo.ink.raster import fill
from hanmo.ink.trace import flatten

# Lines of the Thousand Character Classic, then near twins, small counters and dense characters.
TEXT = (
    "天地玄黄宇宙洪荒日月盈昃辰宿列张寒来暑往秋收冬藏云腾致雨露结为霜金生丽水"
    "玉出昆冈剑号巨阙珠称夜光己已巳未末士曲曙曾赢囊鼻"
)
COLUMNS, CELL_PX, MARGIN_PX, CAPTION_PX = 12, 112, 48, 44
PAPER, INK, CAPTION = "#fbf8f1", "#1c1917", "#a33a2a"


def specimen(glyphs: Sequence[Glyph], written: Collection[str]) -> Image.Image:
    """Show some of the `written` characters above some generated ones."""
    drawn = {glyph.character: glyph for glyph in glyphs if glyph.outline and not glyph.variant}
    order = [drawn[character] for character in dict.fromkeys([*TEXT, *drawn]) if character in drawn]
    groups = {
        "Written": [glyph for glyph in order if glyph.character in written][: 2 * COLUMNS],
        "Generated": [glyph for glyph in order if glyph.character not in written][: 5 * COLUMNS],
    }
    heights = {
        caption: CAPTION_PX + CELL_PX * -(-len(group) // COLUMNS) + MARGIN_PX // 2
        for caption, group in groups.items()
        if group
    }
    page = Image.new(
        "RGB", (COLUMNS * CELL_PX + 2 * MARGIN_PX, sum(heights.values()) + MARGIN_PX), PAPER
    )
    top = MARGIN_PX * 2 // 3
    for caption, height in heights.items():
        ImageDraw.Draw(page).text((MARGIN_PX + 8, top), caption, CAPTION, font_size=22)
        for index, glyph in enumerate(groups[caption]):
            row, column = divmod(index, COLUMNS)
            _stamp(page, glyph, MARGIN_PX + column * CELL_PX, top + CAPTION_PX + row * CELL_PX)
        top += height
    return page


def _stamp(page: Image.Image, glyph: Glyph, left: int, top: int) -> None:
    picture = fill([flatten(contour) for contour in glyph.outline], CELL_PX)
    x, y = np.rint(picture.corner * CELL_PX).astype(int).tolist()
    page.paste(INK, (left + x, top + y), Image.fromarray((255 * picture.cover).astype(np.uint8)))
