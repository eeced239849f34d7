"""Between ink in an em and the square pictures that networks see."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

import numpy as np
from PIL import Image, ImageDraw

from hanmo.core.data import Array, Sample, Squares
from hanmo.ink.raster import Picture

Item = TypeVar("Item")

EM_SHARE = 15 / 16  # of a square's side
TRACING_PX = 256
SHEET_WIDTH_PX, LABEL_PX, CAPTION_PX = 1280, 96, 32


def square(ink: Array, px_per_em: float, middle: Array, side: int) -> Array:
    """Draw uint8 ink with its middle at that point of the em. It moves or shrinks only to fit."""
    size = np.array(ink.shape[::-1])
    view = max(px_per_em / EM_SHARE, size.max())
    corner = np.clip(view / 2 + (middle - 0.5) * px_per_em - size / 2, 0, view - size)
    left, top = np.rint(corner).astype(int).tolist()
    page = Image.new("L", (round(view),) * 2)
    page.paste(Image.fromarray(ink), (left, top))
    return 255 - np.asarray(page.resize((side, side), Image.Resampling.BICUBIC))


def centred(name: str, samples: Sequence[Sample], side: int) -> Squares:
    middle = np.full(2, 0.5)
    pictures = [(s.character, square(s.ink, s.px_per_em, middle, side)) for s in samples]
    return stacked(name, pictures, side)


def stacked(name: str, pictures: Sequence[tuple[str, Array]], side: int) -> Squares:
    pixels = np.array([picture for _, picture in pictures], np.uint8).reshape(-1, side, side)
    return Squares(name, tuple(key for key, _ in pictures), pixels)


def in_em(pixels: Array) -> Picture:
    """A square's ink, enlarged so that its traced edges come out smooth."""
    side = max(TRACING_PX, len(pixels))
    ink = Image.fromarray(1 - pixels.astype(np.float32) / 255)
    cover = np.asarray(ink.resize((side, side), Image.Resampling.BICUBIC)).clip(0, 1)
    return Picture(cover, np.full(2, 0.5 - 0.5 / EM_SHARE), side * EM_SHARE)


def evenly(items: Sequence[Item], most: int) -> list[Item]:
    """Up to so many of the items, from first to last."""
    count = min(most, len(items))
    return [items[k * len(items) // count] for k in range(count)]


def columns(side: int) -> int:
    return max(SHEET_WIDTH_PX // side, 4)


def sheet(rows: Mapping[str, Array], caption: str) -> Image.Image:
    """Labelled rows of squares, one over another, carried on in as many bands as they need."""
    side = next(iter(rows.values())).shape[-1]
    across = columns(side)
    starts = range(0, max(map(len, rows.values())), across)
    band_px = len(rows) * side + side // 4
    page = Image.new("L", (LABEL_PX + across * side, CAPTION_PX + len(starts) * band_px), 255)
    draw = ImageDraw.Draw(page)
    draw.text((8, 8), caption, 0, font_size=16)
    for band, start in enumerate(starts):
        for row, (name, pictures) in enumerate(rows.items()):
            top = CAPTION_PX + band * band_px + row * side
            draw.text((8, top + side // 2), name, 96, anchor="lm", font_size=15)
            for column, picture in enumerate(pictures[start : start + across]):
                page.paste(Image.fromarray(picture), (LABEL_PX + column * side, top))
    return page
