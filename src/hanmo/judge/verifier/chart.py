"""A picture of the evidence: both sets of characters, and what each trait says."""

from collections.abc import Mapping, Sequence

import numpy as np
from PIL import Image, ImageDraw

from hanmo.core.data import Sample
from hanmo.fonts.specimen import CAPTION, INK, PAPER
from hanmo.ink.raster import place

WIDTH, MARGIN, CELL, ROW = 1200, 60, 90, 42
AXIS, LONGEST_BAR = 830, 240
SOFT, FOR = "#6b6259", "#3d6b5c"
CAUTION = "A statistical likeness, not forensic proof. A good imitation can pass."


def chart(
    known: Sequence[Sample], questioned: Sequence[Sample], title: str, bars: Mapping[str, float]
) -> Image.Image:
    """`bars` holds each trait's log likelihood ratio, by its caption."""
    page = Image.new("RGB", (WIDTH, 540 + ROW * len(bars)), PAPER)
    draw = ImageDraw.Draw(page)
    draw.text((MARGIN, 44), title, INK, font_size=34)
    draw.text((MARGIN, 94), CAUTION, SOFT, font_size=22)
    for top, caption, samples in ((150, "Known", known), (295, "Questioned", questioned)):
        draw.text((MARGIN, top), f"{caption} ({len(samples)})", CAPTION, font_size=22)
        for column, sample in enumerate(samples[: (WIDTH - 2 * MARGIN) // CELL]):
            _stamp(page, sample, MARGIN + column * CELL + CELL // 2, top + 36 + CELL // 2)
    draw.text((AXIS - 14, 470), "Another writer", CAPTION, anchor="rs", font_size=22)
    draw.text((AXIS + 14, 470), "The same writer", FOR, anchor="ls", font_size=22)
    scale = LONGEST_BAR / max(1.5, *map(abs, bars.values()))
    for row, (caption, ratio) in enumerate(bars.items()):
        y, end, way = 508 + row * ROW, AXIS + ratio * scale, ratio >= 0
        draw.text((MARGIN, y), caption, INK, anchor="lm", font_size=22)
        draw.rectangle((min(AXIS, end), y - 11, max(AXIS, end), y + 11), FOR if way else CAPTION)
        spot, anchor = ((end + 10, y), "lm") if way else ((end - 10, y), "rm")
        draw.text(spot, f"{np.exp(abs(ratio)):.1f} : 1", SOFT, anchor=anchor, font_size=18)
    draw.line((AXIS, 450, AXIS, 490 + ROW * len(bars)), SOFT)
    return page


def _stamp(page: Image.Image, sample: Sample, x: int, y: int) -> None:
    ink_px_per_em = max(sample.px_per_em, *sample.ink.shape)
    cover = place(sample.ink, ink_px_per_em, np.zeros(2), 0.92 * CELL).cover
    mask = Image.fromarray((255 * cover).astype(np.uint8))
    page.paste(INK, (x - mask.width // 2, y - mask.height // 2), mask)
