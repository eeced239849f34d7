"""Decode an image file to colours."""

import io
import warnings

import numpy as np
from PIL import Image, ImageOps

from hanmo.core.data import Array
from hanmo.core.errors import HanmoError

FORMATS = ("PNG", "JPEG", "WEBP", "TIFF", "BMP", "GIF", "PPM")
SUFFIXES = {".png", ".jpg", ".jpeg", ".jfif", ".webp", ".tif", ".tiff", ".bmp", ".gif", ".ppm"}
MOST_PIXELS = 80_000_000
LONGEST_SIDE = 1536  # larger pictures are reduced as they are read


def decode(data: bytes, source: str) -> tuple[Array, float]:
    """Upright (rows, columns, channels) colours from 0 to 1, and how much they were shrunk."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=FORMATS)
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            side = max(image.size)
            colours = _colours(image)
    except Image.DecompressionBombError as error:
        limit = f"{MOST_PIXELS // 10**6} megapixels"
        raise HanmoError(f"{source} is over the limit of {limit}; crop or shrink it.") from error
    except Exception as error:  # each of Pillow's decoders fails in its own way
        raise HanmoError(f"{source} is damaged or not a picture; replace or delete it.") from error
    return colours, side / max(colours.shape[:2])


def _colours(image: Image.Image) -> Array:
    image.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
    ImageOps.exif_transpose(image, in_place=True)
    deep = image.mode.startswith(("I", "F"))  # converting these to 8 bits would clip them
    grey = image.mode in ("1", "L")
    mode = "F" if deep else "RGBA" if image.has_transparency_data else "L" if grey else "RGB"
    if image.mode != mode:
        image = image.convert(mode)
    values = np.atleast_3d(
        np.asarray(image.reduce(-(-max(image.size) // LONGEST_SIDE)), np.float32)
    )
    if deep:
        values = np.asarray_chkfinite(values)
        return values / max(values.max(), 1)
    return _opaque(values / 255) if mode == "RGBA" else values / 255


def _opaque(rgba: Array) -> Array:
    """Transparency is paper, around either bare ink or a cut-out piece of inked paper."""
    colours, alpha = rgba[..., :3], rgba[..., 3:]
    solid = alpha[..., 0] > 0.9 * alpha.max()
    if solid.all():
        return colours
    extent = solid.any(0).sum() * solid.any(1).sum()
    if solid.sum() > 0.75 * extent and np.ptp(colours[solid], axis=0).max() > 0.25:
        return alpha * colours + (1 - alpha) * np.median(colours[solid], axis=0)
    return 1 - alpha
