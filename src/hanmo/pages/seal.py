"""A seal, cut so that its characters show as paper."""

from collections.abc import Sequence

import numpy as np
import scipy

from hanmo.core.data import Glyph
from hanmo.ink.curves import resample
from hanmo.ink.raster import PX_PER_EM, Picture, fill
from hanmo.ink.trace import bounds, flatten, trace
from hanmo.pages.page import box
from hanmo.script.standard import POINTS

MOST_CHARACTERS = 9
SIDE, BORDER, BETWEEN = 1.2, 0.12, 0.035
CUT = 0.3  # the share of the face that the characters take


def seal(glyphs: Sequence[Glyph], random: np.random.Generator) -> Glyph:
    """Read in columns from the right, each character stretched to fill its part of the square."""
    columns = np.array_split(np.arange(len(glyphs)), int(np.ceil(np.sqrt(len(glyphs)))))[::-1]
    if len(glyphs) == 3:  # a surname has the right half to itself
        columns = [np.r_[1, 2], np.r_[0]]
    face, fitted = SIDE - 2 * BORDER, {}
    for across, column in enumerate(columns):
        part = face / np.array([len(columns), len(column)])
        for down, nth in enumerate(column):
            low, high = bounds(glyphs[nth].outline)
            zoom = (part - BETWEEN) / np.maximum(high - low, 0.45)
            shift = BORDER + part * (across + 0.5, down + 0.5) - zoom * (low + high) / 2
            fitted[nth] = glyphs[nth].scaled(zoom, shift)
    cuts = [fitted[nth] for nth in sorted(fitted)]
    square = box(0, 0, SIDE, SIDE)
    holes = [flatten(contour)[::-1] for glyph in cuts for contour in glyph.outline]
    stone, cut = (fill([square, *more], PX_PER_EM, 12) for more in ([], holes))
    grain = scipy.ndimage.gaussian_filter(random.normal(size=stone.cover.shape), 2)
    edge = scipy.ndimage.gaussian_filter(stone.cover, 5) + 0.5 * grain - 0.6
    lines = scipy.ndimage.gaussian_filter(stone.cover - cut.cover, 2.2) + 0.25 * grain
    level = np.clip(np.quantile(lines, 1 - CUT * (face / SIDE) ** 2), 0.2, 0.5)
    cover = (0.5 + 5 * np.minimum(edge, level - lines)).clip(0, 1)
    outline = trace(Picture(cover, stone.corner, PX_PER_EM))
    paths = [glyph.strokes for glyph in cuts if glyph.strokes is not None]
    paths.append(np.stack([square, np.roll(square, -1, 0)], 1))
    strokes = np.concatenate([resample(path, POINTS) for path in paths])
    return Glyph("", 0, outline, strokes).scaled(1, (1 - SIDE) / 2)
