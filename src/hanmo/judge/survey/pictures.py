"""Draw genuine characters and imitations alike, so that only the writing differs."""

import io

import numpy as np
from PIL import Image

from hanmo.core.data import Glyph
from hanmo.ink.raster import PX_PER_EM
from hanmo.ink.trace import bounds, painted

SIDE_PX, SIDE_EM = 256, 1.1
COARSEST_PX_PER_EM = 96  # below this, a fine pen would break up
LEVELS = 16
PALETTE = np.linspace((255, 253, 248), (28, 25, 23), LEVELS).astype(np.uint8).tobytes()


def picture(glyph: Glyph, scan_px_per_em: float) -> bytes:
    """A PNG, centred on its ink and no finer than the scans.

    It is not compressed, so every picture has the same number of bytes.
    """
    side = round(SIDE_EM * min(max(scan_px_per_em, COARSEST_PX_PER_EM), PX_PER_EM))
    px_per_em = side / SIDE_EM
    centred = glyph.scaled(1, SIDE_EM / 2 - bounds(glyph.outline).mean(0))
    ink, square = painted(centred.outline, px_per_em), Image.new("F", (side, side))
    square.paste(Image.fromarray(ink.cover), tuple(np.rint(ink.corner * px_per_em).astype(int)))
    cover = np.asarray(square.resize((SIDE_PX, SIDE_PX), Image.Resampling.BICUBIC))
    crisp = (0.5 + (cover - 0.5) * max(1, 0.75 * SIDE_PX / side)).clip(0, 1)
    image, file = Image.fromarray(np.rint(crisp * (LEVELS - 1)).astype(np.uint8)), io.BytesIO()
    image.putpalette(PALETTE)
    image.save(file, "PNG", bits=4, compress_level=0)
    return file.getvalue()
