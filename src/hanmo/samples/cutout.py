"""Characters cut from their pictures, before their scale is known."""

from dataclasses import dataclass, replace

import numpy as np
import scipy
from PIL import Image

from hanmo.core.data import Array, Skipped
from hanmo.ink.separate import pen_width, separate

SMALLEST_PX = 8
THINNEST_PEN = 0.012  # of the character's size; a finer line would vanish in print
LARGEST_PX = 1024
PIXEL_BUDGET = 200_000_000  # for one source's samples together


@dataclass(frozen=True, slots=True, eq=False)
class Cutout:
    """Ink as in `Sample`, with what hints at its scale, measured in the ink's pixels.

    `file_px` is the side of one pixel of the original file, and `canvas` that file's longer side.
    `confirmed`, `drop` and `trajectory` are as in `Sample`.
    """

    character: str
    ink: Array
    source: str
    pen: float
    file_px: float
    canvas: float
    confirmed: bool = False
    drop: float | None = None
    trajectory: tuple[Array, ...] | None = None


def cut_out(
    character: str, colours: Array, shrunk: float, source: str, among: int
) -> Cutout | Skipped:
    """Find the ink in a picture that is `shrunk` times smaller than its file, one of `among`."""
    ink = separate(colours)
    if ink is None:
        return Skipped(source, "shows no ink")
    if max(ink.shape) < SMALLEST_PX:
        return Skipped(source, f"has ink under {SMALLEST_PX} pixels across, too small to read")
    cutout = from_ink(character, ink, source, among)
    zoom = cutout.file_px
    return replace(cutout, file_px=zoom / shrunk, canvas=zoom * max(colours.shape))


def from_ink(character: str, ink: Array, source: str, among: int) -> Cutout:
    """Thicken a hairline, and shrink the ink to its share of memory."""
    pen = pen_width(ink / 255)
    if (lacking := round(THINNEST_PEN * max(ink.shape) - pen)) > 0:
        ink, pen = scipy.ndimage.maximum_filter(np.pad(ink, lacking), lacking + 1), pen + lacking
    zoom = min(1, min(LARGEST_PX, (PIXEL_BUDGET / among) ** 0.5) / max(ink.shape))
    if zoom < 1:
        size = [max(1, round(zoom * side)) for side in ink.shape[::-1]]
        ink = np.asarray(Image.fromarray(ink).resize(size, Image.Resampling.BICUBIC))
    return Cutout(character, ink, source, zoom * pen, zoom, zoom)
