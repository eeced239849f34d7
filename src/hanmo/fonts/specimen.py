"""A picture of a font, to judge it by before installing it."""

from collections.abc import Collection, Sequence

import numpy as np
from PIL import Image, ImageDraw

from hanmo.core.data import Glyph
from hanmo.ink.trace import painted
from hanmo.script.charsets import is_chinese

# Lines of the Thousand Character Classic, then near twins, small counters and dense characters.
TEXT = (
    "天地玄黄宇宙洪荒日月盈昃辰宿列张寒来暑往秋收冬藏云腾致雨露结为霜金生丽水"
    "玉出昆冈剑号巨阙珠称夜光己已巳未末士曲曙曾赢囊鼻"
    "玥喆堃，。？《2Agǎ%"
)
COLUMNS, CELL_PX, MARGIN_PX, CAPTION_PX = 12, 112, 48, 44
PAPER, INK, CAPTION = "#fbf8f1", "#1c1917", "#a33a2a"


def specimen(glyphs: Sequence[Glyph], written: Collection[str]) -> Image.Image:
    """Show some of the `written` characters above some generated ones."""
    drawn = {glyph.character: glyph for glyph in glyphs if glyph.outline and not glyph.variant}
    rest = sorted(drawn, key=lambda character: not is_chinese(character))
    order = [drawn[character] for character in dict.fromkeys([*TEXT, *rest]) if character in drawn]
    groups = {
        "Written": [glyph for glyph in order if glyph.character in written][: 2 * COLUMNS],
        "Generated": [glyph for glyph in order if glyph.character not in written][: 6 * COLUMNS],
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


def lineup(now: Glyph, candidates: Sequence[Glyph]) -> Image.Image:
    """A character as it is, and then its numbered candidates."""
    side, across = 2 * CELL_PX, 5
    step = np.array([side + MARGIN_PX // 2, side + CAPTION_PX + MARGIN_PX // 2])
    width, height = step * (across, len(candidates) // across + 1) + MARGIN_PX
    page = Image.new("RGB", (width, height), PAPER)
    for number, glyph in enumerate([now, *candidates]):
        left, top = (step * divmod(number, across)[::-1] + MARGIN_PX * 3 // 4).tolist()
        ImageDraw.Draw(page).text((left, top), str(number or "Now"), CAPTION, font_size=26)
        _stamp(page, glyph, left, top + CAPTION_PX, side)
    return page


def _stamp(page: Image.Image, glyph: Glyph, left: int, top: int, side: int = CELL_PX) -> None:
    picture = painted(glyph.outline, side)
    x, y = np.rint((picture.corner - ((glyph.advance - 1) / 2, 0)) * side).astype(int).tolist()
    page.paste(INK, (left + x, top + y), Image.fromarray((255 * picture.cover).astype(np.uint8)))
