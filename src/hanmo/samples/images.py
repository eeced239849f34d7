"""Decode an image file to colours."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PIL import Image, ImageOps, TiffImagePlugin

from hanmo.core.data import Array
from hanmo.core.errors import HanmoError

FORMATS = ("PNG", "JPEG", "WEBP", "TIFF", "BMP", "GIF", "PPM")
SUFFIXES = {
    ".png",
    ".jpg",
    ".jpeg",
    ".jfif",
    ".webp",
    ".tif",
    ".tiff",
    ".bmp",
    ".gif",
    ".ppm",
    ".heic",
    ".heif",
}
MOST_PIXELS = 80_000_000
LONGEST_SIDE, LONGEST_PAGE = 1536, 4800  # larger pictures are reduced as they are read


def decode(data: bytes, source: str) -> tuple[Array, float]:
    """Upright (rows, columns, channels) colours from 0 to 1, and how much they were shrunk."""
    with _opened(data, source) as image:
        side = max(image.size)
        colours = _colours(_upright(image, LONGEST_SIDE))
    return colours, side / max(colours.shape[:2])


def count_pages(data: bytes, source: str) -> int:
    """Other formats' further frames are previews, depth maps or animation."""
    with _opened(data, source) as image:
        return image.n_frames if isinstance(image, TiffImagePlugin.TiffImageFile) else 1


def decode_page(data: bytes, source: str, index: int) -> Array:
    """Upright uint8 RGB."""
    with _opened(data, source, index) as image:
        upright = _upright(image, LONGEST_PAGE)
        if upright.mode in ("F", "RGBA"):
            upright = Image.fromarray(np.uint8(255 * _colours(upright).clip(0, 1).squeeze()))
        return np.asarray(upright if upright.mode == "RGB" else upright.convert("RGB"))


@contextmanager
def _opened(data: bytes, source: str, index: int = 0) -> Iterator[Image.Image]:
    formats = ("HEIF",) if _is_heic(data, source) else FORMATS
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=formats)
            if index:
                image.seek(index)
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            yield image
    except Image.DecompressionBombError as error:
        limit = f"{MOST_PIXELS // 10**6} megapixels"
        raise HanmoError(f"{source} is over the limit of {limit}; crop or shrink it.") from error
    except Exception as error:  # each of Pillow's decoders fails in its own way
        raise HanmoError(f"{source} is damaged or not a picture; replace or delete it.") from error


def _is_heic(data: bytes, source: str) -> bool:
    """If it is, Pillow is taught to open it."""
    if data[4:8] != b"ftyp":
        return False
    try:
        from pi_heif.as_plugin import register_heif_opener
    except ImportError as error:
        raise HanmoError(
            f"{source} is a HEIC picture, which needs the heic extra; "
            'export it as a JPEG, or in hanmo\'s folder run pip install ".[heic]".'
        ) from error
    register_heif_opener()
    return True


def _upright(image: Image.Image, longest: int) -> Image.Image:
    """Reduced, and in the mode L, RGB, RGBA or F."""
    factor = -(-max(image.size) // longest)
    image.draft(None, (-(-image.width // factor), -(-image.height // factor)))
    ImageOps.exif_transpose(image, in_place=True)
    deep = image.mode.startswith(("I", "F"))  # converting these to 8 bits would clip them
    grey = image.mode in ("1", "L")
    mode = "F" if deep else "RGBA" if image.has_transparency_data else "L" if grey else "RGB"
    if image.mode != mode:
        image = image.convert(mode)
    return image.reduce(-(-max(image.size) // longest))


def _colours(image: Image.Image) -> Array:
    values = np.atleast_3d(np.asarray(image, np.float32))
    if image.mode == "F":
        values = np.asarray_chkfinite(values)
        return values / max(values.max(), 1)
    return _opaque(values / 255) if image.mode == "RGBA" else values / 255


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
