"""A page as a picture."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, PngImagePlugin

from hanmo.core.data import Array, Glyph
from hanmo.core.errors import HanmoError
from hanmo.ink.raster import fill
from hanmo.ink.trace import flatten
from hanmo.pages.page import Colour, Page

USUAL_DPI, USUAL_LONGEST_PX = 300, 5000
MOST_PIXELS, LEAST_PX_PER_EM, MOST_PX_PER_EM = 170_000_000, 4, 3000
LARGE_PX = 500_000  # a patch with more pixels is not worth smoothing


def resolution(page: Page, dpi: float | None) -> float:
    """Pixels to the em. Unless it is given, a large page has fewer dots to the inch."""
    usual = min(USUAL_DPI, USUAL_LONGEST_PX * 25.4 / page.size_mm.max())
    px_per_em = (usual if dpi is None else dpi) * page.mm_per_em / 25.4
    most = min(MOST_PX_PER_EM, np.sqrt(MOST_PIXELS / page.size.prod()))
    if not LEAST_PX_PER_EM <= px_per_em <= most:
        least, most = (25.4 * px / page.mm_per_em for px in (LEAST_PX_PER_EM, most))
        advice = (
            f"a --dpi from {np.ceil(least):.0f} to {most // 1:.0f}" if least < most else "a PDF"
        )
        raise HanmoError(f"This page cannot be drawn at {dpi or usual:g} dpi; choose {advice}.")
    return float(px_per_em)


def picture(page: Page, px_per_em: float) -> Image.Image:
    width, height = np.rint(page.size * px_per_em).astype(int).tolist()
    image = Image.new("RGB", (width, height), page.paper)
    for patch in page.patches:
        first = patch.polygons[0] * px_per_em
        if len(patch.polygons) == 1 and np.ptp(first, axis=0).prod() > LARGE_PX:
            ImageDraw.Draw(image).polygon((first - 0.5).round().ravel().tolist(), patch.colour)
        else:
            _paint(image, patch.polygons, patch.colour, px_per_em)
    steps = int(np.clip(px_per_em // 60, 1, 8))
    for line in page.lines:
        for letter in line.letters:
            polygons = [*map(letter.place, _polygons(letter.glyph, steps))]
            _paint(image, polygons, letter.colour, px_per_em)
    return image


def save_png(page: Page, path: Path, dpi: float | None) -> None:
    px_per_em, info = resolution(page, dpi), PngImagePlugin.PngInfo()
    info.add_itxt("Description", page.text)
    dots = (px_per_em * 25.4 / page.mm_per_em,) * 2
    picture(page, px_per_em).save(path, "PNG", pnginfo=info, dpi=dots, compress_level=2)


@lru_cache(2000)
def _polygons(glyph: Glyph, steps: int) -> list[Array]:
    return [flatten(contour, steps + 1) for contour in glyph.outline]


def _paint(image: Image.Image, polygons: Sequence[Array], colour: Colour, px_per_em: float) -> None:
    ink = fill(polygons, px_per_em, 1)
    left, top = np.rint(ink.corner * px_per_em).astype(int).tolist()
    image.paste(colour, (left, top), Image.fromarray((255.5 * ink.cover).astype(np.uint8)))
